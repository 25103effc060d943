//! Which move a line belongs to, and how much each move has done.

use super::{Field, Flag};
use crate::blitz::{Cell, CellSet};

/// Moves older than this many share a record with a newer one. None of their gems is still active.
const RECORDS: usize = 64;

#[derive(Clone, Copy, Default)]
struct Record {
    lines: u8,
    /// Different gems in its lines or struck by its blasts.
    tally: u8,
}

/// Moves are numbered upward from 1, and stay open until the board is still.
#[derive(Clone)]
pub(super) struct Moves {
    newest: u32,
    records: [Record; RECORDS],
    best_tally: u8,
    /// The highest number ever passed up each column, which its new gems take.
    column_tops: [u32; 8],
    /// Whether anything has happened that could make numbers spread.
    stirred: bool,
}

impl Moves {
    pub fn new() -> Self {
        let records = [Record::default(); RECORDS];
        Self { newest: 0, records, best_tally: 0, column_tops: [0; 8], stirred: false }
    }

    pub fn open(&mut self) -> u32 {
        self.newest += 1;
        *self.record(self.newest) = Record::default();
        self.stir();
        self.newest
    }

    pub fn close_all(&mut self) {
        self.best_tally = 0;
        *self.record(0) = Record::default();
    }

    /// The highest tally among the open moves.
    pub fn best_tally(&self) -> u32 {
        self.best_tally.into()
    }

    /// Whether a move has been opened and has yet to score a line.
    pub fn is_unscored(&self, number: u32) -> bool {
        number > 0 && self.records[number as usize % RECORDS].lines == 0
    }

    /// Counts a line, and returns how many of the move's came before it.
    pub fn add_line(&mut self, number: u32) -> u32 {
        let record = self.record(number);
        let earlier = record.lines;
        record.lines = earlier.saturating_add(1);
        earlier.into()
    }

    /// Counts the gem in `cell` toward the move that it belongs to.
    pub fn tally(&mut self, field: &mut Field, cell: Cell) {
        let number = field[cell].cause.move_number;
        if std::mem::replace(&mut field[cell].tallied_in, number) != number {
            let record = self.record(number);
            record.tally = record.tally.saturating_add(1);
            let tally = record.tally;
            self.best_tally = self.best_tally.max(tally);
        }
        self.stir();
    }

    pub fn stir(&mut self) {
        self.stirred = true;
    }

    /// Lets each busy gem pass its number to the gems above it.
    pub fn spread(&mut self, field: &mut Field) {
        if !std::mem::take(&mut self.stirred) {
            return;
        }
        let busy = field.busy();
        let reached = busy.and_above() & field[Flag::Present];
        for x in (busy.and_above() & CellSet::row(0)).into_iter().map(|cell| cell.x()) {
            let top = &mut self.column_tops[x];
            let mut passed = 0;
            for cell in (reached & CellSet::column(x)).into_iter().rev() {
                let inherited = if field.is_visible(cell) { passed } else { passed.max(*top) };
                let gem = &mut field[cell];
                gem.cause.move_number = gem.cause.move_number.max(inherited);
                if busy.contains(cell) {
                    passed = gem.cause.move_number;
                }
            }
            *top = passed.max(*top);
        }
    }

    fn record(&mut self, number: u32) -> &mut Record {
        &mut self.records[number as usize % RECORDS]
    }
}
