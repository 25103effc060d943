//! Follows one board from frame to frame, and knows it again when a search finds it.

use super::rest::{gaps, replaced};
use crate::driver::Pieces;
use crate::match3::reader::Reader;
use crate::match3::{Board, Grid, Piece};
use crate::vision::colour::{self, Pixel};
use crate::vision::{Exposure, Frame};

/// The shares of its gems that a board must show to be there at all, and to be played.
const THERE: f32 = 0.25;
const PLAYABLE: f32 = 0.6;
/// How far the edges of one grid may seem to move, in cells.
const DRIFT: f32 = 0.3;
/// Behind a dialog's veil, light or dark, gems keep less than this of their contrast.
const VEILED: f32 = 0.8;
/// Gems in play reach more of full intensity than this, in some channel.
const DIMMED_BELOW: f32 = 0.55;

/// A board that has been found.
#[derive(Clone)]
pub struct Watch {
    reader: Reader,
    /// Whether it was found at rest. Gems on their way give a wrong grid, and wrong holes.
    is_confirmed: bool,
}

impl Watch {
    pub fn new(reader: Reader) -> Self {
        Self { reader, is_confirmed: false }
    }

    pub fn grid(&self) -> Grid {
        self.reader.grid()
    }

    /// Its pieces, unless it has gone.
    pub fn read(&self, frame: &Frame) -> Option<Board> {
        Some(self.reader.read(frame)).filter(|board| self.share_read(board) >= THERE)
    }

    pub fn is_mostly_read(&self, board: &Board) -> bool {
        self.share_read(board) >= PLAYABLE
    }

    pub fn is_whole(&self, board: &Board) -> bool {
        board.cells().all(|cell| board[cell] != Piece::Unknown) && self.share_read(board) >= 1.0
    }

    pub fn is_confirmed(&self) -> bool {
        self.is_confirmed
    }

    /// Takes in a board at rest, which should be the one that it was found with.
    pub fn confirm(&mut self, board: &Board) {
        let first = self.reader.first_board();
        self.is_confirmed |=
            replaced(&first, board).count() <= 2 && gaps(board) + 2 >= gaps(&first);
    }

    /// Learns a class among the unknown pieces of a board at rest. Those that lie side by side may
    /// be a tooltip, and must wait.
    pub fn learn(&mut self, frame: &Frame, board: &Board) {
        let mut reader = self.reader.clone();
        if self.is_whole(board) || !reader.learn(frame) {
            return;
        }
        let learnt = reader.read(frame);
        let new = Vec::from_iter(
            board.cells().filter(|&cell| board[cell].class() < learnt[cell].class()),
        );
        if !learnt.has_line() && new.iter().any(|a| new.iter().all(|&b| a.distance(b) != 1)) {
            self.reader = reader;
        }
    }

    /// Whether a search has found this very board again, which may then keep its letters.
    pub fn still_reads(&self, found: &Reader, frame: &Frame) -> bool {
        let (old, new) = (self.grid().bounds, found.grid().bounds);
        let slack = DRIFT * self.grid().pitch();
        self.is_confirmed
            && (old.grown(slack).holds(new) && new.grown(slack).holds(old))
            && self.is_mostly_read(&self.reader.read(frame))
    }

    /// Whether a search has found this board in its place, but faded.
    pub fn is_veiled_in(&self, found: &Reader) -> bool {
        self.is_confirmed
            && self.grid().bounds.contains(found.grid().bounds.centre())
            && contrast(found) < VEILED * contrast(&self.reader)
    }

    /// By their rough colour, since another search gives other letters.
    pub fn pieces(&self, board: &Board) -> Pieces {
        let rough =
            |class| self.reader.colour(class).into_iter().fold(0, |code, it| 3 * code + it / 86);
        board.cells().map(|cell| board[cell].class().map(rough)).collect()
    }

    /// The gems in a reading, for each cell that is no hole.
    fn share_read(&self, board: &Board) -> f32 {
        let first = self.reader.first_board();
        let places = first.cells().filter(|&cell| first[cell] != Piece::Hole).count();
        (board.cells().count() - gaps(board)) as f32 / places as f32
    }
}

/// Whether a board that has just been found lies behind a dark veil.
pub fn is_dim(reader: &Reader, frame: &Frame) -> bool {
    let (grid, board) = (reader.grid(), reader.first_board());
    let gems = board.cells().filter(|&cell| board[cell].class().is_some());
    Exposure::measure(frame, gems.map(|cell| cell.area(grid))).brightness() < DIMMED_BELOW
}

/// The mean difference in colour between two gems of the board that a reader found.
fn contrast(reader: &Reader) -> f32 {
    let colours: Vec<Pixel> =
        reader.first_board().classes().iter().map(|&it| reader.colour(it)).collect();
    let pairs = colours.iter().flat_map(|&a| colours.iter().map(move |&b| colour::distance(a, b)));
    pairs.sum::<f32>() / (colours.len() * colours.len().saturating_sub(1)).max(1) as f32
}
