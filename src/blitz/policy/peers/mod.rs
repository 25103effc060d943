//! The policies of four public bots, rebuilt from how they behave, to measure ours against.

mod largest_clears;
mod priorities;
mod swap_per_row;
pub(super) mod two_plies;

use std::collections::VecDeque;

use super::{Policy, PolicyTurn};
use crate::blitz::game::{Flag, Spot, View};
use crate::blitz::lines::{Colours, Lines};
use crate::blitz::rules::{Fall, Position, Swaps};
use crate::blitz::{Board, Cell, CellSet, Piece, Swap};

/// A peer reads a gem that is drawn within this many cells of a cell's centre.
const READING_REACH: f32 = 0.3;
/// Between the frames that [`Program::TwoPlies`] compares, in ticks.
const FRAME_GAP: u32 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    /// Tsarpf/bejeweled-bot.
    SwapPerRow,
    /// shurain/bbb.
    LargestClears,
    /// jsseidel/BejeweledBlitzBot.
    Priorities,
    /// Rovey/BejeweledBot.
    TwoPlies,
}

/// Reads the screen, plays a batch of swaps without looking again, and rests.
pub struct Peer {
    program: Program,
    /// Each swap of the batch, and the ticks that follow it.
    batch: VecDeque<(Swap, u32)>,
    /// The last reading, and how many in a row have agreed.
    last_seen: Option<(Board, u32)>,
    last_acted: u32,
    rest: u32,
}

impl Peer {
    pub fn new(program: Program) -> Self {
        Self { program, batch: VecDeque::new(), last_seen: None, last_acted: 0, rest: 0 }
    }

    fn plan(&mut self, view: &View) {
        let board = drawn_board(view);
        let position = Position::from(&board);
        let (swaps, ticks_each, then) = match self.program {
            Program::SwapPerRow => (swap_per_row::batch(&position.colours), 5, 0),
            Program::LargestClears => (largest_clears::batch(&position.colours), 4, 0),
            Program::Priorities => {
                let swaps = priorities::batch(&position);
                let pause = priorities::pause(swaps.len(), view.now);
                (swaps, 10, pause)
            }
            Program::TwoPlies => {
                let agreeing = self.last_seen.filter(|seen| seen.0 == board).map_or(1, |s| s.1 + 1);
                // Two frames agree before it plans, and a third before it clicks.
                self.last_seen = (agreeing < 3).then_some((board, agreeing));
                match two_plies::best(&position).filter(|_| agreeing == 3) {
                    Some((swap, _)) => (vec![swap], 10, 0),
                    None => (Vec::new(), 0, FRAME_GAP),
                }
            }
        };
        self.batch = swaps.into_iter().map(|swap| (swap, ticks_each)).collect();
        *self.batch.back_mut().map_or(&mut self.rest, |last| &mut last.1) += then;
    }
}

impl Policy for Peer {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        if view.now.abs_diff(self.last_acted) < self.rest {
            return None;
        }
        (self.last_acted, self.rest) = (view.now, 0);
        if self.batch.is_empty() {
            self.plan(view);
        }
        let (swap, rest) = self.batch.pop_front()?;
        self.rest = rest;
        Some(swap).filter(|&swap| turn.allowed(Swaps::ALL).contains(swap))
    }
}

/// The board as a screenshot shows it, for a reader that knows nothing of motion.
fn drawn_board(view: &View) -> Board {
    let (field, mut board) = (&view.field, Board::filled(Piece::Empty));
    for owner in field[Flag::Present] - field[Flag::Spent] {
        let Spot { x, y } = field.spot(owner);
        let centred = [x, y].iter().all(|at| (at - at.round()).abs() <= READING_REACH);
        if let Some(cell) = Cell::new(x.round() as usize, y.round() as usize)
            && centred
            && y >= -READING_REACH
        {
            board[cell] = view.piece(owner);
        }
    }
    board
}

/// Plays a swap with gravity, no refill and no specials, and shows `wave` the lines of each wave.
fn plain_cascade(colours: &Colours, swap: Swap, mut wave: impl FnMut(Lines)) -> Colours {
    let mut colours = colours.swapped(swap);
    loop {
        let lines = colours.lines();
        if lines.is_empty() {
            return colours;
        }
        wave(lines);
        let fall = Fall::of(!lines.cells());
        colours.0 = colours.0.map(|plane| fall.apply(plane));
    }
}

/// The cells in a line with the gem that a swap brings from its trigger to its target.
fn lined_with_trigger(colours: &Colours, swap: Swap) -> CellSet {
    let lines = colours.swapped(swap).lines().iter().map(|line| line.cells());
    lines.filter(|cells| cells.contains(swap.target)).fold(CellSet::EMPTY, |all, cells| all | cells)
}
