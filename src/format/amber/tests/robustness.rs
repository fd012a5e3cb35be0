//! Scripts as people save them, scripts with random damage, and scripts built to be expensive.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::plan::{Check, Procedure, Step};
use crate::testing::seeded;

const SAMPLE: &str = "#!amber
# caf\u{e9}
DEVICE_FEATURE shaderInt64
SET ENGINE_DATA fence_timeout_ms 9000
VIRTUAL_FILE \"k.cl\"
kernel void k(global float3 *x) {}
END
SHADER compute s OPENCL-C VIRTUAL_FILE k.cl
BUFFER a DATA_TYPE vec3<float> DATA
1.5 2 0x3 # first
-4 nan .5
END
BUFFER b DATA_TYPE vec3<float> STD430 SIZE 2 FILL 1
BUFFER c DATA_TYPE uint8 WIDTH 3 HEIGHT 1 SERIES_FROM 1 INC_BY 2
BUFFER d FORMAT R8G8B8A8_UNORM
IMAGE i FORMAT R8G8B8A8_UNORM DIM_2D \\
WIDTH 2 HEIGHT 2 FILL 7
SAMPLER m MIN_FILTER linear MAG_FILTER linear
PIPELINE compute p
ATTACH s ENTRY_POINT k SPECIALIZE 0 AS uint32 2
COMPILE_OPTIONS s
-DA=1 --cl-std=CL1.2
END
BIND BUFFER a AS storage DESCRIPTOR_SET 0 BINDING 0
BIND SAMPLER m KERNEL ARG_NAME m
SET KERNEL ARG_NUMBER 2 AS float16 1.0
END
DERIVE_PIPELINE q FROM p
BIND BUFFER b KERNEL ARG_NUMBER 0
END
COPY i TO d
REPEAT 2
RUN q 1 2 3
COPY a TO b
EXPECT a RMSE_BUFFER b TOLERANCE 0.5
END
EXPECT a IDX 16 TOLERANCE 5% EQ -4 nan
EXPECT i IDX 0 1 SIZE 2 1 EQ_RGB 7 7 7
EXPECT i EQ_HISTOGRAM_EMD_BUFFER d TOLERANCE 0.1
EXPECT a EQ_BUFFER b
";

