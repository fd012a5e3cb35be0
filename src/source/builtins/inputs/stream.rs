//! Puts a sweep's rows in order: the hard ones, then a walk through the bit patterns, then random ones.

use super::draw::Draw;
use super::everyday::{everyday_values, written_values};
use super::hard::{core_values, landmarks, special_values};
use crate::plan::{Column, Depth, Rows, Sweep, split_mix};
use crate::source::builtins::cts::{CtsTest, DOUBLE_GRID_BITS};
use crate::source::builtins::function::Shape;
use crate::source::builtins::lower::TypedFunction;
use crate::value::{FloatFormat, Scalar};

/// So many repeats of a block of [`Sweep::ECHO`] rows put each row in every lane of every width.
const ECHOES: u64 = 16;
/// The binades around 1, which see most use.
const CENTRAL_BINADES: u64 = 64;

/// Rewrites a random row of a base type into one that is hard for some function.
pub type Aim = fn(&mut Draw, Scalar, &mut [u64]);

/// What a function adds to the inputs that every function gets.
#[derive(Clone, Copy)]
pub struct InputRecipe {
    /// At the quick depth.
    pub random_rows: u64,
    /// Hard magnitudes of a lone argument.
    pub points: Option<fn(FloatFormat) -> Vec<f64>>,
    /// Applied to half of the random rows.
    pub aim: Option<Aim>,
    /// Applied to every row, for inputs that must not be tried at all.
    pub repair: Option<fn(Scalar, &mut [u64])>,
}

impl Default for InputRecipe {
    fn default() -> Self {
        Self { random_rows: 1 << 16, points: None, aim: None, repair: None }
    }
}

/// A stretch of rows.
struct RowRun {
    count: u64,
    make: Box<dyn RowMaker>,
}

/// A trait, so that each kind of row gets a loop of its own.
trait RowMaker: Send + Sync {
    fn row(&self, number: u64, row: &mut [u64]);

    fn rows(&self, first: u64, width: usize, rows: &mut [u64]) {
        rows.chunks_exact_mut(width).zip(first..).for_each(|(row, number)| self.row(number, row));
    }
}

impl<F: Fn(u64, &mut [u64]) + Send + Sync> RowMaker for F {
    #[inline(always)]
    fn row(&self, number: u64, row: &mut [u64]) {
        self(number, row);
    }
}

impl RowRun {
    fn new(count: u64, make: impl Fn(u64, &mut [u64]) + Send + Sync + 'static) -> Self {
        Self { count, make: Box::new(make) }
    }

    /// Every way to take one value from each list.
    fn crossing(lists: Vec<Vec<u64>>) -> Self {
        Self::new(lists.iter().map(|list| list.len() as u64).product(), move |number, row| {
            let mut rest = number as u32;
            for (value, list) in row.iter_mut().zip(&lists) {
                *value = list[(rest % list.len() as u32) as usize];
                rest /= list.len() as u32;
            }
        })
    }

    fn echoed(self) -> Self {
        const BLOCK: u64 = Sweep::ECHO as u64;
        Self::new(self.count.next_multiple_of(BLOCK) * ECHOES, move |number, row| {
            self.make.row((number / (BLOCK * ECHOES) * BLOCK + number % BLOCK) % self.count, row);
        })
    }
}

pub fn rows(subject: &TypedFunction) -> Rows {
    let (recipe, base) = (subject.function.inputs, subject.base);
    let (mut parts, mut echoing, mut counting) = (vec![hard_part(subject)], 0, 0..0);
    let mut random_rows = recipe.random_rows * if subject.depth == Depth::Quick { 1 } else { 64 };
    if matches!(subject.function.shape, Shape::Lanewise(_)) {
        parts = parts.into_iter().map(RowRun::echoed).collect();
        echoing = parts[0].count;
        let types = &subject.input_types;
        if types.len() > 2 {
            parts.push(RowRun::crossing(types.iter().map(|&scalar| special_values(scalar)).collect()));
        }
        match every_row(types, subject.depth) {
            Some(all) => {
                // What is left to find is how lanes disturb each other.
                random_rows = recipe.random_rows / 8;
                if all.count == 1 << 32 && recipe.repair.is_none() {
                    counting = echoing..echoing + all.count;
                }
                parts.push(all);
            }
            None => {
                parts.push(written(types, random_rows));
                parts.extend(strata(subject, random_rows));
            }
        }
    }
    parts.push(random_part(subject, random_rows));
    let count = parts.iter().map(|part| part.count).sum::<u64>().next_multiple_of(Sweep::ROW_UNIT as u64);
    let width = subject.input_types.len();
    let make = move |mut number: u64, rows: &mut [u64]| {
        let mut rest = &mut *rows;
        for (at, part) in parts.iter().enumerate() {
            // The last part, which is random, goes on to fill the last unit.
            let left = if at + 1 == parts.len() { u64::MAX } else { part.count.saturating_sub(number) };
            let (own, later) = rest.split_at_mut(left.min((rest.len() / width) as u64) as usize * width);
            part.make.rows(number, width, own);
            (number, rest) = (number.saturating_sub(part.count), later);
        }
        recipe.repair.inspect(|repair| rows.chunks_exact_mut(width).for_each(|row| repair(base, row)));
    };
    Rows { count, echoing, counting, make: Box::new(make) }
}

