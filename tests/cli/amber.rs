//! Every construct of AmberScript on real drivers, in a script that passes and in one that fails.
//! The scripts share one shader, so that a driver with a cache compiles little.

use crate::harness::{Driver, Run, Sandbox};

const PRELUDE: &str = "#!amber
SHADER compute s OPENCL-C
#ifndef STEP
#define STEP 1
#endif
kernel void bytes(global uchar *in, int count, global uchar *out) {
    for (int at = 0; at < count; at++) out[at] = in[at];
}
kernel void add(global int *data) { data[get_global_id(0)] += STEP; }
kernel void values(char c, ulong l, float f, global long *out) {
    out[0] = c; out[1] = l >> 32; out[2] = f * 4;
}
void describe(global int *out) {
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) > 0) return;
    out[0] = get_work_dim();
    for (int axis = 0; axis < 3; axis++) out[1 + axis] = 10 * get_global_size(axis) + get_local_size(axis);
}
kernel void grid(global int *out) { describe(out); }
kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(global int *out) { describe(out); }
END
BUFFER n DATA_TYPE int32 DATA 10 20 END
BUFFER out DATA_TYPE uint8 SIZE 32 FILL 99
BUFFER ints DATA_TYPE int32 SIZE 4 FILL -1
PIPELINE compute add
  ATTACH s ENTRY_POINT add
  BIND BUFFER n KERNEL ARG_NUMBER 0
END
";

/// A script must check a result of the pipeline that [`PRELUDE`] declares, whatever else it is about.
const ENDING: &str = "RUN add 1 1 1\nEXPECT n IDX 0 NE -1\n";

const IMAGE_PRELUDE: &str = "#!amber
SHADER compute s OPENCL-C
kernel void row(read_only image1d_t in, sampler_t m, float x, global float4 *out) {
    *out = read_imagef(in, m, x);
}
kernel void volume(read_only image3d_t in, global uint4 *out) {
    const sampler_t m = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    *out = read_imageui(in, m, (int4)(1, 0, 1, 0));
}
kernel void paint(write_only image2d_t out) {
    write_imagef(out, (int2)(get_global_id(0), 1), (float4)(1.0f, 0.2f, 0.0f, 0.6f));
}
END
BUFFER out DATA_TYPE vec4<float> SIZE 1 FILL -1
";

/// Scripts by name, each with the outcome it must have and a text that its record must hold.
struct Scripts {
    prelude: &'static str,
    rows: Vec<(String, String, &'static str, String)>,
}

impl Scripts {
    fn new(prelude: &'static str) -> Self {
        Self { prelude, rows: Vec::new() }
    }

    /// `body` holds one `{right|wrong}` choice. With the wrong one, its last `EXPECT` must be blamed.
    fn pair(&mut self, name: &str, body: &str) {
        let (start, end) = body.split_once('|').unwrap();
        let ((before, right), (wrong, after)) =
            (start.rsplit_once('{').unwrap(), end.split_once('}').unwrap());
        self.one(name, &format!("{before}{right}{after}"), "pass", "");
        let failing = format!("{before}{wrong}{after}");
        let line =
            self.prelude.lines().count() + failing[..=failing.rfind("EXPECT").unwrap()].lines().count();
        self.one(&format!("{name}-wrong"), &failing, "fail", &format!("\"line\":{line},"));
    }

    fn one(&mut self, name: &str, body: &str, outcome: &'static str, text: &str) {
        let ending = if self.prelude == PRELUDE { ENDING } else { "" };
        self.rows.push((
            name.to_owned(),
            format!("{}{body}\n{ending}", self.prelude),
            outcome,
            text.to_owned(),
        ));
    }

    fn check_in(&self, sandbox: &Sandbox) {
        for (name, script, ..) in &self.rows {
            sandbox.write(&format!("{name}.amber"), script);
        }
        let run = sandbox.run(&["."]);
        assert_eq!(run.cases().len(), self.rows.len(), "{}", run.text);
        let wrong: Vec<String> = self.rows.iter().filter_map(|row| departure(&run, row)).collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }

