//! From pixels to pieces: finds boards in a frame, and reads their cells.
//!
//! A cell gets a [`glance`], for its colour and its offset, and then [`scrutiny`], for its kind.

mod column;
pub(super) mod digit;
pub(super) mod eye;
pub(super) mod glance;
mod locate;
mod located;
mod presence;
pub mod scorecard;
pub(super) mod scrutiny;
pub(super) mod setting;
pub(super) mod zones;

use std::sync::Arc;

use super::calibration::{Calibration, Looks};
use super::{Board, Bonus, Cell, Grid, Kind, Piece, Swap};
use crate::vision::annotate::{Ink, Mark};
use crate::vision::{Frame, lattice};
pub use column::{Column, Sighting};
use locate::Candidate;
pub use located::{Located, Reading};
pub use presence::Presence;

/// Finds the boards of some editions.
#[derive(Clone, Debug)]
pub struct Reader {
    editions: Vec<Calibration>,
    /// The editions' looks, each once: several editions may share their gems.
    looks: Vec<Arc<Looks>>,
    grid: Option<Grid>,
}

impl Reader {
    /// A reader of `editions`, which looks only at `grid` if one is given.
    pub fn new(editions: Vec<Calibration>, grid: Option<Grid>) -> Self {
        let mut looks = Vec::new();
        for edition in &editions {
            if !looks.contains(&edition.looks) {
                looks.push(Arc::clone(&edition.looks));
            }
        }
        Self { editions, looks, grid }
    }

    /// A reader of every built-in edition, anywhere in a frame.
    pub fn built_in() -> Self {
        Self::new(Calibration::built_in().to_vec(), None)
    }

    /// The boards in a frame, the clearest first.
    pub fn locate(&self, frame: &Frame) -> Vec<Located> {
        let mut boards = match self.grid {
            Some(grid) => Vec::from_iter(self.best(|looks| {
                Some(Candidate::near(grid, frame, looks)).filter(|it| it.presence > Presence::Gone)
            })),
            None => self.search(frame),
        };
        boards.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        boards.iter().filter_map(|board| self.identify(board)).collect()
    }

    fn search<'a>(&'a self, frame: &'a Frame) -> Vec<Candidate<'a>> {
        let mut boards: Vec<Candidate> = Vec::new();
        for lattice in lattice::find(frame, 8) {
            let is_known = |point| boards.iter().any(|board| board.grid.0.contains(point));
            if !is_known(lattice.block((0, 0), 1).centre()) {
                let found = self.best(|looks| Candidate::on(&lattice, frame, looks));
                boards.extend(found.filter(|board| !is_known(board.grid.0.centre())));
            }
        }
        boards
    }

    fn best<'a>(
        &'a self,
        see: impl Fn(&'a Looks) -> Option<Candidate<'a>>,
    ) -> Option<Candidate<'a>> {
        self.looks.iter().filter_map(|looks| see(looks)).max_by(|a, b| a.merit.total_cmp(&b.merit))
    }

    /// Chooses among the editions with a board's gems, by its setting and its bonus gems.
    fn identify(&self, board: &Candidate) -> Option<Located> {
        /// What each bonus gem of an edition's own takes off the distance to its setting.
        const BONUS_GEM: f32 = 0.5;
        let setting = setting::measure(board.eye.frame, board.grid, board.eye.exposure);
        let bonuses = board.sights.iter().filter(|sight| sight.doubt() < 0.1);
        let bonuses: Vec<_> = bonuses.filter_map(|sight| bonus_of(sight.piece)).collect();
        let distance = |edition: &Calibration| {
            let known = edition.settings.iter().map(|known| setting::distance(&setting, known));
            let own = bonuses.iter().filter(|&&bonus| bonus == edition.behaviour.bonus).count();
            known.fold(f32::MAX, f32::min) - BONUS_GEM * own as f32
        };
        let editions = self.editions.iter().filter(|edition| *edition.looks == *board.eye.looks);
        let edition = editions.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(Located {
            grid: self.grid.unwrap_or(board.grid),
            calibration: edition.clone(),
            aligned: board.grid,
            exposure: board.eye.exposure,
        })
    }
}

fn bonus_of(piece: Piece) -> Option<Bonus> {
    match piece.kind()? {
        Kind::Multiplier(_) | Kind::Coin => Some(Bonus::Multipliers),
        Kind::Time => Some(Bonus::TimeGems),
        _ => None,
    }
}

/// The colour in which a piece's token is written.
pub fn ink(piece: Piece) -> Ink {
    match piece {
        Piece::Gem(colour, _) => colour.ink(),
        Piece::Hypercube | Piece::Other => [90, 240, 230],
        _ => [150, 150, 150],
    }
}

/// The grid, the token of each cell, and an arrow for a swap, to draw over a frame.
pub fn marks(grid: Grid, board: &Board, swap: Option<Swap>) -> Vec<Mark> {
    const WHITE: Ink = [255; 3];
    let pitch = grid.pitch();
    let outline = Mark::Outline { rect: grid.0, width: pitch * 0.04, ink: WHITE };
    let tokens = Cell::all().map(|cell| Mark::Label {
        text: board[cell].to_string(),
        centre: grid.point(cell.x() as f32, cell.y() as f32 + 0.3),
        height: pitch * 0.22,
        ink: ink(board[cell]),
    });
    let arrow = swap.map(|swap| {
        let [from, to] = swap.cells().map(|cell| grid.centre(cell));
        Mark::Arrow { from, to, width: pitch * 0.1, ink: WHITE }
    });
    [outline].into_iter().chain(tokens).chain(arrow).collect()
}
