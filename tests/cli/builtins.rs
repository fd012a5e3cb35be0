//! `clcheck builtins` on real drivers: as they are, and with bugs seeded into them.

use crate::harness::{Driver, Sandbox};
use crate::layer::{add_layer, layered};
use crate::supervision::{faulty, faulty_overall};

const SEEDED_BUGS: &str = include_str!("seeded_bugs.h");

/// PoCL with the helpers of `seeded_bugs.h`, and then `bug`, before each program.
pub fn spoilt(bug: &str) -> Option<Sandbox> {
    let helpers = SEEDED_BUGS.split("\n// ").next().unwrap();
    Some(faulty("none", "none", 0..=0)?.with_env("FAULT_PRELUDE", format!("{helpers}\n{bug}\n")))
}

/// Each bug must give wrong results, in a case that passes without it.
fn catches_seeded_bugs(every: usize) {
    let (Some(sound), Some(seeded)) = (Sandbox::on(Driver::Pocl), faulty("none", "none", 0..=0)) else {
        return;
    };
    let seeded = seeded.with_env("FAULT_PRELUDE", SEEDED_BUGS);
    let cases: Vec<&str> =
        SEEDED_BUGS.lines().filter_map(|line| line.strip_prefix("// ")).step_by(every).collect();
    let filter = format!("^builtins/({})$", cases.join("|"));
    // With AVX-512, PoCL has bugs of its own in some of these.
    let has_avx512 = sound.clcheck(&["devices"]).stdout.contains("avx512");
    let as_avx2 = |sandbox: Sandbox| match has_avx512 {
        true => sandbox.with_env("POCL_LLVM_CPU_NAME", "haswell").with_env("POCL_KERNELLIB_NAME", "avx2"),
        false => sandbox,
    };
    let (sound, seeded) = (as_avx2(sound), as_avx2(seeded));
    sound.builtins(&["--filter", &filter]).gives(&vec!["pass"; cases.len()].join(" "));

    // An expected failure is not run a second time.
    seeded.write("fails.txt", cases.iter().map(|case| format!("builtins/{case},Fail\n")).collect::<String>());
    let run = seeded.builtins(&["--filter", &filter, "--baseline", "fails.txt"]);
    assert_eq!(run.exits(0).cases().len(), cases.len());
    for case in run.cases() {
        assert_eq!(case["findings"][0]["kind"], "wrong_results", "{case}");
    }
}

#[test]
fn a_sample_of_the_seeded_bugs_is_caught() {
    catches_seeded_bugs(6);
}

#[test]
#[ignore = "takes minutes; run it after changing the inputs"]
fn every_seeded_bug_is_caught() {
    catches_seeded_bugs(1);
}

#[test]
fn real_bugs_are_found_and_explained() {
    let Some(sandbox) = Sandbox::on(Driver::Rusticl) else { return };
    let run = sandbox.builtins(&[
        "mad_sat",
        "common/sign",
        "--filter",
        "::(long|ulong|float|double)",
        "--baseline",
        "/dev/null",
    ]);
    run.gives("fail pass fail skip").exits(1).says("needs cl_khr_fp64");
    run.says("sign(float): x = -0.0 (0x80000000)").says("result is 0.0 (0x00000000)");
    run.says("must be -0.0 (0x80000000), as defined in 6.15.4");
    run.says("builtins --baseline /dev/null --device rusticl builtins/common/sign --filter 'sign::float$'");
    sandbox.clcheck(&["report", "out", "--output", "earlier"]);
    sandbox.builtins(&["--rerun-failed", "earlier"]).gives("fail fail");
}

#[test]
fn a_zeros_sign_after_flushing_is_beyond_the_cts() {
    let Some(sandbox) = Sandbox::on(Driver::Rusticl) else { return };
    let run = sandbox.builtins(&["math/fma", "--filter", "::float"]);
    assert_eq!(run.gives("fail").cases()[0]["findings"][0]["class"], "spec");
}

#[test]
fn a_pass_records_its_worst_error_and_diff_shows_the_drift() {
    let bug = "#undef radians\n#define radians(A) ONE(_cl_radians, float, A, x == 90 && lane == 5, STEP(1))";
    let (Some(old), Some(new)) = (Sandbox::on(Driver::Pocl), spoilt(bug)) else { return };
    let arguments = ["radians", "--filter", "::float"];
    old.builtins(&arguments).gives("pass").says("Closest to their limits");
    let run = new.builtins(&arguments);
    run.gives("pass").says("worst error 1.367 ulp (limit 2) at x = 90.0");
    assert_eq!(run.cases()[0]["accuracy"]["limit_ulp"], 2.0);
    let diff = new.clcheck(&["diff", old.path("out").to_str().unwrap(), "out"]);
    assert!(
        diff.status == 0 && diff.stdout.contains("-> 1.367    builtins/common/radians::float"),
        "{diff:?}"
    );
}

