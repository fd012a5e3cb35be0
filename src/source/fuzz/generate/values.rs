//! Constants and inputs, drawn from where an optimiser's reasoning has its edges.

use crate::source::dice::Dice;
use crate::value::{FloatFormat, Scalar};

/// Of the shapes that compilers treat apart.
pub fn constant(scalar: Scalar, dice: &mut Dice) -> u64 {
    if let Some(format) = scalar.float_format() {
        let plain = [0.0, -0.0, 1.0, -1.0, 2.0, -2.0, 0.5, 4.0, 0.25, 3.0, 10.0, 0.1, 1.5, 255.0];
        return if dice.one_in(4) { real(format, dice) } else { format.narrow(dice.pick(&plain)) };
    }
    let bits = scalar.bits() as usize;
    let reach = dice.pick(&[4, 8, bits]);
    let (power, other) = (1_u64 << dice.below(reach), 1_u64 << dice.below(bits));
    let value = match dice.below(16) {
        0..=2 => 1 + dice.below(10) as u64,
        3..=5 => power << usize::from(power == 1),
        6 | 7 => (power << 1).wrapping_sub(1),
        8 => power + 1,
        9 => power.wrapping_neg(),
        10 => power.abs_diff(other),
        11 => (1 + dice.below(10) as u64).wrapping_neg(),
        12 => boundary(scalar, dice),
        13 => dice.pick(&[
            0,
            1,
            6,
            7,
            10,
            12,
            24,
            100,
            1000,
            0xff00,
            0x5555_5555_5555_5555,
            0x0f0f_0f0f_0f0f_0f0f,
        ]),
        14 => dice.below(200) as u64,
        _ => dice.bits() >> (64 - 1 - dice.below(bits)),
    };
    scalar.wrap(value)
}

/// At an end of this type's range, or of a narrower one's.
fn boundary(scalar: Scalar, dice: &mut Dice) -> u64 {
    let bits = dice.pick(&[8, 16, 32, 64, 64]).min(scalar.bits());
    let edge = dice.pick(&[0, 1 << (bits - 1), u64::MAX << (bits - 1), 2 << (bits - 1)]);
    scalar.wrap(edge.wrapping_add_signed(dice.pick(&[-1, -1, 0, 0, 1])))
}

/// Itself, a neighbour, its negation or its double.
pub fn near(scalar: Scalar, bits: u64, dice: &mut Dice) -> u64 {
    if let Some(format) = scalar.float_format() {
        let is_ordinary = format.widen(bits).is_normal();
        let others =
            [bits, bits ^ format.sign_bit(), bits + u64::from(is_ordinary), bits - u64::from(is_ordinary)];
        return if format.is_nan(bits) { bits } else { dice.pick(&others) };
    }
    let [above, below] = [1, -1].map(|step| bits.wrapping_add_signed(step));
    scalar.wrap(dice.pick(&[
        bits,
        bits,
        bits,
        above,
        above,
        below,
        below,
        bits.wrapping_neg(),
        !bits,
        bits << 1,
    ]))
}

fn real(format: FloatFormat, dice: &mut Dice) -> u64 {
    let sign = dice.pick(&[1.0, -1.0]);
    let fraction = 1.0 + (dice.bits() >> 12) as f64 / (1_u64 << 52) as f64;
    let power = |exponent: i32| libm::scalbn(1.0, exponent);
    let size = match dice.below(16) {
        0 | 1 => 0.0,
        2 => {
            return dice.pick(&[
                format.quiet_nan(),
                format.quiet_nan(),
                format.infinity(),
                format.infinity() | format.sign_bit(),
            ]);
        }
        3 | 4 => dice.below(9) as f64,
        5 | 6 => dice.below(600) as f64 / 2.0,
        7 => power(dice.pick(&[7, 8, 15, 16, 23, 24, 31, 32, 53, 63])) + dice.pick(&[-1.0, -0.5, 0.0, 1.0]),
        8 => fraction * power(dice.pick(&[-50, -24, 24, 30, 60, 100, 126])),
        9 => 1.0 + power(dice.pick(&[-1, -12, -23])),
        _ => fraction * power(dice.below(16) as i32 - 5),
    };
    format.narrow(sign * size)
}

/// Each step of `tameness` makes it likelier that arithmetic on it is defined. `hint` is a value
/// that the code may compare it with.
pub fn input(scalar: Scalar, tameness: u8, hint: Option<u64>, dice: &mut Dice) -> u64 {
    if let Some(hint) = hint.filter(|_| tameness < 3 && dice.one_in(3)) {
        return near(scalar, hint, dice);
    }
    if let Some(format) = scalar.float_format() {
        let small = (1 + dice.below(400)) as f64 / 4.0;
        return if tameness < 3 { real(format, dice) } else { format.narrow(small) };
    }
    let bits = scalar.bits() as usize;
    let width = match (tameness, dice.below(8)) {
        (0 | 1, 0 | 1) => return boundary(scalar, dice),
        (0 | 1, 2) => return constant(scalar, dice),
        (0..=2, 3 | 4) => 4,
        (0 | 1, 5 | 6) => bits,
        (0 | 1, _) => 1 + dice.below(bits),
        (2, _) => bits / 2,
        (3 | 4, _) => bits / 4 + 1,
        _ => return 1 + dice.below(6) as u64,
    };
    // Small negative numbers are large unsigned ones, which only a wild input may be.
    let is_signed = !scalar.is_unsigned() || tameness < 2 && dice.one_in(3);
    let value = dice.bits();
    scalar.wrap(if is_signed {
        (value.cast_signed() >> (64 - width)).cast_unsigned()
    } else {
        value >> (64 - width)
    })
}
