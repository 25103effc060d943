//! Finds out whether Blazing Speed is on, by what our swaps do.
//!
//! Heat is only counted, never seen, and one move too many starts the believed blaze at the wrong
//! time. So a swap is run forward both ways, and the frames say which future came true.

use super::Glimpse;
use super::glimpse::{alike, is_plain};
use crate::blitz::game::{Flag, View};
use crate::blitz::reader::Sighting;
use crate::blitz::{CellSet, Piece, Swap};

/// Long enough for the gems above an explosion to have left their cells.
const TICKS: u32 = 55;
/// How far from its predicted height a gem may be seen, in cells.
const SLACK: f32 = 0.35;
/// The other future wins if it leaves this many fewer sightings unexplained for each frame, and
/// less than half as many.
const MARGIN: f32 = 0.6;

/// Two futures of one belief, neither of which is ever corrected.
pub struct Trial {
    /// As believed, and the other way.
    futures: [View; 2],
    unexplained: [u32; 2],
    frames: u32,
    was_blazing: bool,
    ends: u32,
}

impl Trial {
    /// Starts with the swap that is to tell.
    pub fn new(belief: &View) -> Self {
        let (mut other, was_blazing) = (belief.clone(), belief.speed.is_blazing());
        other.set_blazing(!was_blazing);
        let ends = belief.now + TICKS;
        Self { futures: [belief.clone(), other], unexplained: [0; 2], frames: 0, was_blazing, ends }
    }

    pub fn swap(&mut self, swap: Swap) {
        self.futures.iter_mut().for_each(|future| _ = future.swap(swap));
    }

    pub fn tick(&mut self) {
        self.futures.iter_mut().for_each(View::tick);
    }

    pub fn weigh(&mut self, glimpse: &Glimpse) {
        self.frames += 1;
        for (future, count) in self.futures.iter().zip(&mut self.unexplained) {
            for (x, column) in glimpse.columns.iter().enumerate() {
                *count +=
                    column.iter().filter(|seen| is_unexplained(future, x, seen)).count() as u32;
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.futures[0].now >= self.ends
    }

    /// Whether the game is blazing, if the belief was wrong about that.
    pub fn upset(&self) -> Option<bool> {
        let [believed, other] = self.unexplained.map(|count| count as f32);
        let is_clear = believed - other > MARGIN * self.frames as f32 && believed > 2.0 * other;
        is_clear.then_some(!self.was_blazing)
    }
}

fn is_unexplained(future: &View, x: usize, seen: &Sighting) -> bool {
    let field = &future.field;
    let nearby = CellSet::column(x) | field.sliding();
    let mut gems = (nearby & (field[Flag::Present] - field[Flag::Spent])).into_iter();
    is_plain(seen)
        && !gems.any(|cell| {
            let (spot, piece) = (field.spot(cell), field[cell].piece);
            let distance = (spot.x - x as f32).abs().max((spot.y - seen.y).abs());
            distance < SLACK && (piece == Piece::Unknown || alike(piece, seen.piece))
        })
}