#[test]
fn subnormals_may_be_flushed_only_where_the_device_says_so() {
    let bug = "#undef fabs\n#define fabs(A) ONE(_cl_fabs, float, A, r < FLT_MIN && r > 0, r = -0.0f)";
    let Some(sandbox) = spoilt(bug) else { return };
    sandbox.builtins(&["fabs", "--filter", "::float"]).gives("fail");
    sandbox
        .builtins(&["fabs", "--filter", "::float", "--build-options", "-cl-denorms-are-zero"])
        .gives("pass");
}

#[test]
fn what_the_specification_leaves_open_is_not_judged() {
    let bug = "#undef mul24\n#define mul24(A, B) TWO(_cl_mul24, uint, A, B, x >> 24, r = 7)";
    let Some(sandbox) = spoilt(bug) else { return };
    let run = sandbox.builtins(&["mul24", "math/mad", "--filter", "::(uint|double)"]);
    run.gives("skip pass").says("the specification allows any result");
}

#[test]
fn a_type_that_does_not_build_costs_only_its_own_case() {
    let Some(sandbox) = spoilt("#define check_popcount_short 1") else { return };
    sandbox
        .builtins(&["popcount", "--filter", "::(char|short|int)"])
        .gives("pass fail pass")
        .says("the build failed");
}

#[test]
fn a_hang_in_one_batch_is_a_timeout_and_the_next_case_runs() {
    let Some(sandbox) = faulty_overall("clEnqueueReadBuffer", "hang", 2..=2) else { return };
    sandbox.write("fails.txt", "builtins/integer/mul_hi::long,Timeout\n");
    let arguments =
        ["mul_hi", "--filter", "long", "--timeout", "3", "--build-timeout", "60", "--baseline", "fails.txt"];
    sandbox.builtins(&arguments).gives("timeout pass").exits(0);
}

#[test]
fn a_run_resumes_only_at_its_own_depth() {
    let sandbox = Sandbox::new();
    sandbox.builtins(&["popcount", "--filter", "char"]).gives("pass pass");
    sandbox
        .unfinish()
        .builtins(&["popcount", "--filter", "char", "--resume"])
        .exits(0)
        .says("resuming after 1");
    sandbox
        .unfinish()
        .builtins(&["popcount", "--filter", "char", "--resume", "--depth", "full"])
        .exits(2)
        .says("depth");
}

#[test]
fn ids_are_listed_sharded_and_checked_with_no_driver() {
    let sandbox = Sandbox::new().with_env("OCL_ICD_VENDORS", "/nowhere");
    let list = |more: &[&str]| sandbox.clcheck(&[&["list", "--builtins"], more].concat());
    let all = list(&[]).stdout;
    for id in ["math/sin::float", "conversion/convert_int_sat::float", "memory/vstore_half_rtz::double"] {
        assert!(all.contains(&format!("builtins/{id}\n")), "{id}");
    }
    let shards = ["1/2", "2/2"].map(|shard| list(&["--shard", shard]).stdout.lines().count());
    assert!(shards[0] > 0 && shards[0] + shards[1] == all.lines().count());
    let unknown = list(&["sine"]);
    assert!(unknown.status == 2 && unknown.stderr.contains("`sine` is no group or function"), "{unknown:?}");
}

#[test]
fn emitted_tests_are_valid_and_catch_a_bug() {
    let bug = "#undef floor\n#define floor(A) ONE(_cl_floor, float, A, x == -0.5f, r = -0.0f)";
    let Some(sandbox) = spoilt(bug) else { return };
    assert_eq!(sandbox.clcheck(&["builtins", "--emit", "all", "--exclude", "_rt[epn]"]).status, 0);
    let checked = sandbox.clcheck(&["check", "all"]);
    assert_eq!(checked.status, 0, "{}", checked.stdout);
    let sound = ["math/exp-double", "memory/vstore_half-float", "geometric/dot-float", "operator/less-char"];
    let paths = sound.map(|name| format!("all/{name}.cl"));
    sandbox.run(&paths.each_ref().map(String::as_str)).exits(0);
    sandbox.run(&["all/math/floor-float.cl"]).exits(1).says("expected -1.0");
}

