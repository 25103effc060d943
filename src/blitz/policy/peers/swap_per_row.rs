//! The leftmost swap of each row.

use super::lined_with_trigger;
use crate::blitz::lines::Colours;
use crate::blitz::rules::Swaps;
use crate::blitz::{Axis, CellSet, Swap};

pub fn batch(colours: &Colours) -> Vec<Swap> {
    let Swaps { across, down } = Swaps::legal(colours, CellSet::EMPTY);
    let in_row = |y| {
        let cell = ((across | down) & CellSet::row(y)).first()?;
        let rightward = across.contains(cell).then(|| Swap::along(cell, Axis::Horizontal));
        let downward = down.contains(cell).then(|| Swap::along(cell, Axis::Vertical));
        let mut swaps = rightward.into_iter().chain(downward);
        let own_gem_lines_up = |&swap: &Swap| !lined_with_trigger(colours, swap).is_empty();
        swaps.clone().find(own_gem_lines_up).or(swaps.next())
    };
    (0..8).filter_map(in_row).collect()
}
