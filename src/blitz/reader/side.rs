//! The four sides of a grid, at which the edge of a screen or a taskbar may cut it.

use crate::blitz::{Cell, CellSet, Grid};
use crate::vision::edges::{contrast, ink_at};
use crate::vision::{Frame, Point, Rect, colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Top,
    Bottom,
    #[strum(to_string = "left side")]
    Left,
    #[strum(to_string = "right side")]
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The cell at some steps along this side, and some steps inward.
    pub fn cell(self, along: usize, inward: usize) -> Cell {
        match self {
            Self::Top => Cell::at(along, inward),
            Self::Bottom => Cell::at(along, 7 - inward),
            Self::Left => Cell::at(inward, along),
            Self::Right => Cell::at(7 - inward, along),
        }
    }

    /// The row or column at some steps inward.
    pub fn line(self, inward: usize) -> CellSet {
        (0..8).fold(CellSet::EMPTY, |line, along| line | CellSet::of(self.cell(along, inward)))
    }

    /// The pixels of that line, which lies outside the grid if `inward` is negative.
    pub fn strip(self, Grid(grid): Grid, inward: f32) -> Rect {
        let (width, height) = (grid.width / 8.0, grid.height / 8.0);
        match self {
            Self::Top => Rect { y: grid.y + inward * height, height, ..grid },
            Self::Bottom => Rect { y: grid.y + (7.0 - inward) * height, height, ..grid },
            Self::Left => Rect { x: grid.x + inward * width, width, ..grid },
            Self::Right => Rect { x: grid.x + (7.0 - inward) * width, width, ..grid },
        }
    }

    /// By how many cells a grid reaches beyond `bounds` on this side.
    pub fn overhang(self, Grid(grid): Grid, bounds: Rect) -> f32 {
        8.0 * match self {
            Self::Top => (bounds.y - grid.y) / grid.height,
            Self::Bottom => (grid.bottom() - bounds.bottom()) / grid.height,
            Self::Left => (bounds.x - grid.x) / grid.width,
            Self::Right => (grid.right() - bounds.right()) / grid.width,
        }
    }

    /// Whether one flat colour runs along most of it, where the rims of its gems should be.
    pub fn is_under_a_bar(self, grid: Grid, frame: &Frame) -> bool {
        const DEPTH: f32 = 0.18;
        const FLAT_WITHIN: u8 = 8;
        const LEAST_FLAT: usize = 48;
        let rim = self.strip(grid, DEPTH - 0.5).centre();
        let inks: [_; 56] = std::array::from_fn(|step| {
            let Point { x, y } = grid.point(step as f32 / 8.0, step as f32 / 8.0);
            let is_row = matches!(self, Self::Top | Self::Bottom);
            ink_at(frame, if is_row { Point { x, ..rim } } else { Point { y, ..rim } })
        });
        let usual = colour::median(inks);
        inks.into_iter().filter(|&ink| contrast(ink, usual) <= FLAT_WITHIN).count() >= LEAST_FLAT
    }
}
