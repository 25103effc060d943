//! Scores readings against labels.

use std::collections::BTreeMap;
use std::fmt;
use std::mem::discriminant;

use serde::Serialize;

use super::Reading;
use crate::blitz::notation::BoardFile;
use crate::blitz::{Cell, Grid, Kind, Piece};
pub use crate::vision::stats::Share;

/// The figures of many pictures. Those of cells cover the boards that were found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scorecard {
    /// Boards whose every edge was placed within a tenth of a cell.
    pub grids_found: Share,
    /// Pictures without a board in which one was found.
    pub false_grids: Share,
    /// Settled boards with no cell missed.
    pub boards_right: Share,
    /// Boards rightly called settled or moving.
    pub states_right: Share,
    /// Gems and hypercubes of settled boards, read with their colour or as a hypercube.
    pub colours: Share,
    /// Flames, crosshairs, coins, multipliers and hypercubes of settled boards, read as such.
    pub specials: Share,
    /// Time gems, rare gems and boosts of settled boards, read as such.
    pub other_pieces: Share,
    /// Plain gems of settled boards that were read as something special.
    pub false_specials: Share,
    /// Multipliers that were read, with the number of their label.
    pub numbers: Share,
    /// Gems, hypercubes and empty cells of moving boards, read as a gem of another colour.
    pub moving_wrong: Share,
    /// Gems and hypercubes of moving boards that were read right.
    pub moving_covered: Share,
    /// How often each labelled piece was read as each piece.
    #[serde(skip)]
    pub confusion: BTreeMap<(Piece, Piece), u32>,
}

/// One way in which a reading differs from its label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    NoGrid,
    /// A grid away from the label's, or in a picture that has none.
    WrongGrid(Grid),
    /// A settled board read as moving, or the reverse.
    State {
        is_labelled_settled: bool,
    },
    Cell {
        cell: Cell,
        label: Piece,
        read: Piece,
    },
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoGrid => write!(f, "no grid found"),
            Self::WrongGrid(Grid(at)) => {
                write!(f, "wrong grid {:.0},{:.0},{:.0},{:.0}", at.x, at.y, at.width, at.height)
            }
            Self::State { is_labelled_settled: true } => write!(f, "is settled, read as moving"),
            Self::State { is_labelled_settled: false } => write!(f, "is moving, read as settled"),
            Self::Cell { cell, label, read } => write!(f, "{cell} is {label}, read as {read}"),
        }
    }
}

impl Scorecard {
    /// Scores one picture, which has no board if it has no label, and returns its misses.
    pub fn add(&mut self, label: Option<&BoardFile>, found: Option<(Grid, Reading)>) -> Vec<Miss> {
        let Some(label) = label else {
            self.false_grids.note(found.is_some());
            return found.map(|(grid, _)| Miss::WrongGrid(grid)).into_iter().collect();
        };
        let placed =
            found.filter(|&(grid, _)| label.grid.is_none_or(|right| coincide(grid, right)));
        self.grids_found.note(placed.is_some());
        let Some((_, reading)) = placed else {
            return vec![found.map_or(Miss::NoGrid, |(grid, _)| Miss::WrongGrid(grid))];
        };
        let settled = label.settled.unwrap_or(true);
        let is_state_right = self.states_right.note(reading.settled == settled);
        let mut misses = Vec::new();
        for cell in Cell::all() {
            let (label, read) = (label.board[cell], reading.board[cell]);
            *self.confusion.entry((label, read)).or_default() += 1;
            if !if settled { self.add_settled(label, read) } else { self.add_moving(label, read) } {
                misses.push(Miss::Cell { cell, label, read });
            }
        }
        if settled {
            self.boards_right.note(misses.is_empty());
        }
        if !is_state_right && label.settled.is_some() {
            misses.push(Miss::State { is_labelled_settled: settled });
        }
        misses
    }

    /// Whether the cell of a settled board passes.
    fn add_settled(&mut self, label: Piece, read: Piece) -> bool {
        let colour = !label.is_swappable() || self.colours.note(same_colour(label, read));
        let same_kind = match (label.kind(), read.kind()) {
            (Some(label), Some(read)) => discriminant(&label) == discriminant(&read),
            _ => label == read,
        };
        let kind = match label {
            Piece::Gem(_, Kind::Plain) => {
                !self.false_specials.note(read.is_swappable() && !same_kind)
            }
            Piece::Gem(_, Kind::Time | Kind::Rare) | Piece::Other => {
                self.other_pieces.note(same_kind)
            }
            Piece::Gem(..) | Piece::Hypercube => self.specials.note(same_kind),
            Piece::Empty => !read.is_swappable(),
            _ => true,
        };
        let numbered = same_kind && matches!(label.kind(), Some(Kind::Multiplier(Some(_))));
        let number = !numbered || self.numbers.note(label.kind() == read.kind());
        colour && kind && number
    }

    /// Whether the cell of a moving board passes. There, a gap is no miss.
    fn add_moving(&mut self, label: Piece, read: Piece) -> bool {
        if label.is_swappable() {
            self.moving_covered.note(same_colour(label, read));
        } else if label != Piece::Empty {
            return true;
        }
        !self.moving_wrong.note(read.is_swappable() && !same_colour(label, read))
    }
}

/// A line for each figure that had any chance.
impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let figures = [
            ("grids found", self.grids_found),
            ("grids where there is none", self.false_grids),
            ("settled or moving told right", self.states_right),
            ("settled boards wholly right", self.boards_right),
            ("  colours", self.colours),
            ("  specials", self.specials),
            ("  time gems, rare gems, boosts", self.other_pieces),
            ("  plain gems read as special", self.false_specials),
            ("  multipliers' numbers", self.numbers),
            ("moving boards, wrong", self.moving_wrong),
            ("moving boards, covered", self.moving_covered),
        ];
        figures.into_iter().try_for_each(|(name, share)| share.write_line(f, name))
    }
}

fn same_colour(label: Piece, read: Piece) -> bool {
    label == read || label.colour().is_some() && label.colour() == read.colour()
}

/// Whether each edge of `grid` lies within a tenth of a cell of the label's.
fn coincide(Grid(grid): Grid, label: Grid) -> bool {
    grid.is_within(label.0, label.pitch() / 10.0, label.pitch() / 10.0)
}
