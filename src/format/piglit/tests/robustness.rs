//! Limits, growth, and files that have been mangled.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rustix::time::{ClockId, clock_gettime};

use super::*;
use crate::plan::limits::{CAPTURED_BYTES, CASES_PER_FILE, FILE_BYTES, NAME_BYTES};
use crate::testing::seeded;

const ALL_TYPES: &str =
    "types: char uchar short ushort int uint long ulong half float double\nwidths: 1 2 3 4 8 16";

#[test]
fn sizes_at_and_past_their_limits() {
    let name = "k".repeat(NAME_BYTES);
    let printed = "x".repeat(CAPTURED_BYTES - 1);
    for (line, most, too_much, cause) in [
        ("arg_out: 0 buffer int[@] repeat 1", "0x1000000000", "0x1000000001", "limit of 256 GiB"),
        ("arg_in: 0 buffer long16[@] random", "1", "0x2000000000000000", "limit of 256 GiB"),
        ("arg_in: 0 bytes[@] repeat 00", "65536", "65537", "at most 64 KiB"),
        ("launch_count: @", "1000000", "1000001", "from 1 to 1000000"),
        (&format!("kernel_name: {name}@"), "", "k", "at most 1024 bytes"),
        (&format!("name: {name}@"), "", "k", "at most 1024 bytes"),
        (&format!("expect_printf: {printed}@"), "", "x", "at most 64 KiB"),
        (
            "arg_in: 0 image int random image_type 3d image_width @ image_height @ image_depth @ \
             image_channel_order R image_channel_data_type FLOAT",
            "4096",
            "0xffffffff",
            "limit of 256 GiB",
        ),
    ] {
        case(&line.replace('@', most));
        assert_error(&parse_test(&line.replace('@', too_much)), 4, cause);
    }
}

#[test]
fn structs_past_their_limits() {
    assert_error(&parse_config("struct: a int[16384] char"), 2, "at most 64 KiB");
    let many = numbered(10_000, "struct: s@ char[65536]\n");
    assert_error(&parse_config(&many), 6, "at most 256 KiB in all");
}

#[test]
fn patterns_share_a_limit() {
    let parsed = parse_config(&numbered(500, "expect_build_log: \\w{50}@\n"));
    let (line, message) = parsed.first_error().unwrap();
    assert!(line.0 < 20 && message.ends_with("more than the limit of 16 MiB"), "{line}: {message}");
}

#[test]
fn too_many_cases() {
    let tests = "[test]\n".repeat(CASES_PER_FILE);
    let parsed = parse_config(&format!("kernel_name: k\n{ALL_TYPES}\n{tests}"));
    assert_error(&parsed, 5 + CASES_PER_FILE / 66, "more than the limit of 100000 cases");
}

#[test]
fn a_type_list_over_too_much_data() {
    let parsed =
        parse_test(&format!("{ALL_TYPES}\narg_in: 0 buffer gentype[1000000] {}", "1 ".repeat(1_000_000)));
    assert_error(&parsed, 3, "larger than the limit of 256 MiB");
}

#[test]
fn a_file_that_is_too_large_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(FILE_BYTES + 1).unwrap();
    let parsed = parse_program_test(format!("[config]\nprogram_source_file: {}", file.path().display()));
    assert_error(&parsed, 2, "larger than the limit of 64 MiB");
}

#[test]
fn a_type_list_shares_one_copy_of_the_source() {
    let plan = plan(parse_config(ALL_TYPES));
    let text = |at: usize| plan.programs[at].recipe.code.sources()[0].text.as_ptr();
    assert_eq!((plan.programs.len(), text(0)), (66, text(65)));
}

/// `count` copies of `text`, each with its number for `@`.
fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('@', &number.to_string())).collect()
}

/// Counted in this thread's processor time, which a busy machine does not inflate.
fn cost(text: &str) -> Duration {
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap();
    let start = now();
    let parsed = parse_at(Path::new("a.cl"), text.as_bytes(), Strictness::Portable);
    render("a.cl", &parsed.text, parsed.diagnostics.iter().take(20));
    now() - start
}

