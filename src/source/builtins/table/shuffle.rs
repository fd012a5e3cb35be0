//! `shuffle` and `shuffle2`, from each width to each width.

use super::ALL;
use crate::plan::Answer;
use crate::source::builtins::call::Call;
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, Group, ParameterType, Shape, WIDEST};
use crate::source::builtins::inputs::aims;

const SHUFFLE: Group = Group { name: "shuffle", section: "6.15.13", cts: CtsTest::Shuffle };

pub fn rows() -> Vec<Function> {
    vec![row("shuffle", &["x", "mask"]), row("shuffle2", &["x", "y", "mask"])]
}

fn row(name: &str, parameters: &[&'static str]) -> Function {
    let sources = parameters.len() - 1;
    let answer = move |call: &Call| {
        if call.output >= call.variant.width {
            return Answer::Anything;
        }
        let width = call.variant.source_width;
        let picked = call.inputs[sources * WIDEST + call.output] as usize % (sources * width);
        call.moved(picked / width * WIDEST + picked % width)
    };
    Function::new(SHUFFLE, name, ALL, parameters, answer)
        .taking(sources, ParameterType::Unsigned)
        .shaped(Shape::Shuffle)
        .moving()
        .aimed(aims::regular_mask)
        .sampled(1 << 13)
}