    fn check(&self) {
        self.check_in(&Sandbox::new());
    }
}

fn departure(run: &Run, (name, _, outcome, text): &(String, String, &str, String)) -> Option<String> {
    let case = run.cases().into_iter().find(|case| case["file"] == **name).unwrap();
    let is_right = case["outcome"] == *outcome && case.to_string().contains(text);
    (!is_right).then(|| format!("expected {outcome} with `{text}`, got {case}"))
}

/// Has a kernel copy the first `count` bytes of the buffer `x` to `out`, and expects `bytes` there.
fn bytes_of(declaration: &str, count: usize, bytes: &str) -> String {
    format!(
        "BUFFER x {declaration}
        PIPELINE compute p
          ATTACH s ENTRY_POINT bytes
          BIND BUFFER x KERNEL ARG_NAME in
          BIND BUFFER out KERNEL ARG_NAME out
          SET KERNEL ARG_NAME count AS int32 {count}
        END
        RUN p 1 1 1
        EXPECT out IDX 0 EQ {bytes} 99"
    )
}

#[test]
fn a_kernel_sees_the_declared_bytes() {
    let sandbox = Sandbox::new();
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[1, 2, 3]).unwrap();
    sandbox.write("picture.png", picture).write("values.txt", "258 # first\n-1\n").write("raw.bin", [5, 6]);

    let mut scripts = Scripts::new(PRELUDE);
    for (name, declaration, bytes) in [
        ("data", "DATA_TYPE int16 DATA {0x102|0x201}\n-2 END", "2 1 254 255"),
        ("fill", "DATA_TYPE float SIZE 2 FILL {1|2}", "0 0 0x80 0x3f 0 0 0x80 0x3f"),
        ("series", "DATA_TYPE uint8 SIZE 3 SERIES_FROM 254 INC_BY {1|-1}", "254 255 0"),
        ("float-series", "DATA_TYPE float16 SIZE 2 SERIES_FROM 1.0 INC_BY {0.5|1.0}", "0 0x3c 0 0x3e"),
        ("double", "DATA_TYPE {double|int64} DATA 2 END", "0 0 0 0 0 0 0 0x40"),
        ("vector", "DATA_TYPE {vec3|vec4}<uint8> SIZE 1 FILL 7", "7 7 7 0"),
        ("matrix", "DATA_TYPE {mat2x3|mat3x2}<int8> DATA 1 2 3 4 5 6 1 2 3 4 5 6 END", "1 2 3 0 4 5 6 0"),
        ("layout", "DATA_TYPE vec2<uint8>[] {STD140|STD430} DATA 1 2 3 4 5 6 END", "1 2 0 0 3 4"),
        ("format", "DATA_TYPE {R5G6B5_UNORM_PACK16|R8G8_UNORM} DATA 1 2 END", "1 0"),
        ("plane", "DATA_TYPE uint8 WIDTH 2 HEIGHT 2 SERIES_FROM {1|0} INC_BY 1", "1 2 3 4"),
        ("text-file", "DATA_TYPE {int16|int32} SIZE 2 FILE TEXT values.txt", "2 1 255 255"),
        ("binary-file", "DATA_TYPE uint8 SIZE 2 FILE BINARY {raw.bin|values.txt}", "5 6"),
        ("png-file", "FORMAT R8G8B8A8_UNORM FILE PNG picture.png", "1 2 3 {255|0}"),
    ] {
        scripts.pair(name, &bytes_of(declaration, bytes.split(' ').count(), bytes));
    }
    scripts.check_in(&sandbox);
}

fn derived(lines: &str, then: &str) -> String {
    format!("DERIVE_PIPELINE p FROM add\n{lines}\nEND\n{then}")
}

fn pipeline(attach: &str, lines: &str, then: &str) -> String {
    format!("PIPELINE compute p\nATTACH {attach}\n{lines}\nEND\n{then}")
}