#[test]
fn time_grows_linearly() {
    // The parts at odd places are repeated.
    let shapes = [
        "|/*! @ */\n",
        "/*! [config]\nkernel_name: k\n!*/|/*!\n[test]\narg_out: 0 buffer int[1] @\n!*/ /* * */ |int code;",
        "/*! [config]\n|expect_build_log: a@\n|types: int char\nkernel_name: k\n|[test]\n|!*/ int code;",
        "/*! [config]\n|name: @\nstruct: s@ int\n|kernel_name: k\n|[test]\narg_in: 0 s@ 1\n|!*/",
        "/*! [config]\nkernel_name: k\n[test]\n|arg_in: @ int 1\nname: a\n|!*/",
        "/*! [config]\nkernel_name: k\n[test]\n|[launch]\narg_in: 0 buffer int[1] 1 as a@\n|!*/",
        "/*! [config]\nkernel_name: k\n[test]\narg_out: 0 buffer char[1] repeat |999 min _ \\\n|\n!*/",
        "/*! [config]\nkernel_name: k\ntypes: int |        | char\n|[test]\n|!*/",
        "/*! [config]\nstruct: s |char char char char |\nkernel_name: k\n[test]\n|arg_in: @ s random\n|!*/",
    ];
    for shape in shapes {
        let file = |count| -> String {
            shape
                .split('|')
                .enumerate()
                .map(|(at, part)| numbered(if at % 2 == 1 { count } else { 1 }, part))
                .collect()
        };
        // Sixteen times the text would take 256 times as long if the growth were quadratic.
        let (small, large) = (cost(&file(500)), cost(&file(8000)));
        assert!(large < small * 64, "{small:?}, then {large:?} for {shape}");
    }
}

const SAMPLES: [(&str, &str); 7] = [
    ("a.cl", include_str!("../../../../tests/cli/files/data.cl")),
    ("a.cl", include_str!("../../../../tests/cli/files/images.cl")),
    ("a.cl", include_str!("../../../../tests/cli/files/printf.cl")),
    ("a.cl", include_str!("../../../../tests/cli/files/type-list.cl")),
    ("a.cl", include_str!("../../../../tests/cli/files/read-write-image.cl")),
    ("a.program_test", include_str!("../../../../tests/cli/files/spirv.program_test")),
    (
        "a.program_test",
        "[config]\r\nname: é \\\r\n è\r\n[program unit]\r\nu\r\n[program binary]\r\nb\r\n[test]\r\n",
    ),
];

const SPLINTERS: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "\\\n",
    "\\",
    "#",
    ":",
    "[",
    "]",
    "|",
    "_",
    "\"",
    "-",
    "0",
    "é",
    "\u{2212}",
    "\u{a0}",
    "\u{feff}",
    "\u{2028}",
    "\t",
    "/*!",
    "!*/",
    "*/",
    " repeat ",
    " NULL ",
    " as a ",
    " 0xffffffffffffffff ",
    "\n[test]\n",
    "\n[launch]\n",
    "\n[config]\n",
    "\n[program source]\n",
    "\n[program binary]\n",
    "\ntypes: half\n",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_mangled_file_gives_a_plan_or_errors_that_can_be_shown(
        (name, text) in select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<Index>(), 0..12_usize, select(SPLINTERS)), 1..6),
        stray in prop::option::weighted(0.2, any::<(Index, u8)>()),
        kept in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, cut, splinter) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + cut), splinter.bytes());
        }
        if let Some((at, byte)) = stray {
            bytes.insert(at.index(bytes.len()), byte);
        }
        bytes.truncate(kept.map_or(usize::MAX, |kept| kept.index(bytes.len())));

        let parsed = parse_at(Path::new(name), &bytes, Strictness::Portable);
        prop_assert_eq!(parsed.plan.is_err(), parsed.first_error().is_some());
        for diagnostic in &parsed.diagnostics {
            let mut spans = diagnostic.related.iter().map(|related| &related.0).chain([&diagnostic.span]);
            prop_assert!(spans.all(|span| parsed.text.get(span.clone()).is_some()), "{:?}", diagnostic);
        }
        let rendered = render(name, &parsed.text, parsed.errors());
        prop_assert!(rendered.matches("error: ").count() >= parsed.errors().count());
        let objects = parsed.plan.iter().flat_map(|plan| &plan.cases).filter_map(|case| case.steps()).flat_map(|it| &it.procedure.objects);
        for object in objects.filter(|object| object.byte_size() <= 4096) {
            prop_assert_eq!(object.contents.to_bytes(0).unwrap().len() as u64, object.byte_size());
        }
    }
}
