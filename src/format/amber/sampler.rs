//! `SAMPLER`. Vulkan has an address mode for each axis and two filters where OpenCL has one of each,
//! so whether a sampler can be had depends on the images that it is used with.

use super::fault::{Obstacle, StatementResult};
use super::script::Script;
use crate::plan::{Addressing, Filter, Sampler};

#[derive(Clone, Copy)]
pub struct SamplerSettings {
    /// For magnification and minification.
    filters: [Filter; 2],
    /// `None` stands for the mode that OpenCL lacks.
    modes: [Option<Addressing>; 3],
    has_custom_border: bool,
    normalized: bool,
    compares: bool,
}

#[derive(Clone, Copy)]
enum SamplerKey {
    Filter(usize),
    Mode(usize),
    Border,
    Lod,
    Normalized(bool),
    Compare,
    CompareOperation,
}

const KEYS: [(&str, SamplerKey); 12] = [
    ("MAG_FILTER", SamplerKey::Filter(0)),
    ("MIN_FILTER", SamplerKey::Filter(1)),
    ("ADDRESS_MODE_U", SamplerKey::Mode(0)),
    ("ADDRESS_MODE_V", SamplerKey::Mode(1)),
    ("ADDRESS_MODE_W", SamplerKey::Mode(2)),
    ("BORDER_COLOR", SamplerKey::Border),
    ("MIN_LOD", SamplerKey::Lod),
    ("MAX_LOD", SamplerKey::Lod),
    ("NORMALIZED_COORDS", SamplerKey::Normalized(true)),
    ("UNNORMALIZED_COORDS", SamplerKey::Normalized(false)),
    ("COMPARE", SamplerKey::Compare),
    ("COMPARE_OP", SamplerKey::CompareOperation),
];

const MODES: [(&str, Option<Addressing>); 6] = [
    ("repeat", Some(Addressing::Repeat)),
    ("mirrored_repeat", Some(Addressing::MirroredRepeat)),
    ("clamp_to_edge", Some(Addressing::ClampToEdge)),
    ("clamp_to_border", Some(Addressing::Clamp)),
    // Amber's parser has one spelling and its manual the other.
    ("mirror_clamp_to_edge", None),
    ("mirrored_clamp_to_edge", None),
];

/// Whether each differs from OpenCL's border.
const BORDERS: [(&str, bool); 6] = [
    ("float_transparent_black", false),
    ("int_transparent_black", false),
    ("float_opaque_black", true),
    ("int_opaque_black", true),
    ("float_opaque_white", true),
    ("int_opaque_white", true),
];

const COMPARISONS: [&str; 8] =
    ["never", "less", "equal", "less_or_equal", "greater", "not_equal", "greater_or_equal", "always"];

pub fn sampler(script: &mut Script) -> StatementResult<()> {
    let words = &mut script.words;
    let slot = script.samplers.declare(words.word("the sampler's name")?)?;
    let mut settings = SamplerSettings {
        filters: [Filter::Nearest; 2],
        modes: [Some(Addressing::Repeat); 3],
        has_custom_border: false,
        normalized: true,
        compares: false,
    };
    while let Some(key) = words.next() {
        match key.choice("sampler setting", &KEYS)? {
            SamplerKey::Filter(which) => settings.filters[which] = words.choice("filter", Filter::NAMED)?,
            SamplerKey::Mode(axis) => settings.modes[axis] = words.choice("address mode", &MODES)?,
            SamplerKey::Border => settings.has_custom_border = words.choice("border colour", &BORDERS)?,
            SamplerKey::Lod => _ = words.number("a level of detail")?,
            SamplerKey::Normalized(normalized) => settings.normalized = normalized,
            SamplerKey::Compare => {
                settings.compares = words.choice("switch", &[("on", true), ("off", false)])?
            }
            SamplerKey::CompareOperation => {
                words.choice("comparison", &COMPARISONS.map(|name| (name, ())))?
            }
        }
    }
    script.samplers.define(slot, settings);
    Ok(())
}

impl SamplerSettings {
    /// The sampler that does the same for images with this many axes.
    pub fn for_axes(&self, axes: usize) -> Result<Sampler, Obstacle> {
        let lack = |what| Err(Obstacle::NoCounterpart(what));
        let [filter, minifying] = self.filters;
        match self.modes[0] {
            first if self.modes[..axes].iter().any(|&mode| mode != first) => {
                lack("a sampler with different address modes on its axes")
            }
            None => lack("the address mode mirror_clamp_to_edge"),
            _ if filter != minifying => lack("a sampler with two different filters"),
            _ if self.compares => lack("a comparing sampler"),
            Some(Addressing::Clamp) if self.has_custom_border => lack("an opaque border colour"),
            Some(Addressing::Repeat | Addressing::MirroredRepeat) if !self.normalized => {
                lack("a repeating sampler with unnormalized coordinates")
            }
            Some(addressing) => Ok(Sampler { normalized: self.normalized, addressing, filter }),
        }
    }
}
