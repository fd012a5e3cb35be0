//! What each form of argument lowers to.

use super::*;
use crate::plan::{
    Access, Addressing, Argument, ChannelOrder, ChannelType, Check, Choice, Contents, Expected, Filter,
    Image, ImageKind, ObjectId, Rule, Sampler, Step, Storage,
};
use crate::value::{Scalar, VECTOR_WIDTHS};

fn first_argument(case: &Case) -> &Argument {
    &case.steps().unwrap().procedure.launches()[0].bindings[0].argument
}

/// The bytes that the kernel gets as its first argument.
fn bytes_of(case: &Case) -> Vec<u8> {
    match first_argument(case) {
        Argument::Value(data) => data.to_bytes(0).unwrap(),
        Argument::Object(id) => case.steps().unwrap().procedure.objects[id.0].contents.to_bytes(0).unwrap(),
        other => panic!("{other:?} has no bytes"),
    }
}

fn input(text: &str) -> Vec<u8> {
    bytes_of(&case(&format!("arg_in: 0 {text}")))
}

fn expected(case: &Case) -> &Expected {
    let Check::Values(expected) = &case.steps().unwrap().expectations[0].check else {
        panic!("not a list of values")
    };
    expected
}

fn image_of(lines: &str) -> Image {
    let Storage::Image(image) = case(lines).steps().unwrap().procedure.objects[0].storage else {
        panic!("not an image")
    };
    image
}

#[test]
fn every_type_at_every_width() {
    for scalar in Scalar::ALL {
        let three = match scalar {
            Scalar::Half => vec![0x00, 0x42],
            Scalar::Float => 3_f32.to_le_bytes().to_vec(),
            Scalar::Double => 3_f64.to_le_bytes().to_vec(),
            _ => 3_u64.to_le_bytes()[..scalar.size()].to_vec(),
        };
        for width in VECTOR_WIDTHS {
            let name = if width == 1 { scalar.to_string() } else { format!("{scalar}{width}") };
            let mut element = three.repeat(width);
            element.resize(if width == 3 { 4 } else { width } * scalar.size(), 0);
            assert_eq!(input(&format!("{name} {}", "3 ".repeat(width))), element, "{name}");
            assert_eq!(input(&format!("buffer {name}[2] {}", "3 ".repeat(2 * width))), element.repeat(2));
            let output = case(&format!("arg_out: 0 buffer {name}[2] repeat 3"));
            assert_eq!(expected(&output).data.to_bytes(0).unwrap(), element.repeat(2), "{name}");
        }
    }
}

#[test]
fn data_gives_its_bytes() {
    let table: &[(&str, &[u8])] = &[
        ("char4 -1 255 010 0x10", &[255, 255, 8, 16]),
        ("int 0xdeadbeef", &[0xef, 0xbe, 0xad, 0xde]),
        ("char2 min max", &[0x80, 0x7f]),
        ("half4 0.3 65520 0x1p-24 min", &[0xcd, 0x34, 0x00, 0x7c, 0x01, 0x00, 0xff, 0xfb]),
        ("half4 1E1 .5 1. 1.0f", &[0x00, 0x49, 0x00, 0x38, 0x00, 0x3c, 0x00, 0x3c]),
        ("buffer uchar3[2] REPEAT 1 2", &[1, 2, 1, 0, 2, 1, 2, 0]),
        ("buffer uchar[2] repeat 1 2 3", &[1, 2]),
        ("buffer uchar[2] 1\\\n2 3", &[12, 3]),
        ("buffer uchar3[2] series 1 -1", &[1, 0, 255, 0, 254, 253, 252, 0]),
        ("buffer half[2] series 1 0.5", &[0x00, 0x3c, 0x00, 0x3e]),
        ("buffer uchar[2] random seed 0", &[0xaf, 0xf4]),
        ("buffer char[2] random range -3 -3", &[253, 253]),
        ("bytes[3] 01Ff 80", &[1, 255, 128]),
        ("buffer bytes[3] repeat 0102", &[1, 2, 1]),
    ];
    for (text, bytes) in table {
        assert_eq!(input(text), *bytes, "{text}");
    }
}

#[test]
fn bare_random_is_seeded_by_the_index() {
    let at = |index| bytes_of(&case(&format!("arg_in: {index} buffer int[4] RANDOM")));
    assert_eq!(at(5), input("buffer int[4] random seed 5"));
    assert_ne!(at(5), at(6));
}

