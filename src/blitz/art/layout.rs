//! Where everything lies in the window.

use crate::blitz::Grid;
use crate::blitz::game::Spot;
use crate::vision::{Point, Rect};

/// The width and height of the whole design, in cells.
const EXTENT: (f32, f32) = (12.0, 9.5);
/// The grid's corner within the design, in cells.
const GRID_CORNER: (f32, f32) = (3.55, 0.45);

/// The design at the largest whole cell size that fits a window, in its middle.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: (u32, u32),
    pub cell: f32,
    pub grid: Grid,
}

impl Layout {
    pub fn with_cell(pixels: u32) -> Self {
        let side = |cells: f32| (cells * pixels as f32).ceil() as u32;
        Self::within(side(EXTENT.0), side(EXTENT.1))
    }

    pub fn within(width: u32, height: u32) -> Self {
        let (across, down) = (width as f32, height as f32);
        let cell = (across / EXTENT.0).min(down / EXTENT.1).floor().max(1.0);
        let left = (across - EXTENT.0 * cell) / 2.0 + GRID_CORNER.0 * cell;
        let top = (down - EXTENT.1 * cell) / 2.0 + GRID_CORNER.1 * cell;
        let grid = Grid(Rect::new(left.round(), top.round(), 8.0 * cell, 8.0 * cell));
        Self { size: (width, height), cell, grid }
    }

    /// The pixels of a rectangle given in cells from the grid's corner.
    pub fn rect(self, Rect { x, y, width, height }: Rect) -> Rect {
        let (Grid(grid), cell) = (self.grid, self.cell);
        Rect::new(grid.x + x * cell, grid.y + y * cell, width * cell, height * cell)
    }

    pub fn point(self, spot: Spot) -> Point {
        self.grid.point(spot.x, spot.y)
    }

    pub fn spot(self, point: Point) -> Spot {
        let first = self.grid.point(0.0, 0.0);
        Spot { x: (point.x - first.x) / self.cell, y: (point.y - first.y) / self.cell }
    }
}

/// A round space to draw in, whose points are given as shares of its size.
#[derive(Clone, Copy)]
pub struct Place {
    pub centre: Point,
    pub size: f32,
}

impl Place {
    pub fn at(self, x: f32, y: f32) -> Point {
        Point::new(self.centre.x + x * self.size, self.centre.y + y * self.size)
    }

    /// The point `radius` from the centre, `turns` clockwise from straight up.
    pub fn around(self, turns: f32, radius: f32) -> Point {
        let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
        self.at(sin * radius, -cos * radius)
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self { centre: self.at(x, y), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_size_is_kept_exactly() {
        for pixels in 20..=200 {
            assert_eq!(Layout::with_cell(pixels).grid.pitch(), pixels as f32);
        }
    }
}
