//! Finds the grid of a board whose art is not known yet.

use super::colour::{self, brightness, whiteness};
use super::lattice::{self, Lattice, Site};
use super::patch::{Patch, SIDE};
use super::{Exposure, Frame, Point, Rect, stats};

/// The fullest lattices are tried, as text and icons make lattices too.
const LATTICES: usize = 12;
/// A cell is worth 1 for standing out from its backdrop, and 1 more for being vivid.
const LEAST_MEAN_WORTH: f32 = 1.125;

/// The block of `side` by `side` blobs that stand out most, if they are enough to be a board.
pub fn find(screenshot: &Frame, side: usize) -> Option<Rect> {
    let block = |lattice| {
        let lattice = centred(screenshot, lattice);
        let patch = |site| patch_at(screenshot, &lattice, site);
        let ground = colour::median(lattice.sites.iter().map(|&site| patch(site).backdrop()));
        let worth = |site| {
            let patch = patch(site);
            let (core, corners) = (patch.core(), patch.backdrop());
            let stands_out =
                colour::distance(core, ground) > 0.1 + colour::distance(corners, ground);
            u32::from(stands_out) + u32::from(stands_out && brightness(core) - whiteness(core) > 50)
        };
        let (left, top) = lattice.best_block(side, screenshot.bounds(), worth)?;
        let sites = lattice::square(0, side as i32 - 1);
        let total: u32 = sites.map(|(x, y)| worth((left + x, top + y))).sum();
        let is_a_board = total as f32 >= LEAST_MEAN_WORTH * (side * side) as f32;
        is_a_board.then(|| (total, lattice.block((left, top), side)))
    };
    let blocks = lattice::find(screenshot, side).into_iter().take(LATTICES).filter_map(block);
    blocks.max_by_key(|&(total, _)| total).map(|(_, grid)| grid)
}

fn patch_at(screenshot: &Frame, lattice: &Lattice, site: Site) -> Patch {
    Patch::sample(screenshot, lattice.block(site, 1), Exposure::NEUTRAL)
}

/// A blob lies where a gem is widest, but a gem is drawn with its extent centred in its cell.
fn centred(screenshot: &Frame, mut lattice: Lattice) -> Lattice {
    for _ in 0..4 {
        let centre = |&site: &Site| {
            let (cell, [x, y]) =
                (lattice.block(site, 1), middle(&patch_at(screenshot, &lattice, site))?);
            Some((site, Point::new(cell.x + x * cell.width, cell.y + y * cell.height)))
        };
        let centres: Vec<_> = lattice.sites.iter().filter_map(centre).collect();
        lattice.fit_to(&centres);
    }
    lattice
}

/// The middle of the box around all that stands out from the backdrop, in widths of the patch.
fn middle(patch: &Patch) -> Option<[f32; 2]> {
    let backdrop = patch.backdrop();
    let contrast = patch.map(|pixel| colour::distance(pixel, backdrop));
    let threshold = 0.45 * stats::quantile(contrast, 0.85);
    let along = |step: usize, across: usize| {
        let is_filled =
            |line: &usize| (0..SIDE).any(|at| contrast[line * step + at * across] > threshold);
        let (first, last) = ((0..SIDE).find(is_filled)?, (0..SIDE).rfind(is_filled)?);
        Some((first + last + 1) as f32 / (2 * SIDE) as f32)
    };
    Some([along(1, SIDE)?, along(SIDE, 1)?])
}
