//! The bytes that declarations give, and the images that they can be.

use std::fs;

use super::*;
use crate::plan::{ImageKind, Object, Storage};

fn last_object(plan: &Plan) -> Object {
    plan.cases[0].steps().unwrap().procedure.objects.last().unwrap().clone()
}

fn object(declaration: &str) -> Object {
    last_object(&plan(&format!("{declaration}\nEXPECT a IDX 0 EQ 0")))
}

fn hex(object: &Object) -> String {
    object.contents.to_bytes(0).unwrap().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn initialisers_give_their_bytes() {
    for (declaration, expected) in [
        ("uint8 DATA 010 0x1F -1 258 END", "0a 1f ff 02"),
        ("int16 DATA\n 1 # one\n\n-2#two\nEND", "0100 feff"),
        ("uint64 DATA 18446744073709551615 -9223372036854775808 END", "ffffffffffffffff 0000000000000080"),
        (
            "float DATA 0x10 1 .5 1.0e2 -0.0 NaN 1.0e999 END",
            "00008041 0000803f 0000003f 0000c842 00000080 0000c07f 0000807f",
        ),
        ("double DATA -2. END", "00000000000000c0"),
        ("float16 DATA 2051.0 0.00003 END", "0168 0000"),
        ("float16 SIZE 2 SERIES_FROM 2049 INC_BY 2", "0068 0168"),
        ("float SIZE 0x2 FILL 1", "0000803f 0000803f"),
        ("int8 SIZE 2 FILL 0.0", "00 00"),
        ("uint8 SIZE 3 SERIES_FROM 1 INC_BY -1", "01 00 ff"),
        ("float SIZE 2 SERIES_FROM 1 INC_BY 0.5", "0000803f 0000c03f"),
        ("uint8 WIDTH 2 HEIGHT 2 SERIES_FROM 0xa INC_BY 1", "0a0b0c0d"),
        ("vec3<uint8> SIZE 2 FILL 7", "07070700 07070700"),
        ("vec2<uint8> STD140 DATA 1 2 3 4 END", "0102 0304"),
        ("vec2<uint8>[] STD140 DATA 1 2 3 4 END", "01020000 03040000"),
        ("uint8[] STD140 DATA 1 2 END", "01000000 02000000"),
        ("uint8[] STD430 DATA 1 2 END", "01 02"),
        ("mat2x3<uint8> DATA 1 2 3 4 5 6 END", "01020300 04050600"),
        ("mat3x2<uint8> DATA 1 2 3 4 5 6 END", "0102 0304 0506"),
        ("mat2x2<uint8> STD140 DATA 1 2 3 4 END", "01020000 03040000"),
        ("R8G8B8_SNORM DATA -1 2 3 END", "ff020300"),
        ("R16_SFLOAT DATA 1.0 END", "003c"),
        ("R5G6B5_UNORM_PACK16 DATA 0xf800 END", "00f8"),
        ("X8_D24_UNORM_PACK32 DATA 1 END", "01000000"),
    ] {
        let object = object(&format!("BUFFER x DATA_TYPE {declaration}"));
        assert_eq!(hex(&object), expected.replace(' ', ""), "{declaration}");
    }
}

#[test]
fn a_large_buffer_stays_a_recipe() {
    for initialiser in ["FILL 1", "SERIES_FROM 1 INC_BY 1"] {
        let object = object(&format!("BUFFER x DATA_TYPE uint64 SIZE 0x400000000 {initialiser}"));
        assert_eq!(object.byte_size(), 128 << 30);
    }
}

#[test]
fn types_map_to_image_formats() {
    for (attributes, expected) in [
        ("DATA_TYPE float", "CL_R CL_FLOAT"),
        ("DATA_TYPE vec2<float16>", "CL_RG CL_HALF_FLOAT"),
        ("DATA_TYPE vec4<int16>", "CL_RGBA CL_SIGNED_INT16"),
        ("FORMAT R32G32B32A32_UINT", "CL_RGBA CL_UNSIGNED_INT32"),
        ("FORMAT B8G8R8A8_UNORM", "CL_BGRA CL_UNORM_INT8"),
        ("FORMAT R16G16_SNORM MIP_LEVELS 1 SAMPLES 1", "CL_RG CL_SNORM_INT16"),
        ("DATA_TYPE vec3<float>", "three channels"),
        ("DATA_TYPE double", "64-bit"),
        ("DATA_TYPE mat2x2<float>", "matrices"),
        ("DATA_TYPE float[] STD140", "padded"),
        ("FORMAT A8B8G8R8_UNORM_PACK32", "packed"),
        ("FORMAT D32_SFLOAT", "depth"),
        ("FORMAT R8_USCALED", "scaled"),
        ("FORMAT R8G8B8A8_SRGB", "sRGB"),
        ("MIP_LEVELS 2 FORMAT R8_UINT", "mip levels"),
        ("FORMAT R8_UINT SAMPLES 4", "samples"),
    ] {
        let Storage::AsDeclared(image) = object(&format!("IMAGE x {attributes} DIM_1D WIDTH 1")).storage
        else {
            panic!("{attributes}");
        };
        let found = image.map_or_else(|reason| reason.to_string(), |image| image.format.to_string());
        assert!(found.contains(expected), "{attributes}: {found}");
    }
}

#[test]
fn images_have_their_extent() {
    for (declaration, kind, extent) in [
        ("IMAGE x WIDTH 3 DIM_1D DATA_TYPE uint8 DATA 1 2 3 END", ImageKind::Row, [3, 1, 1]),
        ("IMAGE x DATA_TYPE uint8 HEIGHT 2 WIDTH 3 FILL 1", ImageKind::Plane, [3, 2, 1]),
        ("IMAGE x DATA_TYPE uint8 DIM_3D WIDTH 3 HEIGHT 2 DEPTH 4", ImageKind::Volume, [3, 2, 4]),
        ("BUFFER x DATA_TYPE uint8 WIDTH 3 HEIGHT 1 FILL 1", ImageKind::Plane, [3, 1, 1]),
        ("BUFFER x FORMAT B8G8R8A8_UINT\nCOPY i TO x", ImageKind::Plane, [2, 2, 1]),
    ] {
        let Storage::AsDeclared(Ok(image)) = object(declaration).storage else { panic!("{declaration}") };
        assert_eq!((image.kind, image.extent), (kind, extent), "{declaration}");
    }
}

fn png(colour: png::ColorType, depth: png::BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(vec![1, 2, 3, 4, 5, 6]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

fn with_file(declaration: &str, contents: &[u8]) -> Parsed {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f"), contents).unwrap();
    let script = format!("#!amber\nBUFFER x {declaration} f\nEXPECT x IDX 0 EQ 1");
    parse_in(folder.path(), script.as_bytes(), Strictness::Normal)
}

#[test]
fn files_give_their_bytes() {
    use png::BitDepth::{Eight, One, Sixteen};
    use png::ColorType::{Grayscale, Indexed, Rgb, Rgba};
    let picture = "FORMAT R8G8B8A8_UNORM FILE PNG";
    for (declaration, contents, expected) in [
        (
            "DATA_TYPE int16 SIZE 3 FILE TEXT",
            b"\xef\xbb\xbf1 -1\r\n# more\r\n0x10".to_vec(),
            "0100 ffff 1000",
        ),
        ("DATA_TYPE vec3<uint8> SIZE 1 FILE BINARY", vec![1, 2, 3, 4], "01020304"),
        ("FORMAT R8_UINT FILE BINARY", vec![9, 8], "09 08"),
        (picture, png(Rgba, Eight, &[1, 2, 3, 4, 5, 6, 7, 8]), "01020304 05060708"),
        (picture, png(Rgb, Eight, &[1, 2, 3, 4, 5, 6]), "010203ff 040506ff"),
        (picture, png(Indexed, Eight, &[1, 0]), "040506ff 010203ff"),
        (picture, png(Grayscale, Sixteen, &[1, 2, 3, 4]), "010101ff 030303ff"),
        ("FORMAT R8G8B8A8_UINT FILE", png(Grayscale, One, &[0x80]), "ffffffff 000000ff"),
    ] {
        let object = last_object(&plan_of(with_file(declaration, &contents)));
        assert_eq!(hex(&object), expected.replace(' ', ""), "{declaration}");
    }
}

#[test]
fn a_bad_file_is_explained() {
    let picture = png(png::ColorType::Rgba, png::BitDepth::Eight, &[0; 8]);
    for (declaration, contents, expected) in [
        (
            "DATA_TYPE float SIZE 2 FILE TEXT",
            &b"1.0\n2,5"[..],
            "line 2 of `f`: `2,5` is not a value: a comma",
        ),
        ("DATA_TYPE float SIZE 2 FILE TEXT", b"", "holds no values"),
        ("DATA_TYPE float SIZE 2 FILE BINARY", b"12345", "each `float` takes 4 bytes, but `f` holds 5"),
        ("DATA_TYPE uint8 SIZE 2 FILE BINARY", b"123", "warning: the file holds 3 elements"),
        ("FORMAT R8G8B8A8_UNORM FILE PNG", b"GIF89a", "cannot read `f` as PNG"),
        ("FORMAT R8G8B8A8_UNORM FILE PNG", &picture[..45], "cannot read `f` as PNG"),
        ("FORMAT R8_UNORM FILE PNG", &picture, "texels of 4 bytes"),
    ] {
        let errors = rendered(&with_file(declaration, contents));
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
fn a_huge_picture_is_refused_before_it_is_decoded() {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 100_000, 100_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
    assert!(
        rendered(&with_file("FORMAT R8G8B8A8_UNORM FILE PNG", &bytes)).contains("past the limit of 256 MiB")
    );
}

#[test]
fn the_digest_follows_a_named_file() {
    let digest = |contents| with_file("FORMAT R8_UINT FILE BINARY", contents).digest;
    assert_ne!(digest(b"1"), digest(b"2"));
}
