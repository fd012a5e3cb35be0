//! A digest of everything that was wrong, so that two failures can be told apart. Baselines store
//! these numbers, so the way they are made must not change.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::plan::split_mix;
use crate::value::Scalar;

/// Both parts are sums, so neither depends on the order in which results were judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Of the set of wrong places: element and lane, or a sweep's row, form and output.
    #[serde(with = "hex")]
    pub places: u64,
    /// Of those places with the bits that they held. Every NaN counts as the same one.
    #[serde(with = "hex")]
    pub values: u64,
}

impl Fingerprint {
    /// One wrong value: an element and its lane, or a row and its output.
    pub(super) fn of(element: u64, lane: usize, scalar: Scalar, actual: u64) -> Self {
        let nan = scalar.float_format().filter(|format| format.is_nan(actual));
        let place = split_mix(split_mix(0, element), lane as u64);
        // `split_mix` adds one to its index, which must not overflow, so the bits go in the seed.
        let value = split_mix(place ^ nan.map_or(actual, |format| format.quiet_nan()), 0);
        Self { places: place, values: value }
    }

    /// The sum for the same wrong value in each of these forms of a sweep.
    pub(super) fn in_forms(self, forms: impl Iterator<Item = usize>) -> Self {
        let weight = forms.map(|form| split_mix(0, form as u64) | 1).fold(0, u64::wrapping_add);
        Self { places: self.places.wrapping_mul(weight), values: self.values.wrapping_mul(weight) }
    }
}

impl AddAssign for Fingerprint {
    fn add_assign(&mut self, other: Self) {
        self.places = self.places.wrapping_add(other.places);
        self.values = self.values.wrapping_add(other.values);
    }
}

/// JSON cannot hold a 64-bit integer.
mod hex {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{value:016x}"))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::Fingerprint;

    #[test]
    fn it_is_recorded_as_hex_text() {
        let fingerprint = Fingerprint { places: 0xab, values: u64::MAX };
        let text = serde_json::to_string(&fingerprint).unwrap();
        assert_eq!(text, r#"{"places":"00000000000000ab","values":"ffffffffffffffff"}"#);
        assert_eq!(serde_json::from_str::<Fingerprint>(&text).unwrap(), fingerprint);
    }
}
