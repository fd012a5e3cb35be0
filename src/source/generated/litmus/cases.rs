//! A file for each strength and scope, with a case for each test that it suffices for.

use std::sync::Arc;

use super::shapes::{LitmusAccess, LitmusShape, SHAPES, Strength, VARIABLES};
use crate::plan::{
    Argument, Check, Choice, Data, Depth, Expected, Grid, ProgramId, Requirement, Rule, Step, Steps,
};
use crate::source::generated::catalogue::{SINCE_2_0, TableCase, TableFile};
use crate::value::Scalar;

/// Of a test, in one launch.
const COPIES: u64 = 8192;
/// In words. Each of a copy's variables has a cache line of its own, and so has its count of arrivals.
const STRIDE: u64 = 16;
const LINES: u64 = VARIABLES as u64 + 2;
/// A work-group's part of each thread, where there are many work-items.
const WIDTH: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// The threads are in different work-groups.
    Device,
    WorkGroup,
}

#[derive(Clone, Copy)]
struct Setting {
    strength: Strength,
    reach: Reach,
}

pub fn files() -> impl Iterator<Item = TableFile> {
    let named = [
        ("relaxed", Strength::Relaxed),
        ("fences", Strength::Fenced),
        ("acquire-release", Strength::AcquireRelease),
        ("sequential", Strength::Sequential),
    ];
    let reaches = [("device", Reach::Device), ("work-group", Reach::WorkGroup)].into_iter();
    let all = reaches.flat_map(move |(scope, reach)| {
        named.map(|(order, strength)| (format!("litmus/{scope}/{order}"), Setting { strength, reach }))
    });
    // Not every version of the specification promises one total order below the device's scope.
    all.filter(|(_, it)| (it.strength, it.reach) != (Strength::Sequential, Reach::WorkGroup)).map(
        |(name, setting)| TableFile {
            name,
            language: SINCE_2_0,
            cases: Box::new(move || {
                let source = setting.source();
                setting.shapes().map(|(number, shape)| setting.case(number, shape, &source)).collect()
            }),
        },
    )
}

impl Setting {
    fn shapes(self) -> impl Iterator<Item = (u64, &'static LitmusShape)> {
        (0..).zip(&SHAPES).filter(move |it| it.1.needs <= self.strength)
    }

    fn case(self, number: u64, shape: &'static LitmusShape, source: &str) -> TableCase {
        let order = match self.strength {
            Strength::Relaxed => None,
            Strength::Fenced | Strength::AcquireRelease => Some("atomic_order_acq_rel"),
            Strength::Sequential => Some("atomic_order_seq_cst"),
        };
        let features =
            order.into_iter().chain((self.reach == Reach::Device).then_some("atomic_scope_device"));
        TableCase {
            name: shape.name.to_owned(),
            source: source.to_owned(),
            requirements: features.map(|it| Requirement::Feature(it.to_owned())).collect(),
            steps: Box::new(move |program, depth| self.steps(number, shape, program, depth)),
        }
    }

    fn statement(self, access: LitmusAccess) -> String {
        let [load, store, both] = match self.strength {
            Strength::Relaxed | Strength::Fenced => ["relaxed"; 3],
            Strength::AcquireRelease => ["acquire", "release", "acq_rel"],
            Strength::Sequential => ["seq_cst"; 3],
        };
        let call = |name, variable, value: Option<u64>, order| {
            let value = value.map_or(String::new(), |it| format!("{it}, "));
            format!("atomic_{name}_explicit(LINE({variable}), {value}memory_order_{order}, SCOPE)")
        };
        match access {
            LitmusAccess::Store(variable, value) => call("store", variable, Some(value), store),
            LitmusAccess::Load(variable) => call("load", variable, None, load),
            LitmusAccess::Add(variable) => call("fetch_add", variable, Some(1), both),
            LitmusAccess::Swap(variable, value) => call("exchange", variable, Some(value), both),
            LitmusAccess::StorePlain => "PLAIN = 1".to_owned(),
            LitmusAccess::LoadIfSet => "last ? PLAIN : 0".to_owned(),
        }
    }

