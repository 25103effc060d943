//! Tells what lies in any cell-sized rectangle of a frame.

use super::colour_range::{Measure, colour_of, measure_face};
use super::detector::{COLOURLESS, Detection};
use super::digit;
use super::kind::{self, KINDS};
use super::zones::{Measures, QUALITIES, Zone};
use crate::blitz::classifier::PieceModel;
use crate::blitz::{Cell, Colour, Grid, Kind, Piece};
use crate::ml::softmax;
use crate::vision::colour::{self, Pixel};
use crate::vision::patch::Patch;
use crate::vision::{Exposure, Frame, Rect, stats};

/// A piece further off centre than this, in cells, is sampled again where it lies.
const RECENTRE_BEYOND: f32 = 0.06;
/// The most that a plain gem's face strays from the calibration's, in the mean, out of 255.
const TYPICAL_WITHIN: f32 = 19.0;
/// The most doubt that it leaves.
const TYPICAL_DOUBT: f32 = 0.3;
/// A cell that is less likely than this to hold a piece is not sampled again.
const WORTH_RECENTRING: f32 = 0.2;

/// The most by which the two kinds of square in a board differ in colour.
const SAME_GROUND: f32 = 0.22;

/// One frame, seen with one model at one exposure.
#[derive(Clone, Copy)]
pub struct CellClassifier<'a> {
    pub frame: &'a Frame,
    pub model: &'a PieceModel,
    pub exposure: Exposure,
}

/// What lies in or near a cell.
#[derive(Clone, Copy, Debug)]
pub struct Prediction {
    /// The likeliest piece, should there be one. A gem of no known colour is [`Piece::Unknown`].
    pub piece: Piece,
    /// The chance that the cell is bare.
    pub empty: f32,
    /// The chance that it shows an effect, parts of pieces, or something else that is no piece.
    pub hidden: f32,
    /// The mean colour of its face.
    pub face: Measure,
    /// How far right of the cell's centre the piece lies, in cells.
    pub right: f32,
    /// How far below the centre it lies.
    pub down: f32,
    /// How far its face strays from that of the plain gem of its colour.
    pub residual: f32,
    /// The colour in its corners.
    pub backdrop: Pixel,
}

impl Prediction {
    /// The chance that it is no piece.
    pub fn doubt(&self) -> f32 {
        self.empty + self.hidden
    }

    /// How far off centre it lies, along the axis on which that is further.
    pub fn offset(&self) -> f32 {
        self.right.abs().max(self.down.abs())
    }

    /// Whether it is a plain gem beyond reasonable doubt.
    pub fn is_typical(&self) -> bool {
        self.piece.kind() == Some(Kind::Plain)
            && self.doubt() < TYPICAL_DOUBT
            && self.residual < TYPICAL_WITHIN
    }

    /// Whether it shows nothing but a board's `ground`, as the dark panels around a board do not.
    pub fn is_bare(&self, ground: Pixel) -> bool {
        self.empty > 0.5 && colour::distance(self.backdrop, ground) < SAME_GROUND
    }

    /// Its colour, if it is typical.
    pub fn typical_colour(&self) -> Option<Colour> {
        self.piece.colour().filter(|_| self.is_typical())
    }

    /// How much it looks like a plain gem, from 0 to 1.
    pub fn likeness(&self) -> f32 {
        (1.0 - self.doubt()) * (1.0 - self.residual / (3.0 * TYPICAL_WITHIN)).max(0.0)
    }
}

impl<'a> CellClassifier<'a> {
    /// At the exposure of the gems in `cells`.
    pub fn new(frame: &'a Frame, model: &'a PieceModel, cells: impl Iterator<Item = Rect>) -> Self {
        Self { frame, model, exposure: Exposure::measure(frame, cells) }
    }

    pub fn patch(&self, cell: Rect) -> Patch {
        Patch::sample(self.frame, cell, self.exposure)
    }

    pub fn detect(&self, cell: Rect) -> Detection {
        Detection::at(&self.patch(cell), &self.model.detector)
    }

