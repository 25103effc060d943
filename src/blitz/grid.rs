//! Where the cells lie in a picture.

use serde::Serialize;

use super::Cell;
use crate::vision::{Point, Rect};

/// The 8x8 cells on screen: the one place where cells become pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Grid(pub Rect);

impl Grid {
    /// The width of a cell in pixels.
    pub fn pitch(self) -> f32 {
        self.0.width / 8.0
    }

    /// The centre of a gem drawn at (x, y), in cells.
    pub fn point(self, x: f32, y: f32) -> Point {
        let Rect { x: left, y: top, width, height } = self.0;
        Point::new(left + (x + 0.5) * width / 8.0, top + (y + 0.5) * height / 8.0)
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.point(cell.x() as f32, cell.y() as f32)
    }

    /// The pixels of an x, y, width and height in cells from the grid's corner.
    pub fn area(self, [x, y, width, height]: [f32; 4]) -> Rect {
        let [from, to] =
            [(x, y), (x + width, y + height)].map(|(x, y)| self.point(x - 0.5, y - 0.5));
        Rect::new(from.x, from.y, to.x - from.x, to.y - from.y)
    }

    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let Rect { x, y, width, height } = self.0;
        let (x, y) = (8.0 * (point.x - x) / width, 8.0 * (point.y - y) / height);
        Cell::new(x as usize, y as usize).filter(|_| self.0.contains(point))
    }
}
