//! Where the cells lie in a picture: the one place where they become pixels.

use super::Cell;
pub use crate::vision::tiling::Grid;
use crate::vision::{Point, Rect};

impl Cell {
    pub fn area(self, grid: Grid) -> Rect {
        grid.area(self.x as i32, self.y as i32)
    }

    pub fn centre(self, grid: Grid) -> Point {
        self.area(grid).centre()
    }

    pub fn under(point: Point, grid: Grid) -> Option<Self> {
        let first = grid.area(0, 0);
        let (x, y) = ((point.x - first.x) / first.width, (point.y - first.y) / first.height);
        let cell =
            Self { x: (x as usize).min(grid.columns - 1), y: (y as usize).min(grid.rows - 1) };
        grid.bounds.contains(point).then_some(cell)
    }
}
