//! The model of Speed, held against the real game under one policy.

use super::{FRAME, Game, Goal, LATENCY, PolicyTurn, Table, Tracker, policies};
use crate::blitz::calibration::Calibration;
use crate::blitz::timings::TICKS_PER_SECOND;

const ROUNDS: u32 = 8;
/// The real game's own counts, as means over its first eight rounds: swaps, seconds banked and
/// points at x1.
const REAL: [f64; 3] = [147.1, 137.8, 350_709.0];
/// Of the real game's gems at rest, the share that effects hide in a frame.
const HIDDEN_SHARE: f64 = 0.01;
const INTERVAL: u32 = 10;

/// The sums of those three over the first rounds of a game, as `play` would play it.
fn totals(seed: u64) -> [f64; 3] {
    let speed = Calibration::named("html5").unwrap().behaviour;
    let mut table = Table::new(Game::of_edition(seed, &speed), HIDDEN_SHARE);
    table.tracker = Tracker::new(speed);
    let mut planner = policies::named("planner", &speed, Goal::Score).unwrap();
    let (mut banked, mut points) = (0, 0.0);
    while table.game.state().multiplier <= ROUNDS && !table.game.state().is_time_up() {
        let before = table.game.state().clone();
        table.watch(FRAME - table.now() % FRAME);
        let state = table.game.state();
        table.tracker.see_clock(state.clock.div_ceil(TICKS_PER_SECOND));
        table.tracker.see_rounds(Some(state.multiplier), state.rounds.map(|rounds| rounds.bank));
        let lands = table.now() + LATENCY;
        let input = table.tracker.planning_input(lands).filter(|_| state.clock > 0);
        let swap = input.and_then(|input| {
            planner.choose(&input.view, &PolicyTurn { interval: INTERVAL, ..input.turn() })
        });
        if let Some(swap) = swap.map(|swap| table.tracker.drag(swap, lands)) {
            table.watch(LATENCY);
            table.game.swap(swap);
            table.watch(INTERVAL - LATENCY - FRAME);
        }
        let state = table.game.state();
        points += (state.score - before.score) as f64 / f64::from(before.multiplier);
        if state.multiplier > before.multiplier {
            banked += before.rounds.unwrap().bank;
        }
    }
    [table.game.state().swaps_stood.into(), banked.into(), points]
}

#[test]
#[ignore = "measures a figure"]
fn rounds_in_the_model_are_like_those_of_the_real_game() {
    let games = [0, 1, 2, 3].map(totals);
    let mean =
        |part: usize| games.map(|game| game[part]).iter().sum::<f64>() / f64::from(4 * ROUNDS);
    let model = [0, 1, 2].map(mean);
    println!("swaps, seconds and points a round: {model:.0?} in the model, {REAL:.0?} really");
    assert!((0..3).all(|part| (model[part] / REAL[part] - 1.0).abs() < 0.15));
}
