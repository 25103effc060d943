//! From a lattice of blobs to the exact grid of a board, or to nothing.

use super::eye::{Eye, Sight, exposure_of};
use super::located::presence;
use super::presence::{Evidence, IN_PLACE, Presence};
use crate::blitz::Grid;
use crate::blitz::calibration::Looks;
use crate::vision::lattice::{Lattice, Site};
use crate::vision::stats::{self, Line};
use crate::vision::{Exposure, Frame};

/// A grid at which one set of looks sees a board.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub eye: Eye<'a>,
    pub grid: Grid,
    pub presence: Presence,
    /// How well the looks suit the gems; more is better.
    pub merit: f32,
    pub sights: [Sight; 64],
}

impl<'a> Candidate<'a> {
    /// The board on a lattice, if its blobs are gems.
    pub fn on(lattice: &Lattice, frame: &'a Frame, looks: &'a Looks) -> Option<Self> {
        let cells = lattice.sites.iter().take(64).map(|&site| lattice.block(site, 1));
        let eye = Eye { frame, looks, exposure: Exposure::measure(frame, cells) };
        if !is_promising(&eye, lattice) {
            return None;
        }
        let lattice = aligned(&eye, lattice.clone());
        let worth = |site| {
            let sight = eye.see(lattice.block(site, 1));
            // Only a piece in line with its column tells where the board ends.
            let piece = if sight.right.abs() < IN_PLACE { 1.0 - sight.doubt() } else { 0.0 };
            if sight.is_typical() { piece } else { piece * piece / 2.0 }
        };
        let corner = lattice.best_block(8, frame.bounds(), |site| (worth(site) * 4.0).floor())?;
        let candidate = Self::near(Grid(lattice.block(corner, 8)), frame, looks);
        (candidate.presence == Presence::Clear).then_some(candidate)
    }

    /// Whatever lies at a grid, once that is centred on the gems.
    pub fn near(grid: Grid, frame: &'a Frame, looks: &'a Looks) -> Self {
        let eye = Eye { frame, looks, exposure: exposure_of(frame, grid) };
        let grid = Grid(aligned(&eye, lattice_of(grid)).block((0, 0), 8));
        let sights = eye.see_all(grid);
        let likeness =
            |sight: &Sight| (1.0 - sight.doubt()) * (1.0 - 4.0 * sight.strangeness).max(0.0);
        let merit = sights.iter().map(likeness).sum();
        Self { eye, grid, presence: presence(&eye, grid, &sights), merit, sights }
    }
}

/// Turns away text, icons and textures after a look at a few blobs.
fn is_promising(eye: &Eye, lattice: &Lattice) -> bool {
    const LOOKS: usize = 16;
    let sites = lattice.sites.iter().step_by((lattice.sites.len() / LOOKS).max(1));
    sites.filter(|&&site| eye.see(lattice.block(site, 1)).is_typical()).nth(2).is_some()
}

fn lattice_of(grid: Grid) -> Lattice {
    let (first, second) = (grid.point(0.0, 0.0), grid.point(1.0, 1.0));
    Lattice {
        columns: Line { start: first.x, slope: second.x - first.x },
        rows: Line { start: first.y, slope: second.y - first.y },
        sites: (0..64).map(|index| (index % 8, index / 8)).collect(),
    }
}

/// Moves and stretches a lattice until most gems lie at the centres of their cells.
fn aligned(eye: &Eye, mut lattice: Lattice) -> Lattice {
    for _ in 0..2 {
        let glances = lattice.sites.iter().map(|&site| (site, eye.glance(lattice.block(site, 1))));
        let (across, down): (Vec<_>, Vec<_>) = glances
            .filter(|(_, glance)| glance.certainty > 0.7)
            .map(|((x, y), glance)| ((x as f32, glance.right), (y as f32, glance.down)))
            .unzip();
        for (line, offsets) in [(&mut lattice.columns, across), (&mut lattice.rows, down)] {
            let error = trend(&offsets);
            line.start += error.start * line.slope;
            line.slope += error.slope * line.slope;
        }
    }
    lattice
}

/// The line that most offsets follow. Those of falling gems do not, and are dropped in stages.
fn trend(offsets: &[(f32, f32)]) -> Line {
    const FEWEST: usize = 8;
    if offsets.len() < FEWEST {
        return Line::default();
    }
    let level = Line { start: stats::median(offsets.iter().map(|offset| offset.1)), slope: 0.0 };
    [0.12, 0.06, 0.035].into_iter().fold(level, |line, tolerance| {
        let close = offsets
            .iter()
            .copied()
            .filter(|&(at, offset)| (offset - line.at(at)).abs() < tolerance);
        Line::through(close).unwrap_or(line)
    })
}
