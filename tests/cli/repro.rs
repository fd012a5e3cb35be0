//! `repro`: its programs are compiled and run on real drivers, and must agree with clcheck.

mod faults;
mod folder;
mod headers;
mod privacy;
mod recorded;

use std::fs;

use crate::extensions::spirv_sandbox;
use crate::harness::{Driver, Finished, Sandbox, installed, project};
use crate::samples::one_test;

const COULD_NOT_RUN: i32 = 125;

fn on(driver: Driver) -> Option<Sandbox> {
    installed("/usr/include/CL/cl.h").then(|| Sandbox::on(driver)).flatten()
}

fn copy_in(sandbox: &Sandbox, path: &str) {
    sandbox.write(path.rsplit('/').next().unwrap(), fs::read(project(path)).unwrap());
}

/// Writes a reproducer into `bug` and compiles it, which must give no warning. Returns its note.
#[track_caller]
fn reproduce(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let written = sandbox.clcheck(&[&["repro", "--output", "bug"], arguments].concat());
    assert_eq!(written.status, 0, "{written:?}");
    let command = "cd bug && cc -Wall -Wextra *.c -lOpenCL -lm";
    let compiled: Finished = sandbox.program("sh").args(["-c", command]).output().unwrap().into();
    assert_eq!((compiled.status, compiled.stderr.as_str()), (0, ""), "{arguments:?}");
    sandbox.read("bug/README.md")
}