    /// What lies in or near `cell`.
    pub fn classify(&self, cell: Rect) -> Prediction {
        let patch = self.patch(cell);
        let first = Detection::at(&patch, &self.model.detector);
        if first.right.abs().max(first.down.abs()) < RECENTRE_BEYOND
            || first.chance_of_piece() < WORTH_RECENTRING
        {
            return self.classify_kind(cell, &patch, first);
        }
        let (x, y) = (cell.x + first.right * cell.width, cell.y + first.down * cell.height);
        let centred = Rect { x, y, ..cell };
        let patch = self.patch(centred);
        let prediction =
            self.classify_kind(centred, &patch, Detection::at(&patch, &self.model.detector));
        Prediction {
            right: first.right + prediction.right,
            down: first.down + prediction.down,
            ..prediction
        }
    }

    /// What lies in or near each cell, in reading order.
    pub fn classify_all(&self, grid: Grid) -> [Prediction; 64] {
        std::array::from_fn(|index| self.classify(square_of(grid, Cell::from_index(index))))
    }

    fn classify_kind(&self, cell: Rect, patch: &Patch, detection: Detection) -> Prediction {
        let differences = self.model.gems[detection.colour as usize].differences(patch);
        let mut chances = self.model.kind.forward(&kind::features(&differences, detection.colour));
        softmax(&mut chances);
        let (kinds, colourless) = chances.split_at(KINDS.len());
        // The two networks weigh different evidence, so each has half of the say.
        let [hypercube, other, empty, hidden]: [f32; COLOURLESS.len()] =
            std::array::from_fn(|answer| colourless[answer].midpoint(detection.colourless[answer]));
        let gem = 1.0 - hypercube - other - empty - hidden;
        let (face, residual) = (measure_face(patch), residual(&differences));
        // An effect or a fire can tint a face, so there the detector may veto the colour.
        let is_credible = |&colour: &Colour| {
            residual < TYPICAL_WITHIN && gem > 1.0 - TYPICAL_DOUBT || colour == detection.colour
        };
        let colour = colour_of(&self.model.ranges, face).filter(is_credible);
        let piece = match stats::argmax(&[gem, hypercube, other]) {
            0 => colour.map_or(Piece::Unknown, |colour| Piece::Gem(colour, self.kind(cell, kinds))),
            1 => Piece::Hypercube,
            _ => Piece::Other,
        };
        let Detection { right, down, .. } = detection;
        Prediction { piece, face, empty, hidden, right, down, residual, backdrop: patch.backdrop() }
    }

    fn kind(&self, cell: Rect, chances: &[f32]) -> Kind {
        match (KINDS[stats::argmax(chances)].0, &self.model.digit) {
            (Kind::Multiplier(_), Some(network)) => {
                Kind::Multiplier(digit::read(self.frame, cell, self.exposure, network))
            }
            (kind, _) => kind,
        }
    }
}

/// The mean difference over the zones that the gem itself fills.
fn residual(differences: &Measures) -> f32 {
    let face = &differences[..=Zone::LowerEdge as usize];
    let mut sums = [0.0; QUALITIES.len()];
    for zone in face {
        sums.iter_mut().zip(zone).for_each(|(sum, difference)| *sum += difference.abs());
    }
    sums.iter().sum::<f32>() / face.as_flattened().len() as f32
}

/// The pixels of a gem drawn at (x, y), in cells.
pub fn square_at(grid: Grid, x: f32, y: f32) -> Rect {
    let corner = grid.point(x - 0.5, y - 0.5);
    Rect::new(corner.x, corner.y, grid.0.width / 8.0, grid.0.height / 8.0)
}

/// The pixels of a cell.
pub fn square_of(grid: Grid, cell: Cell) -> Rect {
    square_at(grid, cell.x() as f32, cell.y() as f32)
}

/// The exposure of the gems in a grid.
pub fn exposure_of(frame: &Frame, grid: Grid) -> Exposure {
    Exposure::measure(frame, Cell::all().map(|cell| square_of(grid, cell)))
}
