//! A swap's own value, and most of that of the best swap after it.

use std::cmp::Reverse;

use super::plain_cascade;
use crate::blitz::lines::Colours;
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{CellSet, Swap};

const CROSSING: u32 = 150;
const PER_EARLIER_WAVE: u32 = 50;
/// For swapping such a gem into a line.
const SPECIALS: [(Tag, u32); 2] = [(Tag::Flame, 200), (Tag::Crosshair, 400)];
/// A hypercube is the last resort.
const HYPERCUBE_TOTAL: u32 = 1;

/// The swap that it plays, and its total.
pub fn best(position: &Position) -> Option<(Swap, u32)> {
    let totals = position.legal_swaps().iter().map(|swap| (swap, total(position, swap)));
    totals.max_by_key(|&(swap, total)| (total, Reverse(swap.cells())))
}

fn total(position: &Position, swap: Swap) -> u32 {
    if position.tagged(Tag::Hypercube).meets(swap.cell_set()) {
        return HYPERCUBE_TOTAL;
    }
    let (own, after) = value(&position.colours, swap);
    let lined = position.colours.swapped(swap).lines().cells().exchanged(swap.cells());
    let specials =
        SPECIALS.map(|(tag, each)| each * (position.tagged(tag) & lined & swap.cell_set()).len());
    let replies = Swaps::legal(&after, CellSet::EMPTY).iter().map(|reply| value(&after, reply).0);
    own + specials.iter().sum::<u32>()
        + replies.max().unwrap_or(0) * 2 / 3
        + 2 * swap.trigger.y() as u32
}

fn value(colours: &Colours, swap: Swap) -> (u32, Colours) {
    let (mut value, mut waves) = (0, 0);
    let after = plain_cascade(colours, swap, |lines| {
        let runs = lines.iter().map(|line| [50, 100, 500][line.length.min(5) as usize - 3]);
        value += runs.sum::<u32>() + CROSSING * lines.crossings().len() + PER_EARLIER_WAVE * waves;
        waves += 1;
    });
    (value, after)
}