/// Runs the program of `owner`'s reproducer on `sandbox`'s driver, from another folder than its own.
fn execute(sandbox: &Sandbox, owner: &Sandbox, arguments: &[&str]) -> (i32, String) {
    let output = sandbox.program(owner.path("bug/a.out")).args(arguments).output().unwrap();
    (output.status.code().unwrap_or(-1), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[track_caller]
fn exits(sandbox: &Sandbox, status: i32, words: &str) {
    let (found, text) = execute(sandbox, sandbox, &[]);
    assert!(found == status && text.contains(words), "wanted {status} and `{words}`, got {found}:\n{text}");
}

/// For each case in `file`, the program's status and the `.cl` test's outcome are the case's own.
/// Returns those outcomes.
#[track_caller]
fn agrees(sandbox: &Sandbox, file: &str, options: &[&str]) -> String {
    let run = sandbox.run(&[&[file], options].concat());
    for case in run.cases() {
        let id = format!("{}::{}", case["file"].as_str().unwrap(), case["case"].as_str().unwrap());
        let note = reproduce(sandbox, &[&[id.as_str(), file], options].concat());
        let wanted = match case["outcome"].as_str().unwrap() {
            "pass" | "warn" => 0,
            "skip" => COULD_NOT_RUN,
            _ => 1,
        };
        let (status, text) = execute(sandbox, sandbox, &[]);
        assert_eq!(status, wanted, "{id}\n{text}\n{note}");
        assert!(!note.contains("Unlike the case") && !note.contains("in another way"), "{note}");
    }
    run.outcomes()
}

#[test]
fn twins_formulas_and_diagnostics_have_their_equals_in_c() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    let warnings = include_str!("authoring/warnings.cl");
    sandbox.write("warned.cl", warnings).write("unwarned.cl", warnings.replace("x = 1", "x == 1"));
    sandbox
        .write("twins.cl", include_str!("authoring/twins.cl"))
        .write("formulas.cl", include_str!("authoring/formulas.cl"));
    let outcomes =
        ["twins.cl", "formulas.cl", "warned.cl", "unwarned.cl"].map(|file| agrees(&sandbox, file, &[]));
    assert_eq!(outcomes, ["pass fail pass fail fail fail fail fail fail", "pass fail fail", "pass", "fail"]);
}

#[test]
fn choices_pipes_and_device_queues_have_their_equals_in_c() {
    let (Some(pocl), Some(intel)) = (on(Driver::Pocl), spirv_sandbox()) else { return };
    copy_in(&pocl, "tests/cli/files/choices.cl");
    assert_eq!(agrees(&pocl, "choices.cl", &[]), "pass fail fail pass fail pass");
    copy_in(&intel, "tests/cli/files/pipes.cl");
    assert_eq!(agrees(&intel, "pipes.cl", &[]), "pass fail");
}

#[test]
fn one_program_fails_on_the_driver_with_the_bug_and_passes_on_another() {
    let (Some(rusticl), Some(pocl)) = (on(Driver::Rusticl), on(Driver::Pocl)) else { return };
    copy_in(&rusticl, "tests/cases/driver-bugs/mad-sat-long.cl");
    let note = reproduce(&rusticl, &["mad-sat-long::mixed signs", "."]);
    for part in ["platform: rusticl", "expected -9223372036854775807", "RUSTICL_ENABLE=llvmpipe ./a.out"] {
        assert!(note.contains(part), "`{part}` is not in:\n{note}");
    }
    exits(&rusticl, 1, "argument 0 [5]: expected -9223372036854775807 (0x8000000000000001), got ");
    assert_eq!(execute(&pocl, &rusticl, &["pocl"]).0, 0);

    let program = rusticl.read("bug/repro.c");
    assert!(!program.contains("clCreateImage") && !program.contains("widen_float"), "{program}");
    rusticl.run(&["bug/test.cl"]).gives("fail");
    assert_eq!(rusticl.clcheck(&["check", "--portable", "bug/test.cl"]).status, 0);
}

#[test]
fn a_generated_case_is_cut_down_to_the_call_that_fails() {
    let (Some(rusticl), Some(pocl)) = (on(Driver::Rusticl), on(Driver::Pocl)) else { return };
    let note = reproduce(&rusticl, &["builtins/integer/mad_sat::long"]);
    assert!(note.contains("one call, `mad_sat(long, long, long)`. That goes wrong too."), "{note}");
    assert_eq!(rusticl.read("bug/kernel.cl").matches("mad_sat(").count(), 1);
    exits(&rusticl, 1, "argument 0 [0]: expected ");
    assert_eq!(execute(&pocl, &rusticl, &["pocl"]).0, 0);
    rusticl.run(&["bug/test.cl"]).gives("fail");
}

/// A macro stands in for a driver's fault. `n` is the number of work-items in the generated kernel.
#[test]
fn a_generated_case_grows_until_it_fails_or_the_note_says_that_it_does_not() {
    let Some(sandbox) = on(Driver::Rusticl) else { return };
    for (fault, words, status) in [
        ("0", "on a sample of its inputs.\n", 0),
        ("(sizeof(x)==16)", "one call, `abs(uint3)`. That goes wrong too", 1),
        ("(n>16)", "on a few dozen inputs. That goes wrong too", 1),
        ("(n>48)", "the program does not show the fault", 0),
        ("sizeof(char[sizeof(x)==32?-1:0])", "one call, `abs(uint8)`. That goes wrong too", 1),
    ] {
        let options = format!("-Dabs(x)=((x)+(uint){fault})");
        let note = reproduce(&sandbox, &["builtins/integer/abs::uint", "--build-options", &options]);
        assert!(note.contains(words), "{note}");
        exits(&sandbox, status, "");
    }
}

#[test]
fn the_device_is_found_by_name_unless_another_is_asked_for() {
    let (Some(sandbox), true) = (on(Driver::Pocl), installed(Driver::Rusticl.icd())) else { return };
    for driver in [Driver::Pocl, Driver::Rusticl] {
        sandbox.write(&format!("vendors/{driver:?}.icd"), fs::read(driver.icd()).unwrap());
    }
    let vendors = sandbox.path("vendors");
    let sandbox = sandbox.with_env("OCL_ICD_VENDORS", vendors);
    copy_in(&sandbox, "tests/cases/driver-bugs/mad-sat-long.cl");
    for (device, status) in [("pocl", 0), ("all", 1)] {
        reproduce(&sandbox, &["mad-sat-long::mixed signs", ".", "--device", device]);
        assert_eq!(execute(&sandbox, &sandbox, &[]).0, status, "{device}");
    }
    let statuses = ["POCL", "absent", "9"].map(|device| execute(&sandbox, &sandbox, &[device]).0);
    assert_eq!(statuses, [0, COULD_NOT_RUN, COULD_NOT_RUN]);
}

#[test]
fn integers_and_floats_are_judged_as_clcheck_judges_them() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    for name in ["integers.cl", "floats.cl"] {
        copy_in(&sandbox, &format!("tests/cases/verdicts/{name}"));
        let outcomes = agrees(&sandbox, name, &[]);
        assert!(outcomes.contains("pass") && outcomes.contains("fail"), "{outcomes}");
    }
    assert_ne!(
        agrees(&sandbox, "floats.cl", &["--compare", "piglit"]),
        sandbox.run(&["floats.cl"]).outcomes()
    );
}

#[test]
fn data_recipes_structs_and_choices() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    copy_in(&sandbox, "tests/cli/files/data.cl");
    assert!(agrees(&sandbox, "data.cl", &[]).contains("fail"));
}

