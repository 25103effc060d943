//! Tries a swap out before it is sent. The forecast only knows what happens without it, to the tick,
//! and with new gems that join no line.

use crate::blitz::game::View;
use crate::blitz::policy::{InFlight, PolicyTurn};
use crate::blitz::{Swap, Ticks};

const TRIALS: u32 = 8;
/// How much later than the doubt allows a swap is tried: gems may land sooner than in the model.
const SLACK: Ticks = 3;

/// Whether a swap stands and undoes no earlier one, on sampled new gems and from early to late.
pub fn stands(view: &View, turn: &PolicyTurn, swap: Swap) -> bool {
    (0..TRIALS).all(|trial| {
        let seed = turn.seed.rotate_left(32) ^ u64::from(trial);
        let delay = (2 * turn.doubt + SLACK) * trial / (TRIALS - 1);
        let arrives = view.now + turn.latency.saturating_sub(turn.doubt) + delay;
        let with = [turn.in_flight, &[InFlight { swap, arrives }]].concat();
        swaps_stood(view, &with, seed) > swaps_stood(view, turn.in_flight, seed)
    })
}

/// By the time that none is under way.
fn swaps_stood(view: &View, in_flight: &[InFlight], seed: u64) -> u32 {
    let mut game = view.imagine(seed);
    for sent in in_flight {
        (game.state().now..sent.arrives).for_each(|_| game.tick());
        game.swap(sent.swap);
    }
    game.tick();
    while game.state().field.swaps_under_way().next().is_some() {
        game.tick();
    }
    game.state().swaps_stood
}
