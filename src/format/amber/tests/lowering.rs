//! The programs, launches, checks and skips that scripts become.

use std::time::Duration;

use super::*;
use crate::device::Version;
use crate::format::Severity;
use crate::plan::{
    Addressing, Argument, Check, Filter, Grid, Language, Line, Numbering, ObjectId, Parameter, Relation,
    Rule, Sampler, Step,
};
use crate::value::Scalar;

fn with_options(options: &str) -> Plan {
    plan(&run_of(&format!("COMPILE_OPTIONS s\n{options}\nEND")))
}

#[test]
fn only_opencls_options_reach_the_driver() {
    let plan = with_options(
        "--cl-mad-enable -w -hack-scf\n-DA=1 -D B \"-D=C -Werror\" -Iinc -cl-native-math -cl-kernel-arg-info",
    );
    let program = &plan.programs[0];
    assert_eq!(
        program.recipe.options,
        "-cl-kernel-arg-info -cl-mad-enable -w -D A=1 -D B -D C -Werror -I inc"
    );
    assert_eq!(program.notes, ["dropped options that are not OpenCL's: -cl-native-math -hack-scf"]);
}

#[test]
fn the_language_is_1_2_unless_asked_for() {
    for (options, version, substitute) in [
        ("", Version::V1_2, None),
        ("--cl-std=CL2.0", Version::V2_0, Some(Version::V3_0)),
        ("-cl-std CL1.1", Version::V1_1, None),
    ] {
        let program = &with_options(options).programs[0];
        assert_eq!(program.language, Language::Exactly { version, substitute });
        assert_eq!(program.recipe.options, "-cl-kernel-arg-info");
    }
}

#[test]
fn pipelines_share_a_program_by_source_and_mapped_options() {
    let plan = plan(&format!(
        "{}VIRTUAL_FILE \"a b.cl\"\nkernel void k(global int *x) {{}}\nEND
        SHADER compute t OPENCL-C TARGET_ENV spv1.3 VIRTUAL_FILE \"a\\ b.cl\"
        DERIVE_PIPELINE same_text FROM p\nATTACH t\nEND
        DERIVE_PIPELINE dropped FROM p\nCOMPILE_OPTIONS s\n-DA -pod-ubo\nEND\nEND
        DERIVE_PIPELINE never_run FROM p\nCOMPILE_OPTIONS s\n-DB\nEND\nEND",
        run_of("COMPILE_OPTIONS s\n-DA\nEND\nSHADER_OPTIMIZATION s\n--inline\nEND")
    ));
    let options: Vec<_> = plan.programs.iter().map(|program| program.recipe.options.as_str()).collect();
    assert_eq!(options, ["-cl-kernel-arg-info -D A", "-cl-kernel-arg-info -D B"]);
    assert_eq!(plan.cases[0].programs.len(), 2);
}

#[test]
fn source_ends_only_at_a_line_that_starts_with_end() {
    let source = "#ifdef __ENDIAN_LITTLE__ // END\nENDLESS \"\n#endif \\\n";
    let pipeline = "PIPELINE compute p\nATTACH s ENTRY_POINT k\nEND";
    let plan =
        plan_of(parse(&format!("#!amber\nSHADER compute s OPENCL-C # c\n{source}\tEND # s\n{pipeline}")));
    let found = plan.programs[0].recipe.code.sources()[0];
    assert_eq!((&*found.text, found.lines_before), (source, 2));
}

