//! A frame at half its size, a quarter, and so on, with the strength of its edges.

use rayon::prelude::*;

use crate::vision::edges::{self, contrast};
use crate::vision::{Frame, Point};

/// A larger frame is reduced by more than half at first, which bounds the time of a search.
const MOST_PIXELS: usize = 1 << 20;
/// A smaller level has no room for a board.
const LEAST_SIDE: usize = 32;

/// One size of the frame. Its pixels are in reading order.
pub struct Level {
    pub width: usize,
    pub height: usize,
    /// How many of the frame's pixels lie along one of these.
    pub scale: f32,
    /// Where the frame's corner is on its monitor.
    pub origin: Point,
    pub colours: Vec<[u8; 3]>,
    /// How fast the colour changes to the right, and downward.
    pub edges: Vec<[u8; 2]>,
}

/// The levels of a frame, largest first.
pub fn levels(frame: &Frame) -> Vec<Level> {
    let (width, height) = (frame.image.width() as usize, frame.image.height() as usize);
    let factor = (width * height / MOST_PIXELS).isqrt().max(1) + 1;
    if width.min(height) / factor < LEAST_SIDE {
        return Vec::new();
    }
    let colours = reduced(&edges::rows(frame), factor);
    let origin = Point::new(frame.left as f32, frame.top as f32);
    let first = Level::new(colours, width / factor, factor as f32, origin);
    std::iter::successors(Some(first), Level::halved).collect()
}

impl Level {
    fn new(colours: Vec<[u8; 3]>, width: usize, scale: f32, origin: Point) -> Self {
        // The root makes the outline of a dim piece nearly as strong as that of a bright one.
        let strength: [u8; 256] = std::array::from_fn(|step| (step * 255).isqrt() as u8);
        let height = colours.len() / width;
        let mut edges = vec![[0; 2]; colours.len()];
        edges.par_chunks_mut(width).enumerate().for_each(|(y, edges)| {
            let [above, row, below] = [y.saturating_sub(1), y, (y + 1).min(height - 1)]
                .map(|y| &colours[y * width..][..width]);
            for (x, edge) in edges.iter_mut().enumerate() {
                let across = contrast(row[x.saturating_sub(1)], row[(x + 1).min(width - 1)]);
                let down = contrast(above[x], below[x]);
                *edge = [strength[usize::from(across)], strength[usize::from(down)]];
            }
        });
        Self { width, height, scale, origin, colours, edges }
    }

    fn halved(&self) -> Option<Self> {
        (self.width.min(self.height) / 2 >= LEAST_SIDE).then(|| {
            let rows = Vec::from_iter(self.colours.chunks(self.width));
            Self::new(reduced(&rows, 2), self.width / 2, 2.0 * self.scale, self.origin)
        })
    }
}

/// The mean colour of each square of `factor` by `factor` pixels.
fn reduced<const N: usize>(rows: &[&[[u8; N]]], factor: usize) -> Vec<[u8; 3]> {
    let share = 1.0 / (factor * factor) as f32;
    let band = |band: &[&[[u8; N]]]| {
        let mut sums = vec![[0; N]; band[0].len()];
        for row in band {
            for (sum, &level) in sums.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                *sum += u32::from(level);
            }
        }
        let mean = |square: &[[u32; N]]| {
            let mut total = [0; 3];
            for sum in square {
                total = [total[0] + sum[0], total[1] + sum[1], total[2] + sum[2]];
            }
            total.map(|total| (total as f32 * share) as u8)
        };
        Vec::from_iter(sums.chunks_exact(factor).map(mean))
    };
    rows.par_chunks_exact(factor).map(band).collect::<Vec<_>>().concat()
}