#[test]
fn saved_files_mean_the_same() {
    let meaning = |bytes: &[u8]| {
        let parsed = parse_in(Path::new(""), bytes, Strictness::Normal);
        assert_eq!(rendered(&parsed), "");
        let plan = plan_of(parsed);
        let recipe = &plan.programs[0].recipe;
        let source: Vec<_> = recipe.code.sources()[0].text.split_whitespace().collect();
        format!("{:?} {source:?} {}", plan.cases, recipe.options)
    };
    let marked = format!("\u{feff}{SAMPLE}");
    for (name, bytes) in [
        ("CRLF", SAMPLE.replace('\n', "\r\n").into_bytes()),
        ("CR", SAMPLE.replace('\n', "\r").into_bytes()),
        ("BOM", marked.clone().into_bytes()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Latin-1", SAMPLE.chars().map(|c| c as u8).collect()),
        ("tabs", SAMPLE.replace(' ', "\t").into_bytes()),
        ("no-break spaces", SAMPLE.replace(' ', "\u{a0}").into_bytes()),
        ("trailing spaces", SAMPLE.replace('\n', " \t\n").into_bytes()),
        ("indented", SAMPLE.replace('\n', "\n  ").into_bytes()),
        ("no final newline", SAMPLE.trim_end().into()),
    ] {
        assert_eq!(meaning(&bytes), meaning(SAMPLE.as_bytes()), "{name}");
    }
}

#[test]
fn inheritance_cannot_outgrow_the_limit() {
    let name = "x".repeat(1000);
    let bound: String = (0..1000).map(|n| format!("BIND BUFFER a KERNEL ARG_NAME {name}{n}\n")).collect();
    let derived: String = (0..300).map(|n| format!("DERIVE_PIPELINE p{n} FROM p\nEND\n")).collect();
    let parsed = parse(&format!("{PRELUDE}{}{derived}", run_of(&bound)));
    let errors: Vec<_> = parsed.errors().map(|error| error.message.as_str()).collect();
    assert_eq!(errors, ["this takes the script past the limit of 256 MiB"]);
}

#[test]
fn long_and_deep_scripts_end() {
    let buffers: String =
        (0..20_000).map(|n| format!("BUFFER x{n} FORMAT R8_UINT\nCOPY a TO x{n}\n")).collect();
    assert!(parse(&format!("{PRELUDE}{buffers}EXPECT a EQ_BUFFER b")).plan.is_ok());
    for line in ["REPEAT 2\n", "PIPELINE compute p\n", "EXPECT nothing\n", "\\\n"] {
        assert!(parse(&format!("{PRELUDE}{}", line.repeat(100_000))).plan.is_err());
    }
}

#[test]
fn a_chain_of_pipelines_does_not_grow_with_its_length() {
    let link = |n| format!("DERIVE_PIPELINE p{} FROM p{n}\nBIND BUFFER a KERNEL ARG_NUMBER 0\nEND\n", n + 1);
    let chain: String = (0..10_000).map(link).collect();
    let options = "-DA ".repeat(10_000);
    let first =
        format!("PIPELINE compute p0\nATTACH s ENTRY_POINT k\nCOMPILE_OPTIONS s\n{options}\nEND\nEND");
    let plan = plan(&format!("{first}\n{chain}RUN p10000 1 1 1\nEXPECT a IDX 0 EQ 1"));
    assert_eq!(plan.cases[0].steps().unwrap().procedure.launches()[0].bindings.len(), 1);
}

/// Asserts what a worker assumes of a plan without checking it.
fn assert_consistent(procedure: &Procedure, steps: &[Step]) {
    for step in steps {
        match step {
            Step::Upload(_) => unreachable!("no script has this step"),
            Step::Copy { from, to } => {
                assert_eq!(procedure.objects[from.0].byte_size(), procedure.objects[to.0].byte_size());
            }
            Step::Repeat { steps, .. } => assert_consistent(procedure, steps),
            Step::Launch(_) | Step::Check { .. } => {}
        }
    }
}

fn assert_sound(bytes: &[u8]) {
    let parsed = parse_in(Path::new("/nonexistent"), bytes, Strictness::Normal);
    for diagnostic in &parsed.diagnostics {
        for span in diagnostic.related.iter().map(|related| &related.0).chain([&diagnostic.span]) {
            assert!(parsed.text.get(span.clone()).is_some());
        }
    }
    assert_eq!(rendered(&parsed).is_empty(), parsed.diagnostics.is_empty());
    assert_eq!(parsed.plan.is_err(), parsed.errors().next().is_some());
    for case in parsed.plan.iter().flat_map(|plan| &plan.cases).filter_map(|case| case.steps()) {
        assert_consistent(&case.procedure, &case.procedure.steps);
        for expectation in &case.expectations {
            let size = case.procedure.objects[expectation.object.0].byte_size();
            let end = match &expectation.check {
                Check::Values(it) => (it.first_element + it.data.count) * it.data.layout.size() as u64,
                Check::Texels(it) => (it.origin[1] + it.extent[1]) * it.row_length * it.layout.size() as u64,
                _ => case.procedure.objects[expectation.objects()[1].0].byte_size(),
            };
            assert!(end <= size);
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_bytes_are_survived(bytes in prop::collection::vec(1_u8.., 0..200)) {
        assert_sound(&[b"#!amber\n", &bytes[..]].concat());
    }

    #[test]
    fn exchanged_words_are_survived(edits in prop::collection::vec(any::<(Index, Index)>(), 1..4), cut: Option<Index>) {
        const ODD: [&str; 10] = ["", "\n", "\"", "\\", "0", "-1", "4294967295", "0xffffffffffffffff", "\u{2212}", "END"];
        let mut words: Vec<&str> = SAMPLE.split_inclusive([' ', '\n']).flat_map(|it| <[&str; 2]>::from(it.split_at(it.len() - 1))).collect();
        let stock: Vec<&str> = SAMPLE.split_whitespace().chain(ODD.repeat(8)).collect();
        for (place, word) in edits {
            let place = place.index(words.len() / 2) * 2;
            words[place] = stock[word.index(stock.len())];
        }
        words.truncate(cut.map_or(words.len(), |cut| cut.index(words.len())));
        assert_sound(words.concat().as_bytes());
    }

    #[test]
    fn shuffled_lines_are_survived(moves in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        let mut lines: Vec<&str> = SAMPLE.lines().collect();
        for (from, to) in moves {
            let line = lines.remove(from.index(lines.len()));
            lines.insert(to.index(lines.len()), line);
        }
        assert_sound(lines.join("\n").as_bytes());
    }

    #[test]
    fn any_copies_leave_a_consistent_plan(copies in prop::collection::vec(("[abcdi]", "[abcdi]"), 1..4)) {
        let copies: String = copies.iter().map(|(from, to)| format!("COPY {from} TO {to}\n")).collect();
        assert_sound(SAMPLE.replace("COPY a TO b\n", &copies).as_bytes());
        assert_sound(SAMPLE.replace("REPEAT", &(copies + "REPEAT")).as_bytes());
    }
}