#[test]
fn a_derived_pipeline_inherits_and_overrides() {
    let plan = plan(
        "SAMPLER m
        PIPELINE compute p
          ATTACH s ENTRY_POINT k SPECIALIZE 1 AS uint32 8
          BIND BUFFER a KERNEL ARG_NAME x
          BIND SAMPLER m KERNEL ARG_NUMBER 1
          BIND BUFFER a AS uniform DESCRIPTOR_SET 1 BINDING 2
          SET KERNEL ARG_NUMBER 3 AS float 2
        END
        DERIVE_PIPELINE q FROM p
          BIND BUFFER b AS storage KERNEL ARG_NAME x
          COMPILE_OPTIONS s
            -cluster-pod-kernel-args=0
          END
        END
        RUN TIMED_EXECUTION q 2 0x3 4
        RUN q 0 1 1
        EXPECT b IDX 0 EQ 1",
    );
    let [launch] = plan.cases[0].steps().unwrap().procedure.launches()[..] else { panic!() };
    assert_eq!((launch.kernel.as_str(), launch.line), ("k", Line(22)));
    let Grid::Groups { count, local, offset: None } = &launch.grid else { panic!() };
    assert_eq!((&count[..], &local[..]), (&[2, 3, 4][..], &[None, Some(8), None][..]));
    let [sampler, descriptor, value, named] = &launch.bindings[..] else { panic!() };
    let default = Sampler { normalized: true, addressing: Addressing::Repeat, filter: Filter::Nearest };
    assert!(matches!(sampler.argument, Argument::Sampler(it) if it == default));
    assert_eq!(descriptor.parameter, Parameter::Descriptor { binding: 2, numbering: Numbering::All });
    assert!(matches!(&value.argument, Argument::Value(it) if it.to_bytes(0).unwrap() == 2_f32.to_le_bytes()));
    assert!(matches!(named.argument, Argument::Object(ObjectId(1))));
}

#[test]
fn a_resizing_copy_gives_later_steps_a_new_object() {
    let copy =
        "BUFFER c DATA_TYPE int32 DATA 1 END\nREPEAT 3\nCOPY c TO a\nRUN p 1 1 1\nEXPECT a EQ_BUFFER c\nEND";
    let plan = plan(&(run_of("BIND BUFFER a KERNEL ARG_NUMBER 0") + copy));
    let procedure = &plan.cases[0].steps().unwrap().procedure;
    let sizes = procedure.launches().into_iter().map(|launch| match launch.bindings[0].argument {
        Argument::Object(id) => procedure.objects[id.0].byte_size(),
        _ => 0,
    });
    assert_eq!(sizes.collect::<Vec<_>>(), [16, 4]);
    assert!(matches!(&procedure.steps[1], Step::Repeat { times: 3, steps } if steps.len() == 3));
    assert_eq!(plan.cases[0].steps().unwrap().expectations[0].kernel.as_deref(), Some("k"));
}

fn check(expect: &str) -> Check {
    let plan = plan(&format!("BUFFER f DATA_TYPE vec3<float> SIZE 3 FILL 0\n{expect}"));
    plan.cases[0].steps().unwrap().expectations[0].check.clone()
}

#[test]
fn comparators_become_rules() {
    for (expect, rule) in [
        ("a IDX 0 EQ", Rule::EQUAL),
        ("f IDX 0 EQ", Rule::Percent(1e-6)),
        ("a IDX 0 NE", Rule::Unequal(0.0)),
        ("f IDX 0 NE", Rule::Unequal(1e-6)),
        ("a IDX 0 LE", Rule::Related(Relation::AtMost)),
        ("a IDX 0 TOLERANCE 1.5 9 EQ", Rule::Absolute(1.5)),
        ("f IDX 0 TOLERANCE 5% 1 .5 % EQ", Rule::Percent(5.0)),
    ] {
        let Check::Values(expected) = check(&format!("EXPECT {expect} 1")) else { panic!() };
        assert_eq!(expected.rule, rule, "{expect}");
    }
}

#[test]
fn values_start_at_a_byte_offset_and_may_stop_mid_element() {
    let Check::Values(expected) = check("EXPECT f IDX 16 EQ 1 2 \\\n 3 4") else { panic!() };
    assert_eq!((expected.first_element, expected.value_count, expected.data.count), (1, 4, 2));
}

