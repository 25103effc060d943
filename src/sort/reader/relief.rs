//! How steeply brightness changes in a reduced picture, and patterns to look for in that.

use crate::vision::stats::median;
use crate::vision::{Frame, Point, Viewport, edges};

/// The direction of a slope.
#[derive(Clone, Copy)]
pub enum Axis {
    Across,
    Down,
}

/// A place in a relief, or a step between two: columns and rows.
pub type Cell = [i32; 2];

/// A slope compares this many cells on one side with as many on the other.
pub const REACH: i32 = 2;

/// Square cells of whole pixels, each with its brightness from 0 to 255.
pub struct Relief {
    brightness: Vec<f32>,
    columns: i32,
    rows: i32,
    /// From cells to pixels.
    view: Viewport,
}

impl Relief {
    pub fn of(frame: &Frame, cell_px: usize) -> Self {
        let lines = edges::rows(frame);
        let (columns, rows) = (frame.image.width() as usize / cell_px, lines.len() / cell_px);
        let mut sums = vec![0; columns * rows];
        for (y, line) in lines.iter().enumerate().take(rows * cell_px) {
            let row = &mut sums[y / cell_px * columns..];
            for (sum, pixels) in row.iter_mut().zip(line.chunks_exact(cell_px)) {
                for &[red, green, blue, _] in pixels {
                    *sum += u32::from(red) + u32::from(green) + u32::from(blue);
                }
            }
        }
        let share = 1.0 / (3 * cell_px * cell_px) as f32;
        let origin = Point::new(frame.left as f32, frame.top as f32);
        Self {
            brightness: sums.into_iter().map(|sum| sum as f32 * share).collect(),
            columns: columns as i32,
            rows: rows as i32,
            view: Viewport { origin, scale: cell_px as f32 },
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| [column, row]))
    }

    pub fn cell_at(&self, pixel: Point) -> Cell {
        let Point { x, y } = self.view.design_point(pixel);
        [x as i32, y as i32]
    }

    pub fn centre(&self, [column, row]: Cell) -> Point {
        self.view.point(Point::new(column as f32 + 0.5, row as f32 + 0.5))
    }

    /// The rise in brightness at `step` from `cell`. It is flat beyond the picture.
    pub fn slope(&self, cell: Cell, step: Cell, axis: Axis) -> f32 {
        let (column, row) = (cell[0] + step[0], cell[1] + step[1]);
        if column.min(row) < REACH || column + REACH >= self.columns || row + REACH >= self.rows {
            return 0.0;
        }
        let stride = match axis {
            Axis::Across => 1,
            Axis::Down => self.columns,
        };
        let at =
            |cells: i32| self.brightness[(row * self.columns + column + cells * stride) as usize];
        (at(REACH) + at(1) - at(-1) - at(-REACH)) / 2.0
    }
}

/// Slopes to look for, each at a step from some cell.
pub struct Pattern {
    axis: Axis,
    slopes: Vec<(Cell, f32)>,
}

impl Pattern {
    /// Against another background, a thing may show only this share of its slopes' steepness.
    const FULL_SLOPE: f32 = 0.6;
    const FEWEST_SLOPES: usize = 4;
    /// A sample of its slopes rules out most of a busy picture.
    const SAMPLES: usize = 13;
    const SAMPLING_ERROR: f32 = 0.2;

    /// `None` if there are too few slopes to tell anything by.
    pub fn new(axis: Axis, slopes: Vec<(Cell, f32)>) -> Option<Self> {
        (slopes.len() >= Self::FEWEST_SLOPES).then_some(Self { axis, slopes })
    }

    pub fn columns(&self) -> impl Iterator<Item = i32> {
        self.slopes.iter().map(|([column, _], _)| *column)
    }

    pub fn steepness(&self) -> f32 {
        median(self.slopes.iter().map(|(_, slope)| slope.abs()))
    }

    /// A quick test that rules out nearly every place.
    pub fn may_show(&self, relief: &Relief, cell: Cell) -> bool {
        let quarter = self.slopes.len() / 4;
        [quarter, 3 * quarter].into_iter().any(|index| self.share(relief, cell, index) >= 0.5)
    }

    /// How much of it shows at `cell`, from -1 to 1.
    pub fn likeness(&self, relief: &Relief, cell: Cell) -> f32 {
        self.sampled(relief, cell, self.slopes.len())
    }

    /// The likeness of so many slopes, spread evenly.
    fn sampled(&self, relief: &Relief, cell: Cell, count: usize) -> f32 {
        let shares =
            (0..count).map(|sample| self.share(relief, cell, sample * self.slopes.len() / count));
        shares.sum::<f32>() / count as f32
    }

    /// Whether it has the `least` likeness within a cell of `cell`. The slack is needed because no
    /// two things lie alike on the cells.
    pub fn shows_near(&self, relief: &Relief, cell: Cell, least: f32) -> bool {
        [0, -1, 1].into_iter().any(|shift| {
            let mut cell = cell;
            cell[self.axis as usize] += shift;
            self.may_show(relief, cell)
                && self.sampled(relief, cell, Self::SAMPLES) >= least - Self::SAMPLING_ERROR
                && self.likeness(relief, cell) >= least
        })
    }

    fn share(&self, relief: &Relief, cell: Cell, index: usize) -> f32 {
        let (step, slope) = self.slopes[index];
        (relief.slope(cell, step, self.axis) / (Self::FULL_SLOPE * slope)).clamp(-1.0, 1.0)
    }
}