#[test]
fn structs_are_laid_out_as_in_c() {
    let structs =
        "struct: a char short\nstruct: b packed char a[2]\nstruct: c bytes[1] uchar3\nkernel_name: k";
    let table: &[(&str, &[u8])] = &[
        ("a 1 2", &[1, 0, 2, 0]),
        ("buffer a[2] repeat 1 -2", &[1, 0, 254, 255, 1, 0, 254, 255]),
        ("b 1 2 3 4 5", &[1, 2, 0, 3, 0, 4, 0, 5, 0]),
        ("c series 1 1", &[1, 0, 0, 0, 2, 3, 4, 0]),
    ];
    for (text, bytes) in table {
        let plan = plan(parse_config(&format!("{structs}\n[test]\nexpect_printf: a\narg_in: 0 {text}")));
        assert_eq!(bytes_of(&plan.cases[0]), *bytes, "{text}");
    }
}

#[test]
fn generic_values_fill_their_vectors_and_wrap() {
    let table: &[(&str, &[u8])] = &[
        ("buffer gentype[2] -1 258", &[255, 255, 2, 2]),
        ("buffer gentype[2] 1 2 3 4", &[1, 2, 3, 4]),
        ("gentype max", &[255, 255]),
        ("sgentype 7", &[7]),
        ("s -1 2 3", &[255, 0, 2, 3]),
    ];
    for (text, bytes) in table {
        let config = "kernel_name: k\ntypes: uchar\nwidths: 2\nstruct: s sgentype gentype";
        let plan = plan(parse_config(&format!("{config}\n[test]\nexpect_printf: a\narg_in: 0 {text}")));
        assert_eq!(bytes_of(&plan.cases[0]), *bytes, "{text}");
    }
}

#[test]
fn null_and_local_arguments() {
    let argument = |text: &str| first_argument(&case(&format!("arg_in: 0 {text}"))).clone();
    assert!(matches!(argument("buffer int[100] NULL"), Argument::NullPointer));
    assert!(matches!(argument("float3 null"), Argument::Unbacked { bytes: 16 }));
    assert!(matches!(argument("local short3[5]"), Argument::Unbacked { bytes: 40 }));
}

#[test]
fn rules() {
    for (text, rule) in [
        ("int[1] 1", Rule::EQUAL),
        ("ulong[1] 1 tolerance 0xfffffffffffffff0", Rule::Distance(u64::MAX - 15)),
        ("float[1] repeat 1 tolerance 4 ulp", Rule::Ulp(4.0)),
        ("float[1] 1 tolerance 0.1", Rule::Absolute(f64::from(0.1_f32))),
        ("double[1] 1 tolerance 0.1", Rule::Absolute(0.1)),
        ("half[1] max tolerance 1e5", Rule::Absolute(1e5)),
        ("float[1] 1 exact", Rule::Bits),
        ("gentype[1] 1 tolerance 2 ulp\ntypes: int", Rule::Ulp(2.0)),
    ] {
        assert_eq!(expected(&case(&format!("arg_out: 0 buffer {text}"))).rule, rule, "{text}");
    }
}

#[test]
fn choices_follow_their_values_into_every_lane() {
    let case = case("types: int\nwidths: 2\narg_out: 0 buffer gentype[3] 1 2|3|4 _");
    let expected = expected(&case);
    assert_eq!(expected.choices.keys().collect::<Vec<_>>(), [&2, &3, &4, &5]);
    assert!(matches!(expected.choice_at(3), Some(Choice::Also(others)) if others == &[3, 4]));
    assert!(matches!(expected.choice_at(4), Some(Choice::Anything)));
}

#[test]
fn an_input_and_an_output_are_one_buffer_and_only_a_lone_output_is_poisoned() {
    let case =
        case("arg_out: 0 buffer int[1] 1\narg_out: 1 buffer int[1] 1\narg_in: 0 buffer char4[1] 1 2 3 4");
    let contents: Vec<_> =
        case.steps().unwrap().procedure.objects.iter().map(|object| &object.contents).collect();
    assert!(matches!(contents[..], [Contents::Data(_), Contents::Poison(_)]));
    let checked: Vec<_> =
        case.steps().unwrap().expectations.iter().map(|it| (it.object.0, it.line.0)).collect();
    assert_eq!(checked, [(0, 4), (1, 5)]);
}

#[test]
fn launches_share_what_is_named() {
    let case = case(
        "arg_out: 0 buffer int[1] 1 as a\n[launch]\nkernel_name: next\nlaunch_count: 5\n\
         arg_in: 3 shared a\narg_out: 3 buffer int[1] 2\n[launch]",
    );
    assert!(matches!(
        case.steps().unwrap().procedure.steps[..],
        [
            Step::Launch(_),
            Step::Check { .. },
            Step::Repeat { times: 5, .. },
            Step::Check { .. },
            Step::Launch(_)
        ]
    ));
    let launches = case.steps().unwrap().procedure.launches();
    let kernels: Vec<_> = launches.iter().map(|it| (it.kernel.as_str(), it.bindings.len())).collect();
    assert_eq!(kernels, [("k", 1), ("next", 1), ("k", 0)]);
    assert!(matches!(launches[1].bindings[0].argument, Argument::Object(ObjectId(0))));
    assert_eq!(case.steps().unwrap().procedure.objects.len(), 1);
}