/// A helper that made both an input and its expected copy wrongly would go unseen, so a kernel sums up what it gets.
#[test]
fn generated_data_and_poison_are_clchecks_to_the_bit() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    let hash = "ulong sum = 0; for (int i = 0; i < 2048; i++) sum = sum * 31 + bytes[i]; *o = sum;";
    let source = format!("kernel void k(global ulong *o, global uchar *bytes) {{ {hash} }}");
    let mut files: Vec<(&str, String)> = [
        "arg_in: 1 buffer half[1024] series -70000 137.3",
        "arg_in: 1 buffer half[1024] random seed 3 range -1e-4 1e-4",
        "arg_in: 1 buffer float3[128] series 0.1 1e36",
        "arg_in: 1 buffer double[256] random range min max",
        "arg_in: 1 buffer long[256] random range min max",
        "arg_in: 1 buffer char3[512] random range -100 7",
        "arg_out: 1 buffer char[2048] series 0 1 tolerance 110",
        "arg_out: 1 buffer half[1024] random seed 1 tolerance 900 ulp",
    ]
    .map(|line| ("a.cl", one_test(&format!("arg_out: 0 buffer ulong[1] 0\n{line}"), &source)))
    .into();
    let script = format!(
        "#!amber\nSHADER compute s OPENCL-C\n{source}\nEND\nBUFFER o DATA_TYPE uint64 SIZE 1 FILL 0\n\
         BUFFER h DATA_TYPE float16 SIZE 1024 SERIES_FROM -0.01 INC_BY 0.00003\n\
         PIPELINE compute p\nATTACH s ENTRY_POINT k\nBIND BUFFER o KERNEL ARG_NAME o\n\
         BIND BUFFER h KERNEL ARG_NAME bytes\nEND\nRUN p 1 1 1\nEXPECT o IDX 0 EQ 0\n"
    );
    files.push(("b.amber", script));
    for (name, text) in files {
        let note =
            reproduce(sandbox.write(name, text), &[if name == "a.cl" { "a::t" } else { "b::script" }, name]);
        let values = note.lines().find_map(|line| line.split_once("[0]: expected 0 ")).unwrap().1;
        exits(&sandbox, 1, &format!("[0]: expected 0 {values}"));
    }
}

#[test]
fn images() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    copy_in(&sandbox, "tests/cli/files/images.cl");
    assert!(agrees(&sandbox, "images.cl", &[]).contains("fail"));
}

#[test]
fn printed_output() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    copy_in(&sandbox, "tests/cli/files/printf.cl");
    assert!(agrees(&sandbox, "printf.cl", &[]).contains("fail"));
}

#[test]
fn spirv() {
    let (Some(sandbox), true) = (spirv_sandbox(), installed("/usr/include/CL/cl.h")) else { return };
    copy_in(&sandbox, "tests/cli/files/spirv.program_test");
    assert!(agrees(&sandbox, "spirv.program_test", &[]).contains("pass"));
}

#[test]
fn each_kind_of_amber_expectation_passes_and_fails() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    let script = "#!amber\nSHADER compute s OPENCL-C\n\
        kernel void k(global float *o, float step, write_only image2d_t picture) {\n\
          o[get_global_id(0)] += step;\n\
          write_imagef(picture, (int2)(get_global_id(0), 0), (float4)(1, 0, 0, 1));\n}\nEND\n\
        BUFFER b DATA_TYPE float SIZE 2 SERIES_FROM 1.0 INC_BY 1.0\nBUFFER old FORMAT R32_SFLOAT\n\
        IMAGE red FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 2 HEIGHT 1\n\
        IMAGE black FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 2 HEIGHT 1\n\
        PIPELINE compute p\nATTACH s ENTRY_POINT k\nBIND BUFFER b KERNEL ARG_NAME o\n\
        BIND BUFFER red AS storage_image DESCRIPTOR_SET 0 BINDING 1\nSET KERNEL ARG_NUMBER 1 AS float 0.5\nEND\n\
        COPY b TO old\nREPEAT 2\nRUN p 2 1 1\nEND\nBUFFER new FORMAT R32_SFLOAT\nCOPY b TO new\n";
    let right_and_wrong = [
        ("b IDX 4 EQ 3.0", "b IDX 4 EQ 2.0"),
        ("b IDX 0 NE 1.0 2.0", "b IDX 0 NE 1.0 3.0"),
        ("b IDX 0 LE 2.0 3.5", "b IDX 0 LT 2.0 3.5"),
        ("b IDX 0 GE 2.0 2.5", "b IDX 0 GT 2.0 2.5"),
        ("b IDX 0 TOLERANCE 20% EQ 2.5", "b IDX 0 TOLERANCE 19% EQ 2.5"),
        ("b EQ_BUFFER new", "b EQ_BUFFER old"),
        ("b RMSE_BUFFER old TOLERANCE 1.0", "b RMSE_BUFFER old TOLERANCE 0.99"),
        (
            "red EQ_HISTOGRAM_EMD_BUFFER black TOLERANCE 0.997",
            "red EQ_HISTOGRAM_EMD_BUFFER black TOLERANCE 0.996",
        ),
        ("red IDX 0 0 SIZE 2 1 EQ_RGBA 255 0 0 255", "red IDX 1 0 SIZE 1 1 EQ_RGB 255 0 1"),
    ];
    let right: String = right_and_wrong.iter().map(|(right, _)| format!("EXPECT {right}\n")).collect();
    assert_eq!(agrees(sandbox.write("a.amber", format!("{script}{right}")), "a.amber", &[]), "pass");
    for (_, wrong) in right_and_wrong {
        assert_eq!(
            agrees(sandbox.write("a.amber", format!("{script}EXPECT {wrong}\n")), "a.amber", &[]),
            "fail"
        );
    }
    let unset = script.replace("SET KERNEL ARG_NUMBER 1 AS float 0.5\n", "") + &right;
    agrees(sandbox.write("a.amber", unset), "a.amber", &[]);
    exits(&sandbox, 1, "parameter `step` is never set");
}

