use std::collections::HashSet;

use super::{subject, subjects};
use crate::plan::{Depth, Oracle, Rows};
use crate::value::VECTOR_WIDTHS;

fn row<const N: usize>(rows: &Rows, number: u64) -> [u64; N] {
    let mut row = [0; N];
    (rows.make)(number, &mut row);
    row
}

#[test]
fn every_lane_of_every_width_sees_every_hard_row() {
    let rows = subject("integer/add_sat::int", Depth::Quick).rows();
    let hard: HashSet<[u64; 2]> = (0..rows.echoing).map(|number| row(&rows, number)).collect();
    assert!(hard.contains(&[0x7fff_ffff, 1]) && hard.contains(&[0x8000_0000, 0xffff_ffff]));
    for width in VECTOR_WIDTHS {
        let placed = (0..rows.echoing).map(|number| (row::<2>(&rows, number), number % width as u64));
        assert_eq!(placed.collect::<HashSet<_>>().len(), hard.len() * width);
    }
}

#[test]
fn a_functions_own_edges_are_found() {
    // The last float whose exponential is finite, and the first whose erfc is not normal, by mpmath.
    for (case, edge) in [("math/exp::float", 0x42b1_7217), ("math/erfc::float", 0x4113_1cdf)] {
        let rows = subject(case, Depth::Quick).rows();
        assert!((0..rows.echoing).any(|number| row(&rows, number) == [edge]), "{case}");
    }
}

#[test]
fn quick_reaches_every_exponent_and_every_input_of_sixteen_bits() {
    let rows = subject("math/logb::double", Depth::Quick).rows();
    let tops: HashSet<u64> =
        (rows.echoing..rows.count).map(|number| row::<1>(&rows, number)[0] >> 50).collect();
    assert_eq!(tops.len(), 1 << 14);
    let rows = subject("integer/hadd::char", Depth::Quick).rows();
    assert_eq!((0..rows.count).map(|number| row::<2>(&rows, number)).collect::<HashSet<_>>().len(), 1 << 16);
}

#[test]
fn exhaustive_counts_through_every_float() {
    let rows = subject("math/sin::float", Depth::Exhaustive).rows();
    assert_eq!(rows.counting.end - rows.counting.start, 1 << 32);
    for value in [0, 0x3f80_0000, 0xffff_ffff] {
        assert_eq!(row(&rows, rows.counting.start + value), [value]);
    }
    assert!(subject("math/sin::double", Depth::Exhaustive).rows().counting.is_empty());
}

#[test]
fn every_sweep_makes_and_answers_its_rows() {
    let mut kernels = HashSet::new();
    // The conversions differ only in their constants, so the default rounding stands for all.
    for (id, subject) in subjects(Depth::Quick).filter(|(id, _)| !id.contains("_rt")) {
        assert!(kernels.insert((id.clone(), subject.kernel.clone())), "{id}");
        let (sweep, rows, mut row) = (subject.sweep(), subject.rows(), vec![0; subject.input_types.len()]);
        for number in (0..200).map(|step| step * rows.count / 200) {
            (rows.make)(number, &mut row);
            assert!(
                row.iter().zip(&subject.input_types).all(|(&bits, of)| of.wrap(bits) == bits),
                "{id}: {row:x?}"
            );
            let family = sweep.forms[number as usize % sweep.forms.len()].family;
            subject.answer(family, &Default::default(), &row, number as usize % subject.output_types.len());
        }
    }
}
