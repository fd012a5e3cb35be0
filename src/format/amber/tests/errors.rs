//! Each misuse gives one error, at the word to blame, that says what is wrong.

use super::*;
use crate::format::Severity;

/// `script` marks the word to blame with `«` and `»`.
fn assert_only(severity: Severity, script: &str, expected: &str) {
    let text = script.replace(['«', '»'], "");
    let parsed = parse(&text);
    let report = rendered(&parsed);
    let found: Vec<_> = parsed.diagnostics.iter().filter(|it| it.severity == severity).collect();
    let [diagnostic] = found[..] else { panic!("{script}\n{report}") };
    let span = script.find('«').unwrap()..script.find('»').unwrap() - '«'.len_utf8();
    assert!(diagnostic.span == span && report.contains(expected), "{script}\n{report}");
    assert_eq!(parsed.plan.is_err(), severity == Severity::Error);
}

fn assert_errors(table: &[(&str, &str)]) {
    for (body, expected) in table {
        assert_only(Severity::Error, &format!("{PRELUDE}{body}\n"), expected);
    }
}

#[test]
fn the_script_as_a_whole() {
    assert_only(
        Severity::Error,
        "«#! amber»\nBUFFER a DATA_TYPE int8 DATA 1 END",
        "must start with `#!amber`",
    );
    assert_only(Severity::Error, "«»", "must start with `#!amber`");
    assert_only(Severity::Error, "«#!amber»\n", "no pipeline and no `EXPECT`");
    assert_errors(&[
        ("«EXPCT» a IDX 0 EQ 1", "did you mean `EXPECT`?"),
        ("«buffer» c DATA_TYPE int8 DATA\n1\nEND\nEXPECT c IDX 0 EQ 1", "did you mean `BUFFER`?"),
        ("«SHADR» compute t OPENCL-C\nkernel void k() {}\nEND", "did you mean `SHADER`?"),
        ("«FROBNICATE» 1\nx y\nEND", "unknown command `FROBNICATE`"),
        ("«END»", "closes nothing"),
        ("«BIND» BUFFER a KERNEL ARG_NUMBER 0", "belongs inside a `PIPELINE`"),
        ("SET «KERNEL» ARG_NUMBER 0 AS int8 1", "belongs inside a `PIPELINE`"),
        ("SET ENGINE_DATA «fence_timeout» 1", "did you mean `fence_timeout_ms`?"),
        ("SET ENGINE_DATA fence_timeout_ms «0»", "must be from 1"),
        ("DEVICE_FEATURE «shaderFloat46»", "did you mean `shaderFloat64`?"),
        ("DEVICE_PROPERTY «fast»", "unknown property"),
        ("«DEVICE_EXTENSION»", "expected an extension's name after this"),
    ]);
}

#[test]
fn numbers() {
    for (value, expected) in [
        ("1,5", "a comma is neither"),
        ("\u{2212}1.0", "typographic minus"),
        ("\u{201c}1\u{201d}", "typographic quotes"),
        ("1e5", "write `100000.0`"),
        ("1e300", "write `1.0e300`"),
        ("+1", "write `1`"),
        ("-.5", "write `-0.5`"),
        ("1.5f", "write `1.5`"),
        ("-inf", "write `-1.0e999`"),
        ("-0x10", "write `-16`"),
        ("18446744073709551616", "too large"),
        ("-9223372036854775809", "too large"),
        ("one", "expected a number"),
    ] {
        assert_errors(&[(&format!("BUFFER x DATA_TYPE float DATA 1 «{value}» END"), expected)]);
    }
}

#[test]
fn shaders() {
    assert_errors(&[
        ("SHADER «computer» t OPENCL-C\nint x;\nEND", "did you mean `compute`?"),
        ("SHADER «vertex» t OPENCL-C\nint x;\nEND", "must be of type `compute`"),
        ("SHADER compute t «OPENCL_C»\nBUFFER x;\nEND", "did you mean `OPENCL-C`?"),
        ("SHADER compute «s» OPENCL-C\nint x;\nEND", "already a shader called `s`"),
        ("SHADER compute t OPENCL-C «kernel»\nEND", "unexpected `kernel`"),
        ("«SHADER» compute t OPENCL-C\nvoid f() {} END", "`END` must start its line"),
        ("SHADER compute t OPENCL-C FILE «none.cl»", "cannot read /nonexistent/none.cl"),
        ("SHADER compute t OPENCL-C FILE «\u{201c}a.cl\u{201d}»", "typographic quotes"),
        ("SHADER compute t OPENCL-C FILE «\"a.cl»", "no closing"),
        ("VIRTUAL_FILE a.cl\nEND\nSHADER compute t OPENCL-C VIRTUAL_FILE «b.cl»", "did you mean `a.cl`?"),
        ("VIRTUAL_FILE a.cl\nEND\nVIRTUAL_FILE «\"a.cl\"»\nint x;\nEND", "already a virtual file"),
    ]);
}

