//! What a frame should show if a swap was made, and if it was not.

use super::observation::alike;
use super::{FLICKERING, Observation};
use crate::blitz::lines::Colours;
use crate::blitz::{Board, Cell, CellSet, Kind, Piece, Ruleset, Swap};

/// A swap, and the gems that it would have moved or lined up.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub swap: Swap,
    cells: CellSet,
    /// Those of them that were at rest.
    resting: CellSet,
    before: Board,
    /// What the rules say that it leaves.
    after: Option<Board>,
}

impl Footprint {
    pub fn new(swap: Swap, before: Board, settled: CellSet, rules: &Ruleset) -> Self {
        let mut colours = Colours::from_fn(|cell| before[cell].colour());
        let standing = colours.lines().cells();
        colours.exchange(swap.cells());
        let cells = (colours.lines().cells() - standing) | swap.cell_set();
        let after = before.resolve_under(rules, swap).map(|outcome| outcome.after);
        Self { swap, cells, resting: cells & settled, before, after }
    }

    /// Whether a board still has all these gems, as far as it knows.
    pub fn is_on(&self, board: &Board) -> bool {
        let unchanged =
            |cell| board[cell] == Piece::Unknown || alike(board[cell], self.before[cell]);
        self.cells.into_iter().all(unchanged)
    }

    /// How many of the two swapped gems are seen in their old cells.
    pub fn at_home(&self, observation: &Observation) -> usize {
        self.swap
            .cells()
            .into_iter()
            .filter(|&cell| self.shows_old_gem(observation, cell) == Some(true))
            .count()
    }

    /// Whether two gems that were at rest have both gone from their cells.
    pub fn is_vacated(&self, observation: &Observation) -> bool {
        (self.swap.cell_set() - self.resting).is_empty() && self.at_home(observation) == 0
    }

    /// Whether the two gems have changed places and come back. Two of one colour never show it.
    pub fn is_back_home(&self, observation: &Observation) -> bool {
        let [trigger, target] = self.swap.cells().map(|cell| self.before[cell]);
        self.at_home(observation) == 2 && !alike(trigger, target)
    }

    /// Whether a gem that only a line could have moved has gone.
    pub fn is_disturbed(&self, observation: &Observation) -> bool {
        let bystanders = self.resting - self.swap.cell_set();
        bystanders.into_iter().any(|cell| self.shows_old_gem(observation, cell) == Some(false))
    }

    /// The piece that a hypercube is swapped with, if one is.
    pub fn victim(&self) -> Option<Piece> {
        match self.swap.cells().map(|cell| self.before[cell]) {
            [Piece::Hypercube, victim] | [victim, Piece::Hypercube] => Some(victim),
            _ => None,
        }
    }

    /// Whether this is a hypercube's swap, and several gems of the colour that it takes have gone.
    pub fn shows_lightning(&self, observation: &Observation) -> bool {
        let Some(victim) = self.victim() else { return false };
        let victims = self.before.cells_where(|piece| alike(piece, victim));
        let is_gone = |&cell: &Cell| self.shows_old_gem(observation, cell) != Some(true);
        victims.into_iter().filter(is_gone).count() >= 2
    }

    /// How many of its resting cells show a gem that neither was there nor was swapped there.
    pub fn strangers(&self, observation: &Observation) -> usize {
        let is_stranger = |&cell: &Cell| {
            observation.in_cell(cell).is_some_and(|piece| {
                piece.kind() == Some(Kind::Plain)
                    && !alike(piece, self.before[cell])
                    && !alike(piece, self.exchanged(cell))
            })
        };
        self.resting.into_iter().filter(is_stranger).count()
    }

    /// Whether one of the two gems lies in the other's cell, with nothing else out of place.
    pub fn shows_exchange(&self, observation: &Observation) -> bool {
        let has_arrived = |cell| {
            observation.in_cell(cell).is_some_and(|piece| alike(piece, self.exchanged(cell)))
        };
        self.swap.cells().into_iter().any(has_arrived)
            && self.at_home(observation) == 0
            && self.strangers(observation) == 0
    }

    /// Whether the whole board is as the rules say that the swap leaves it, new gems aside.
    pub fn shows_outcome(&self, observation: &Observation) -> bool {
        let Some(after) = self.after else { return false };
        let known = after.cells_where(|piece| piece.is_swappable());
        let changed = known & CellSet::from_fn(|cell| !alike(after[cell], self.before[cell]));
        let shown = CellSet::from_fn(|cell| {
            observation.in_cell(cell).is_some_and(|piece| alike(piece, after[cell]))
        });
        (known - shown).len() as usize <= FLICKERING && (changed & shown).len() * 2 > changed.len()
    }

    /// The piece that the swap puts in a cell.
    fn exchanged(&self, cell: Cell) -> Piece {
        let from = CellSet::of(cell).exchanged(self.swap.cells()).first();
        self.before[from.unwrap_or(cell)]
    }

    fn shows_old_gem(&self, observation: &Observation, cell: Cell) -> Option<bool> {
        let bare = (observation.reading.board[cell] == Piece::Empty).then_some(Piece::Empty);
        observation.in_cell(cell).or(bare).map(|piece| alike(piece, self.before[cell]))
    }
}
