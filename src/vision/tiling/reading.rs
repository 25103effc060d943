//! Says what each cell of a grid holds, and whether they make a board.

use std::cmp::{Ordering, Reverse};
use std::ops::RangeInclusive;

use super::arrangement::Arrangement;
use super::{Classes, Grid, SIDES};
use crate::vision::grouping::{Grouping, scored_group};
use crate::vision::look::Look;
use crate::vision::{Frame, stats};

const CLASSES: RangeInclusive<usize> = 3..=10;
/// A cell with this share of its board's usual relief holds no piece, unless it has a class.
const LOW_RELIEF: f32 = 0.25;
/// With this much it is given the chance of one, however bold the other pieces are.
const PLAIN_RELIEF: f32 = 0.05;
/// How much better a grouping must score if it takes the corners of cells for part of their pieces.
const TILE_HANDICAP: f32 = 0.2;
/// Pieces blink and glint, so a grouping must overlook more than it otherwise would.
const NOISE: f32 = 0.25;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A piece of this class.
    Piece(usize),
    /// Nothing stands out in it.
    Bare,
    /// Something whose like lies in lines, and so is not matched.
    Blocker,
    /// Something that is like no other.
    Stray,
}

/// A grid, and the classes of its pieces.
#[derive(Clone, Debug)]
pub struct Reading {
    pub grid: Grid,
    /// In reading order.
    pub cells: Vec<Content>,
    pub classes: Classes,
}

impl Content {
    pub fn class(self) -> Option<usize> {
        if let Self::Piece(class) = self { Some(class) } else { None }
    }
}

impl Reading {
    pub fn of(frame: &Frame, grid: Grid) -> Self {
        let looks: Vec<_> = grid.areas().map(|area| Look::of(frame, area)).collect();
        let low_relief = LOW_RELIEF * stats::quantile(looks.iter().map(Look::relief), 0.6);
        let is_bare = |cell: usize| looks[cell].relief() < low_relief.min(PLAIN_RELIEF);
        let filled: Vec<_> = (0..looks.len()).filter(|&cell| !is_bare(cell)).collect();
        let (grouping, are_tiles) = group(&looks, &filled, grid.columns);

        // Where the rim of a board runs through its holes, some of them have a little relief.
        let all = Classes::new(&looks, &grouping, are_tiles);
        let like_bare = |class: usize| {
            let bare = (0..looks.len()).filter(|&cell| is_bare(cell));
            bare.filter(|&cell| all.nearest(&looks[cell]) == Some(class)).count()
        };
        let mut pieces = 0..;
        let tally = Arrangement { cells: &grouping, columns: grid.columns }.tally();
        let mut by_size: Vec<_> = (0..tally.len()).collect();
        by_size.sort_by_key(|&class| Reverse(tally[class].0));
        let meaning = |(class, &(count, in_line)): (usize, &(usize, usize))| {
            if like_bare(class) > 0 && all.relief(class) < 2.0 * low_relief {
                Content::Bare
            } else if 3 * in_line >= 2 * count {
                Content::Blocker
            } else if by_size.iter().take(*CLASSES.end()).any(|&large| large == class) {
                pieces.next().map_or(Content::Stray, Content::Piece)
            } else {
                Content::Stray
            }
        };
        let meanings: Vec<_> = tally.iter().enumerate().map(meaning).collect();

        let playable: Grouping = grouping.iter().map(|&class| meanings[class?].class()).collect();
        let classes = Classes::new(&looks, &playable, are_tiles);
        let content = |(look, class): (&Look, Option<usize>)| match (class, classes.of(look)) {
            (Some(class), _) => meanings[class],
            (None, Some(class)) => Content::Piece(class),
            (None, None) if look.relief() < low_relief => Content::Bare,
            (None, None) => Content::Stray,
        };
        Self { grid, cells: looks.iter().zip(grouping).map(content).collect(), classes }
    }

    pub fn grouping(&self) -> Grouping {
        self.cells.iter().map(|content| content.class()).collect()
    }

    fn pieces(&self) -> usize {
        self.cells.iter().filter_map(|content| content.class()).count()
    }

    /// Of two readings of one place, the truer covers more pixels with pieces and fewer with
    /// anything else, and has tighter classes.
    pub(super) fn by_merit(&self, other: &Self) -> Ordering {
        let merit = |reading: &Self| {
            let cell = reading.grid.area(0, 0);
            let surplus = 2.0 * reading.pieces() as f32 - reading.cells.len() as f32;
            surplus * cell.width * cell.height / (reading.classes.looseness() + 0.1)
        };
        merit(self).total_cmp(&merit(other))
    }

    /// Whether it could be a part of a board.
    pub fn has_classes(&self) -> bool {
        self.classes.count() >= *CLASSES.start() && self.classes.are_distinct()
    }

    /// Whether it could be a board at rest, or nearly at rest.
    pub(super) fn is_a_board(&self) -> bool {
        let Grid { columns, rows, .. } = self.grid;
        let arrangement = Arrangement { cells: &self.grouping(), columns };
        let (tally, pieces) = (arrangement.tally(), self.pieces());
        let in_line: usize = tally.iter().map(|&(_, in_line)| in_line).sum();
        let strays = self.cells.iter().filter(|&&content| content == Content::Stray).count();
        // Racks of things have shelves between their rows.
        let is_shelf = |row: &[Content]| {
            row.contains(&Content::Stray) && row.iter().all(|content| content.class().is_none())
        };
        let is_sized = SIDES.contains(&columns) && SIDES.contains(&rows);
        let is_filled = 2 * pieces >= columns * rows
            && 4 * strays <= pieces
            && !self.cells.chunks(columns).any(is_shelf);
        let repeats = pieces > 3 * tally.len()
            && tally.iter().filter(|&&(count, _)| count >= 3).count() >= *CLASSES.start();
        let is_random = arrangement.repeats_in_lines()
            && !arrangement.is_regular()
            && !arrangement.alternates();
        self.has_classes()
            && is_sized
            && is_filled
            && repeats
            && is_random
            && 12 * in_line <= pieces
    }
}

/// The class of each cell, where only `cells` are given one; and whether the pieces are tiles.
fn group(looks: &[Look], cells: &[usize], columns: usize) -> (Grouping, bool) {
    let in_place = |grouping: &Grouping| {
        let mut all = vec![None; looks.len()];
        cells.iter().zip(grouping).for_each(|(&cell, &class)| all[cell] = class);
        all
    };
    let [on_backdrop, as_tiles] = [Look::clone, Look::as_tile].map(|view| {
        let looks: Vec<_> = cells.iter().map(|&cell| view(&looks[cell])).collect();
        let variety: f32 = looks.windows(2).map(|pair| pair[0].distance(&pair[1])).sum();
        let evidence = |it: &Grouping| Arrangement { cells: &in_place(it), columns }.evidence();
        let (score, grouping) = scored_group(&looks, NOISE, evidence);
        (score, grouping, variety)
    });
    // A backdrop that explains nearly all differences is no backdrop.
    let are_tiles = as_tiles.0 > on_backdrop.0 + TILE_HANDICAP || as_tiles.2 > 5.0 * on_backdrop.2;
    (in_place(if are_tiles { &as_tiles.1 } else { &on_backdrop.1 }), are_tiles)
}
