//! Where the cells lie in a picture.

use super::Cell;
use crate::vision::{Point, Rect};

/// A board's cells on screen: the one place where cells become pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub bounds: Rect,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    /// The pixels of one cell, which need not be square.
    pub fn area(self, Cell { x, y }: Cell) -> Rect {
        let Self { bounds, columns, rows } = self;
        let (width, height) = (bounds.width / columns as f32, bounds.height / rows as f32);
        Rect::new(bounds.x + x as f32 * width, bounds.y + y as f32 * height, width, height)
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.area(cell).centre()
    }

    /// The width of a cell in pixels.
    pub fn pitch(self) -> f32 {
        self.bounds.width / self.columns as f32
    }

    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let first = self.area(Cell { x: 0, y: 0 });
        let (x, y) = ((point.x - first.x) / first.width, (point.y - first.y) / first.height);
        let cell =
            Cell { x: (x as usize).min(self.columns - 1), y: (y as usize).min(self.rows - 1) };
        self.bounds.contains(point).then_some(cell)
    }
}
