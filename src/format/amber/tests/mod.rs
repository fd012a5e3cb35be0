//! What scripts lower to, with no driver. `tests/cli/amber.rs` runs them.

mod data;
mod errors;
mod lowering;
mod robustness;

use std::path::Path;

use crate::format::{self, Format, Parsed, Strictness, TestLocation};
use crate::plan::{Plan, Requirement};

/// Declares the shader `s`, the buffers `a` and `b` of four `int32`, and the 2 x 2 image `i`.
const PRELUDE: &str = "#!amber
SHADER compute s OPENCL-C
kernel void k(global int *x) {}
END
BUFFER a DATA_TYPE int32 SIZE 4 FILL 0
BUFFER b DATA_TYPE int32 SIZE 4 FILL 0
IMAGE i FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 2 HEIGHT 2
";

fn parse_in(folder: &Path, bytes: &[u8], strictness: Strictness) -> Parsed {
    let origin = TestLocation {
        path: &folder.join("test.amber"),
        suite_root: folder,
        paired_program: None,
        calculator: crate::source::calculate,
    };
    format::parse(Format::Amber, bytes.to_vec(), origin, strictness)
}

fn parse(text: &str) -> Parsed {
    parse_in(Path::new("/nonexistent"), text.as_bytes(), Strictness::Normal)
}

fn rendered(parsed: &Parsed) -> String {
    format::render("test.amber", &parsed.text, &parsed.diagnostics)
}

fn plan_of(parsed: Parsed) -> Plan {
    let errors = rendered(&parsed);
    parsed.plan.unwrap_or_else(|_| panic!("{errors}"))
}

/// The plan of the prelude and `body`.
fn plan(body: &str) -> Plan {
    plan_of(parse(&format!("{PRELUDE}{body}\n")))
}

/// A pipeline `p` of the prelude's shader with these further lines, and a `RUN` of it.
fn run_of(lines: &str) -> String {
    format!("PIPELINE compute p\nATTACH s ENTRY_POINT k\n{lines}\nEND\nRUN p 1 1 1\n")
}

fn skip_reason(plan: &Plan) -> Option<&str> {
    plan.cases[0].requirements.iter().find_map(|requirement| match requirement {
        Requirement::Impossible(reason) => Some(reason.as_str()),
        _ => None,
    })
}
