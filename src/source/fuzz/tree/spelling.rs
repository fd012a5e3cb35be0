//! How literals, lanes and the functions of work-items are written.

use super::{AddressSpace, Atomic, Collective, Fences, Fold, Numeric, Query};
use crate::value::Scalar;

/// Of just that type, and exact on any compiler.
pub fn literal(scalar: Scalar, bits: u64) -> String {
    if scalar.is_float() {
        return real(scalar, bits);
    }
    let value = scalar.integer(bits);
    let digits = if value > 0xffff { format!("{value:#x}") } else { value.to_string() };
    match scalar {
        Scalar::Int | Scalar::Long if bits == scalar.extremes()[0] => {
            format!("{}_MIN", scalar.name().to_uppercase())
        }
        Scalar::Int => digits,
        Scalar::Uint => digits + "u",
        Scalar::Long => digits + "L",
        Scalar::Ulong => digits + "UL",
        _ => format!("({scalar}){digits}"),
    }
}

fn real(scalar: Scalar, bits: u64) -> String {
    let value = scalar.real(bits);
    let (sign, size) = (if value.is_sign_negative() && !value.is_nan() { "-" } else { "" }, value.abs());
    let (cast, suffix) = if scalar == Scalar::Double { ("(double)", "") } else { ("", "f") };
    match size {
        _ if size.is_nan() => format!("{cast}NAN"),
        f64::INFINITY => format!("{sign}{cast}INFINITY"),
        _ if size < 1e9 && (size * 64.0).fract() == 0.0 => format!("{sign}{size:?}{suffix}"),
        // C lets a compiler round any other decimal either way.
        _ => {
            let digits = format!("{:013x}", size.to_bits() & ((1 << 52) - 1));
            let exponent = (size.to_bits() >> 52).cast_signed() - 1023;
            format!("{sign}0x1.{}p{exponent}{suffix}", digits.trim_end_matches('0'))
        }
    }
}

pub fn lanes(of: Numeric, lanes: &[usize]) -> String {
    let half = of.width / 2;
    let halves = [("lo", 0, 1), ("hi", half, 1), ("even", 0, 2), ("odd", 1, 2)];
    let is_that = |&(_, first, step): &(&str, usize, usize)| {
        of.width >= 4 && lanes.iter().copied().eq((0..half).map(|lane| first + lane * step))
    };
    match halves.into_iter().find(is_that) {
        Some((name, ..)) => name.to_owned(),
        None if of.width <= 4 => lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).collect(),
        None => lanes.iter().fold("s".to_owned(), |text, lane| format!("{text}{lane:x}")),
    }
}

pub fn qualifier(space: AddressSpace) -> &'static str {
    match space {
        AddressSpace::Private => "",
        AddressSpace::Local => "local ",
        AddressSpace::Global => "global ",
        AddressSpace::Constant => "constant ",
    }
}

pub fn fences(fences: Fences) -> &'static str {
    match fences {
        Fences::Local => "CLK_LOCAL_MEM_FENCE",
        Fences::Global => "CLK_GLOBAL_MEM_FENCE",
        Fences::Both => "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE",
    }
}

pub fn query(query: Query) -> &'static str {
    match query {
        Query::GlobalId => "get_global_id",
        Query::LocalId => "get_local_id",
        Query::GroupId => "get_group_id",
        Query::GlobalSize => "get_global_size",
        Query::LocalSize => "get_local_size",
        Query::NumGroups => "get_num_groups",
        Query::GlobalOffset => "get_global_offset",
    }
}

impl Atomic {
    pub fn name(self) -> String {
        let suffix = match self {
            Self::Fold(fold) => fold.name(),
            Self::Subtract => "sub",
            Self::Increment => "inc",
            Self::Decrement => "dec",
            Self::Exchange => "xchg",
            Self::CompareExchange => "cmpxchg",
        };
        format!("atomic_{suffix}")
    }
}

pub fn collective(collective: Collective, value: &str, dimensions: usize) -> String {
    match collective {
        Collective::Reduce(Fold::And) => format!("(work_group_all({value}) != 0)"),
        Collective::Reduce(Fold::Or) => format!("(work_group_any({value}) != 0)"),
        Collective::Reduce(fold) => format!("work_group_reduce_{}({value})", fold.name()),
        Collective::InclusiveScan(fold) => format!("work_group_scan_inclusive_{}({value})", fold.name()),
        Collective::ExclusiveScan(fold) => format!("work_group_scan_exclusive_{}({value})", fold.name()),
        Collective::Broadcast => {
            let last: String = (0..dimensions).map(|axis| format!(", get_local_size({axis}) - 1")).collect();
            format!("work_group_broadcast({value}{last})")
        }
        Collective::SubGroupScans => {
            format!("(sub_group_scan_inclusive_add({value}) - sub_group_scan_exclusive_add({value}))")
        }
    }
}

/// What a work-item hands to the atomic. Only the first of a sub-group hands in its sum.
pub fn sub_group_share(fold: Fold, value: &str) -> String {
    match fold {
        Fold::And => format!("sub_group_all({value}) != 0"),
        Fold::Or => format!("sub_group_any({value}) != 0"),
        Fold::Min | Fold::Max => format!("sub_group_reduce_{}({value})", fold.name()),
        Fold::Add | Fold::Xor => format!("sub_group_reduce_add({value}) * (get_sub_group_local_id() == 0)"),
    }
}