#[test]
fn image_types_and_access() {
    let format = "image_channel_order r image_channel_data_type FLOAT";
    for (shape, kind, extent) in [
        ("1d image_width 2", ImageKind::Row, [2, 1, 1]),
        ("1d_buffer image_width 2", ImageKind::RowBuffer, [2, 1, 1]),
        ("1d_array image_array_size 3 image_width 2", ImageKind::RowArray, [2, 3, 1]),
        ("2D image_width 2 image_height 3", ImageKind::Plane, [2, 3, 1]),
        ("2d_array image_width 2 image_height 3 image_array_size 4", ImageKind::PlaneArray, [2, 3, 4]),
        ("3d image_width 2 image_height 3 image_depth 4", ImageKind::Volume, [2, 3, 4]),
    ] {
        let image = image_of(&format!("arg_in: 0 image float random image_type {shape} {format}"));
        assert_eq!((image.kind, image.extent), (kind, extent));
    }
    for (key, end, access) in [
        ("arg_in", "", Access::ReadOnly),
        ("arg_out", "tolerance 1 ulp", Access::WriteOnly),
        ("arg_out", "as a", Access::ReadOrWrite),
        ("arg_in", "image_access read_write", Access::ReadAndWrite),
    ] {
        let image = image_of(&format!("{key}: 0 image float 1 image_type 1d image_width 1 {format} {end}"));
        assert_eq!(image.access, access);
    }
}

#[test]
fn every_channel_order_and_type() {
    let rows = [
        ("R Rx A INTENSITY LUMINANCE DEPTH", "SNORM_INT8 UNORM_INT8 SIGNED_INT8 UNSIGNED_INT8", "char"),
        ("RG RGx RA", "SNORM_INT16 UNORM_INT16 SIGNED_INT16 UNSIGNED_INT16 HALF_FLOAT", "short2"),
        ("RGBA ARGB BGRA ABGR", "SIGNED_INT32 UNSIGNED_INT32 FLOAT", "int4"),
        ("RGB RGBx", "UNORM_SHORT_565 UNORM_SHORT_555", "ushort"),
        ("RGB RGBx", "UNORM_INT_101010", "uint"),
        ("RGBA", "UNORM_INT_101010_2", "uint"),
        ("sRGBA sBGRA sRGBx", "UNORM_INT8", "uchar4"),
    ];
    let mut seen = Vec::new();
    for (orders, kinds, pixel) in rows {
        for (order, kind) in
            orders.split(' ').flat_map(|order| kinds.split(' ').map(move |kind| (order, kind)))
        {
            let image = image_of(&format!(
                "arg_in: 0 image {pixel} random image_type 2d image_width 1 image_height 1 \
                 image_channel_order {order} image_channel_data_type {}",
                kind.to_lowercase()
            ));
            assert_eq!(image.format.to_string(), format!("CL_{order} CL_{kind}"));
            seen.push(image.format);
        }
    }
    // No type of OpenCL C has the three bytes of an sRGB pixel.
    let mut orders = ChannelOrder::NAMED.iter().filter(|row| row.1 != ChannelOrder::Srgb);
    assert!(orders.all(|row| seen.iter().any(|format| format.order == row.1)));
    assert!(ChannelType::NAMED.iter().all(|row| seen.iter().any(|format| format.channel == row.1)));
}

#[test]
fn samplers() {
    for (coords, mode, filter_mode, normalized, addressing, filter) in [
        ("0", "none", "nearest", false, Addressing::None, Filter::Nearest),
        ("false", "CLAMP", "LINEAR", false, Addressing::Clamp, Filter::Linear),
        ("0", "clamp_to_edge", "linear", false, Addressing::ClampToEdge, Filter::Linear),
        ("1", "repeat", "nearest", true, Addressing::Repeat, Filter::Nearest),
        ("true", "mirrored_repeat", "nearest", true, Addressing::MirroredRepeat, Filter::Nearest),
    ] {
        let line = format!(
            "arg_in: 0 sampler normalized_coords {coords} addressing_mode {mode} filter_mode {filter_mode}"
        );
        let wanted = Sampler { normalized, addressing, filter };
        assert!(
            matches!(first_argument(&case(&line)), Argument::Sampler(found) if *found == wanted),
            "{line}"
        );
    }
}
