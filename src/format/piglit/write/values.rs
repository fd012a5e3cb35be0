//! Types, data and rules in the format's words. Data stays a recipe wherever the format has one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::Inexpressible;
use crate::plan::{Choice, Data, Expected, Rule, Values};
use crate::value::{Lane, Layout, Narrowing, Scalar, VECTOR_WIDTHS, literal};

/// The most values that are written out where the test did not list them itself.
const MOST_EXPANDED: usize = 1 << 16;

pub struct DataText {
    pub element: String,
    pub count: u64,
    pub values: String,
}

/// The members of each struct that the test needs. A plan keeps only where values lie, so these
/// structs are packed, and their padding is spelt out as bytes.
#[derive(Default)]
pub struct StructTable(Vec<String>);

/// An element type, and the bytes of padding that a list must give after each lane.
struct ElementType {
    name: String,
    padding: Vec<usize>,
}

impl StructTable {
    pub fn definitions(&self) -> impl Iterator<Item = String> {
        self.0.iter().enumerate().map(|(number, members)| format!("struct: struct_{number} packed {members}"))
    }

    fn element(&mut self, layout: &Layout) -> ElementType {
        let lanes = layout.lanes();
        let vector = Layout::vector(layout.scalar_at(0), lanes.len());
        if VECTOR_WIDTHS.contains(&lanes.len()) && (vector.lanes(), vector.size()) == (lanes, layout.size()) {
            return ElementType { name: vector.name().to_owned(), padding: vec![0; lanes.len()] };
        }
        let starts = lanes.iter().skip(1).map(|lane| lane.offset).chain([layout.size()]);
        let padding: Vec<usize> =
            lanes.iter().zip(starts).map(|(lane, next)| next - lane.offset - lane.scalar.size()).collect();
        let member = |(lane, bytes): (&Lane, &usize)| match bytes {
            0 => lane.scalar.to_string(),
            _ => format!("{} uchar[{bytes}]", lane.scalar),
        };
        let members = lanes.iter().zip(&padding).map(member).collect::<Vec<_>>().join(" ");
        let number = self.0.iter().position(|known| *known == members).unwrap_or_else(|| {
            self.0.push(members);
            self.0.len() - 1
        });
        ElementType { name: format!("struct_{number}"), padding }
    }
}

pub fn input(data: &Data, structs: &mut StructTable) -> Result<DataText, Inexpressible> {
    if let Values::Bytes(given) = &data.values {
        let listed =
            Data { values: Values::Cycle(expanded(data, data.value_count())?.into()), ..data.clone() };
        // A list cannot give padding other than zero.
        if !listed.to_bytes(0).is_ok_and(|bytes| bytes[..] == given[..]) {
            return Err(Inexpressible::Data);
        }
    }
    text(data, &BTreeMap::new(), "0", structs)
}

/// `bytes[COUNT]` and the data as it lies in memory.
pub fn raw(data: &Data) -> Result<String, Inexpressible> {
    let bytes = Some(data).filter(|data| data.byte_size() <= 4 * MOST_EXPANDED as u64);
    let bytes = bytes.and_then(|data| data.to_bytes(0).ok()).ok_or(Inexpressible::Data)?;
    let word = |chunk: &[u8]| chunk.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    Ok(format!("bytes[{}] {}", bytes.len(), bytes.chunks(4).map(word).collect::<Vec<_>>().join(" ")))
}

/// All of one object's checks after one launch as one list, and the rule that follows it.
pub fn output(
    checks: &[&Arc<Expected>],
    object_bytes: u64,
    structs: &mut StructTable,
) -> Result<(DataText, String), Inexpressible> {
    let Some(first) = checks.first() else { return Err(Inexpressible::Steps) };
    if first.unrounded.is_some() {
        return Err(Inexpressible::Comparison);
    }
    let (layout, rule) = (&first.data.layout, rule(first.rule, &first.data.layout)?);
    if checks.len() == 1
        && first.data.byte_size() == object_bytes
        && first.value_count == first.data.value_count()
    {
        return Ok((text(&first.data, &first.choices, "_", structs)?, rule));
    }

    let (count, lanes) = (object_bytes / layout.size() as u64, layout.lanes().len());
    let length = (count as usize).saturating_mul(lanes);
    if length > MOST_EXPANDED || !object_bytes.is_multiple_of(layout.size() as u64) {
        return Err(Inexpressible::Data);
    }
    let mut list = vec![0; length];
    let mut unchecked: BTreeMap<usize, Choice> = (0..length).map(|index| (index, Choice::Anything)).collect();
    for check in checks {
        if (check.rule, &check.data.layout) != (first.rule, layout) || !check.choices.is_empty() {
            return Err(Inexpressible::Comparison);
        }
        for (index, (_, bits)) in
            (check.first_element as usize * lanes..).zip(check.data.iter().take(check.value_count))
        {
            match (unchecked.remove(&index), list.get_mut(index)) {
                (Some(_), Some(place)) => *place = bits,
                (None, Some(place)) if *place == bits => {}
                _ => return Err(Inexpressible::Comparison),
            }
        }
    }
    let data = Data { layout: layout.clone(), count, values: Values::Cycle(list.into()) };
    Ok((text(&data, &unchecked, "_", structs)?, rule))
}

