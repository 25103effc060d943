//! From a lattice of blobs to the exact grid of a board, or to nothing.

use super::column;
use super::presence::{IN_PLACE, LEAST_COLOURS, Presence};
use crate::blitz::Grid;
use crate::blitz::classifier::PieceModel;
use crate::blitz::classifier::cell::{CellClassifier, Prediction, exposure_of};
use crate::vision::colour::{self, Pixel};
use crate::vision::lattice::{Lattice, Line, Site};
use crate::vision::{Frame, Point};

/// As many blobs as a board has. Further ones belong to something else.
const MOST_BLOBS: usize = 64;

/// A grid at which one model sees a board.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub classifier: CellClassifier<'a>,
    pub grid: Grid,
    pub presence: Presence,
    pub predictions: [Prediction; 64],
}

impl<'a> Candidate<'a> {
    /// The board on a lattice, if there is one or a part of one.
    pub fn on(lattice: &Lattice, classifier: CellClassifier<'a>) -> Option<Self> {
        let lattice = centred_on_gems(&classifier, lattice.clone());
        let cells = lattice.sites.iter().take(16).map(|&site| lattice.block(site, 1));
        let ground = colour::median(cells.map(|cell| classifier.patch(cell).backdrop()));
        let in_frame = |site| {
            Some(lattice.block(site, 1))
                .filter(|cell| classifier.frame.bounds().contains(cell.centre()))
        };
        let worth =
            |site| in_frame(site).map_or(0, |cell| worth(&classifier.classify(cell), ground));
        // A board that is partly outside the frame must not slip to fit in it.
        let reach = classifier.frame.bounds().grown(4.0 * lattice.columns.slope);
        let corner = lattice.best_block(8, reach, worth)?;
        let candidate =
            Self::near(Grid(lattice.block(corner, 8)), classifier.frame, classifier.model);
        (candidate.presence > Presence::Gone).then_some(candidate)
    }

    /// Whatever lies at a grid, once that is centred on the gems.
    pub fn near(grid: Grid, frame: &'a Frame, model: &'a PieceModel) -> Self {
        let classifier = CellClassifier { frame, model, exposure: exposure_of(frame, grid) };
        let grid = Grid(centred_on_gems(&classifier, lattice_of(grid)).block((0, 0), 8));
        let predictions = classifier.classify_all(grid);
        let presence =
            Presence::judge(&predictions, || column::scan_all(&classifier, grid, &predictions));
        Self { classifier, grid, presence, predictions }
    }

    /// How well the model suits the gems; more is better.
    pub fn fit(&self) -> f32 {
        self.predictions.iter().map(Prediction::likeness).sum()
    }
}

/// A classifier for a lattice, unless a sample of its blobs shows them to be text, icons or texture.
pub fn screen_lattice<'a>(
    lattice: &Lattice,
    frame: &'a Frame,
    model: &'a PieceModel,
) -> Option<CellClassifier<'a>> {
    const SAMPLES: usize = 20;
    let cells = lattice.sites.iter().take(MOST_BLOBS).map(|&site| lattice.block(site, 1));
    let classifier = CellClassifier::new(frame, model, cells);
    let sites = lattice.sites.iter().step_by((lattice.sites.len() / SAMPLES).max(1));
    let mut colours = 0u8;
    for (tried, &site) in sites.enumerate() {
        let colour = classifier.classify(lattice.block(site, 1)).typical_colour();
        colours |= colour.map_or(0, |colour| 1 << colour as u8);
        match colours.count_ones() as usize {
            LEAST_COLOURS.. => return Some(classifier),
            0 if tried >= SAMPLES / 2 => break,
            _ => {}
        }
    }
    None
}

/// How strongly a cell claims to be part of a board. A piece must be in line with its column.
fn worth(prediction: &Prediction, ground: Pixel) -> u32 {
    match prediction.right.abs() < IN_PLACE {
        true if prediction.is_typical() => 4,
        true if prediction.doubt() < 0.1 => 1,
        _ => u32::from(prediction.is_bare(ground)),
    }
}

fn lattice_of(grid: Grid) -> Lattice {
    let (first, second) = (grid.point(0.0, 0.0), grid.point(1.0, 1.0));
    Lattice {
        columns: Line { start: first.x, slope: second.x - first.x },
        rows: Line { start: first.y, slope: second.y - first.y },
        sites: (0..64).map(|index| (index % 8, index / 8)).collect(),
    }
}

/// Twice, as a gem's centre is measured best from close by.
fn centred_on_gems(classifier: &CellClassifier, mut lattice: Lattice) -> Lattice {
    for _ in 0..2 {
        let centre = |&site: &Site| {
            let cell = lattice.block(site, 1);
            let (detection, Point { x, y }) = (classifier.detect(cell), cell.centre());
            let centre =
                Point::new(x + detection.right * cell.width, y + detection.down * cell.height);
            (detection.confidence > 0.7).then_some((site, centre))
        };
        let centres: Vec<_> = lattice.sites.iter().filter_map(centre).take(MOST_BLOBS).collect();
        lattice.fit_to(&centres);
    }
    lattice
}