/// Up to `count` hard rows, spread evenly, and as many random ones.
pub fn hard_rows(subject: &TypedFunction, count: u64) -> Vec<Vec<u64>> {
    let (hard, random) = (hard_part(subject), random_part(subject, count));
    let row = |part: &RowRun, number| {
        let mut row = vec![0; subject.input_types.len()];
        part.make.row(number, &mut row);
        subject.function.inputs.repair.inspect(|repair| repair(subject.base, &mut row));
        row
    };
    let specials = special_values(subject.input_types[0]).len() as u64;
    let hard_number = |at: u64| match subject.input_types.len() {
        1 if at < specials => at,
        _ => split_mix(0, at) % hard.count,
    };
    (0..count).flat_map(|at| [row(&hard, hard_number(at)), row(&random, at)]).collect()
}

fn hard_part(subject: &TypedFunction) -> RowRun {
    let types = &subject.input_types;
    match (subject.function.shape, types.len()) {
        (Shape::Lanewise(_), 1) => RowRun::crossing(vec![landmarks(subject)]),
        (Shape::Lanewise(_), 2) => {
            RowRun::crossing(types.iter().map(|&scalar| special_values(scalar)).collect())
        }
        (Shape::Lanewise(_), _) => {
            RowRun::crossing(types.iter().map(|&scalar| core_values(scalar)).collect())
        }
        (Shape::Whole { .. }, _) => planted(subject.base, types.len()),
        _ => sliding(Column::spread(&subject.function.input_columns(subject.base))),
    }
}

/// For whole vectors: one special value or two core ones, at any places among plain values.
fn planted(scalar: Scalar, length: usize) -> RowRun {
    let (special, core) = (special_values(scalar), core_values(scalar));
    let plain = scalar.float_format().map_or(scalar.wrap(u64::MAX), |format| format.narrow(-1.5));
    let mut plants: Vec<[(usize, u64); 2]> = Vec::new();
    for first in 0..length {
        plants.extend(special.iter().map(|&value| [(first, value); 2]));
        for second in (0..first).filter(|_| scalar.is_float()) {
            plants.extend(core.iter().flat_map(|&a| core.iter().map(move |&b| [(first, a), (second, b)])));
        }
    }
    let uniform = special.len() as u64;
    RowRun::new(uniform + 2 * plants.len() as u64, move |number, row| match number.checked_sub(uniform) {
        None => row.fill(special[number as usize]),
        Some(number) => {
            row.fill([0, plain][number as usize % 2]);
            plants[number as usize / 2].iter().for_each(|&(at, value)| row[at] = value);
        }
    })
}

/// For functions that move values: the special ones pass through every lane, at several places.
fn sliding(columns: Vec<Column>) -> RowRun {
    const PASSES: u64 = 8;
    let lists: Vec<Vec<u64>> = columns.iter().map(|column| special_values(column.scalar)).collect();
    let length = lists.iter().map(Vec::len).max().unwrap_or(1) as u64;
    RowRun::new(PASSES * length, move |number, row| {
        let pass = number / length;
        for (at, (value, (list, column))) in row.iter_mut().zip(lists.iter().zip(&columns)).enumerate() {
            let special = list[(number + at as u64 * (pass + 1)) as usize % list.len()];
            *value = if column.lanes == 1 { 35 * pass } else { special };
        }
    })
}

