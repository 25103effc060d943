//! Judges our own swaps by what the frames show afterwards.

use super::Glimpse;
use super::glimpse::alike;
use crate::blitz::lines::Colours;
use crate::blitz::{Board, Cell, CellSet, Piece, Swap};

/// Gems that are in their old places this many ticks after a drag have refused it or bounced back.
const VERDICT_AFTER: u32 = 70;
/// With nothing seen in its old place by then, a swap was taken.
const GIVE_UP_AFTER: u32 = 160;

/// How much of [`Attempts::refused_lately`] each verdict replaces.
const VERDICT_WEIGHT: f32 = 0.04;

/// A swap, and the gems that it would have moved or lined up.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub swap: Swap,
    cells: CellSet,
    /// Those of them that are not swapped, and were at rest.
    bystanders: CellSet,
    before: Board,
}

impl Footprint {
    pub fn new(swap: Swap, before: Board, settled: CellSet) -> Self {
        let mut colours = Colours::from_fn(|cell| before[cell].colour());
        let standing = colours.lines().cells();
        colours.exchange(swap.cells());
        let (lined, swapped) =
            (colours.lines().cells() - standing, swap.cells().into_iter().collect());
        Self { swap, cells: lined | swapped, bystanders: (lined & settled) - swapped, before }
    }

    /// Whether a board still has all these gems, as far as it knows.
    pub fn is_on(&self, board: &Board) -> bool {
        let unchanged =
            |cell| board[cell] == Piece::Unknown || alike(board[cell], self.before[cell]);
        self.cells.into_iter().all(unchanged)
    }

    /// How many of the two swapped gems are seen in their old cells.
    pub fn at_home(&self, glimpse: &Glimpse) -> usize {
        self.swap
            .cells()
            .into_iter()
            .filter(|&cell| self.shows_old_gem(glimpse, cell) == Some(true))
            .count()
    }

    /// Whether the two gems have changed places and come back. Two of one colour never show it.
    fn is_back_home(&self, glimpse: &Glimpse) -> bool {
        let [trigger, target] = self.swap.cells().map(|cell| self.before[cell]);
        self.at_home(glimpse) == 2 && !alike(trigger, target)
    }

    /// Whether a gem that only a line could have moved has gone.
    fn is_disturbed(&self, glimpse: &Glimpse) -> bool {
        self.bystanders.into_iter().any(|cell| self.shows_old_gem(glimpse, cell) == Some(false))
    }

    fn shows_old_gem(&self, glimpse: &Glimpse, cell: Cell) -> Option<bool> {
        let bare = (glimpse.reading.board[cell] == Piece::Empty).then_some(Piece::Empty);
        glimpse.in_cell(cell).or(bare).map(|piece| alike(piece, self.before[cell]))
    }
}

/// How far a drag has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The belief has yet to start the swap.
    Sent,
    Started,
    /// Its gems stayed put for so long that the belief has dropped it.
    CalledOff,
}

/// A drag whose effect is not known yet.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub footprint: Footprint,
    /// When it should reach the game.
    pub lands: u32,
    pub stage: Stage,
    /// The last tick at which its gems were seen unmoved, until they have been seen to leave.
    pub unmoved_at: Option<u32>,
}

/// How the drags have fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdicts {
    pub accepted: u32,
    pub refused: u32,
    pub refused_in_a_row: u32,
}

/// The drags under way, and the swaps that did nothing.
#[derive(Clone, Default)]
pub struct Attempts {
    pub open: Vec<Attempt>,
    dead: Vec<Footprint>,
    pub verdicts: Verdicts,
    /// When the latest refused drag was sent.
    pub refused_at: u32,
    /// When the latest one was sent that moved nothing at all.
    pub ignored_at: Option<u32>,
    /// The share of the latest drags that were refused.
    pub refused_lately: f32,
}

impl Attempts {
    /// Gives its verdict to each attempt that the frame decides. `lag` is the game's usual delay.
    pub fn judge(&mut self, glimpse: &Glimpse, now: u32, lag: u32) {
        let mut open = std::mem::take(&mut self.open);
        open.retain(|attempt| {
            let (footprint, age) = (attempt.footprint, now.saturating_sub(attempt.lands + lag));
            let (unmoved, disturbed) =
                (attempt.unmoved_at.is_some(), footprint.is_disturbed(glimpse));
            let back_home = footprint.is_back_home(glimpse) && !disturbed;
            if age >= VERDICT_AFTER && (unmoved || back_home) {
                self.refuse(attempt);
            } else if !unmoved && (disturbed || age >= GIVE_UP_AFTER) {
                self.verdicts.accepted += 1;
                self.verdicts.refused_in_a_row = 0;
                self.refused_lately *= 1.0 - VERDICT_WEIGHT;
            } else {
                return true;
            }
            false
        });
        self.open = open;
    }

    /// The swaps that must not be made now: they have been tried on these very gems.
    pub fn banned(&self, board: &Board) -> Vec<Swap> {
        let pending = self
            .open
            .iter()
            .map(|attempt| &attempt.footprint)
            .filter(|footprint| footprint.is_on(board));
        self.dead
            .iter()
            .chain(pending)
            .flat_map(|footprint| [footprint.swap, footprint.swap.reversed()])
            .collect()
    }

    /// Lifts the ban on each swap whose gems have changed.
    pub fn revive(&mut self, board: &Board) {
        self.dead.retain(|footprint| footprint.is_on(board));
    }

    pub fn forgive(&mut self) {
        self.dead.clear();
    }

    fn refuse(&mut self, attempt: &Attempt) {
        self.verdicts.refused += 1;
        self.verdicts.refused_in_a_row += 1;
        self.refused_at = attempt.lands;
        self.ignored_at = attempt.unmoved_at.and(Some(attempt.lands));
        self.refused_lately += VERDICT_WEIGHT * (1.0 - self.refused_lately);
        self.dead.push(attempt.footprint);
    }
}
