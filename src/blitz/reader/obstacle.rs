//! Why a board that is partly recognised is not read.

use std::collections::BTreeSet;
use std::iter::once;

use super::locate::Candidate;
use super::presence::{self, CONVINCING_COLOURS, Presence};
use super::side::Side;
use crate::blitz::classifier::PieceModel;
use crate::blitz::classifier::cell::{CellClassifier, Prediction};
use crate::blitz::{CellSet, Colour, Kind};
use crate::vision::edges::contrast;
use crate::vision::lattice::Lattice;
use crate::vision::patch::{AREA, Patch};
use crate::vision::{Exposure, Frame, Point, Rect, colour};

/// The narrowest cells in which specials can be told from plain gems, in pixels.
const LEAST_PITCH: f32 = 20.0;
/// The most of a cell that may lie outside the frame.
const MOST_OVERHANG: f32 = 1.0 / 3.0;

/// On a real board, however altered, some gem of each colour has under half of this chance of being
/// no piece. In other art none has under twice it.
const LEAST_HIDDEN: f32 = 0.009;
/// A gem with no greater a residual than this is surely of the calibration's art.
const FAMILIAR_WITHIN: f32 = 16.0;

/// What is wrong, and what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("a dialog covers the board; close it")]
    Covered,
    #[error("the board's {0} is cut off or covered; bring all 8x8 cells into view")]
    Cut(Side),
    #[error(
        "the board's {0} or {other} is cut off or covered; bring all 8x8 cells into view",
        other = .0.opposite()
    )]
    CutAtEitherEnd(Side),
    #[error("most of the gems are falling; wait until they land")]
    Falling,
    #[error(
        "the board is too small; zoom in until its cells are {LEAST_PITCH} pixels wide or more"
    )]
    TooSmall,
    #[error(
        "no edition fits these gems; switch off colour filters and HDR, check that the picture is \
         upright and undamaged, or fit one to another game's art with `blitzbot calibrate`"
    )]
    UnknownArt,
}

/// Whether a lattice holds gems that are too dark beside a bright dialog for their board to be found.
pub fn is_behind_a_modal(lattice: &Lattice, frame: &Frame, model: &PieceModel) -> bool {
    const DARK_BELOW: f32 = 0.5;
    const FEWEST_GEMS: usize = 20;
    let is_dark = |&cell: &Rect| Exposure::measure(frame, once(cell)).brightness() < DARK_BELOW;
    let cells = lattice.sites.iter().take(64).map(|&site| lattice.block(site, 1));
    let dark: Vec<_> = cells.filter(is_dark).collect();
    dark.len() >= FEWEST_GEMS && {
        let classifier = CellClassifier::new(frame, model, dark.iter().copied());
        let gems: Vec<_> =
            dark.iter().filter_map(|&cell| classifier.classify(cell).typical_colour()).collect();
        gems.len() >= FEWEST_GEMS && BTreeSet::from_iter(gems).len() >= CONVINCING_COLOURS
    }
}