/// Where the arguments have few enough bits for this depth.
fn every_row(types: &[Scalar], depth: Depth) -> Option<RowRun> {
    let most_bits = match depth {
        Depth::Quick => 16,
        Depth::Exhaustive if types.len() == 1 => 32,
        Depth::Full | Depth::Exhaustive => 24,
    };
    let (bits, types) = (types.iter().map(|scalar| scalar.bits()).sum::<u32>(), types.to_vec());
    (bits <= most_bits).then(|| {
        RowRun::new(1 << bits, move |mut number, row| {
            for (value, scalar) in row.iter_mut().zip(&types) {
                *value = scalar.wrap(number);
                number >>= scalar.bits();
            }
        })
    })
}

/// The numbers that programs hold, which chance would never hit: many of a lone argument, and a few crossed.
fn written(types: &[Scalar], rows: u64) -> RowRun {
    let most = (rows as f64).powf(1.0 / types.len() as f64) as usize;
    RowRun::crossing(match types {
        &[only] => vec![written_values(only, (rows / 4).min(1 << 16))],
        _ => types.iter().map(|&scalar| everyday_values(scalar).into_iter().take(most).collect()).collect(),
    })
}

/// For a lone argument: one value from each of many equal slices of the bit patterns, so that no
/// stretch is left out by chance. A float gets as many again for the magnitudes that see most use.
fn strata(subject: &TypedFunction, rows: u64) -> Vec<RowRun> {
    let (&[scalar], seed) = (&subject.input_types[..], !subject.seed()) else { return Vec::new() };
    let low_bits = scalar.bits() - rows.ilog2();
    let mut parts = vec![RowRun::new(rows, move |number, row| {
        row[0] = number << low_bits | split_mix(seed, number) >> (64 - low_bits);
    })];
    if let Some(format) = scalar.float_format() {
        let span = CENTRAL_BINADES * format.least_normal();
        let (first, step) = (format.narrow(1.0) - span / 2, span / (rows / 2));
        parts.push(RowRun::new(rows, move |number, row| {
            let (sign, slice) =
                if number < rows / 2 { (0, number) } else { (format.sign_bit(), number - rows / 2) };
            row[0] = sign | (first + slice * step + (split_mix(seed, number) & (step - 1)));
        }));
    }
    if scalar == Scalar::Double && subject.function.cts == CtsTest::Maths {
        parts.extend(cts_grid(seed, rows / 8));
    }
    parts
}

/// Doubles that the CTS tries too: a walk through all of them, and each one in the central binades.
/// Without these, a fault over a wide range would seem to be one that the CTS misses.
fn cts_grid(seed: u64, rows: u64) -> [RowRun; 2] {
    let format = FloatFormat::Double;
    let low_bits = 64 - rows.ilog2();
    let walk = RowRun::new(rows, move |number, row| {
        let bits = number << low_bits | split_mix(!seed, number) >> (64 - low_bits);
        row[0] = bits >> DOUBLE_GRID_BITS << DOUBLE_GRID_BITS;
    });
    let span = CENTRAL_BINADES * format.least_normal();
    let (first, points) = (format.narrow(1.0) - span / 2, span >> DOUBLE_GRID_BITS);
    let central = RowRun::new(2 * points, move |number, row| {
        row[0] = (number / points * format.sign_bit()) | (first + ((number % points) << DOUBLE_GRID_BITS));
    });
    [walk, central]
}

fn random_part(subject: &TypedFunction, count: u64) -> RowRun {
    let (seed, base, aim) = (subject.seed(), subject.base, subject.function.inputs.aim);
    let lists = |&scalar: &Scalar| (scalar, [special_values(scalar), everyday_values(scalar)]);
    let types: Vec<_> = subject.input_types.iter().map(lists).collect();
    RowRun::new(count, move |number, row| {
        let mut draw = Draw::new(split_mix(seed, number));
        for (at, (scalar, lists)) in types.iter().enumerate() {
            let kin = (at > 0 && draw.one_in(4)).then(|| draw.below(at as u64) as usize);
            row[at] = match kin.filter(|&kin| types[kin].0 == *scalar) {
                Some(kin) => draw.related(*scalar, row[kin]),
                None => draw.value(*scalar, lists),
            };
        }
        if let Some(aim) = aim.filter(|_| draw.one_in(2)) {
            aim(&mut draw, base, row);
            row.iter_mut().zip(&types).for_each(|(value, (scalar, _))| *value = scalar.wrap(*value));
        }
    })
}
