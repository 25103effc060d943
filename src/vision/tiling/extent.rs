//! Finds a board's edges: it goes on for as long as its classes do.

use std::collections::{BTreeMap, BTreeSet};

use super::arrangement::{Site, is_in_line};
use super::{Grid, Reading, SIDES};
use crate::vision::Frame;
use crate::vision::look::Look;

/// A step of two passes over a row of holes.
const STEPS: [Site; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (2, 0), (0, 2), (-2, 0), (0, -2)];

/// The block around the pieces of a reading, and all others of their classes that adjoin them. It
/// is `None` if there are no such pieces, or if they go on farther than a board does.
pub fn extent(frame: &Frame, reading: &Reading) -> Option<Grid> {
    let grid = reading.grid;
    let class_at = |site: Site| {
        let area = grid.area(site.0, site.1);
        // A tight crop may cut off a part of the outer cells.
        let shows = frame.bounds().holds(area.grown(-0.3 * area.width.min(area.height)));
        shows.then(|| reading.classes.of(&Look::of(frame, area)))?
    };
    let mut pieces = BTreeMap::from_iter(grid.sites().filter_map(|it| Some((it, class_at(it)?))));
    let mut queue = Vec::from_iter(pieces.keys().copied());
    let mut tried = BTreeSet::from_iter(grid.sites());
    while let Some((x, y)) = queue.pop() {
        for site in STEPS.map(|(right, down)| (x + right, y + down)) {
            if tried.insert(site)
                && let Some(class) = class_at(site)
            {
                pieces.insert(site, class);
                // The page around a board may have the colour of a flat tile, but it makes lines.
                if !is_in_line(|site| pieces.get(&site).copied(), site) {
                    queue.push(site);
                }
            }
        }
        if pieces.len() > SIDES.end().pow(2) * 3 {
            return None;
        }
    }
    let all = pieces.clone();
    pieces.retain(|&site, _| !is_in_line(|site| all.get(&site).copied(), site));
    while trim(&mut pieces) {}
    let ((left, top), (right, bottom)) = corners(&pieces)?;
    let bounds = grid.area(left, top).union(grid.area(right, bottom));
    Some(Grid { bounds, columns: (right - left + 1) as usize, rows: (bottom - top + 1) as usize })
}

fn corners(pieces: &BTreeMap<Site, usize>) -> Option<(Site, Site)> {
    let (xs, ys) = (pieces.keys().map(|site| site.0), pieces.keys().map(|site| site.1));
    Some(((xs.clone().min()?, ys.clone().min()?), (xs.max()?, ys.max()?)))
}

/// Drops an outer row or column that is no part of the board, if there is one. The parts of a frame
/// are like each other, but not like anything inside it.
fn trim(pieces: &mut BTreeMap<Site, usize>) -> bool {
    let Some(((left, top), (right, bottom))) = corners(pieces) else { return false };
    let is_inner = |&(x, y): &Site| left < x && x < right && top < y && y < bottom;
    let inner = BTreeSet::from_iter(pieces.iter().filter(|it| is_inner(it.0)).map(|it| *it.1));
    let is_on = |side: usize, &(x, y): &Site| [x == left, x == right, y == top, y == bottom][side];
    let belongs = |(&(x, y), class): (&Site, &usize)| {
        let has_neighbour = STEPS[..4].iter().any(|it| pieces.contains_key(&(x + it.0, y + it.1)));
        has_neighbour && inner.contains(class)
    };
    let is_foreign = |&side: &usize| !pieces.iter().filter(|it| is_on(side, it.0)).any(belongs);
    let Some(side) = (0..4).find(is_foreign) else { return false };
    pieces.retain(|site, _| !is_on(side, site));
    true
}
