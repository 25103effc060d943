//! Says what each cell of a grid holds, and whether they make a board.

use std::ops::RangeInclusive;

use super::arrangement::Arrangement;
use super::{Classes, Grid, SIDES};
use crate::vision::grouping::{Grouping, group};
use crate::vision::look::{self, Look};
use crate::vision::{Frame, stats};

pub const CLASSES: RangeInclusive<usize> = 3..=10;
/// A cell is bare if it has less than this share of the relief that is usual on its board.
const BARE_BELOW: f32 = 0.25;
/// Taken off that limit, so that no cell is bare on a board of flat tiles.
const FAINTEST_RELIEF: f32 = 0.02;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A piece of this class.
    Piece(usize),
    /// Nothing stands out in it.
    Bare,
    /// Something that is like no other, or that lies in lines as blockers do.
    Other,
}

/// A grid, and the classes of its pieces.
#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    /// In reading order.
    pub cells: Vec<Content>,
    pub classes: Classes,
    /// How many cells hold something that is like no other.
    strays: usize,
}

impl Content {
    pub fn class(self) -> Option<usize> {
        if let Self::Piece(class) = self { Some(class) } else { None }
    }
}

impl Reading {
    pub fn of(frame: &Frame, grid: Grid) -> Self {
        let reliefs: Vec<_> = grid.areas().map(|area| look::relief(frame, area)).collect();
        let looks: Vec<_> = grid.areas().map(|area| Look::of(frame, area)).collect();
        let usual_relief = stats::quantile(reliefs.iter().copied(), 0.6);
        let least_relief = BARE_BELOW * usual_relief - FAINTEST_RELIEF;
        let (filled, bare): (Vec<_>, Vec<_>) =
            (0..looks.len()).partition(|&cell| reliefs[cell] >= least_relief);
        let all = group_cells(&looks, &filled, grid.columns);

        // Where the rim of a board runs through its holes, some of them have a little relief.
        let classes = Classes::new(&looks, &all, least_relief);
        let like_bare: Vec<_> = bare.iter().filter_map(|&cell| classes.of(&looks[cell])).collect();
        let is_backdrop = |class: usize| {
            let mut members = (0..looks.len()).filter(|&cell| all[cell] == Some(class));
            like_bare.contains(&class)
                && members.all(|cell| reliefs[cell] < 2.0 * BARE_BELOW * usual_relief)
        };
        let grouping = playable(Arrangement { cells: &all, columns: grid.columns }, is_backdrop);

        let classes = Classes::new(&looks, &grouping, least_relief);
        let content = |cell: usize| match grouping[cell].or_else(|| classes.of(&looks[cell])) {
            Some(class) => Content::Piece(class),
            None if bare.contains(&cell) || all[cell].is_some_and(is_backdrop) => Content::Bare,
            None => Content::Other,
        };
        let cells: Vec<_> = (0..looks.len()).map(content).collect();
        let strays = cells.iter().zip(&all).filter(|it| it == &(&Content::Other, &None)).count();
        Self { grid, cells, classes, strays }
    }

    pub fn grouping(&self) -> Grouping {
        self.cells.iter().map(|content| content.class()).collect()
    }

    pub fn pieces(&self) -> usize {
        self.cells.iter().filter_map(|content| content.class()).count()
    }

    /// How many pixels its pieces' cells cover.
    pub(super) fn area(&self) -> f32 {
        let cell = self.grid.area(0, 0);
        self.pieces() as f32 * cell.width * cell.height
    }

    /// Whether it could be a board at rest, or nearly at rest.
    pub fn is_a_board(&self) -> bool {
        let Grid { columns, rows, .. } = self.grid;
        let arrangement = Arrangement { cells: &self.grouping(), columns };
        let (tally, pieces) = (arrangement.tally(), self.pieces());
        let in_line: usize = tally.iter().map(|&(_, in_line)| in_line).sum();
        let is_sized = SIDES.contains(&columns) && SIDES.contains(&rows);
        let is_filled = 2 * pieces >= columns * rows && 4 * self.strays <= pieces;
        let repeats = tally.iter().filter(|&&(count, _)| count >= 3).count() >= *CLASSES.start();
        // A sudoku has no equal neighbours, and a pattern has its equals at regular steps.
        let is_random = arrangement.agreement(&[(1, 0), (0, 1)]) > 0.02
            && [[(1, 1), (1, -1)], [(2, 0), (0, 2)]]
                .iter()
                .all(|it| arrangement.agreement(it) < 0.55);
        is_sized && is_filled && repeats && is_random && 12 * in_line <= pieces
    }
}

/// The class of each cell, where only `cells` are given one.
fn group_cells(looks: &[Look], cells: &[usize], columns: usize) -> Grouping {
    let in_place = |grouping: &Grouping| {
        let mut all = vec![None; looks.len()];
        cells.iter().zip(grouping).for_each(|(&cell, &class)| all[cell] = class);
        all
    };
    let chosen: Vec<_> = cells.iter().map(|&cell| looks[cell].clone()).collect();
    in_place(&group(&chosen, |it| Arrangement { cells: &in_place(it), columns }.evidence()))
}

/// Leaves out the backdrop, the classes that lie mostly in lines, and the smallest of too many.
fn playable(all: Arrangement, is_backdrop: impl Fn(usize) -> bool) -> Grouping {
    let tally = all.tally();
    let is_playable =
        |&class: &usize| 3 * tally[class].1 < 2 * tally[class].0 && !is_backdrop(class);
    let mut kept: Vec<_> = (0..tally.len()).filter(is_playable).collect();
    kept.sort_by_key(|&class| std::cmp::Reverse(tally[class].0));
    kept.truncate(*CLASSES.end());
    kept.sort_unstable();
    all.cells.iter().map(|class| kept.iter().position(|&kept| Some(kept) == *class)).collect()
}
