//! The longest line in view, with no thought for what follows.

use std::cmp::Reverse;

use super::{Policy, PolicyTurn};
use crate::blitz::game::View;
use crate::blitz::lines::{Colours, Line};
use crate::blitz::rules::Swaps;
use crate::blitz::{CellSet, Piece, Swap, score};

const MULTIPLIER_GEM_WORTH: u32 = 2000;
/// A multiplier gem spawns out of view, so the wait also begins when one is this sure to have.
const SURE: f32 = 0.99;

/// The baselines choose alike, and differ in when they do.
pub struct Baseline(pub Timing);

#[derive(Clone, Copy)]
pub enum Timing {
    WhenStill,
    AtOnce,
    /// At once, but a new multiplier gem is followed by a wait for a still board.
    StillAfterSpawn,
}

impl Policy for Baseline {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        let ready = match self.0 {
            Timing::WhenStill => view.is_at_rest() && turn.in_flight.is_empty(),
            Timing::AtOnce => true,
            Timing::StillAfterSpawn => {
                !view.spawns.awaiting_stillness && view.spawn_chance(view.best_tally()) < SURE
            }
        };
        if !ready || view.swappable().is_empty() {
            return None;
        }
        let usable = usable(view, turn);
        let colours = view.field.colours().only(usable);
        let hypercubes =
            view.field.among(usable - colours.any(), |gem| gem.piece == Piece::Hypercube);
        let swaps = turn.allowed(Swaps::legal(&colours, hypercubes)).iter();
        swaps.max_by_key(|&swap| {
            let Swap { trigger, target } = swap;
            (worth(view, &colours, swap), trigger.y(), Reverse(trigger.x()), Reverse(target))
        })
    }
}

/// The settled gems that none of our swaps is about to take.
fn usable(view: &View, turn: &PolicyTurn) -> CellSet {
    let field = &view.field;
    let settled = field.settled();
    let colourless = settled - field.colours().any();
    let mut usable = settled - colourless.into_iter().filter(|&c| view.is_shielded(c)).collect();
    for swap in field.swaps_under_way().chain(turn.in_flight.iter().map(|sent| sent.swap)) {
        let colours = field.colours().only(usable | swap.cell_set());
        usable = lines_made(&colours, swap).fold(usable, |usable, line| usable - line.cells());
        usable -= swap.cell_set();
    }
    usable
}

fn lines_made(colours: &Colours, swap: Swap) -> impl Iterator<Item = Line> + use<> {
    colours.swapped(swap).lines().iter().filter(move |line| line.cells().meets(swap.cell_set()))
}

fn worth(view: &View, colours: &Colours, swap: Swap) -> u32 {
    match swap.cells().map(|cell| colours.get(cell)) {
        [None, None] => 64 * score::BOLT_STRIKE,
        [Some(colour), None] | [None, Some(colour)] => {
            (1 + colours.of(colour).len()) * score::BOLT_STRIKE
        }
        [Some(_), Some(_)] => {
            let (points, lined) = lines_made(colours, swap)
                .fold((0, CellSet::EMPTY), |sum, line| {
                    (sum.0 + score::BLITZ.line(line.length, 0), sum.1 | line.cells())
                });
            let is_multiplier = |cell| view.piece(cell).is_multiplier();
            let gems = lined.exchanged(swap.cells()).into_iter();
            points + MULTIPLIER_GEM_WORTH * gems.filter(|&cell| is_multiplier(cell)).count() as u32
        }
    }
}