/// `filler` is the word for a byte of padding.
fn text(
    data: &Data,
    choices: &BTreeMap<usize, Choice>,
    filler: &str,
    structs: &mut StructTable,
) -> Result<DataText, Inexpressible> {
    let ElementType { name, padding } = structs.element(&data.layout);
    let (lanes, is_padded) = (padding.len(), padding.iter().any(|&bytes| bytes > 0));
    let whole = |values| Ok(DataText { element: name.clone(), count: data.count, values });
    if let Some(recipe) = recipe(data).filter(|_| !is_padded) {
        return whole(recipe);
    }
    let (list, period) = match &data.values {
        Values::Cycle(list) if list.len() % lanes == 0 || !is_padded => {
            (list[..list.len().min(data.value_count())].to_vec(), list.len())
        }
        Values::Cycle(list) => (expanded(data, data.value_count().min(list.len() * lanes))?, list.len()),
        _ => (expanded(data, data.value_count())?, usize::MAX),
    };
    let mut words = Vec::from_iter((list.len() < data.value_count()).then(|| "repeat".to_owned()));
    for (index, &bits) in list.iter().enumerate() {
        let number = |&bits: &u64| number(data.layout.scalar_at(index), bits).ok_or(Inexpressible::Data);
        words.push(match choices.get(&(index % period)) {
            None => number(&bits)?,
            Some(Choice::Anything) => "_".to_owned(),
            Some(Choice::Also(others)) => {
                [bits].iter().chain(others).map(number).collect::<Result<Vec<_>, Inexpressible>>()?.join("|")
            }
        });
        words.extend(std::iter::repeat_n(filler.to_owned(), padding[index % lanes]));
    }
    whole(words.join(" "))
}

fn expanded(data: &Data, length: usize) -> Result<Vec<u64>, Inexpressible> {
    if length > MOST_EXPANDED {
        return Err(Inexpressible::Data);
    }
    Ok(data.iter().take(length).map(|(_, bits)| bits).collect())
}

fn recipe(data: &Data) -> Option<String> {
    let scalar = data.layout.uniform_scalar();
    Some(match data.values {
        Values::Cycle(_) | Values::Bytes(_) => return None,
        Values::IntegerSeries { start, step } => {
            format!("series {} {}", number(scalar.filter(|it| !it.is_float())?, start)?, step.cast_signed())
        }
        Values::FloatSeries { narrowing: Narrowing::TruncateHalves, .. } if scalar == Some(Scalar::Half) => {
            return None;
        }
        Values::FloatSeries { start, step, .. } => {
            scalar?.is_float().then(|| format!("series {start:?} {step:?}"))?
        }
        Values::Random { seed, bounds: None } => format!("random seed {seed}"),
        Values::Random { seed, bounds: Some([low, high]) } => {
            format!("random seed {seed} range {} {}", number(scalar?, low)?, number(scalar?, high)?)
        }
    })
}

/// The shortest text that reads back as these bits. There is none for a NaN with a payload.
pub fn number(scalar: Scalar, bits: u64) -> Option<String> {
    let bits = scalar.wrap(bits);
    // A float is read as a double and then rounded, which its shortest text does not always survive.
    let spellings = [scalar.decimal(bits), format!("{:?}", scalar.real(bits)), "-nan".to_owned()];
    spellings.into_iter().find(|text| literal::parse(scalar, text).is_ok_and(|read| read.bits == bits))
}

/// With a space in front, or empty for equality.
fn rule(rule: Rule, layout: &Layout) -> Result<String, Inexpressible> {
    let has_floats = layout.has_floats();
    let format = layout.uniform_scalar().and_then(Scalar::float_format);
    // The format rounds a tolerance to the values' type, unless that makes it infinite.
    let is_kept = |limit: f64| {
        format
            .map(|format| format.widen(format.narrow(limit)))
            .is_none_or(|kept| kept == limit || kept.is_infinite())
    };
    // A share that is less than the gap between any two neighbours asks for equality.
    let is_equality =
        |share: f64| format.is_some_and(|it| share / 100.0 < 0.5_f64.powi(it.precision() as i32));
    Ok(match rule {
        Rule::Bits if has_floats => " exact".to_owned(),
        Rule::Ulp(limit) if has_floats && limit > 0.0 => format!(" tolerance {limit} ulp"),
        Rule::Bits | Rule::Ulp(_) | Rule::Distance(0) | Rule::Percent(0.0) => String::new(),
        Rule::Distance(limit) => format!(" tolerance {limit}"),
        Rule::Absolute(limit) if !has_floats => format!(" tolerance {}", limit as u64),
        Rule::Absolute(limit) if is_kept(limit) => format!(" tolerance {limit:?}"),
        Rule::Percent(share) if is_equality(share) => String::new(),
        Rule::Percent(share) => format!(" tolerance {share:?}%"),
        Rule::Absolute(_) | Rule::Related(_) | Rule::Unequal(_) => {
            return Err(Inexpressible::Comparison);
        }
    })
}