#[test]
fn pipelines_bind_and_launch() {
    let mut scripts = Scripts::new(PRELUDE);
    let copy = |bindings: &str| {
        let lines = format!("SET KERNEL ARG_NUMBER 1 AS uint32 1\n{bindings}");
        pipeline("s ENTRY_POINT bytes", &lines, "RUN p 1 1 1\nEXPECT out IDX 0 EQ 10 99")
    };
    let bind = |from: &str, to: &str| format!("BIND BUFFER {{n|ints}} {from}\nBIND BUFFER out {to}");
    let descriptor = |binding: u32| format!("AS storage DESCRIPTOR_SET 0 BINDING {binding}");
    let unclustered = "\nCOMPILE_OPTIONS s\n-cluster-pod-kernel-args=0\nEND";
    scripts.pair("by-name", &copy(&bind("KERNEL ARG_NAME in", "KERNEL ARG_NAME out")));
    scripts.pair("by-number", &copy(&bind("KERNEL ARG_NUMBER 0", "AS storage KERNEL ARG_NUMBER 2")));
    scripts.pair("by-descriptor", &copy(&bind(&descriptor(0), &descriptor(1))));
    scripts.pair("unclustered", &copy(&(bind(&descriptor(0), &descriptor(2)) + unclustered)));
    scripts.pair(
        "derived",
        &derived("BIND BUFFER {ints|n} KERNEL ARG_NAME data", "RUN p 1 1 1\nEXPECT ints IDX 0 EQ 0 -1"),
    );
    let set = pipeline(
        "s ENTRY_POINT values",
        "SET KERNEL ARG_NAME c AS int8 -3\nSET KERNEL ARG_NUMBER 1 AS uint64 0x500000000
        SET KERNEL ARG_NAME f AS float {2.5|2}\nBIND BUFFER x KERNEL ARG_NAME out",
        "RUN p 1 1 1\nEXPECT x IDX 0 EQ -3 5 10",
    );
    scripts.pair("set", &format!("BUFFER x DATA_TYPE int64 SIZE 3 FILL 0\n{set}"));

    let grid = |attach: &str, then: &str| pipeline(attach, "BIND BUFFER ints KERNEL ARG_NUMBER 0", then);
    let specialised = "s ENTRY_POINT grid SPECIALIZE 0 AS uint32 2 \\\nSPECIALIZE 2 AS int32 3";
    scripts.pair("specialize", &grid(specialised, "RUN p {3 4|4 3} 2\nEXPECT ints IDX 0 EQ 3 62 41 63"));
    scripts.pair("required-size", &grid("s ENTRY_POINT pairs", "RUN p 3 1 1\nEXPECT ints IDX 4 EQ {62|31}"));
    scripts.pair("run", "RUN TIMED_EXECUTION add {2|1} 1 1\nEXPECT n IDX 0 EQ 11 21");
    scripts.pair("no-groups", "RUN add 1 {0|1} 1\nEXPECT n IDX 0 EQ 10");

    let conflict = grid("s ENTRY_POINT pairs SPECIALIZE 0 AS uint32 4", "RUN p 1 1 1");
    scripts.one("size-conflict", &conflict, "skip", "reqd_work_group_size");
    let run = |lines: &str| derived(lines, "RUN p 1 1 1");
    scripts.one("past-last", &run(&format!("BIND BUFFER n {}", descriptor(1))), "skip", "descriptor");
    scripts.one("unknown-name", &run("BIND BUFFER n KERNEL ARG_NAME dat"), "fail", "no argument `dat`");
    scripts.one("unknown-kernel", &run("ATTACH s ENTRY_POINT ad"), "fail", "kernel `ad`");
    scripts.one("value-for-pointer", &run("SET KERNEL ARG_NUMBER 0 AS uint64 1"), "fail", "cannot take");
    scripts.one(
        "unset",
        &copy("BIND BUFFER n KERNEL ARG_NAME in"),
        "fail",
        "`out` of kernel `bytes` is never set",
    );
    scripts.check();
}