/// PoCL with `bug` seeded, which answers device queries as `queries` says: the body of a C `switch`.
fn disguised(queries: &str, bug: &str) -> Option<Sandbox> {
    let helpers = SEEDED_BUGS.split("\n// ").next().unwrap();
    let sandbox = layered(&format!(
        r#"static cl_int info(cl_device_id device, cl_device_info name, QUERY) {{
               switch (name) {{ {queries} }}
               return real->clGetDeviceInfo(device, name, room, value, size);
           }}
           static cl_int platform_info(cl_platform_id platform, cl_platform_info name, QUERY) {{
               if (name == CL_PLATFORM_VERSION) return ANSWER_TEXT("OpenCL 3.1 PoCL");
               return real->clGetPlatformInfo(platform, name, room, value, size);
           }}
           static cl_program create(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *error) {{
               return real->clCreateProgramWithSource(context, 2, (const char *[]){{getenv("PRELUDE"), texts[0]}},
                                                      (size_t[]){{0, lengths ? lengths[0] : 0}}, error);
           }}
           static void install(cl_icd_dispatch *table) {{
               table->clGetDeviceInfo = info;
               table->clGetPlatformInfo = platform_info;
               table->clCreateProgramWithSource = create;
           }}"#
    ))?;
    Some(sandbox.with_env("PRELUDE", format!("{helpers}\n{bug}\n")))
}

const EMBEDDED: &str = r#"case CL_DEVICE_PROFILE: return ANSWER_TEXT("EMBEDDED_PROFILE");"#;
const NO_INF_NAN: &str = "case CL_DEVICE_SINGLE_FP_CONFIG:
    return ANSWER(cl_device_fp_config, CL_FP_DENORM | CL_FP_ROUND_TO_NEAREST);";

/// A seeded bug in a function of one float.
pub fn in_function(name: &str, when: &str, change: &str) -> String {
    format!("#undef {name}\n#define {name}(A) ONE(_cl_{name}, float, A, {when}, {change})\n")
}

/// A seeded bug in an operator on floats, whose result has the type `result`.
fn in_operator(name: &str, result: &str, when: &str, change: &str) -> String {
    format!("#define check_{name}_float(...) AROUND(check_{name}_float, {result}, float, {when}, {change})\n")
}

/// The outcomes of some functions on float, in the order of the table.
#[track_caller]
fn floats_give(sandbox: &Sandbox, functions: &[&str], options: &str, outcomes: &str) {
    let arguments = [functions, &["--filter", "::float", "--build-options", options]].concat();
    sandbox.builtins(&arguments).gives(outcomes);
}

#[test]
fn the_ulp_at_a_power_of_two_is_the_gap_below_it() {
    let Some(sandbox) = spoilt(&in_function("sqrt", "x == 4", "STEP(-6)")) else { return };
    let run = sandbox.builtins(&["math/sqrt", "--filter", "::float"]);
    run.gives("fail").says("6.000 ulp off").says("in every form [cts: the CTS checks this too]");
    let found = &run.cases()[0]["findings"][0];
    assert!(found["class"] == "cts" && found["examples"][0]["class"] == "cts", "{found}");
}

#[test]
fn correct_rounding_on_request_tightens_divide_and_sqrt() {
    let bugs = in_function("sqrt", "x == 3", "STEP(1)")
        + &in_operator("divide", "float", "x == 1 && y == 3", "STEP(1)");
    let Some(sandbox) = spoilt(&bugs) else { return };
    let functions = ["math/sqrt", "operator/divide"];
    floats_give(&sandbox, &functions, "", "pass pass");
    floats_give(&sandbox, &functions, "-cl-fp32-correctly-rounded-divide-sqrt", "fail fail");
}

#[test]
fn the_embedded_profile_may_lose_a_zeros_sign_only_in_operators() {
    let bugs = in_function("floor", "r == 0", "r = 0") + &in_operator("multiply", "float", "r == 0", "r = 0");
    let (Some(full), Some(embedded)) = (disguised("", &bugs), disguised(EMBEDDED, &bugs)) else { return };
    floats_give(&full, &["multiply"], "", "fail");
    floats_give(&embedded, &["floor", "multiply"], "", "fail pass");
}

#[test]
fn the_embedded_profile_may_flush_halves_in_memory() {
    let bugs = "#define FLUSHED(A) ({ __auto_type v = (A); fabs(v) < 0x1p-14f && v != 0 ? 0.0f : v; })
        #undef vloada_half8\n#define vloada_half8(I, P) FLUSHED(_cl_vloada_half8(I, P))
        #undef vstorea_half8\n#define vstorea_half8(A, I, P) _cl_vstorea_half8(FLUSHED(A), I, P)";
    let (Some(full), Some(embedded)) = (disguised("", bugs), disguised(EMBEDDED, bugs)) else { return };
    floats_give(&full, &["vloada_half", "vstorea_half"], "", "fail fail");
    floats_give(&embedded, &["vloada_half", "vstorea_half"], "", "pass pass");
}