impl Candidate<'_> {
    /// What would make a reading of these gems wrong, wherever their grid lies.
    pub fn misfit(&self) -> Option<Obstacle> {
        if (self.grid.0.width.min(self.grid.0.height) / 8.0).round() < LEAST_PITCH {
            Some(Obstacle::TooSmall)
        } else {
            (self.has_unknown_gem() || self.has_merged_colours() || self.has_too_many_specials())
                .then_some(Obstacle::UnknownArt)
        }
    }

    /// The same, or what keeps the grid from being certain.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let bounds = self.classifier.frame.bounds();
        let is_outside = |side: &Side| side.overhang(self.grid, bounds) > MOST_OVERHANG;
        let short =
            presence::missing_side(&self.predictions).filter(|_| self.presence != Presence::Clear);
        let cut = short.or_else(|| Side::ALL.into_iter().find(is_outside));
        match (self.presence, cut) {
            (Presence::Tumbling, _) => Some(Obstacle::Falling),
            (Presence::Clear, None) => self.misfit(),
            (_, Some(side)) => self.misfit().or(Some(self.cut_end(side))),
            (_, None) => self.misfit().or(Some(Obstacle::Covered)),
        }
    }

    /// Whether all the gems of some colour are unlike the calibration's. Specials are never so many.
    fn has_unknown_gem(&self) -> bool {
        const FEWEST: usize = 4;
        let is_gem = |prediction: &&Prediction| {
            prediction.empty < 0.3
                && prediction.hidden < 0.7
                && prediction.piece.kind() != Some(Kind::Rare)
        };
        let is_familiar = |gem: &&Prediction| {
            gem.residual <= FAMILIAR_WITHIN
                || matches!(gem.piece.kind(), Some(Kind::Plain | Kind::Flame))
                    && gem.hidden <= LEAST_HIDDEN
        };
        Colour::ALL.into_iter().any(|colour| {
            let gems = self.predictions.iter().filter(is_gem);
            let gems = Vec::from_iter(gems.filter(|gem| gem.piece.colour() == Some(colour)));
            gems.len() >= FEWEST && !gems.iter().any(is_familiar)
        })
    }

    /// Whether colours are missing while many gems look odd, as when a filter has run hues together.
    fn has_merged_colours(&self) -> bool {
        const FEWEST_ODD: usize = 12;
        const LEAST_RESIDUAL: f32 = 13.0;
        let gems = self.predictions.iter().filter(|prediction| prediction.doubt() < 0.7);
        let is_odd = |gem: &&Prediction| gem.residual > LEAST_RESIDUAL && gem.hidden > LEAST_HIDDEN;
        let shows = |&colour: &Colour| gems.clone().any(|gem| gem.piece.colour() == Some(colour));
        Colour::ALL.into_iter().filter(shows).count() <= Colour::ALL.len() - 2
            && gems.clone().filter(is_odd).count() >= FEWEST_ODD
    }

    /// Whether much of the board looks odd and passes for specials, as when hues have changed places.
    fn has_too_many_specials(&self) -> bool {
        const FEWEST_ODD: usize = 26;
        const FEWEST_SPECIALS: usize = 10;
        let odd =
            self.predictions.iter().filter(|it| it.empty < 0.3 && it.residual > FAMILIAR_WITHIN);
        let is_special = |prediction: &&Prediction| {
            prediction.hidden < 0.7 && prediction.piece.kind() != Some(Kind::Plain)
        };
        odd.count() >= FEWEST_ODD
            && self.predictions.iter().filter(|it| it.empty < 0.3).filter(is_special).count()
                >= FEWEST_SPECIALS
    }

    /// Too few lines of gems lie between `side` and its opposite. The end that is cut is where the
    /// next line would leave the frame, or is one flat colour.
    fn cut_end(&self, side: Side) -> Obstacle {
        const FLAT_WITHIN: u8 = 6;
        const LEAST_FLAT: f32 = 0.4;
        let frame = self.classifier.frame;
        let gems = CellSet::from_fn(|cell| self.predictions[cell.index()].is_typical());
        let suspicion = |side: Side| {
            let outermost = (0..8).position(|inward| (side.line(inward) & gems).len() >= 3);
            let next = side.strip(self.grid, outermost.unwrap_or(0) as f32 - 1.0);
            let inner = next.grown(-MOST_OVERHANG * next.width.min(next.height));
            let corners = [Point::new(inner.x, inner.y), Point::new(inner.right(), inner.bottom())];
            let patch = Patch::sample(frame, next, self.classifier.exposure);
            let usual = colour::median((0..AREA).map(|index| patch.at(index)));
            let flat = (0..AREA).filter(|&at| contrast(patch.at(at), usual) <= FLAT_WITHIN);
            let is_in_frame = corners.iter().all(|&corner| frame.bounds().contains(corner));
            if is_in_frame { flat.count() as f32 / AREA as f32 } else { 1.0 }
        };
        match [side, side.opposite()].map(|side| suspicion(side) >= LEAST_FLAT) {
            [true, false] => Obstacle::Cut(side),
            [false, true] => Obstacle::Cut(side.opposite()),
            _ => Obstacle::CutAtEitherEnd(side),
        }
    }
}