#[test]
fn sources_and_options_reach_the_compiler() {
    let sandbox = Sandbox::new();
    let source = "#include \"factor.h\"\nkernel void k(global int *n) { *n *= FACTOR; n[1] = __OPENCL_C_VERSION__; }\n";
    sandbox.write("k.clc", source).write("factor.h", "#define FACTOR 3\n");
    let mut scripts = Scripts::new(PRELUDE);
    let use_t = |options: &str, expected: &str| {
        let lines = format!("BIND BUFFER n KERNEL ARG_NUMBER 0\nCOMPILE_OPTIONS t\n{options}\nEND");
        pipeline("t ENTRY_POINT k", &lines, &format!("RUN p 1 1 1\nEXPECT n IDX 0 EQ {expected}"))
    };
    let from_file = "SHADER compute t OPENCL-C FILE k.clc\n";
    scripts.pair("file", &(from_file.to_owned() + &use_t("", "{30|10} 120")));
    scripts.pair("language", &(from_file.to_owned() + &use_t("{--cl-std=CL1.1|}", "30 110")));
    let stored = format!("VIRTUAL_FILE v.cl\n{source}END\nSHADER compute t OPENCL-C VIRTUAL_FILE v.cl\n");
    scripts.pair("virtual", &(stored + &use_t("", "{30|10}")));

    let both = "RUN p 1 1 1\nRUN add 1 1 1\nEXPECT n IDX 0 EQ 16";
    scripts.pair("define", &derived("COMPILE_OPTIONS s\n{-DSTEP=5|} -hack-scf\nEND", both));
    scripts.one(
        "dropped",
        &derived("COMPILE_OPTIONS s\n-pod-ubo\nEND", ""),
        "pass",
        "not OpenCL's: -pod-ubo",
    );
    let broken = "SHADER compute t OPENCL-C\nnonsense\nEND\nPIPELINE compute p\nATTACH t ENTRY_POINT k\nEND";
    scripts.one("unused-pipeline-is-built", broken, "fail", "nonsense");
    scripts.check_in(&sandbox);
}

#[test]
fn commands_keep_their_order() {
    let mut scripts = Scripts::new(PRELUDE);
    for (name, body) in [
        ("repeat", "REPEAT {3|2}\nRUN add 1 1 1\nEND\nEXPECT n IDX 0 EQ 13"),
        ("expect-in-repeat", "REPEAT {2|3}\nRUN add 1 1 1\nEXPECT n IDX 0 LT 13\nEND"),
        ("expect-in-place", "RUN add 1 1 1\nEXPECT n IDX 0 EQ {11|12}\nRUN add 1 1 1"),
        (
            "copy",
            "BUFFER x FORMAT R32_SINT\nRUN add 1 1 1\nCOPY n TO x\nRUN add 1 1 1\nEXPECT x IDX 0 EQ {11|12}",
        ),
        ("copy-resizes", "COPY ints TO n\nRUN add 4 1 1\nEXPECT n IDX 12 EQ {0|-1}"),
        ("copy-keeps-type", "COPY n TO out\nEXPECT out IDX 0 EQ 10 {0|20}"),
        ("feature", "DEVICE_FEATURE shaderInt64\nDEVICE_FEATURE shaderInt16\nEXPECT n IDX 0 EQ {10|0}"),
        ("extension", "DEVICE_EXTENSION VK_KHR_x\nINSTANCE_EXTENSION VK_KHR_y\nEXPECT n IDX 0 EQ {10|0}"),
        ("deadline", "SET ENGINE_DATA fence_timeout_ms 60000\nRUN add 1 1 1\nEXPECT n IDX 0 EQ {11|10}"),
    ] {
        scripts.pair(name, body);
    }
    scripts.one("vulkan-feature", "DEVICE_FEATURE wideLines", "skip", "wideLines");
    let property = "DEVICE_PROPERTY FloatControlsProperties.shaderRoundingModeRTZFloat32";
    scripts.one("vulkan-property", property, "skip", "RTZFloat32");
    let glsl = "SHADER compute g GLSL\nEND\nPIPELINE compute p\nATTACH g\nEND\nRUN p 1 1 1";
    scripts.one("glsl", glsl, "skip", "needs a GLSL shader");
    scripts.one("mistake", "RUN ad 1 1 1", "invalid", "unknown pipeline `ad`");
    scripts.check();
}