#[test]
fn buffers() {
    assert_errors(&[
        ("BUFFER «DATA_TYPE» int8 DATA 1 END", "expected the buffer's name"),
        ("BUFFER «i» DATA_TYPE int8 DATA\n1\nEND", "already a buffer called `i`"),
        ("BUFFER x DATA_TYPE «uint» DATA\n1\nEND\nEXPECT x IDX 0 EQ 1", "did you mean `uint32`?"),
        ("BUFFER x DATA_TYPE «vec5<float>» SIZE 1 FILL 0", "unknown type"),
        ("BUFFER x FORMAT «R8G16_UINT»", "unknown type"),
        ("BUFFER x FORMAT «R32_UNORM»", "unknown type"),
        ("BUFFER x FORMAT R8_UINT «SIZE» 4", "write `DATA_TYPE` in place of `FORMAT`"),
        ("BUFFER x FORMAT R8_UINT SAMPLES «3»", "power of two"),
        ("BUFFER x DATA_TYPE int8 «STD150» DATA 1 END", "expected one of: DATA, SIZE, WIDTH"),
        ("BUFFER x DATA_TYPE int8 DATA «1.5» END", "`1.5` is a float, but `int8` takes integers"),
        ("BUFFER x DATA_TYPE int8 «DATA» END", "cannot be empty"),
        ("BUFFER x DATA_TYPE int8 «DATA» 1 2\nEXPECT a IDX 0 EQ 0", "this `DATA` has no `END`"),
        ("BUFFER x DATA_TYPE int8 DATA 1 2 «end»", "did you mean `END`?"),
        ("BUFFER x DATA_TYPE vec3<int8> «DATA» 1 2 3 4 END", "takes 3 values, but `DATA` holds 4"),
        ("BUFFER x DATA_TYPE int8 SIZE 2 «DATA» 1 2 END", "sets the size itself"),
        ("BUFFER x DATA_TYPE int8 SIZE «0» FILL 0", "must be from 1"),
        ("BUFFER x DATA_TYPE int8 SIZE «2.0» FILL 0", "expected an integer"),
        ("BUFFER x DATA_TYPE int64 SIZE «0x2000000000000001» FILL 0", "limit of 256 GiB"),
        ("BUFFER x DATA_TYPE int8 SIZE «2»", "expected `FILL`, `SERIES_FROM` or `FILE`"),
        ("BUFFER x DATA_TYPE int8 SIZE 2 FILL «1.0»", "takes integers"),
        ("BUFFER x DATA_TYPE int8 SIZE 2 FILL 1 «2»", "unexpected `2`"),
        ("BUFFER x DATA_TYPE int8 SIZE 2 SERIES_FROM 1 «BY» 2", "expected `INC_BY`"),
        ("BUFFER x DATA_TYPE vec2<int8> SIZE 2 «SERIES_FROM» 1 INC_BY 2", "takes a scalar type"),
        ("BUFFER x DATA_TYPE int8 SIZE 2 FILE «TXT» f", "did you mean `TEXT`?"),
        ("BUFFER x DATA_TYPE int8 SIZE 2 FILE TEXT «f»", "cannot read"),
        ("BUFFER x DATA_TYPE int8 WIDTH 2 «FILL» 0", "expected `HEIGHT`"),
        ("BUFFER x DATA_TYPE int8 WIDTH 2 HEIGHT 2 «FILE» f", "follows `SIZE`"),
        ("«STRUCT» t\nfloat x", "has no `END`"),
    ]);
}

#[test]
fn images_and_samplers() {
    assert_errors(&[
        ("IMAGE «x» DIM_1D WIDTH 1", "no `DATA_TYPE` or `FORMAT`"),
        ("IMAGE «x» DATA_TYPE float DIM_3D WIDTH 1 HEIGHT 1", "a 3D image needs a `DEPTH`"),
        ("IMAGE «x» DATA_TYPE float DIM_1D WIDTH 1 HEIGHT 2", "a 1D image has no `HEIGHT`"),
        ("IMAGE «x» DATA_TYPE float WIDTH 2 HEIGHT 2 DATA 1 2 3 END", "4 texels, but `DATA` gives 3"),
        ("IMAGE «x» DATA_TYPE float WIDTH 0xffffffff HEIGHT 0xffffffff DEPTH 0xffffffff", "limit"),
        ("IMAGE x DATA_TYPE float «WIDHT» 2", "did you mean `WIDTH`?"),
        ("IMAGE x DATA_TYPE float WIDTH 2 FILL 0 «DIM_1D»", "unexpected"),
        ("SAMPLER m «FILTER» linear", "unknown sampler setting"),
        ("SAMPLER m MAG_FILTER «cubic»", "expected one of: nearest, linear"),
        ("SAMPLER m ADDRESS_MODE_U «clamp_to_egde»", "did you mean `clamp_to_edge`?"),
        ("SAMPLER m «MIN_LOD»", "expected a level of detail"),
    ]);
}

