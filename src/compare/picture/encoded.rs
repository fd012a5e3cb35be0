//! Pictures as the record keeps them: PNG files in Base64.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pictures {
    /// Columns and rows of elements. Layers lie one below the other.
    pub extent: [u64; 2],
    /// The columns and rows of elements that one pixel stands for.
    pub step: [u64; 2],
    /// The values that are drawn as black and at full brightness.
    pub range: [String; 2],
    /// The column and row of each wrong element that is drawn, if they are few.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spots: Vec<[u64; 2]>,
    pub expected: Png,
    pub actual: Png,
    pub difference: Png,
}

impl Pictures {
    /// Roughly what they add to a record or a report.
    pub fn byte_size(&self) -> usize {
        [&self.expected, &self.actual, &self.difference].iter().map(|png| png.0.len()).sum()
    }
}

/// It ends up in a `data:` address, so even one read from a record is checked to be Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Png(String);

impl Png {
    /// `pixels` holds whole rows of red, green, blue and alpha.
    pub(super) fn encode(width: usize, pixels: &[[u8; 4]]) -> Option<Self> {
        let height = pixels.len().checked_div(width)?;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width.try_into().ok()?, height.try_into().ok()?);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().ok()?;
        writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()).ok()?;
        Some(Self(BASE64_STANDARD.encode(bytes)))
    }

    /// Its rows.
    #[cfg(test)]
    pub(super) fn decode(&self) -> Vec<Vec<[u8; 4]>> {
        let bytes = std::io::Cursor::new(BASE64_STANDARD.decode(&self.0).unwrap());
        let mut reader = png::Decoder::new(bytes).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width as usize;
        pixels.as_chunks().0.chunks(width).map(<[_]>::to_vec).collect()
    }
}

impl TryFrom<String> for Png {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match BASE64_STANDARD.decode(&text) {
            Ok(bytes) if bytes.starts_with(b"\x89PNG") => Ok(Self(text)),
            _ => Err("expected a PNG file in Base64"),
        }
    }
}