#[test]
fn every_form_of_expect_judges() {
    let mut scripts = Scripts::new(PRELUDE);
    let two = |kind: &str, x: &str, y: &str, expect: &str| {
        format!(
            "BUFFER x DATA_TYPE {kind} DATA {x} END\nBUFFER y DATA_TYPE {kind} DATA {y} END\nEXPECT x {expect}"
        )
    };
    for (name, expect) in [
        ("eq", "IDX 4 EQ {21|20}"),
        ("ne", "IDX 0 NE 12 {20|21}"),
        ("lt", "IDX 0 LT {12|11}"),
        ("le", "IDX 0 LE {11|10}"),
        ("gt", "IDX 0 GT -1 {20|21}"),
        ("ge", "IDX 0 GE {11|12}"),
        ("absolute", "IDX 0 TOLERANCE {2|1.9} 5 EQ 11 23"),
        ("percent", "IDX 0 TOLERANCE {10|9}% EQ 10 20"),
    ] {
        scripts.pair(name, &format!("RUN add 2 1 1\nEXPECT n {expect}"));
    }
    for (name, body) in [
        ("float", two("float", "nan -0.0 1.0", "0", "IDX 0 EQ nan 0.0 {1.00000001|1.0000001}")),
        ("double", two("double", "1.0", "0", "IDX 0 EQ {1.000000009|1.000000011}")),
        ("nan-is-unordered", two("float", "{1.0|nan}", "0", "IDX 0 LE 1.0")),
        ("padding", two("vec3<int8>", "1 2 3 4 5 6 7 8 9", "0 0 0", "IDX 4 EQ 4 5 6 {7|0}")),
        ("buffer", two("float", "nan 0.0", "nan {0.0|-0.0}", "EQ_BUFFER y")),
        // The differences are 0, 0, -3 and 4: the root of 25 / 4.
        ("rmse", two("uint32", "1 1 1 5", "1 1 4 1", "RMSE_BUFFER y TOLERANCE {2.5|2.49}")),
        // Half of the green values move by 128 of 256 bins.
        (
            "emd",
            two(
                "vec4<uint8>",
                "1 0 0 0 2 0 0 0",
                "2 128 0 0 1 0 0 0",
                "EQ_HISTOGRAM_EMD_BUFFER y TOLERANCE {0.25|0.24}",
            ),
        ),
    ] {
        scripts.pair(name, &body);
    }
    scripts.check();
}

