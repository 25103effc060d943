//! How the time of the planner's decisions grows with the budget.
//!
//! Games are played one after another, so that a decision has the machine to itself, as in `play`.

use std::time::{Duration, Instant};

use blitzbot::Swap;
use blitzbot::internals::{
    Behaviour, Game, Planner, Policy, PolicyTurn, SimTiming, Simulation, Timings, View, Weights,
};

const GAMES: u64 = 10;

struct Timed {
    planner: Planner<'static>,
    times: Vec<Duration>,
}

impl Policy for Timed {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        let start = Instant::now();
        let choice = self.planner.choose(view, turn);
        // Most waits take no thought, and would flatter the figures.
        choice.inspect(|_| self.times.push(start.elapsed()))
    }

    fn patience(&self) -> u32 {
        self.planner.patience()
    }
}

fn main() {
    println!("samples   swaps    median       p99");
    for samples in [0, 2, 10, 20] {
        let planner = Planner::new(Weights::built_in(&Behaviour::blitz()), Behaviour::blitz());
        let mut timed = Timed { planner, times: Vec::new() };
        for seed in 0..GAMES {
            let pace = SimTiming { interval: 20, latency: 5, samples };
            let played =
                Simulation::new(Game::new(seed, Timings::default()), pace).play(&mut timed);
            assert!(played.game().state().score > 1_000_000);
        }
        timed.times.sort();
        let count = timed.times.len();
        let [median, p99] = [50, 99].map(|percent| timed.times[count * percent / 100]);
        println!("{samples:>7} {count:>7} {median:>9.2?} {p99:>9.2?}");
    }
}
