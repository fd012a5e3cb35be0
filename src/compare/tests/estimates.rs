//! The screen's quick estimates, against the reference itself.

use super::sweeps::sweep;
use crate::compare::interpolation::{DOUBT_GAPS, interpolate};
use crate::compare::screen::BLOCK;
use crate::plan::{Arithmetic, Body, Depth, split_mix};
use crate::source::builtins;
use crate::value::FloatFormat;

fn block(first: u32) -> [f32; BLOCK] {
    std::array::from_fn(|at| f32::from_bits(first.wrapping_add(at as u32)))
}

#[test]
fn no_estimate_strays_past_its_doubt() {
    let plans = builtins::plans(Depth::Quick, |id| id.as_str().starts_with("builtins/math/"));
    for case in plans.flat_map(|(_, plan)| plan.cases) {
        let Body::Sweeps(sweeps) = case.body else { continue };
        let Some(screen) = sweeps[0].oracle.screen(&Arithmetic::default()) else { continue };
        let (name, mut interpolated) = (&sweeps[0].kernel, 0);
        // One block in each binade, and some around the points where functions have zeros and poles.
        let spread = (0..512).map(|binade| (binade << 23 | split_mix(1, binade) >> 41) as u32);
        let marks =
            [0.5, 1.0, 1.5, 2.0, std::f32::consts::PI, 88.72, 200.0].into_iter().flat_map(|it| [it, -it]);
        let near = marks.flat_map(|mark| [0, 100, 256, 700].map(|before| mark.to_bits() - before));
        for inputs in spread.chain(near).map(block) {
            let mut estimates = [0.0; BLOCK];
            if interpolate(&screen.estimate, &inputs, &mut estimates) {
                interpolated += 1;
            } else if let Some(in_bulk) = screen.estimate.in_bulk {
                in_bulk(&inputs, &mut estimates);
            } else {
                continue;
            }
            for (input, estimate) in inputs.into_iter().zip(estimates) {
                let exact = (screen.estimate.at)(input.into());
                let is_close = (estimate - exact).abs() <= DOUBT_GAPS * FloatFormat::Float.gap_at(exact);
                let is_same = estimate.to_bits() == exact.to_bits() || (estimate.is_nan() && exact.is_nan());
                let is_same = is_same || (exact.abs() > 1e39 && estimate as f32 == exact as f32);
                assert!(is_close || is_same, "{name}({input:e}) is {exact:e}, not {estimate:e}");
            }
        }
        assert!(interpolated > 240, "{name}: {interpolated}");
    }
}

#[test]
fn only_consecutive_floats_of_one_binade_are_interpolated() {
    let estimate = sweep("math/exp::float").oracle.screen(&Arithmetic::default()).unwrap().estimate;
    let can = |inputs| interpolate(&estimate, &inputs, &mut [0.0; BLOCK]);
    let mut stray = block(1_f32.to_bits());
    assert!(can(stray) && !can(block(1_f32.to_bits() - 1)));
    stray.swap(5, 6);
    assert!(!can(stray));
}