    /// Each value is weighed by its place among the outcome's digits.
    fn branches(self, number: u64, shape: &LitmusShape) -> String {
        let mut digits = shape.threads.iter().copied().flatten().filter(|it| it.gives_value()).count();
        let mut text = format!("        // {}\n", shape.name);
        for (thread, accesses) in shape.threads.iter().enumerate() {
            let statements = accesses.iter().map(|&access| {
                digits -= usize::from(access.gives_value());
                match access.gives_value() {
                    true => format!(
                        "last = {}; seen += min(last, 9u) * {};",
                        self.statement(access),
                        10_u64.pow(digits as u32)
                    ),
                    false => format!("{};", self.statement(access)),
                }
            });
            let between = match self.strength {
                Strength::Fenced => {
                    "\n            atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, SCOPE);"
                }
                _ => "",
            };
            let body = Vec::from_iter(statements).join(&format!("{between}\n            "));
            text += &format!(
                "        case {}:\n            {body}\n            break;\n",
                4 * number + thread as u64
            );
        }
        text
    }

    /// One kernel holds all tests, since some drivers compile each kernel anew for each size of group.
    fn source(self) -> String {
        let (scope, place) = match self.reach {
            Reach::Device => (
                "device",
                "uint thread = get_group_id(0) % threads, team = get_group_id(0) / threads * get_local_size(0) + get_local_id(0);",
            ),
            Reach::WorkGroup => (
                "work_group",
                "uint width = get_local_size(0) / threads, thread = get_local_id(0) / width, team = get_group_id(0) * width + get_local_id(0) % width;",
            ),
        };
        let branches: String = self.shapes().map(|(number, shape)| self.branches(number, shape)).collect();
        let defined = [
            ("SCOPE", format!("memory_scope_{scope}")),
            ("STRIDE", STRIDE.to_string()),
            ("LINES", LINES.to_string()),
        ];
        let defined: String =
            defined.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
        include_str!("frame.c")
            .replace("//DEFINED\n", &defined)
            .replace("//PLACE", place)
            .replace("//BRANCHES\n", &branches)
    }

    fn steps(self, number: u64, shape: &LitmusShape, program: ProgramId, depth: Depth) -> Steps {
        let repeated = |count, value| Data { count, ..Data::of(Scalar::Uint, 1, [value]) };
        let (threads, outcomes) = (shape.threads.len() as u64, Vec::from_iter(shape.outcomes()));
        let choices = [(0, Choice::Also(outcomes[1..].to_vec()))].into();
        let expected =
            Arc::new(Expected { choices, ..Expected::whole(repeated(COPIES, outcomes[0]), Rule::Bits) });
        let mut steps = Steps::default();
        let memory = steps.add_input("the variables", repeated(COPIES * LINES * STRIDE, 0));
        let seen = steps.add_input("each thread's values", repeated(COPIES * threads, 0));
        let outcome = steps
            .add_output("the outcome (1, each value that was read, and the variables at the end)", &expected);
        let value = |value| Argument::Value(repeated(1, value));
        let [memory, seen] = [memory, seen].map(Argument::Object);
        // One work-item for each thread keeps a CPU's cores in step, and many fill a GPU.
        let spreads: &[(u64, u64)] = match self.reach {
            Reach::Device => &[(1, 1), (COPIES / 2, WIDTH)],
            Reach::WorkGroup => &[(COPIES / 2, WIDTH * threads)],
        };
        for &(teams, local) in spreads {
            let grid = |global, local| Grid::Items { global: vec![global], local, offset: None };
            let arguments =
                [memory.clone(), seen.clone(), value(number), value(threads), value(COPIES / teams)];
            steps.add_launch(program, "race", arguments, grid(teams * threads, Some(vec![local])));
            let lead = 10_u64.pow(outcomes[0].ilog10() - VARIABLES as u32);
            let arguments =
                [memory.clone(), seen.clone(), Argument::Object(outcome), value(threads), value(lead)];
            steps.add_launch(program, "gather", arguments, grid(COPIES, None));
            steps.add_check(outcome, Check::Values(expected.clone()), &[]);
        }
        if depth != Depth::Quick {
            steps.procedure.steps = vec![Step::Repeat { times: 64, steps: steps.procedure.steps }];
        }
        steps
    }
}
