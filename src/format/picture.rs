//! PNG files as texels.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Reader, Transformations};

pub const TEXEL_BYTES: usize = 4;

/// A file whose size is known, and whose texels are not read yet.
pub struct PngFile<'a>(Reader<Cursor<&'a [u8]>>);

impl<'a> PngFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.read_info().map(Self).map_err(|error| error.to_string())
    }

    pub fn extent(&self) -> [u64; 2] {
        <[u32; 2]>::from(self.0.info().size()).map(u64::from)
    }

    pub fn byte_size(&self) -> usize {
        self.extent().iter().fold(TEXEL_BYTES, |size, &side| size.saturating_mul(side as usize))
    }

    /// As 8-bit red, green, blue and alpha, whatever the file stores.
    pub fn texels(mut self) -> Result<Vec<u8>, String> {
        let mut texels = vec![0; self.byte_size()];
        let frame = self.0.next_frame(&mut texels).map_err(|error| error.to_string())?;
        match (frame.color_type, frame.bit_depth) {
            (ColorType::Rgba, BitDepth::Eight) => Ok(texels),
            (ColorType::GrayscaleAlpha, BitDepth::Eight) => {
                Ok(texels[..texels.len() / 2].chunks(2).flat_map(|it| [it[0], it[0], it[0], it[1]]).collect())
            }
            _ => Err("it cannot be converted to 8-bit RGBA".to_owned()),
        }
    }
}