#[test]
fn pipelines() {
    assert_errors(&[
        ("PIPELINE «compte» p\nATTACH s ENTRY_POINT k\nEND\nRUN p 1 1 1", "did you mean `compute`?"),
        ("PIPELINE compute «p»\nEND\nRUN p 1 1 1", "no `ATTACH`"),
        ("PIPELINE compute p\n«ATTACH» s\nEND", "needs an `ENTRY_POINT`"),
        (
            "PIPELINE compute p\nATTACH «t» ENTRY_POINT k\nSET KERNEL ARG_NUMBER 0 AS int8 1\nEND",
            "unknown shader",
        ),
        ("«PIPELINE» compute p\nATTACH s ENTRY_POINT k\nRUN p 1 1 1", "this `PIPELINE` has no `END`"),
        ("PIPELINE compute p\n«SET» KERNEL ARG_NUMBER 0 AS int8 1\nEND", "must follow"),
        ("PIPELINE compute p\nATTACH s ENTRY_POINT k SPECIALIZE 0 AS uint32 «0»\nEND", "must be from 1"),
        ("PIPELINE compute p\nATTACH s ENTRY_POINT k SPECIALIZE 0 AS «float» 1.0\nEND", "is a local size"),
        (
            "PIPELINE compute p\nATTACH s ENTRY_POINT k SPECIALIZE 0 AS «uint8» 1\nEND",
            "unknown constant type",
        ),
        (
            "DERIVE_PIPELINE q FROM «p»\nSET KERNEL ARG_NUMBER 0 AS int8 1\nEND\nRUN q 1 1 1",
            "declared before",
        ),
    ]);
    for (lines, expected) in [
        ("«ATTACH» s ENTRY_POINT j", "holds one shader"),
        ("«BND» BUFFER a KERNEL ARG_NUMBER 0", "did you mean `BIND`?"),
        ("BIND BUFFER «aa» KERNEL ARG_NUMBER 0", "did you mean `a`?"),
        ("BIND SAMPLER «m» KERNEL ARG_NUMBER 0", "unknown sampler"),
        ("BIND BUFFER a AS «store» DESCRIPTOR_SET 0 BINDING 0", "did you mean `storage`?"),
        ("BIND BUFFER a AS «storage»", "expected `KERNEL` or `DESCRIPTOR_SET`"),
        ("BIND BUFFER a AS storage DESCRIPTOR_SET «0»", "expected `BINDING`"),
        ("BIND BUFFER a KERNEL «ARG» x", "expected one of: ARG_NAME, ARG_NUMBER"),
        ("BIND BUFFER a KERNEL ARG_NUMBER «-1»", "must be from 0"),
        ("SET KERNEL ARG_NAME x AS «vec2<float>» 1.0 2.0", "unknown scalar type"),
        ("SET KERNEL ARG_NAME x AS int32 «1.5»", "takes integers"),
        ("«COMPILE_OPTIONS»\n-w\nEND", "expected the shader's name"),
        ("«COMPILE_OPTIONS» s\n-w\nBIND BUFFER a KERNEL ARG_NUMBER 0", "has no `END`"),
        ("COMPILE_OPTIONS s\n«-D»\nEND", "expected a value"),
        ("COMPILE_OPTIONS s\n«-cl-std=CL2.1»\nEND", "unknown language version"),
        ("COMPILE_OPTIONS s\n«\u{2013}w»\nEND", "typographic minus"),
    ] {
        assert_errors(&[(&run_of(lines), expected)]);
    }
    let other = run_of("COMPILE_OPTIONS «t»\nEND");
    assert_errors(&[(&format!("SHADER compute t OPENCL-C\nEND\n{other}"), "not attached")]);
}

