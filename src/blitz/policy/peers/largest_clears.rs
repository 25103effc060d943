//! The swaps that clear the most, unchecked against each other.

use std::cmp::Reverse;

use super::plain_cascade;
use crate::blitz::lines::Colours;
use crate::blitz::rules::Swaps;
use crate::blitz::{CellSet, Swap};

const BATCH: usize = 4;

pub fn batch(colours: &Colours) -> Vec<Swap> {
    let mut swaps: Vec<_> = Swaps::legal(colours, CellSet::EMPTY).iter().collect();
    swaps.sort_by_cached_key(|&swap| {
        let mut cleared = 0;
        plain_cascade(colours, swap, |lines| cleared += lines.cells().len());
        (Reverse((cleared, swap.trigger)), swap.target)
    });
    swaps.truncate(BATCH);
    swaps
}
