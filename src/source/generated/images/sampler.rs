//! The reference sampler (OpenCL C 8.1, 8.2 and 8.4), and the places that are given to it.

use super::pixels::Rgba;
use crate::plan::{Addressing, Filter, ImageKind, Sampler};
use crate::source::dice::Dice;

/// A kernel's coordinates. An array's layer follows its last dimension.
pub type Coordinates = [f64; 3];

#[derive(Clone, Copy)]
pub struct ImageShape {
    pub kind: ImageKind,
    pub extent: [u64; 3],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CoordinateType {
    Float,
    Int,
}

impl ImageShape {
    pub fn new(kind: ImageKind, sides: [u64; 3]) -> Self {
        Self { kind, extent: std::array::from_fn(|axis| if axis < kind.axes() { sides[axis] } else { 1 }) }
    }

    pub fn pixels(self) -> usize {
        self.extent.iter().product::<u64>() as usize
    }

    pub fn place_of(self, pixel: usize) -> Coordinates {
        let [width, height, _] = self.extent.map(|it| it as usize);
        [pixel % width, pixel / width % height, pixel / width / height].map(|it| it as f64)
    }

    /// Where the specification sets no precision, it stays a quarter of a pixel from any edge.
    pub fn draw_place(self, sampler: Sampler, coordinates: CoordinateType, dice: &mut Dice) -> Coordinates {
        std::array::from_fn(|axis| {
            let (size, is_layer) = (self.extent[axis] as usize, axis >= self.kind.dimensions());
            let is_linear = sampler.filter == Filter::Linear && !is_layer;
            let whole = match sampler.addressing {
                _ if axis >= self.kind.axes() => return 0.0,
                Addressing::None if is_linear => {
                    return self.scaled(
                        sampler,
                        axis,
                        dice.below(size - 1) as f64 + dice.pick(&[0.75, 1.0, 1.25]),
                    );
                }
                Addressing::None => dice.edgy(0, size - 1) as f64,
                Addressing::Repeat | Addressing::MirroredRepeat if !is_layer => {
                    dice.edgy(0, size - 1) as f64 + size as f64 * (dice.below(6) as f64 - 3.0)
                }
                _ if dice.one_in(6) => {
                    dice.pick(&[-40.0, -1.0, -1.0, size as f64, size as f64, size as f64 + 40.0])
                }
                _ => dice.edgy(0, size - 1) as f64,
            };
            match coordinates {
                CoordinateType::Int => whole,
                CoordinateType::Float if is_layer => whole + dice.pick(&[-0.25, 0.0, 0.25]),
                CoordinateType::Float if is_linear || !sampler.normalized => {
                    self.scaled(sampler, axis, whole + dice.pick(&[0.0, 0.25, 0.5, 0.75]))
                }
                CoordinateType::Float => self.scaled(sampler, axis, whole + dice.pick(&[0.25, 0.5, 0.75])),
            }
        })
    }

    fn scaled(self, sampler: Sampler, axis: usize, place: f64) -> f64 {
        f64::from((if sampler.normalized { place / self.extent[axis] as f64 } else { place }) as f32)
    }

    /// The pixels along one axis, with their weights. One outside the image is the border.
    fn taps(self, sampler: Sampler, axis: usize, coordinate: f64) -> Vec<(i64, f64)> {
        let size = self.extent[axis] as i64;
        if axis >= self.kind.dimensions() {
            return vec![((coordinate.round_ties_even() as i64).clamp(0, size - 1), 1.0)];
        }
        let place = match sampler.addressing {
            Addressing::Repeat => coordinate - coordinate.floor(),
            Addressing::MirroredRepeat => (coordinate - 2.0 * (coordinate / 2.0).round_ties_even()).abs(),
            _ => coordinate,
        } * if sampler.normalized { size as f64 } else { 1.0 };
        let addressed = |index: f64| match sampler.addressing {
            Addressing::None | Addressing::Clamp => index as i64,
            Addressing::ClampToEdge | Addressing::MirroredRepeat => (index as i64).clamp(0, size - 1),
            Addressing::Repeat => (index as i64).rem_euclid(size),
        };
        let first = (place - 0.5).floor();
        match sampler.filter {
            Filter::Nearest => vec![(addressed(place.floor()), 1.0)],
            Filter::Linear => {
                vec![(addressed(first), first + 1.5 - place), (addressed(first + 1.0), place - 0.5 - first)]
            }
        }
    }

    pub fn sample(self, sampler: Sampler, place: Coordinates, pixels: &[Rgba], border: Rgba) -> Rgba {
        let [columns, rows, slices] = std::array::from_fn(|axis| self.taps(sampler, axis, place[axis]));
        let ([width, height, depth], mut sum) = (self.extent.map(|it| it as i64), [-0.0; 4]);
        for (z, by_z) in slices {
            for &(y, by_y) in &rows {
                for &(x, by_x) in &columns {
                    let is_inside =
                        (0..width).contains(&x) && (0..height).contains(&y) && (0..depth).contains(&z);
                    let colour =
                        if is_inside { pixels[((z * height + y) * width + x) as usize] } else { border };
                    sum = std::array::from_fn(|at| sum[at] + by_x * by_y * by_z * colour[at]);
                }
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_finds_the_pixels_that_the_specification_names() {
        let (row, pixels) = (ImageShape::new(ImageKind::Row, [4; 3]), [1.0, 2.0, 4.0, 8.0].map(|it| [it; 4]));
        let read = |addressing, filter, s| {
            row.sample(Sampler { normalized: true, addressing, filter }, [s, 0.0, 0.0], &pixels, [100.0; 4])
                [0]
        };
        let modes =
            [Addressing::ClampToEdge, Addressing::Clamp, Addressing::Repeat, Addressing::MirroredRepeat];
        assert_eq!(modes.map(|it| read(it, Filter::Nearest, -0.375)), [1.0, 100.0, 4.0, 2.0]);
        assert_eq!(modes.map(|it| read(it, Filter::Linear, 1.0)), [8.0, 54.0, 4.5, 8.0]);
        assert_eq!(read(Addressing::None, Filter::Linear, 0.4375), 2.5);
    }
}