#[test]
fn colours_find_their_lanes_and_tolerances() {
    let channels = |format: &str, colour: &str| {
        let script = format!("IMAGE t FORMAT {format} WIDTH 1 HEIGHT 1\nEXPECT t IDX 0 0 SIZE 1 1 {colour}");
        let Check::Texels(region) = check(&script) else { panic!() };
        (region.scale, region.channels)
    };
    assert_eq!(
        channels("B8G8R8A8_UNORM", "EQ_RGBA 255 0 51 255 TOLERANCE 50% 2 3 4"),
        (255.0, vec![(2, 1.0, 0.5), (1, 0.0, 2.0), (0, 0.2, 3.0), (3, 1.0, 4.0)])
    );
    assert_eq!(
        channels("R16G16_SNORM", "EQ_RGB 0 0 0 TOLERANCE 1 2"),
        (32767.0, vec![(0, 0.0, 1.0), (1, 0.0, 1.0)])
    );
    assert_eq!(channels("R32_SFLOAT", "EQ_RGB 255 0 0"), (1.0, vec![(0, 1.0, 0.002)]));
}

#[test]
fn device_statements_become_requirements_and_a_timeout() {
    let plan = plan(
        "DEVICE_FEATURE shaderFloat64\nDEVICE_FEATURE Float16Int8Features.shaderFloat16
        DEVICE_FEATURE shaderInt64\nDEVICE_FEATURE shaderInt16\nINSTANCE_EXTENSION VK_KHR_anything
        SET ENGINE_DATA fence_timeout_ms 2500\nEXPECT a EQ_BUFFER b",
    );
    let [Requirement::Type(Scalar::Double), Requirement::Type(Scalar::Half), Requirement::Type(Scalar::Long)] =
        plan.cases[0].requirements[..]
    else {
        panic!()
    };
    assert_eq!(plan.cases[0].timeout, Some(crate::plan::OwnDeadline::AtMost(Duration::from_millis(2500))));
}

const GRAPHICS: &str = "SHADER vertex v PASSTHROUGH\nSHADER fragment f GLSL\n#version 430\nEND
    BUFFER target FORMAT B8G8R8A8_UNORM
    PIPELINE graphics g\nATTACH v\nATTACH f\nFRAMEBUFFER_SIZE 4 4\nDEPTH\nTEST on\nEND
    BIND BUFFER target AS color LOCATION 0\nEND\n";

fn with_sampler(settings: &str) -> String {
    format!(
        "SAMPLER m {settings}\n{}",
        run_of("BIND SAMPLER m KERNEL ARG_NAME m\nBIND BUFFER i KERNEL ARG_NAME i")
    )
}