fn image_scripts() -> Scripts {
    let mut scripts = Scripts::new(IMAGE_PRELUDE);
    let row = "IMAGE x DATA_TYPE vec4<float> DIM_1D WIDTH 4 DATA 10 0 0 1 20 0 0 1 30 0 0 1 40 0 0 1 END";
    let sample = |image: &str, settings: &str, x: &str, expected: &str| {
        let lines = format!(
            "BIND BUFFER x AS sampled_image DESCRIPTOR_SET 0 BINDING 0\nBIND SAMPLER m DESCRIPTOR_SET 0 BINDING 1
            SET KERNEL ARG_NAME x AS float {x}\nBIND BUFFER out KERNEL ARG_NAME out"
        );
        let then = format!(
            "DERIVE_PIPELINE q FROM p\nEND\nRUN q 1 1 1\nEXPECT out IDX 0 TOLERANCE 0.01 EQ {expected}"
        );
        format!("{image}\nSAMPLER m {settings}\n{}", pipeline("s ENTRY_POINT row", &lines, &then))
    };
    for (name, settings, x, red) in [
        ("repeat", "{|ADDRESS_MODE_U clamp_to_edge}", "1.375", "20"),
        ("mirror", "ADDRESS_MODE_U {mirrored_repeat|repeat}", "1.375", "30"),
        ("border", "ADDRESS_MODE_U {clamp_to_border|clamp_to_edge}", "1.375", "0"),
        ("unnormalized", "ADDRESS_MODE_U clamp_to_edge {UNNORMALIZED_COORDS|NORMALIZED_COORDS}", "1.5", "20"),
        ("linear", "{MAG_FILTER linear MIN_FILTER linear|}", "0.5", "25"),
    ] {
        scripts.pair(name, &sample(row, settings, x, red));
    }
    let bgra = "IMAGE x FORMAT {B8G8R8A8_UNORM|R8G8B8A8_UNORM} DIM_1D WIDTH 1 DATA 255 0 51 0 END";
    scripts.pair("channel-order", &sample(bgra, "", "0.5", "0.2 0.0 1.0"));

    let read = pipeline(
        "s ENTRY_POINT volume",
        "BIND BUFFER x KERNEL ARG_NAME in\nBIND BUFFER y KERNEL ARG_NAME out",
        "RUN p 1 1 1\nEXPECT y IDX 0 EQ 7",
    );
    let volume = |image: &str| format!("IMAGE x {image}\nBUFFER y DATA_TYPE uint32 SIZE 4 FILL 0\n{read}");
    let sides = "DATA_TYPE uint32 DIM_3D {WIDTH 2 HEIGHT 3|WIDTH 3 HEIGHT 3} DEPTH 2 SERIES_FROM 0 INC_BY 1";
    scripts.pair("volume", &volume(sides));
    scripts.one("dimensions", &volume("DATA_TYPE uint32 WIDTH 2 HEIGHT 2"), "fail", "other dimensions");
    scripts.one("three-channels", &volume("DATA_TYPE vec3<uint32> WIDTH 2"), "skip", "three channels");
    let twice = volume("DATA_TYPE uint32 WIDTH 2 HEIGHT 2 DEPTH 2")
        .replace(" y KERNEL", " x KERNEL")
        .replace("EXPECT y", "EXPECT x");
    scripts.one("two-roles", &twice, "skip", "both a buffer and an image");

    for (name, then) in [
        ("written", "EXPECT x IDX 8 EQ 0 51 255 153 {0|9}"),
        ("rgb", "EXPECT x IDX 0 1 SIZE 2 1 EQ_RGB {255 51 0|0 51 255}"),
        ("rgba", "EXPECT x IDX 1 {1 SIZE 1 1|0 SIZE 1 2} EQ_RGBA 255 51 0 153"),
        ("colour-tolerance", "EXPECT x IDX 0 1 SIZE 1 1 EQ_RGBA 255 51 0 150 TOLERANCE 0 0.01 0 {0.02|0.01}"),
        (
            "image-copy",
            "BUFFER y FORMAT B8G8R8A8_UNORM\nCOPY x TO y\nEXPECT y IDX 0 {1|0} SIZE 2 1 EQ_RGB 255 51 0",
        ),
    ] {
        let paint = pipeline("s ENTRY_POINT paint", "BIND BUFFER x KERNEL ARG_NUMBER 0", "RUN p 2 1 1");
        scripts.pair(
            name,
            &format!("BUFFER x DATA_TYPE B8G8R8A8_UNORM WIDTH 2 HEIGHT 2 FILL 9\n{paint}\n{then}"),
        );
    }
    scripts
}

#[test]
fn images_and_samplers_work() {
    for sandbox in [Driver::Pocl, Driver::Rusticl].into_iter().filter_map(Sandbox::on) {
        image_scripts().check_in(&sandbox);
    }
}

#[test]
fn an_overrun_fails_and_the_scripts_deadline_holds() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let mut scripts = Scripts::new(PRELUDE);
    scripts.one("overrun", "RUN add 3 1 1\nEXPECT n IDX 0 EQ 11 21", "fail", "overrun");
    let long = "SET ENGINE_DATA fence_timeout_ms 200\nREPEAT 1000000\nRUN add 1 1 1\nEND";
    scripts.one("deadline", long, "timeout", "");
    scripts.check_in(&sandbox);
}

#[test]
fn a_script_is_listed_checked_and_blamed_by_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.amber", format!("{PRELUDE}{ENDING}"));
    assert_eq!(sandbox.clcheck(&["list", "a.amber"]).stdout, "a::script\n");
    sandbox.run_file("a.amber", format!("{PRELUDE}RUN add 1 1 1\n")).gives("invalid").says("no `EXPECT`");
    let line = PRELUDE.lines().count() + 2;
    let run = sandbox.run_file("a.amber", format!("{PRELUDE}RUN add 1 1 1\nEXPECT n IDX 0 EQ 11 21\n"));
    run.gives("fail").exits(1).says(&format!("a.amber:{line}")).says("buffer `n`");
}