#[test]
fn commands() {
    for (command, expected) in [
        ("RUN «q» 1 1 1", "did you mean `p`?"),
        ("RUN p 1 «1»", "expected a number of work-groups in z"),
        ("RUN p «DRAW_RECT» POS 0 0", "is not a number of work-groups"),
        ("RUN p 1 1 «4294967296»", "must be from 0 to 4294967295"),
        ("CLEAR «p»", "not a graphics pipeline"),
        ("COPY a «b»", "expected `TO`"),
        ("COPY a TO «a»", "copied to itself"),
        ("BUFFER x FORMAT R8_UINT\nCOPY «x» TO a", "buffer `x` has no size yet"),
        ("REPEAT «0»\nRUN p 1 1 1\nEND", "must be from 1 to 1000000"),
        ("«REPEAT» 2\nRUN p 1 1 1", "has no `END`"),
        ("REPEAT 2\n«REPEAT» 2\nRUN p 1 1 1\nEND\nEND", "cannot be nested"),
        ("REPEAT 2\n«SAMPLER» m\nEND", "cannot be inside `REPEAT`"),
    ] {
        assert_errors(&[(&(run_of("") + command), expected)]);
    }
}

#[test]
fn expectations() {
    assert_errors(&[
        ("EXPECT «nothing» IDX 0 EQ 1", "unknown buffer"),
        ("EXPECT a «EQ» 1", "expected one of: IDX"),
        ("EXPECT a IDX «1» EQ 1", "`IDX` counts bytes"),
        ("EXPECT a IDX «16» EQ 1", "past the end of `a`, which holds 16 bytes"),
        ("EXPECT a IDX «0xfffffffffffffffc» EQ 1", "past the end"),
        ("EXPECT a IDX 12 EQ 1 «2» 3", "past the end"),
        ("EXPECT a IDX 0 «EQ»", "expected a value"),
        ("EXPECT a IDX 0 «==» 1", "unknown comparator"),
        ("EXPECT a IDX 0 EQ «1.0»", "takes integers"),
        ("EXPECT a IDX 0 EQ 1 «TOLERANCE» 1", "comes before `EQ`"),
        ("EXPECT a IDX 0 TOLERANCE 1 «LT» 1", "only with `EQ`"),
        ("EXPECT a IDX 0 TOLERANCE «EQ» 1", "not a tolerance"),
        ("EXPECT a IDX 0 TOLERANCE «-1» EQ 1", "zero or more"),
        ("EXPECT a IDX 0 TOLERANCE «0,5%» EQ 1", "a comma"),
        ("EXPECT a IDX 0 TOLERANCE 1 1 1 1 «1» EQ 1", "at most 4"),
        ("EXPECT a EQ_BUFFER «i»", "`a` is 4 of `int32`, and `i` is 2 x 2 of `R8G8B8A8_UNORM`"),
        ("BUFFER x DATA_TYPE int32 STD140 SIZE 4 FILL 0\nEXPECT a EQ_BUFFER «x»", "in STD140"),
        (
            "BUFFER x DATA_TYPE int32 SIZE 5 FILL 0\nEXPECT a RMSE_BUFFER «x» TOLERANCE 1",
            "same type and size",
        ),
        ("EXPECT a RMSE_BUFFER «b»", "expected `TOLERANCE`"),
        ("EXPECT a «EQ_HISTOGRAM_EMD_BUFFER» b TOLERANCE 0.1", "four unsigned 8-bit channels"),
        ("EXPECT «a» IDX 0 0 SIZE 1 1 EQ_RGB 0 0 0", "no width and height"),
        ("EXPECT i IDX 1 0 «SIZE» 2 1 EQ_RGB 0 0 0", "past the edge"),
        ("EXPECT i IDX 0 0 SIZE 1 1 EQ_RGB 0 0 «256»", "from 0 to 255"),
        ("EXPECT i IDX 0 0 SIZE 1 1 EQ_RGBA 0 0 «0»", "expected a colour value"),
    ]);
}

