//! A board that has been found, and what can be read from it in each later frame.

use super::column::{self, Column, Sighting};
use super::cover::PressPoint;
use super::locate::Candidate;
use super::presence::{self, IN_PLACE, Presence};
use super::side::Side;
use crate::blitz::calibration::Calibration;
use crate::blitz::classifier::cell::{CellClassifier, Prediction, exposure_of, square_of};
use crate::blitz::{Board, Cell, CellSet, Colour, Grid, Kind, Piece};
use crate::driver::Hud;
use crate::vision::{Exposure, Frame, Rect, stats};

/// A plain gem further than this from its cell's centre, in cells, shows that the board is moving.
const AT_REST: f32 = 0.08;
/// Two fits of a grid that differ by more than this, in cells, are not both right.
const MISFIT: f32 = 0.05;

/// One cell with more doubt than this may be an odd piece, but several are under an effect.
const DOUBTFUL: f32 = 0.4;
/// Gems with less than this share of full intensity have been dimmed. In play they have it all.
const DIMMED_BELOW: f32 = 0.75;
/// No game dims its board further than this.
const DIMMEST: f32 = 0.4;
/// A cell with more than this outside the frame may lack what tells its kind.
const MOST_OVERHANG: f32 = 0.12;
/// A plain gem with a greater residual than this may be a window in that colour.
const DISGUISED: f32 = 30.0;
/// By how much red exceeds blue in the backdrop of Blazing Speed.
const ORANGE: u8 = 32;

/// A board on screen: where it is, and which edition it belongs to.
#[derive(Clone, Debug)]
pub struct Located {
    /// Where its cells lie.
    pub grid: Grid,
    /// Its edition.
    pub calibration: Calibration,
    /// The grid on which the gems are centred. It differs from a grid that the user gave.
    pub(super) aligned: Grid,
    pub(super) exposure: Exposure,
}

/// The cells of one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// What lies in each cell.
    pub board: Board,
    /// Whether every cell holds a piece at rest.
    pub settled: bool,
    /// Whether the backdrop is orange, as it is in Blazing Speed.
    pub is_ablaze: bool,
}

/// All that play needs of one frame.
#[derive(Clone, Debug)]
pub struct Observation {
    pub presence: Presence,
    pub reading: Reading,
    /// The pieces in each column, at any height, from the top down. Those that are being swapped
    /// sideways, shrinking or hidden are left out.
    pub columns: [Column; 8],
    /// Whether the gems have left the board, as they do when a game is over.
    pub is_emptied: bool,
    /// How many plain gems look unlike their kind, as those under lettering do.
    pub odd_gems: usize,
}

impl Observation {
    /// Joins the two ways of reading a frame: a cell's reading stands in where the scan of its
    /// column found nothing.
    pub fn new(reading: Reading, mut columns: [Column; 8]) -> Self {
        for cell in reading.board.cells_where(|piece| piece.is_swappable() || piece == Piece::Other)
        {
            let (column, y) = (&mut columns[cell.x()], cell.y() as f32);
            if !column.is_full() && column.iter().all(|seen| (seen.y - y).abs() > 0.75) {
                let place = column.partition_point(|seen| seen.y < y);
                column.insert(place, Sighting { piece: reading.board[cell], y });
            }
        }
        Self { presence: Presence::Clear, reading, columns, is_emptied: false, odd_gems: 0 }
    }

    /// Whether several cells are hidden although no gem is falling.
    pub fn is_under_a_banner(&self) -> bool {
        const FEWEST_HIDDEN: u32 = 4;
        let board = &self.reading.board;
        let is_falling = self.columns.iter().flatten().any(Sighting::is_between_rows)
            || !board.cells_where(|piece| piece == Piece::Empty).is_empty();
        board.cells_where(|piece| matches!(piece, Piece::Moving | Piece::Unknown)).len()
            >= FEWEST_HIDDEN
            && !self.reading.settled
            && (self.presence == Presence::Dimmed || !is_falling)
    }
}

impl Located {
    /// Reads all 64 cells.
    pub fn read(&self, frame: &Frame) -> Reading {
        let classifier = self.classifier(frame);
        self.reading(&classifier, &classifier.classify_all(self.aligned))
    }

