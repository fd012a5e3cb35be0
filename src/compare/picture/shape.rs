//! Whether an object has rows and columns: an image has its own, and a buffer takes those of the
//! range that it was last given to.

use crate::plan::{Argument, Check, Expectation, Grid, ImageFormat, Launch, Object, Procedure, Storage};

/// A work-item may write a few elements side by side, such as the channels of a pixel.
const MOST_ELEMENTS_PER_ITEM: u64 = 16;

#[derive(Clone, Copy)]
pub struct PictureShape {
    /// Columns and rows, neither of them 0.
    pub extent: [u64; 2],
    pub format: Option<ImageFormat>,
}

impl PictureShape {
    /// `elements` is how many `object` holds, in the type that `expectation` reads it as.
    pub fn of(
        procedure: &Procedure,
        expectation: &Expectation,
        object: &Object,
        elements: u64,
    ) -> Option<Self> {
        let (width, format) = match (&object.storage, &expectation.check) {
            (Storage::Image(image) | Storage::AsDeclared(Ok(image)), _) => {
                (image.extent[0], Some(image.format))
            }
            (_, Check::Texels(region)) => (region.row_length, None),
            _ => (width_in(last_launch(procedure, expectation)?, elements)?, None),
        };
        let height = elements.checked_div(width)?;
        (height > 0 && width * height == elements).then_some(Self { extent: [width, height], format })
    }
}

fn last_launch<'c>(procedure: &'c Procedure, expectation: &Expectation) -> Option<&'c Launch> {
    let has_object = |launch: &&Launch| {
        let mut arguments = launch.bindings.iter().map(|binding| &binding.argument);
        arguments.any(|argument| matches!(argument, Argument::Object(id) if *id == expectation.object))
    };
    procedure.launches().into_iter().filter(has_object).rfind(|launch| launch.line <= expectation.line)
}

fn width_in(launch: &Launch, elements: u64) -> Option<u64> {
    let sides: Vec<u64> = match &launch.grid {
        Grid::Items { global, .. } => global.clone(),
        Grid::Groups { count, local, .. } => {
            let size = |axis: usize| local.get(axis).copied().flatten().unwrap_or(1);
            count.iter().enumerate().map(|(axis, groups)| groups.saturating_mul(size(axis))).collect()
        }
    };
    let (&columns, rest) = sides.split_first()?;
    let rows = rest.iter().fold(1_u64, |rows, &side| rows.saturating_mul(side));
    let items = columns.checked_mul(rows)?;
    let each = elements.checked_div(items)?;
    let fits = rows > 1 && each * items == elements && (1..=MOST_ELEMENTS_PER_ITEM).contains(&each);
    fits.then(|| columns * each)
}
