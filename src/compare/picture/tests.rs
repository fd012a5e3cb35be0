//! Pictures of cases that are parsed from small test files.

use std::path::Path;

use proptest::prelude::*;

use super::canvas::MOST_PIXELS_A_SIDE;
use super::{Pictures, draw};
use crate::compare::Mode;
use crate::format::{self, Format, Strictness, TestLocation};
use crate::testing::seeded;

const RED: [u8; 4] = [255, 50, 50, 255];

/// Draws the first expectation of the file's first case, as if the driver had given `bytes`.
fn drawn(format: Format, text: &str, bytes: &[u8]) -> Option<Pictures> {
    let origin = TestLocation {
        path: Path::new("a"),
        suite_root: Path::new(""),
        paired_program: None,
        calculator: crate::source::calculate,
    };
    let parsed = format::parse(format, text.into(), origin, Strictness::Normal);
    let Ok(plan) = parsed.plan else { panic!("{:?}", parsed.first_error()) };
    draw(
        &plan.cases[0].steps().unwrap().procedure,
        &plan.cases[0].steps().unwrap().expectations[0],
        bytes,
        Mode::Strict,
    )
}

fn piglit(size: [u64; 2], output: &str, bytes: &[u8]) -> Option<Pictures> {
    let text = format!(
        "/*!\n[config]\n[test]\nkernel_name: k\ndimensions: 2\nglobal_size: {} {} 0\narg_out: 0 {output}\n!*/\nkernel void k() {{}}",
        size[0], size[1]
    );
    drawn(Format::Cl, &text, bytes)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn one_wrong_element_stays_visible(width in 1..400_u64, height in 2..300_u64, pick in any::<u64>()) {
        let (count, mut bytes) = (width * height, vec![7; (width * height) as usize]);
        bytes[(pick % count) as usize] = 8;
        let pictures = piglit([width, height], &format!("buffer uchar[{count}] repeat 7"), &bytes).unwrap();
        let spot = [pick % count % width, pick % count / width];
        prop_assert_eq!(&pictures.spots, &[spot]);
        let [x, y] = [0, 1].map(|axis| (spot[axis] / pictures.step[axis]) as usize);
        let difference = pictures.difference.decode();
        prop_assert!(difference.len().max(difference[0].len()) as u64 <= MOST_PIXELS_A_SIDE);
        prop_assert_eq!(difference[y][x], RED);
        prop_assert_eq!(difference.iter().flatten().filter(|pixel| pixel[0] != pixel[1]).count(), 1);
        prop_assert_ne!(pictures.expected.decode()[y][x], pictures.actual.decode()[y][x]);
    }
}

#[test]
fn a_buffer_has_pictures_only_if_its_range_has_rows() {
    let extent = |size, count| {
        piglit(size, &format!("buffer uchar[{count}] repeat 7"), &vec![0; count]).map(|it| it.extent)
    };
    assert_eq!([extent([3, 2], 6), extent([3, 2], 24)], [Some([3, 2]), Some([12, 2])]);
    assert_eq!([extent([6, 1], 6), extent([3, 2], 7), extent([3, 2], 1)], [None; 3]);
}

#[test]
fn an_image_keeps_its_colours() {
    let image = "image uchar4 10 20 30 255 0 0 0 255 image_type 2d image_width 2 image_height 1 \
                 image_channel_order BGRA image_channel_data_type UNORM_INT8";
    let pictures = piglit([1, 1], image, &[10, 20, 30, 255, 0, 0, 0, 0]).unwrap();
    assert_eq!(pictures.actual.decode(), [[[30, 20, 10, 255], [0, 0, 0, 255]]]);
    assert_eq!(pictures.spots, [[1, 0]], "only its alpha is wrong");
}

#[test]
fn a_value_within_its_tolerance_is_not_marked() {
    let bytes = [1.0, 2.25, f32::NAN, 5.0].map(f32::to_le_bytes);
    let pictures = piglit([2, 2], "buffer float[4] 1 2 3 4 tolerance 0.5", bytes.as_flattened()).unwrap();
    assert_eq!((pictures.spots, pictures.range), (vec![[0, 1], [1, 1]], ["1", "4"].map(String::from)));
    assert_eq!(pictures.actual.decode()[1], [[255, 0, 255, 255], [255; 4]]);
}

#[test]
fn what_is_not_checked_is_left_clear() {
    let script = "#!amber\nIMAGE a FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 2 HEIGHT 1 FILL 0\n\
                  EXPECT a IDX 1 0 SIZE 1 1 EQ_RGB 0 255 0\n";
    let pictures = drawn(Format::Amber, script, &[9; 8]).unwrap();
    assert_eq!(pictures.expected.decode(), [[[0; 4], [0, 255, 0, 255]]]);
    assert_eq!(pictures.difference.decode(), [[[0; 4], RED]]);
}