#[test]
fn what_opencl_lacks_is_a_skip_with_its_reason() {
    let bind = |rest: &str| run_of(&format!("BIND BUFFER a AS {rest}"));
    let both_axes = |mode: &str| format!("ADDRESS_MODE_U {mode} ADDRESS_MODE_V {mode}");
    let foreign =
        |format: &str| format!("SHADER compute g {format}\nEND\nPIPELINE compute q\nATTACH g\nEND\n");
    for (body, reason) in [
        (
            format!(
                "{GRAPHICS}RUN g DRAW_RECT POS 0 0 SIZE 4 4\nEXPECT target IDX 0 0 SIZE 4 4 EQ_RGB 1 2 3"
            ),
            "graphics",
        ),
        (format!("DEVICE_FEATURE wideLines\n{GRAPHICS}{}REPEAT 2\nCLEAR g\nEND", run_of("")), "graphics"),
        (GRAPHICS.to_owned() + &run_of("BIND BUFFER target KERNEL ARG_NUMBER 0"), "graphics"),
        (foreign("GLSL") + &run_of("") + "RUN q 1 1 1", "needs a GLSL shader"),
        (foreign("SPIRV-ASM"), "SPIR-V"),
        (
            "ACCELERATION_STRUCTURE BOTTOM_LEVEL x\nGEOMETRY AABBS\n0.0\nEND\nEND
            PIPELINE ray_tracing r\nFLAGS\nLIBRARY\nEND\nEND\nRUN r RAYGEN x 1 1 1"
                .to_owned(),
            "ray tracing",
        ),
        (
            "STRUCT t\nfloat end\nEND\nBUFFER x DATA_TYPE t DATA\n1.0\nEND\nEXPECT x IDX 0 EQ 1".to_owned(),
            "STRUCT",
        ),
        ("BUFFER x FORMAT D24_UNORM_S8_UINT".to_owned(), "depth and stencil"),
        ("DEVICE_FEATURE sparseBinding".to_owned(), "the Vulkan feature sparseBinding"),
        ("DEVICE_PROPERTY FloatControlsProperties.shaderDenormPreserveFloat32".to_owned(), "property"),
        (bind("push_constant"), "push constant"),
        (bind("storage_dynamic DESCRIPTOR_SET 0 BINDING 0 OFFSET 4"), "dynamic"),
        (bind("uniform_texel_buffer DESCRIPTOR_SET 0 BINDING 0"), "texel buffer"),
        (bind("combined_image_sampler SAMPLER m DESCRIPTOR_SET 0 BINDING 0"), "combined"),
        (bind("storage DESCRIPTOR_SET 0 BINDING 0 DESCRIPTOR_RANGE 4"), "part of a buffer"),
        (
            bind("storage DESCRIPTOR_SET 0 BINDING 0\nBIND BUFFER b DESCRIPTOR_SET 1 BINDING 0"),
            "several descriptor sets",
        ),
        (run_of("BIND BUFFER_ARRAY a b AS storage DESCRIPTOR_SET 0 BINDING 0"), "array of descriptors"),
        (run_of("SUBGROUP s\nREQUIRED_SIZE 8\nEND"), "subgroup"),
        (run_of("").replace("POINT k", "POINT k SPECIALIZE 3 AS float 1.5"), "id above 2"),
        (run_of("COMPILE_OPTIONS s\n-cl-std=CLC++\nEND"), "C++"),
        (with_sampler("ADDRESS_MODE_U clamp_to_edge"), "different address modes"),
        (with_sampler("MAG_FILTER linear"), "two different filters"),
        (with_sampler(&both_axes("mirror_clamp_to_edge")), "mirror_clamp_to_edge"),
        (with_sampler("COMPARE on COMPARE_OP less"), "comparing"),
        (with_sampler(&(both_axes("clamp_to_border") + " BORDER_COLOR int_opaque_white")), "border"),
        (with_sampler("UNNORMALIZED_COORDS"), "unnormalized"),
        (
            "BUFFER c DATA_TYPE int32 DATA 1 END\nREPEAT 2\nCOPY a TO b\nCOPY c TO a\nEND".to_owned(),
            "resizes",
        ),
        ("IMAGE x FORMAT R8G8B8A8_SRGB WIDTH 1\nEXPECT x IDX 0 0 SIZE 1 1 EQ_RGB 0 0 0".to_owned(), "sRGB"),
    ] {
        let plan = plan(&body);
        assert!(
            skip_reason(&plan).is_some_and(|found| found.contains(reason)),
            "{body}: {:?}",
            skip_reason(&plan)
        );
    }
}

#[test]
fn what_is_declared_but_not_used_is_no_skip() {
    for body in [
        GRAPHICS.to_owned() + &run_of(""),
        run_of("") + "DERIVE_PIPELINE q FROM p\nBIND BUFFER a AS push_constant\nEND",
        with_sampler("ADDRESS_MODE_W clamp_to_edge BORDER_COLOR float_opaque_white MIN_LOD 1.0 MAX_LOD 2"),
        format!("STRUCT t STRIDE 8\nfloat x OFFSET 4\nEND\n{}", run_of("")),
    ] {
        assert_eq!(skip_reason(&plan(&format!("{body}\nEXPECT i IDX 0 EQ 1"))), None, "{body}");
    }
}

#[test]
fn an_extension_of_opencl_is_required_of_the_device() {
    let plan = plan("DEVICE_EXTENSION cl_khr_fp16\nEXPECT a IDX 0 EQ 0");
    assert_eq!(format!("{:?}", plan.cases[0].requirements), r#"[DeviceExtension("cl_khr_fp16")]"#);
}

#[test]
fn portability_is_one_remark() {
    let text = format!("{PRELUDE}EXPECT a EQ_BUFFER b");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let parsed = parse_in(Path::new(""), bytes, Strictness::Portable);
        let remarks: Vec<_> =
            parsed.diagnostics.iter().map(|it| (it.severity, it.message.as_str())).collect();
        assert_eq!(remarks, [(Severity::Unportable, "Piglit does not accept AmberScript")]);
    }
}
