//! Scales an object down by choosing one element for each pixel: the most wrong one. An average
//! would wash a lone wrong element out.

use std::cmp::Ordering;

pub const MOST_PIXELS_A_SIDE: u64 = 128;
/// A picture keeps its proportions unless that would leave a side with less than about this.
const PIXELS_ON_A_THIN_SIDE: u64 = 24;
/// The lanes that can give a colour. A later one can still make its element wrong.
pub const LANES: usize = 4;

/// Ordered by the claim to be shown.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Rating {
    Unchecked,
    Right,
    /// By this much, which is never NaN.
    Wrong(f64),
}

impl Rating {
    pub fn wrong(expected: f64, actual: f64) -> Self {
        let distance = (expected - actual).abs();
        Self::Wrong(if distance.is_nan() { f64::INFINITY } else { distance })
    }

    fn outranks(self, other: Self) -> bool {
        self.partial_cmp(&other) == Some(Ordering::Greater)
    }
}

#[derive(Clone, Copy)]
pub struct Pixel {
    pub element: u64,
    /// `None` for a lane that is not checked.
    pub expected: [Option<f64>; LANES],
    pub rating: Rating,
}

impl Pixel {
    fn unchecked(element: u64) -> Self {
        Self { element, expected: [None; LANES], rating: Rating::Unchecked }
    }
}

pub struct Canvas {
    pub extent: [u64; 2],
    pub step: [u64; 2],
    /// In pixels.
    pub width: usize,
    pixels: Vec<Pixel>,
    /// The element whose lanes are being added.
    open: Pixel,
}

impl Canvas {
    pub fn new(extent: [u64; 2]) -> Self {
        let even_step = extent[0].max(extent[1]).div_ceil(MOST_PIXELS_A_SIDE);
        let step = extent.map(|side| even_step.min(side.div_ceil(PIXELS_ON_A_THIN_SIDE)));
        let [columns, rows] = [0, 1].map(|axis| (0..extent[axis]).step_by(step[axis] as usize));
        let corners = rows.flat_map(|row| columns.clone().map(move |column| row * extent[0] + column));
        let pixels = corners.map(Pixel::unchecked).collect();
        Self { extent, step, width: columns.count(), pixels, open: Pixel::unchecked(0) }
    }

    /// The lanes of an element must be added together.
    pub fn add(&mut self, element: u64, lane: usize, expected: f64, rating: Rating) {
        if element != self.open.element {
            self.close();
            self.open = Pixel::unchecked(element);
        }
        if let Some(slot) = self.open.expected.get_mut(lane) {
            *slot = Some(expected);
        }
        if rating.outranks(self.open.rating) {
            self.open.rating = rating;
        }
    }

    fn close(&mut self) {
        let [column, row] = self.place_of(&self.open);
        let index = (row / self.step[1]) as usize * self.width + (column / self.step[0]) as usize;
        if let Some(pixel) = self.pixels.get_mut(index).filter(|it| self.open.rating.outranks(it.rating)) {
            *pixel = self.open;
        }
    }

    pub fn place_of(&self, sample: &Pixel) -> [u64; 2] {
        [sample.element % self.extent[0], sample.element / self.extent[0]]
    }

    /// The pixels, row by row.
    pub fn finish(&mut self) -> Vec<Pixel> {
        self.close();
        std::mem::take(&mut self.pixels)
    }
}
