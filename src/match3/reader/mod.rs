//! Reads a game that it has never seen. `docs/match3-reading.md` tells how.

pub mod scorecard;
#[cfg(test)]
mod tests;

use super::{Board, Cell, Grid, MOST_CLASSES, Piece};
use crate::vision::colour::Pixel;
use crate::vision::look::Look;
use crate::vision::tiling::{self, Classes, Content, Reading};
use crate::vision::{Frame, Rect};

/// One board on a screen: where it is, and what its classes look like.
#[derive(Clone, Debug)]
pub struct Reader {
    grid: Grid,
    first_board: Board,
    /// Of its cells, in reading order.
    first_looks: Vec<Look>,
    classes: Classes,
}

/// Every board in a frame, the largest first.
pub fn find(frame: &Frame) -> Vec<Reader> {
    tiling::find(frame).into_iter().map(|reading| Reader::new(frame, reading)).collect()
}

/// The board that fills `bounds`, with whatever columns and rows it has.
pub fn find_at(frame: &Frame, bounds: Rect) -> Option<Reader> {
    tiling::find_at(frame, bounds).map(|reading| Reader::new(frame, reading))
}

impl Reader {
    fn new(frame: &Frame, Reading { grid, cells, classes, .. }: Reading) -> Self {
        let Grid { columns, rows, .. } = grid;
        let first_board =
            Board::from_fn(columns, rows, |Cell { x, y }| match cells[y * columns + x] {
                Content::Piece(class) => Piece::Gem(class as u8),
                Content::Bare => Piece::Hole,
                Content::Blocker | Content::Stray => Piece::Unknown,
            });
        let first_looks =
            first_board.cells().map(|cell| Look::of(frame, cell.area(grid))).collect();
        Self { grid, first_board, first_looks, classes }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The board in the frame in which it was found.
    pub fn first_board(&self) -> Board {
        self.first_board
    }

    /// The board in a later frame, with the same letters. A hole stays one unless it shows a gem.
    pub fn read(&self, frame: &Frame) -> Board {
        Board::from_fn(self.grid.columns, self.grid.rows, |cell| {
            let look = Look::of(frame, cell.area(self.grid));
            // Grouping a whole board places odd gems that no class would take by themselves.
            let is_as_at_first = look == self.first_looks[cell.y * self.grid.columns + cell.x];
            match self.classes.of(&look) {
                None if is_as_at_first => self.first_board[cell],
                Some(class) => Piece::Gem(class as u8),
                None if self.first_board[cell] == Piece::Hole => Piece::Hole,
                None => Piece::Unknown,
            }
        })
    }

    /// Gives the next letter to unknown pieces that are like each other, and says whether it did.
    /// The board must be at rest, as gems that fall side by side are like each other too.
    pub fn learn(&mut self, frame: &Frame) -> bool {
        let board = self.read(frame);
        let unknown = board.cells().filter(|&cell| board[cell] == Piece::Unknown);
        let looks: Vec<_> = unknown.map(|cell| Look::of(frame, cell.area(self.grid))).collect();
        // More than this is a dialog, or a board that has gone.
        let are_few = 3 * looks.len() <= board.cells().count();
        are_few && self.classes.count() < MOST_CLASSES && self.classes.learn(&looks)
    }

    /// The colour in the middle of a class's gems.
    pub fn colour(&self, class: u8) -> Pixel {
        self.classes.colour(class.into())
    }
}