#[test]
fn without_inf_and_nan_only_operators_are_left_open() {
    let bugs = in_function("floor", "!FINITE(x)", "r = 0")
        + &in_operator("add", "float", "!FINITE(r)", "r = FLT_MAX")
        + &in_operator("less", "int", "x != x", "r = 1")
        + &in_operator("greater", "int", "x == INFINITY", "r = 0")
        + "#undef convert_int4_sat
           #define convert_int4_sat(A) AS1(_cl_convert_int4_sat, int, float, A, x == INFINITY, r = 0)";
    let Some(sandbox) = disguised(&format!("{EMBEDDED} {NO_INF_NAN}"), &bugs) else { return };
    let functions = ["floor", "convert_int_sat", "operator/add", "operator/greater", "operator/less"];
    floats_give(&sandbox, &functions, "", "fail fail pass fail pass");
}

#[test]
fn build_options_loosen_what_they_name_and_no_more() {
    let bugs = in_function("ceil", "(as_uint(x) & 0x7f800000) == 0x7f800000", "r = 0")
        + &in_function("floor", "as_uint(r) == 0x80000000", "r = as_float(as_uint(x) << 1)")
        + &in_function("trunc", "x == 2.5f", "r = 3");
    let Some(sandbox) = spoilt(&bugs) else { return };
    let functions = ["ceil", "floor", "trunc"];
    floats_give(&sandbox, &functions, "-cl-finite-math-only", "pass fail fail");
    floats_give(&sandbox, &functions, "-cl-no-signed-zeros -cl-mad-enable", "fail pass fail");
}

#[test]
fn unsafe_optimisations_skip_what_has_no_limit() {
    let bug = "#undef popcount\n#define popcount(A) ONE(_cl_popcount, int, A, x == 7, r = 0)";
    let Some(sandbox) = spoilt(bug) else { return };
    for option in ["-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations"] {
        let arguments =
            ["math/sqrt", "popcount", "isnan", "--filter", "::(float|int)", "--build-options", option];
        sandbox.builtins(&arguments).gives("skip fail pass");
    }
}

#[test]
fn a_saturated_nan_must_be_zero_only_from_opencl_3_1() {
    let bug = "#undef convert_int4_sat
        #define convert_int4_sat(A) AS1(_cl_convert_int4_sat, int, float, A, x != x, r = INT_MIN)";
    let newer = r#"case CL_DEVICE_VERSION: return ANSWER_TEXT("OpenCL 3.1 PoCL");"#;
    let (Some(older), Some(newer)) = (disguised("", bug), disguised(newer, bug)) else { return };
    let arguments = ["convert_int_sat", "--filter", "::float"];
    older.builtins(&arguments).gives("pass");
    newer
        .builtins(&arguments)
        .gives("fail")
        .says("from OpenCL 3.1 [spec: only the specification requires this]");
}

/// The layer notes the size of each read.
#[test]
fn a_gpu_compares_forms_itself_only_if_it_can() {
    let bug = "#undef clz\n#define clz(A) ONE(_cl_clz, ushort, A, x == 777 && width == 8, r = 0)";
    let layer = r#"
        static cl_int info(cl_device_id device, cl_device_info name, QUERY) {
            if (name == CL_DEVICE_TYPE) return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
            return real->clGetDeviceInfo(device, name, room, value, size);
        }
        static cl_int fetch(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *to,
                            cl_uint count, const cl_event *waits, cl_event *event) {
            FILE *reads = fopen("reads", "a");
            fprintf(reads, "%zu\n", size);
            fclose(reads);
            return real->clEnqueueReadBuffer(queue, buffer, blocks, offset, size, to, count, waits, event);
        }
        static void install(cl_icd_dispatch *table) { table->clGetDeviceInfo = info; table->clEnqueueReadBuffer = fetch; }"#;
    let last_read = |prelude: &str| {
        let sandbox = add_layer(spoilt(prelude)?, layer)?;
        let run = sandbox.builtins(&["clz", "--filter", "::ushort", "--depth", "full"]);
        run.gives("fail").says("inputs, in clz(ushort8) [");
        sandbox.read("reads").lines().last()?.parse::<usize>().ok()
    };
    // The last read has the widths 8 and 16. A comparison that is blind to one lane is not used, so all six are read.
    let (Some(sound), Some(blind)) = (last_read(bug), last_read(&format!("{bug}\n#define w z"))) else {
        return;
    };
    assert_eq!(3 * sound, blind);
}
