//! From pixels to pieces: finds boards in a frame, and reads their cells.

mod column;
mod cover;
mod locate;
mod located;
mod marks;
mod obstacle;
mod presence;
pub mod scorecard;
mod screenshot;
mod side;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::sync::Arc;

use rayon::prelude::*;

use super::calibration::Calibration;
use super::classifier::PieceModel;
use super::classifier::cell::CellClassifier;
use super::classifier::surround::Surround;
use super::{Bonus, Grid, Kind, Piece};
use crate::vision::Frame;
use crate::vision::lattice::{self, Lattice};
pub use column::Sighting;
use locate::{Candidate, screen_lattice};
pub use located::{Located, Observation, Reading};
pub use marks::{arrow, ink, marks};
pub use obstacle::Obstacle;
pub use presence::Presence;
pub use screenshot::{ReadError, Screenshot};

/// Finds the boards of some editions.
#[derive(Clone, Debug)]
pub struct Reader {
    editions: Vec<Calibration>,
    /// Each once: several editions may share their gems.
    models: Vec<Arc<PieceModel>>,
    grid: Option<Grid>,
}

/// What a search of a frame found.
#[derive(Clone, Debug)]
pub struct Search {
    /// The clearest first.
    pub boards: Vec<Located>,
    /// What is wrong with the clearest of those that cannot be read.
    pub obstacle: Option<Obstacle>,
}

impl Reader {
    /// A reader of `editions`, which looks only at `grid` if one is given.
    pub fn new(editions: Vec<Calibration>, grid: Option<Grid>) -> Self {
        let mut models = Vec::new();
        for edition in &editions {
            if !models.contains(&edition.model) {
                models.push(Arc::clone(&edition.model));
            }
        }
        Self { editions, models, grid }
    }

    /// A reader of every built-in edition, anywhere in a frame.
    pub fn built_in() -> Self {
        Self::new(Calibration::built_in().to_vec(), None)
    }

    /// The one of its editions with that full name.
    pub fn edition(&self, name: &str) -> Option<&Calibration> {
        self.editions.iter().find(|edition| edition.full_name() == name)
    }

    /// The boards in a frame.
    pub fn locate(&self, frame: &Frame) -> Search {
        let lattices = if self.grid.is_none() { lattice::find(frame, 8) } else { Vec::new() };
        let mut candidates = match self.grid {
            Some(grid) => {
                let boards = self.models.iter().map(|model| Candidate::near(grid, frame, model));
                let board = self.likeliest(boards.filter(|board| board.presence > Presence::Gone));
                Vec::from_iter(board.map(|board| (board, board.misfit())))
            }
            None => self.candidates(frame, &lattices),
        };
        candidates.sort_by(|(a, _), (b, _)| b.fit().total_cmp(&a.fit()));
        let readable = candidates.iter().filter(|(_, obstacle)| obstacle.is_none());
        let is_modal = |lattice| {
            self.models.iter().any(|model| obstacle::is_behind_a_modal(lattice, frame, model))
        };
        let modal =
            (candidates.is_empty() && lattices.iter().any(is_modal)).then_some(Obstacle::Covered);
        Search {
            boards: readable.filter_map(|(board, _)| self.identify(board)).collect(),
            obstacle: candidates.iter().find_map(|(_, obstacle)| *obstacle).or(modal),
        }
    }

    /// The grid and the cells of the clearest board in a frame.
    pub fn read(&self, frame: &Frame) -> Option<(Grid, Reading)> {
        self.locate(frame).boards.first().map(|board| (board.grid, board.read(frame)))
    }

    fn candidates<'a>(
        &'a self,
        frame: &'a Frame,
        lattices: &[Lattice],
    ) -> Vec<(Candidate<'a>, Option<Obstacle>)> {
        let classifiers_for = |lattice| -> Vec<_> {
            self.models.iter().filter_map(|model| screen_lattice(lattice, frame, model)).collect()
        };
        let classifiers: Vec<_> = lattices.par_iter().map(classifiers_for).collect();
        // One board shows as several lattices, and is read only once.
        let mut boards: Vec<(Candidate, Option<Obstacle>)> = Vec::new();
        for (lattice, classifiers) in lattices.iter().zip(classifiers) {
            let is_known = |point| {
                boards.iter().any(|(board, _)| {
                    board.presence == Presence::Clear && board.grid.0.contains(point)
                })
            };
            if !is_known(lattice.block((0, 0), 1).centre()) {
                let found = self.likeliest(
                    classifiers
                        .into_iter()
                        .filter_map(|classifier| Candidate::on(lattice, classifier)),
                );
                let new = found.filter(|board| !is_known(board.grid.0.centre()));
                boards.extend(new.map(|board| (board, board.obstacle())));
            }
        }
        boards
    }

    /// The editions with a board's gems, each with the number of its landmarks: negative unless all show.
    fn editions_of(&self, board: &Candidate) -> Vec<(&Calibration, isize)> {
        let CellClassifier { frame, model, exposure } = board.classifier;
        let support = |edition: &Calibration| {
            let are_shown =
                edition.landmarks.iter().all(|it| it.is_shown(frame, board.grid, exposure));
            edition.landmarks.len() as isize * if are_shown { 1 } else { -1 }
        };
        let editions = self.editions.iter().filter(|edition| *edition.model == *model);
        editions.map(|edition| (edition, support(edition))).collect()
    }

    /// Of the readings of one board, that whose model suits it best. Landmarks decide a close call.
    fn likeliest<'a>(&self, boards: impl Iterator<Item = Candidate<'a>>) -> Option<Candidate<'a>> {
        const LANDMARKS_COUNT: f32 = 1.4;
        let weighed = boards.map(|board| {
            let support =
                self.editions_of(&board).iter().map(|(_, support)| support.signum()).max();
            (board.fit() * LANDMARKS_COUNT.powi(support.unwrap_or(0) as i32), board)
        });
        weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, board)| board)
    }

    /// Chooses among the editions with a board's gems by its surround and its bonus gems, and then
    /// among the variants by their landmarks.
    fn identify(&self, board: &Candidate) -> Option<Located> {
        /// What each bonus gem of an edition's own takes off the distance to its surround.
        const BONUS_GEM: f32 = 0.5;
        let surround =
            Surround::measure(board.classifier.frame, board.grid, board.classifier.exposure);
        let bonuses = board.predictions.iter().filter(|prediction| prediction.doubt() < 0.1);
        let bonuses: Vec<_> = bonuses.filter_map(|prediction| bonus_of(prediction.piece)).collect();
        let distance = |edition: &Calibration| {
            let known = edition.surrounds.iter().map(|known| surround.distance_to(known));
            let own = bonuses.iter().filter(|&&bonus| bonus == edition.behaviour.bonus).count();
            known.fold(f32::MAX, f32::min) - BONUS_GEM * own as f32
        };
        let editions = self.editions_of(board);
        let key =
            |&(edition, support): &(&Calibration, isize)| (-support.min(0), distance(edition));
        let (nearest, _) = editions
            .iter()
            .min_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal))?;
        let variants = editions.iter().filter(|(edition, _)| edition.name == nearest.name);
        let &(edition, _) = variants.max_by_key(|(_, support)| support)?;
        Some(Located {
            grid: self.grid.unwrap_or(board.grid),
            calibration: edition.clone(),
            aligned: board.grid,
            exposure: board.classifier.exposure,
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