    /// Reads the cells and what falls between them, and judges whether the board is still here.
    pub fn observe(&self, frame: &Frame) -> Observation {
        let classifier = self.classifier(frame);
        let predictions = classifier.classify_all(self.aligned);
        let columns = column::scan_all(&classifier, self.aligned, &predictions);
        let presence = Presence::judge(&predictions, || columns.clone());
        let is_dimmed = classifier.exposure.brightness() < DIMMED_BELOW;
        Observation {
            presence: if is_dimmed { presence.min(Presence::Dimmed) } else { presence },
            is_emptied: presence::is_emptied(&predictions),
            odd_gems: count_odd_gems(&predictions),
            ..Observation::new(self.reading(&classifier, &predictions), columns)
        }
    }

    /// Fits the grid again if the board is at rest, and says whether it was right already. One that
    /// was found as the last gems landed is too tall.
    pub fn confirm_grid(&mut self, frame: &Frame) -> bool {
        let fitted = Candidate::near(self.aligned, frame, &self.calibration.model);
        let (presence, aligned) = (fitted.presence, fitted.grid);
        let grid = if self.grid == self.aligned { aligned } else { self.grid };
        let refitted = Self { grid, aligned, ..self.clone() };
        if presence != Presence::Clear || !refitted.read(frame).settled {
            return false;
        }
        let shift = |at| self.aligned.point(at, at).distance(aligned.point(at, at));
        let is_right = shift(0.0).max(shift(7.0)) < MISFIT * aligned.pitch();
        if !is_right {
            *self = refitted;
        }
        is_right
    }

    /// The score and the clock, as far as the edition has them and the frame shows them.
    pub fn read_hud(&self, frame: &Frame) -> Hud {
        self.calibration.hud.as_ref().map(|hud| hud.read(frame, self.aligned)).unwrap_or_default()
    }

    /// Where those two lie.
    pub fn hud_areas(&self) -> impl Iterator<Item = Rect> {
        self.calibration.hud.iter().flat_map(|hud| hud.areas(self.aligned))
    }

    /// All that is measured of one cell.
    pub fn examine(&self, frame: &Frame, cell: Cell) -> Prediction {
        self.classifier(frame).classify(square_of(self.aligned, cell))
    }

    /// The cells whose centres do not show the piece that is in them, or falling through them.
    pub fn covered(&self, frame: &Frame, observation: &Observation) -> CellSet {
        let classifier = self.classifier(frame);
        CellSet::from_fn(|cell| {
            let offsets = observation.columns[cell.x()]
                .iter()
                .map(|seen| (seen.piece, seen.y - cell.y() as f32));
            let nearest = offsets.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            nearest.filter(|(_, down)| down.abs() <= 0.75).is_none_or(|(piece, down)| {
                let patch = &classifier.patch(square_of(self.aligned, cell));
                PressPoint { patch, model: classifier.model, piece, down }.is_covered()
            })
        })
    }

    fn reading(&self, classifier: &CellClassifier, predictions: &[Prediction; 64]) -> Reading {
        let unknown = self.cut_lines(classifier, predictions);
        let hidden = self.under_panels(classifier, predictions) - unknown;
        let in_view = || (!unknown).into_iter().map(|cell| &predictions[cell.index()]);
        let doubtful = in_view().filter(|prediction| prediction.doubt() > DOUBTFUL).count();
        let settled = doubtful <= 1 && hidden.is_empty() && !in_view().any(is_in_motion);
        let limit = |prediction: &Prediction| match prediction.piece.colour() {
            _ if settled => LENIENT,
            None | Some(Colour::White | Colour::Orange) => STRICTEST,
            _ => STRICT,
        };
        let is_orange = |&&Prediction { backdrop: [red, _, blue], .. }: &&Prediction| {
            red.saturating_sub(blue) > ORANGE
        };
        let board = Board::from_fn(|cell| match &predictions[cell.index()] {
            _ if unknown.contains(cell) => Piece::Unknown,
            _ if hidden.contains(cell) => Piece::Moving,
            prediction => piece_in(prediction, limit(prediction)),
        });
        Reading {
            board: without_false_flames(board),
            settled,
            is_ablaze: 2 * predictions.iter().filter(is_orange).count() > predictions.len(),
        }
    }