#[test]
fn a_script_with_thousands_of_pipelines_has_a_reproducer() {
    const COUNT: usize = 3000;
    let sandbox = Sandbox::new().with_env("OCL_ICD_VENDORS", "absent.icd").with_env("OCL_ICD_FILENAMES", "");
    let each = |text: &str| (0..COUNT).map(|it| text.replace('@', &it.to_string())).collect::<String>();
    let script = [
        "#!amber\nSHADER compute s OPENCL-C\n",
        &each("kernel void k@(global int *o) { *o = 1; }\n"),
        "END\n",
        &each(
            "BUFFER b@ DATA_TYPE int32 SIZE 1 FILL 0\nPIPELINE compute p@\nATTACH s ENTRY_POINT k@\n\
               BIND BUFFER b@ KERNEL ARG_NAME o\nEND\nRUN p@ 1 1 1\n",
        ),
        &each("EXPECT b@ IDX 0 EQ 2\n"),
    ];
    reproduce(sandbox.write("a.amber", script.concat()), &["a::script", "a.amber"]);
    assert!(sandbox.read("bug/test.cl").contains(&format!("kernel_name: k{}\n", COUNT - 1)));
}

#[test]
fn large_data_is_a_recipe_or_a_file() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    let list: String = (0..20_000).map(|value| format!(" {value}")).collect();
    let lines = format!(
        "global_size: 1000000\nlocal_size: NULL\narg_out: 0 buffer int[1000000] repeat{list}\n\
         arg_in: 1 buffer int[1000000] series 0 1"
    );
    let source =
        "kernel void k(global int *o, global int *i) { o[get_global_id(0)] = i[get_global_id(0)] % 20000; }";
    reproduce(sandbox.write("a.cl", one_test(&lines, source)), &["a::t", "a.cl"]);
    exits(&sandbox, 0, "PASS");
    assert!(sandbox.read("bug/repro.c").len() < 20_000);
    assert_eq!(sandbox.path("bug/data.bin").metadata().unwrap().len(), 80_000);
}

#[test]
fn text_from_a_test_stays_text() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    let name = r#"*/ %s ??/ "); launch_groups(\n $(touch x) ``` é"#;
    let test = one_test("arg_out: 0 buffer int[1] 1", "kernel void k(global int *o) { *o = 1; }");
    sandbox.write("it's.cl", test.replace("name: t\n", &format!("name: {name}\n")));
    let id = format!("it's::{name}");
    let note = reproduce(&sandbox, &[&id, "it's.cl"]);
    exits(&sandbox, 0, &format!("PASS: {id}\n"));
    assert!(note.contains(&format!("````text\n{id}\n````")) && note.contains("The case passes"), "{note}");
    let command = note.lines().find(|line| line.contains(" repro --output ")).unwrap();
    assert_eq!(shlex::split(command).unwrap()[4..], [id.as_str(), "it's.cl"]);
}

#[test]
fn without_a_device_the_note_says_so_and_the_program_cannot_run() {
    let Some(pocl) = on(Driver::Pocl) else { return };
    let bare = Sandbox::new().with_env("OCL_ICD_VENDORS", "absent.icd").with_env("OCL_ICD_FILENAMES", "");
    copy_in(&bare, "tests/cases/driver-bugs/mad-sat-long.cl");
    let note = reproduce(&bare, &["mad-sat-long::mixed signs", "."]);
    assert!(note.contains("was not run, because there was no device"), "{note}");
    exits(&bare, COULD_NOT_RUN, "this needs an OpenCL device");
    assert_eq!(execute(&pocl, &bare, &[]).0, 0);
}
