//! Matches in order of a fixed priority, as many as do not overlap.

use std::cmp::Reverse;

use super::lined_with_trigger;
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{Cell, CellSet, Swap};

const HYPERCUBE_PRIORITY: u32 = 2000;
/// What each such gem in a match adds.
const GEM_PRIORITIES: [(Tag, u32); 5] = [
    (Tag::Multiplier, 5000),
    (Tag::Crosshair, 50),
    (Tag::Rare, 50),
    (Tag::Flame, 25),
    (Tag::Coin, 10),
];

struct Match {
    swap: Swap,
    priority: u32,
    /// The smallest rectangle round its gems before the swap.
    area: CellSet,
    corners: CellSet,
}

impl Match {
    fn new(swap: Swap, priority: u32, gems: CellSet) -> Self {
        let span = |at: fn(Cell) -> usize| {
            gems.into_iter().map(at).fold([7, 0], |[low, high], at| [low.min(at), high.max(at)])
        };
        let ([left, right], [top, bottom]) = (span(Cell::x), span(Cell::y));
        let area = CellSet::from_fn(|c| {
            (left..=right).contains(&c.x()) && (top..=bottom).contains(&c.y())
        });
        let sides = CellSet::column(left) | CellSet::column(right);
        Self { swap, priority, area, corners: sides & (CellSet::row(top) | CellSet::row(bottom)) }
    }
}

pub fn batch(position: &Position) -> Vec<Swap> {
    let swaps = Swaps::legal(&position.colours, CellSet::EMPTY).iter();
    let lines =
        swaps.flat_map(|swap| [swap, swap.reversed()]).filter_map(|s| line_match(position, s));
    let cubes = position.tagged(Tag::Hypercube).into_iter().filter_map(|c| cube_match(position, c));
    let mut matches: Vec<_> = lines.chain(cubes).collect();
    matches.sort_by_key(|m| (Reverse((m.priority, m.swap.trigger.y())), m.swap.trigger.x()));
    let (mut taken, mut kept) = (CellSet::EMPTY, Vec::new());
    for candidate in matches {
        if !candidate.corners.meets(taken) {
            taken |= candidate.area;
            kept.push(candidate.swap);
        }
    }
    kept.sort_by_key(|swap| swap.trigger.y());
    kept
}

/// The ticks that it waits after a batch of `swaps`, `now` ticks into the game.
pub fn pause(swaps: usize, now: u32) -> u32 {
    match (swaps, now) {
        (..=5, _) => 25,
        (_, ..3000) => 75,
        _ => 50,
    }
}

fn line_match(position: &Position, swap: Swap) -> Option<Match> {
    let gems = lined_with_trigger(&position.colours, swap).exchanged(swap.cells());
    let shape = match gems.len() {
        0 => return None,
        3 => 0,
        4 => 500,
        _ => 1000,
    };
    let extras = GEM_PRIORITIES.map(|(tag, each)| each * (position.tagged(tag) & gems).len());
    Some(Match::new(swap, shape + extras.iter().sum::<u32>(), gems))
}

/// With another hypercube, or else with the one commonest colour beside it.
fn cube_match(position: &Position, cube: Cell) -> Option<Match> {
    let colours = &position.colours;
    let count = |cell| colours.get(cell).map_or(0, |colour| colours.of(colour).len());
    let commonest = || {
        let best = cube.neighbours().max_by_key(|&cell| count(cell))?;
        let rivals = |cell| count(cell) == count(best) && colours.get(cell) != colours.get(best);
        (count(best) > 0 && !cube.neighbours().any(rivals)).then_some(best)
    };
    let twin = cube.neighbours().find(|&cell| position.tagged(Tag::Hypercube).contains(cell));
    let swap = Swap { trigger: cube, target: twin.or_else(commonest)? };
    Some(Match::new(swap, HYPERCUBE_PRIORITY, CellSet::ALL))
}
