//! The interpreter against what C says. `tests/cli` also holds it to a C compiler.

use super::run::interpret;
use crate::device::Device;
use crate::script::{CallLog, ScriptEnd};

fn end_of(script: &str) -> ScriptEnd {
    interpret(script, &Device::default(), &mut vec![0; CallLog::BYTES])
}

#[test]
fn integers_pointers_and_structs_behave_as_in_c() {
    let script = r#"
        cl_uchar bytes[4] = {255, 1}; cl_uint all = -1; int sum = 0;
        expect(1 + 2 * 3 - 8 / 2 % 3 == 6 && (1 | 2 ^ 7 & 5) == 7 && -7 / 2 == -3 && 1 << 4 >> 2 == 4);
        expect(bytes[0] + 1 == 256 && all + 1 == 0 && all > 0 && (cl_int)all < 0 && (size_t)all + 1 != 0);
        expect(sizeof bytes == 4 && sizeof(cl_mem) == 8 && sizeof *bytes == 1 && &bytes[3] - bytes == 3);
        for (int i = 0; i < 5; i++) { if (i == 1) continue; else sum += i; }
        expect(sum == 9 && (sum > 9 ? 1 : 2) == 2 && !(0 && 1 / 0) && ~0 == -1);
        cl_buffer_region *region = &(cl_buffer_region){3, 4};
        region->size *= 2;
        expect(((size_t *)region)[1] == 8 && xyz(1, 2, 3)[2] == 3);
        expect_text("a" "\x62\n", (char[]){'a', 'b', 10, 0});"#;
    assert!(matches!(end_of(script), ScriptEnd::Passed { checks: 6 }), "{:?}", end_of(script));
}

#[test]
fn each_way_of_ending_is_told_apart() {
    let problem = |script| match end_of(script) {
        ScriptEnd::Wrong(answer) => answer.problem,
        other => format!("{other:?}"),
    };
    assert_eq!(problem("int a = 1; expect(a >= 2);"), "`a >= 2` is false: its sides are 1 and 2");
    assert!(problem(r#"expect_bytes("abcd", "aXcY", 4);"#).starts_with("2 of 4 bytes differ, from 1 to 3"));
    assert_eq!(problem("clCreateUserEvent(NULL, NULL);"), r#"Lacks("OpenCL 1.1")"#);
    for script in ["absent();", "absent = 1;", "CL_ABSENT;", "expect(1)"] {
        assert!(problem(script).starts_with("Invalid"), "{script}");
    }
}