    /// The outer lines that are partly out of the frame or under a bar, and would pass for specials.
    fn cut_lines(&self, classifier: &CellClassifier, predictions: &[Prediction; 64]) -> CellSet {
        let moving = CellSet::from_fn(|cell| is_in_motion(&predictions[cell.index()]));
        let is_cut = |side: &Side| {
            side.overhang(self.aligned, classifier.frame.bounds()) > MOST_OVERHANG
                || (side.line(0) - moving).len() >= 4
                    && side.is_under_a_bar(self.aligned, classifier.frame)
        };
        Side::ALL
            .into_iter()
            .filter(is_cut)
            .fold(CellSet::EMPTY, |cells, side| cells | side.line(0))
    }

    /// The cells in which a tooltip or a window would pass for a part of a special.
    fn under_panels(&self, classifier: &CellClassifier, predictions: &[Prediction; 64]) -> CellSet {
        CellSet::from_fn(|cell| {
            let prediction @ Prediction { piece, down, .. } = predictions[cell.index()];
            let disguised =
                if piece == Piece::plain(Colour::White) { DISGUISED / 2.0 } else { DISGUISED };
            (piece.kind() != Some(Kind::Plain) || prediction.residual > disguised)
                && piece_in(&prediction, LENIENT) == piece
                && {
                    let patch = &classifier.patch(square_of(self.aligned, cell));
                    PressPoint { patch, model: classifier.model, piece, down }.is_under_a_panel()
                }
        })
    }

    /// Sees a frame by its own light. As a board that is mostly bare misleads about that, the tint
    /// is kept from when it was found.
    fn classifier<'a>(&'a self, frame: &'a Frame) -> CellClassifier<'a> {
        let present = exposure_of(frame, self.aligned);
        let light = present.share_of(self.exposure).clamp(DIMMEST, 1.0);
        let exposure = self.exposure.scaled([light; 3]).or_brighter(present);
        CellClassifier { frame, model: &self.calibration.model, exposure }
    }
}

/// The most doubt with which a piece is named. On a board where nothing else stirs, an odd cell is
/// far likelier to be a gem under a sparkle than no gem at all.
const LENIENT: f32 = 0.97;
const STRICT: f32 = 0.7;
/// Lettering passes for a white gem or a hypercube, and the glow of a blaze for an orange gem.
const STRICTEST: f32 = 0.3;

/// Where every one of many gems of a colour seems to burn, the picture is only washed out.
fn without_false_flames(mut board: Board) -> Board {
    const MOST_FLAMES: u32 = 4;
    for colour in Colour::ALL {
        let flames = board.cells_where(|piece| piece == Piece::Gem(colour, Kind::Flame));
        if flames.len() > MOST_FLAMES
            && board.cells_where(|piece| piece == Piece::plain(colour)).is_empty()
        {
            flames.into_iter().for_each(|cell| board[cell] = Piece::plain(colour));
        }
    }
    board
}

fn count_odd_gems(predictions: &[Prediction; 64]) -> usize {
    const LEAST_ODD: f32 = 12.0;
    let plain = predictions.iter().filter(|it| it.piece.kind() == Some(Kind::Plain));
    let residuals = plain.map(|prediction| prediction.residual);
    let usual = stats::median(residuals.clone());
    residuals.filter(|&residual| residual > LEAST_ODD.max(3.0 * usual)).count()
}

fn is_in_motion(prediction: &Prediction) -> bool {
    prediction.is_typical() && prediction.offset() > AT_REST
        || matches!(piece_in(prediction, LENIENT), Piece::Empty | Piece::Moving)
}

fn piece_in(prediction: &Prediction, most_doubt: f32) -> Piece {
    // The centre of a special or half-hidden piece is measured less well.
    let reach = if prediction.is_typical() { IN_PLACE } else { 1.5 * IN_PLACE };
    if prediction.empty > 0.5 {
        Piece::Empty
    } else if prediction.doubt() > most_doubt || prediction.offset() > reach {
        Piece::Moving
    } else {
        prediction.piece
    }
}
