//! Passes over what a kernel is run with: its range and its data.

use std::sync::Arc;

use super::reducer::{OutOfTime, Reducer};
use crate::source::fuzz::tree::{KernelTree, Range};

impl Reducer<'_> {
    pub fn shrink_range(&mut self) -> Result<(), OutOfTime> {
        let range = self.best.range;
        let flat = Range {
            dimensions: 1,
            local: [range.group_size(), 1, 1],
            groups: [range.group_count(), 1, 1],
            ..range
        };
        for simpler in [Range { offset: [0; 3], ..flat }, Range { offset: [0; 3], ..range }] {
            self.attempt(|kernel| set_range(kernel, simpler, 0))?;
        }
        self.attempt(|kernel| std::mem::take(&mut kernel.is_restricted).then_some(()))?;
        for side in (0..3).flat_map(|axis| [(true, axis), (false, axis)]) {
            while self.shorten(side)? {}
        }
        Ok(())
    }

    /// Keeps the first work-items' data, or else the last ones'.
    fn shorten(&mut self, (is_of_groups, axis): (bool, usize)) -> Result<bool, OutOfTime> {
        let range = self.best.range;
        let length = if is_of_groups { range.groups[axis] } else { range.local[axis] };
        for shorter in [1, length.div_ceil(2), length - 1].into_iter().filter(|it| (1..length).contains(it)) {
            let mut smaller = range;
            if is_of_groups {
                smaller.groups[axis] = shorter
            } else {
                smaller.local[axis] = shorter
            }
            for dropped in [0, range.items() - smaller.items()] {
                if self.attempt(|kernel| set_range(kernel, smaller, dropped))? {
                    return Ok(true);
                }
            }
            // What is left to try would take a trial for each work-item.
            if shorter > 1 && length > 8 {
                break;
            }
        }
        Ok(false)
    }

    /// Each buffer gets 1, 2, 3 and so on, if that will do.
    pub fn simplify_values(&mut self) -> Result<(), OutOfTime> {
        for id in self.best.named() {
            self.attempt(|kernel| {
                let variable = &mut kernel.variables[id.0];
                let layout = variable.ty.layout();
                let counted = |at: usize| {
                    layout
                        .scalar_at(at)
                        .float_format()
                        .map_or(at as u64 % 100 + 1, |it| it.narrow((at + 1) as f64))
                };
                variable.values = (0..variable.values.len()).map(counted).collect();
                Some(())
            })?;
        }
        Ok(())
    }
}

/// The data of the first `dropped` work-items goes to the end of each buffer.
fn set_range(kernel: &mut KernelTree, range: Range, dropped: usize) -> Option<()> {
    kernel.range = range;
    for variable in kernel.variables.iter_mut().filter(|it| it.row > 0 && !it.values.is_empty()) {
        let lanes = dropped * variable.row * variable.ty.layout().lanes().len();
        let values = Arc::make_mut(&mut variable.values);
        values.rotate_left(lanes % values.len());
    }
    Some(())
}