#[test]
fn scripts_that_check_nothing() {
    let run = run_of("BIND BUFFER a KERNEL ARG_NUMBER 0");
    for (body, expected) in [
        (run.clone(), "has no `EXPECT`"),
        (run.replace("RUN", "# RUN") + "EXPECT a IDX 0 EQ 0", "no `RUN` launches a kernel"),
        (run.replace("1 1 1", "1 0 0") + "EXPECT a IDX 0 EQ 0", "no `RUN` launches a kernel"),
        (format!("{run}EXPECT b IDX 0 EQ 0"), "after a kernel has had it"),
        (format!("EXPECT a IDX 0 EQ 0\n{run}"), "after a kernel has had it"),
    ] {
        assert_only(Severity::Error, &(PRELUDE.replace("#!amber", "«#!amber»") + &body), expected);
    }
    assert_errors(&[
        ("EXPECT a EQ_BUFFER «a»", "with itself"),
        ("«EXPECT» a IDX 0 TOLERANCE 1.0e999 EQ 1", "any value meets"),
        ("«EXPECT» i IDX 0 GE 0 0", "any value meets"),
        ("«EXPECT» a RMSE_BUFFER b TOLERANCE 1.0e10", "any value meets"),
        ("«EXPECT» i IDX 0 0 SIZE 1 1 EQ_RGB 0 0 0 TOLERANCE 1", "any value meets"),
        (
            "BUFFER j FORMAT R8G8B8A8_UNORM\nCOPY i TO j\n«EXPECT» i EQ_HISTOGRAM_EMD_BUFFER j TOLERANCE 1",
            "any value",
        ),
        (
            "SHADER compute t OPENCL-C\n// none\nEND\nPIPELINE compute p\n«ATTACH» t ENTRY_POINT k\nEND",
            "is empty",
        ),
    ]);
    plan(&format!("{run}COPY a TO b\nEXPECT b IDX 0 GE 0"));
}

#[test]
fn slips_that_would_skip_a_script_or_lose_an_option() {
    let options = |words: &str| run_of(&format!("COMPILE_OPTIONS s\n{words}\nEND"));
    assert_errors(&[
        ("DEVICE_EXTENSION «\"VK_KHR_a\"»", "no device can have"),
        ("DEVICE_EXTENSION «vk_khr_a»", "no device can have"),
        ("INSTANCE_EXTENSION «\u{200b}VK_KHR_a»", r"`\u{200b}VK_KHR_a`"),
        (&options("«-DA=1\u{200b}»"), "invisible character"),
        (&options("«-cl-fast-relaxed-maths»"), "did you mean `-cl-fast-relaxed-math`?"),
        (&options("«-werror»"), "did you mean `-Werror`?"),
        (&options("-w «DA=1»"), "has no `-`"),
        (&run_of("").replace("POINT k", "POINT «k\u{2060}»"), "invisible character"),
        (&run_of("BIND BUFFER a KERNEL ARG_NAME «x;»"), "punctuation"),
    ]);
}

#[test]
fn warnings() {
    let unchecked = PRELUDE.replace("#!amber", "«#!amber»") + &run_of("");
    assert_only(Severity::Warning, &unchecked, "no `EXPECT`, so it checks no result");
    for (body, expected) in [
        ("EXPECT i IDX 0 EQ «257»", "does not fit `uint8`, and becomes 1"),
        ("EXPECT a IDX 0 TOLERANCE 1 2 «EQ» 0 0", "only the first tolerance"),
    ] {
        assert_only(Severity::Warning, &format!("{PRELUDE}{body}"), expected);
    }
}

#[test]
fn every_error_is_reported_at_once() {
    let body = "BUFFER x DATA_TYPE int8 DATA\n1.5\n2,5\nEND\nRUNN q 1 1 1\nEXPECT a IDX 3 EQ 1\ncopy a TO a";
    let parsed = parse(&format!("{PRELUDE}{body}"));
    let blamed: Vec<_> = parsed.errors().map(|error| &parsed.text[error.span.clone()]).collect();
    assert_eq!(blamed, ["1.5", "2,5", "RUNN", "q", "3", "copy", "a"]);
    assert_eq!(parsed.plan.unwrap_err()[0].as_str(), "script");
}

#[test]
fn one_line_cannot_bury_the_others() {
    let values = "300 ".repeat(1000) + &"1,5 ".repeat(1000);
    let parsed = parse(&format!("{PRELUDE}BUFFER x DATA_TYPE int8 DATA {values}END\nCOPY a TO a"));
    assert_eq!((parsed.diagnostics.len(), parsed.errors().count()), (17, 9));
}

#[test]
fn a_later_blocks_end_does_not_close_raw_text() {
    for opener in ["«VIRTUAL_FILE» x", "«SHADER» compute u OPENCL-C", "«SHADER» compute u GLSL", "«STRUCT» t"]
    {
        let rest = "/* text */\nend\nEXPECT a IDX 0 EQ 9\nREPEAT 1\nEXPECT a IDX 0 EQ 0\nEND";
        assert_errors(&[(&format!("{}{opener}\n{rest}", run_of("")), "has no `END`")]);
    }
    let source = "/*\nRUN this first\n*/\nEXPECT (x);\nBUFFER out\nREPEAT\n";
    plan(&format!(
        "VIRTUAL_FILE x\n{source}END\n{}EXPECT a IDX 0 EQ 0",
        run_of("BIND BUFFER a KERNEL ARG_NUMBER 0")
    ));
}
