//! Types and data as C expressions. Data stays a recipe wherever C has a helper for it, and a long
//! list goes into a file.

use std::sync::Arc;

use super::literal::{self, double, integer};
use super::writer::{CWriter, Unreproducible, wrapped};
use crate::plan::{Data, Values};
use crate::value::{Layout, Narrowing, Scalar};

const MOST_LISTED_VALUES: usize = 256;

impl CWriter<'_> {
    /// A pointer to the layout, which is declared at its first use.
    pub fn layout(&mut self, layout: &Arc<Layout>) -> String {
        let is_same = |known: &Layout| (known.lanes(), known.size()) == (layout.lanes(), layout.size());
        if let Some((_, name)) = self.layouts.iter().find(|known| is_same(&known.0)) {
            return format!("&{name}");
        }
        let vector = Layout::vector(layout.scalar_at(0), layout.lanes().len());
        let name = match is_same(&vector) {
            true => format!("type_{}", vector.name()),
            false => format!("type_{}", self.layouts.len()),
        };
        let lanes: Vec<String> = (layout.lanes().iter())
            .map(|lane| format!("{{&{}, {}}}", lane.scalar.name().to_uppercase(), lane.offset))
            .collect();
        let (size, width, lanes) = (layout.size(), lanes.len(), lanes.join(", "));
        let declaration =
            format!("static const layout {name} = {{{size}, {width}, (const lane[]){{{lanes}}}}};");
        self.declarations.push(wrapped(&declaration, 0).trim_end().to_owned());
        self.layouts.push((layout.clone(), name.clone()));
        format!("&{name}")
    }

    /// An expression of the type `data`.
    pub fn data(&mut self, data: &Data) -> Result<String, Unreproducible> {
        let shape = format!("{}, {}", self.layout(&data.layout), data.count);
        let scalar = data.layout.uniform_scalar();
        Ok(match (&data.values, scalar) {
            (Values::Cycle(list), _) if list.len() <= MOST_LISTED_VALUES => {
                format!("VALUES({shape}, {})", listed(&data.layout, list))
            }
            (&Values::IntegerSeries { start, step }, _) => {
                let start = scalar.map_or(start.into(), |scalar| scalar.integer(scalar.wrap(start)));
                format!("integer_series({shape}, {}, {})", integer(start), integer(step.cast_signed()))
            }
            (&Values::FloatSeries { start, step, narrowing }, Some(scalar)) if scalar.is_float() => {
                let narrow = match (scalar, narrowing) {
                    (Scalar::Half, Narrowing::TruncateHalves) => "truncate_to_half".to_owned(),
                    _ => format!("narrow_{scalar}"),
                };
                format!("float_series({shape}, {}, {}, {narrow})", double(start), double(step))
            }
            (&Values::Random { seed, bounds: None }, _) => {
                format!("random_bits({shape}, {}, 0, 0)", integer(seed))
            }
            (&Values::Random { seed, bounds: Some(bounds) }, Some(scalar)) if scalar.is_float() => {
                let [low, high] = bounds.map(|bound| double(scalar.real(bound)));
                format!("random_floats({shape}, {}, {low}, {high}, narrow_{scalar})", integer(seed))
            }
            (&Values::Random { seed, bounds: Some(bounds) }, Some(scalar)) => {
                let [low, high] = bounds.map(|bound| scalar.integer(bound));
                let span = integer((high - low + 1) as u64);
                format!("random_bits({shape}, {}, {}, {span})", integer(seed), integer(low))
            }
            _ => {
                let bytes = first_period(data).to_bytes(0).map_err(|_| Unreproducible::TooLarge)?;
                format!(
                    "from_file({shape}, {})",
                    self.attach("data.bin", "values, as they lie in memory", bytes)
                )
            }
        })
    }
}

/// The C type of the list's items, and then the items.
fn listed(layout: &Layout, list: &[u64]) -> String {
    let values = || {
        list.iter().enumerate().map(|(index, &bits)| {
            let scalar = layout.scalar_at(index);
            (scalar, scalar.wrap(bits))
        })
    };
    let uniform = layout.uniform_scalar();
    let typed: Option<Vec<String>> = values().map(|(scalar, bits)| literal::typed(scalar, bits)).collect();
    if let Some((scalar, typed)) = uniform.zip(typed) {
        return format!("cl_{scalar}, {}", typed.join(", "));
    }
    let bits: Vec<String> = values().map(|(scalar, bits)| literal::bits(scalar, bits)).collect();
    format!("uint{}_t, {}", 8 * uniform.map_or(8, Scalar::size), bits.join(", "))
}

/// The elements that the rest only repeats.
fn first_period(data: &Data) -> Data {
    let Values::Cycle(list) = &data.values else { return data.clone() };
    let lanes = data.layout.lanes().len();
    let values = (1..=lanes).map(|rounds| rounds * list.len()).find(|values| values % lanes == 0);
    Data {
        count: values.map_or(data.count, |values| data.count.min((values / lanes) as u64)),
        ..data.clone()
    }
}
