//! The functions that combine the values of a work-group or a sub-group, on each type and on awkward sizes.

use std::sync::Arc;

use super::catalogue::{SINCE_2_0, TableCase, TableFile};
use crate::plan::{
    Argument, Check, Choice, Data, Dependence, Depth, Expected, Grid, ProgramId, Requirement, Rule, Steps,
};
use crate::source::dice::Dice;
use crate::value::Scalar::{self, Char, Double, Float, Half, Int, Long, Short, Uchar, Uint, Ulong, Ushort};

const GROUPS: u64 = 2;
const QUICK_SHAPES: [&[u64]; 3] = [&[1], &[37], &[3, 5, 4]];
const FURTHER_SHAPES: [&[u64]; 8] = [&[2], &[15], &[32], &[33], &[64], &[127], &[64, 2], &[1, 1, 7]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Combiner {
    Add,
    Min,
    Max,
    Mul,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Team {
    WorkGroup,
    SubGroup,
}

struct GroupFamily {
    name: &'static str,
    /// Of its functions' names.
    prefix: &'static str,
    team: Team,
    /// A feature, or an extension's whole name.
    needs: &'static str,
    types: &'static [Scalar],
    combiners: &'static [Combiner],
}

const WIDE: &[Scalar] = &[Int, Uint, Long, Ulong, Half, Float, Double];
const NARROW: &[Scalar] = &[Char, Uchar, Short, Ushort];
const BASIC: &[Combiner] = &[Combiner::Add, Combiner::Min, Combiner::Max];
const FURTHER: &[Combiner] = &[Combiner::Mul, Combiner::And, Combiner::Or, Combiner::Xor];

#[rustfmt::skip]
const FAMILIES: [GroupFamily; 6] = [
    GroupFamily { name: "work-group/core", prefix: "work_group", team: Team::WorkGroup, needs: "work_group_collective_functions", types: WIDE, combiners: BASIC },
    GroupFamily { name: "work-group/uniform-arithmetic", prefix: "work_group", team: Team::WorkGroup, needs: "cl_khr_work_group_uniform_arithmetic", types: WIDE, combiners: FURTHER },
    GroupFamily { name: "sub-group/core", prefix: "sub_group", team: Team::SubGroup, needs: "subgroups", types: WIDE, combiners: BASIC },
    GroupFamily { name: "sub-group/extended-types", prefix: "sub_group", team: Team::SubGroup, needs: "cl_khr_subgroup_extended_types", types: NARROW, combiners: BASIC },
    GroupFamily { name: "sub-group/non-uniform-basic", prefix: "sub_group_non_uniform", team: Team::SubGroup, needs: "cl_khr_subgroup_non_uniform_arithmetic", types: &Scalar::ALL, combiners: BASIC },
    GroupFamily { name: "sub-group/non-uniform-further", prefix: "sub_group_non_uniform", team: Team::SubGroup, needs: "cl_khr_subgroup_non_uniform_arithmetic", types: &Scalar::ALL, combiners: FURTHER },
];

/// Each is one lane of a result, in this order.
const FORMS: [&str; 3] = ["reduce", "scan_inclusive", "scan_exclusive"];

pub fn files() -> impl Iterator<Item = TableFile> {
    FAMILIES.iter().map(|family| TableFile {
        name: family.name.to_owned(),
        language: SINCE_2_0,
        cases: Box::new(|| family.types.iter().map(|&scalar| GroupTest { family, scalar }.case()).collect()),
    })
}

impl Combiner {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Sums and products of these are exact in any order, and no signed one overflows.
    fn draw(self, scalar: Scalar, items: usize, place: usize, dice: &mut Dice) -> u64 {
        let most = scalar.float_format().map_or(scalar.extremes()[1], |it| 1 << it.precision());
        let [first, second] = [(); 2].map(|()| 1_u64 << dice.below(scalar.bits() as usize));
        let sign = dice.pick(&[1, -1]);
        match (self, scalar.float_format()) {
            (Self::Add, _) if !scalar.is_unsigned() => {
                scalar.whole(sign * (dice.bits() % (most / items as u64 + 1)).cast_signed())
            }
            (Self::Mul, None) if scalar.is_unsigned() => scalar.wrap(dice.bits() | 1),
            (Self::Mul, _) => {
                let size = if place.is_multiple_of(items.div_ceil(4)) { dice.pick(&[2, 3]) } else { 1 };
                scalar.whole(sign * size)
            }
            (Self::Min | Self::Max, Some(format)) => {
                let bits = scalar.wrap(dice.bits());
                if format.widen(bits).is_finite()
                    && format.widen(bits).abs() >= format.widen(format.least_normal())
                {
                    bits
                } else {
                    scalar.whole(sign)
                }
            }
            (Self::And, _) => scalar.wrap(!((first & second) | (first * u64::from(dice.one_in(4))))),
            (Self::Or, _) => (first & second) | (first * u64::from(dice.one_in(4))),
            _ => scalar.wrap(dice.bits()),
        }
    }

    fn identity(self, scalar: Scalar) -> u64 {
        match (self, scalar.float_format()) {
            (Self::Add | Self::Or | Self::Xor, _) => 0,
            (Self::Mul, _) => scalar.whole(1),
            (Self::And, _) => scalar.wrap(u64::MAX),
            (Self::Min, format) => format.map_or(scalar.extremes()[1], |it| it.infinity()),
            (Self::Max, format) => format.map_or(scalar.extremes()[0], |it| it.infinity() | it.sign_bit()),
        }
    }

    fn apply(self, scalar: Scalar, a: u64, b: u64) -> u64 {
        let is_less = scalar.order(a, b).is_some_and(|it| it.is_lt());
        scalar.wrap(match (self, scalar.float_format()) {
            (Self::Add, Some(format)) => format.narrow(scalar.real(a) + scalar.real(b)),
            (Self::Mul, Some(format)) => format.narrow(scalar.real(a) * scalar.real(b)),
            (Self::Add, None) => a.wrapping_add(b),
            (Self::Mul, None) => a.wrapping_mul(b),
            (Self::Min | Self::Max, _) if is_less == (self == Self::Min) => a,
            (Self::Min | Self::Max, _) => b,
            (Self::And, _) => a & b,
            (Self::Or, _) => a | b,
            (Self::Xor, _) => a ^ b,
        })
    }

    /// For each member of a team, the results of [`FORMS`].
    fn results(self, scalar: Scalar, team: &[u64]) -> Vec<u64> {
        let mut scans = vec![self.identity(scalar)];
        team.iter().enumerate().for_each(|(at, &value)| scans.push(self.apply(scalar, scans[at], value)));
        scans.windows(2).flat_map(|pair| [scans[team.len()], pair[1], pair[0]]).collect()
    }
}

#[derive(Clone, Copy)]
struct GroupTest {
    family: &'static GroupFamily,
    scalar: Scalar,
}

impl GroupTest {
    fn combiners(self) -> impl Iterator<Item = Combiner> {
        let is_bitwise = |it: &Combiner| matches!(it, Combiner::And | Combiner::Or | Combiner::Xor);
        self.family.combiners.iter().copied().filter(move |it| !(self.scalar.is_float() && is_bitwise(it)))
    }

    fn case(self) -> TableCase {
        let needs = match self.family.needs {
            extension if extension.starts_with("cl_") => Requirement::DeviceExtension(extension.to_owned()),
            feature => Requirement::Feature(feature.to_owned()),
        };
        let steps = move |program, depth| {
            let (mut steps, mut dice) = (Steps::default(), Dice::new(self.scalar as u64));
            let further = FURTHER_SHAPES.iter().filter(|_| depth != Depth::Quick);
            QUICK_SHAPES
                .iter()
                .chain(further)
                .for_each(|local| self.launch(&mut steps, program, local, &mut dice));
            steps
        };
        let requirements = vec![needs, Requirement::Type(self.scalar)];
        TableCase {
            name: self.scalar.to_string(),
            source: self.source(),
            requirements,
            steps: Box::new(steps),
        }
    }

    /// A work-item's place follows from its sub-group, so it does not matter how the device deals them out.
    fn source(self) -> String {
        let Self { family: GroupFamily { prefix, team, .. }, scalar } = self;
        let section = match team {
            Team::WorkGroup if self.family.combiners == FURTHER => 17,
            Team::WorkGroup => 16,
            Team::SubGroup => 20,
        };
        // All sub-groups but the last have one size, which may be below the largest that the kernel could have.
        let find_place = match team {
            Team::WorkGroup => "uint size = items, place = get_local_linear_id();",
            Team::SubGroup => {
                "local uint size;\n    \
                 if (get_sub_group_id() == 0 && get_sub_group_local_id() == 0) size = get_sub_group_size();\n    \
                 barrier(CLK_LOCAL_MEM_FENCE);\n    \
                 uint place = get_sub_group_id() * size + get_sub_group_local_id();"
            }
        };
        let names = || self.combiners().map(Combiner::name);
        let parameters: String = names()
            .map(|it| format!(",\n                    global {scalar} *for_{it}, global {scalar}3 *by_{it}"))
            .collect();
        let calls = names().flat_map(|it| {
            FORMS.iter().zip(['x', 'y', 'z']).map(move |(form, lane)| {
                format!("    by_{it}[i].{lane} = {prefix}_{form}_{it}(for_{it}[i]);\n")
            })
        });
        let pragma = if scalar == Half { "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" } else { "" };
        format!(
            "// OpenCL C 6.15.{section}\n{pragma}\nkernel void combine(global uint *team_size{parameters}) {{\n    \
             uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);\n    \
             {find_place}\n    \
             uint i = get_group_id(0) * items + place % items;\n    \
             if (i == 0) *team_size = size;\n{}}}\n",
            String::from_iter(calls)
        )
    }

    fn launch(self, steps: &mut Steps, program: ProgramId, local: &[u64], dice: &mut Dice) {
        let (scalar, items) = (self.scalar, local.iter().product::<u64>());
        let sizes = if self.family.team == Team::SubGroup { 1 } else { items }..=items;
        let shape = Vec::from_iter(local.iter().map(u64::to_string)).join(" by ");
        let choices = [(0, Choice::Also(sizes.clone().collect()))].into();
        let any_size =
            Arc::new(Expected { choices, ..Expected::whole(Data::of(Uint, 1, [items]), Rule::Bits) });
        let team_size = steps.add_output(&format!("the size of a team in groups of {shape}"), &any_size);
        let (mut arguments, mut checks) = (vec![team_size], Vec::new());
        for combiner in self.combiners() {
            let draw = |at: usize| combiner.draw(scalar, items as usize, at % items as usize, dice);
            let values = Vec::from_iter((0..(GROUPS * items) as usize).map(draw));
            let variant = |size: u64| {
                let teams = values.chunks(items as usize).flat_map(|group| group.chunks(size as usize));
                let data =
                    Data::of(scalar, FORMS.len(), teams.flat_map(|team| combiner.results(scalar, team)));
                (size, Arc::new(Expected::whole(data, Rule::EQUAL)))
            };
            let variants = Vec::from_iter(sizes.clone().map(variant));
            let label = format!("{} in groups of {shape} (reduce, inclusive, exclusive)", combiner.name());
            let values = Data::of(scalar, 1, values);
            let (input, output) =
                (steps.add_input("the values", values.clone()), steps.add_output(&label, &variants[0].1));
            let check = match self.family.team {
                Team::WorkGroup => Check::Values(variants[0].1.clone()),
                Team::SubGroup => Check::Depends(Dependence {
                    on: team_size,
                    choice: ("the size of a sub-group".to_owned(), Uint),
                    variants,
                }),
            };
            arguments.extend([input, output]);
            checks.push((output, check, values));
        }
        let global = local.iter().zip([GROUPS, 1, 1]).map(|(size, count)| size * count).collect();
        let grid = Grid::Items { global, local: Some(local.to_vec()), offset: None };
        steps.add_launch(program, "combine", arguments.into_iter().map(Argument::Object), grid);
        steps.add_check(team_size, Check::Values(any_size), &[]);
        for (output, check, values) in checks {
            steps.add_check(output, check, &[("its own value", &values)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scan_starts_from_the_identity() {
        assert_eq!(Combiner::Add.results(Uchar, &[200, 100]), [44, 200, 0, 44, 44, 200]);
        assert_eq!(Combiner::Min.results(Char, &[5, 0xff]), [0xff, 5, 0x7f, 0xff, 0xff, 5]);
        assert_eq!(Combiner::Max.results(Half, &[0x3c00]), [0x3c00, 0x3c00, 0xfc00]);
    }
}
