//! Stands between a policy and the model, and holds it to a pace and a latency.

use super::{InFlight, Policy, PolicyTurn};
use crate::blitz::game::{Flag, Game, TimingFit, View};
use crate::blitz::{Behaviour, Swap, Ticks};

/// The terms of a simulated game. Times are in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SimTiming {
    /// The least time between the starts of two swaps.
    pub interval: Ticks,
    /// The age of the view on which a swap was chosen when that swap reaches the game.
    pub latency: Ticks,
    pub samples: u32,
}

/// A game in progress, stopped at each moment at which a swap may be sent.
#[derive(Clone)]
pub struct Simulation {
    game: Game,
    pace: SimTiming,
    in_flight: Vec<InFlight>,
    turned_away: u32,
    most_moves: u32,
    /// Where policies are not told the game's timings: what has been learned of them.
    timing_fit: Option<TimingFit>,
}

impl Simulation {
    pub fn new(game: Game, pace: SimTiming) -> Self {
        let (in_flight, most_moves) = (Vec::new(), u32::MAX);
        Self { game, pace, in_flight, turned_away: 0, most_moves, timing_fit: None }
    }

    /// Takes over a game with swaps already on their way.
    pub fn with_in_flight(self, in_flight: &[InFlight]) -> Self {
        Self { in_flight: in_flight.to_vec(), ..self }
    }

    /// Stops giving turns after so many swaps: a game in rounds might never end.
    pub fn with_most_moves(self, most_moves: u32) -> Self {
        Self { most_moves, ..self }
    }

    /// Tells policies of this edition's timings at first, and then of those that the gems in view bear out.
    pub fn telling(self, told: &Behaviour) -> Self {
        let is_wrong = told.timings != self.game.state().timings;
        Self { timing_fit: is_wrong.then(|| TimingFit::new(told)), ..self }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The swaps that the game did not start, or that slid home.
    pub fn refused(&self) -> u32 {
        self.turned_away + self.game.state().swaps_bounced
    }

    /// What a policy gets now, or `None` once the time is up.
    pub fn turn(&self) -> Option<(View, PolicyTurn<'_>)> {
        let (SimTiming { interval, latency, samples }, state) = (self.pace, self.game.state());
        // The search's seed must tell nothing of the game's.
        let (seed, in_flight) = (state.now.into(), &self.in_flight[..]);
        let turn =
            PolicyTurn { latency, interval, samples, seed, in_flight, ..PolicyTurn::default() };
        let timings = self.timing_fit.as_ref().map_or(state.timings, TimingFit::timings);
        let under_way = in_flight.len() + state.field.swaps_under_way().count();
        (!state.is_time_up() && state.swaps_stood + (under_way as u32) < self.most_moves)
            .then(|| (self.game.view().with_timings(timings), turn))
    }

    /// Sends a swap, and runs on until the next may be sent.
    pub fn send(&mut self, swap: Swap) {
        self.in_flight.push(InFlight { swap, arrives: self.game.state().now + self.pace.latency });
        self.wait(self.pace.interval);
    }

    /// Runs on for `ticks`, and at least one.
    pub fn wait(&mut self, ticks: Ticks) {
        for _ in 0..ticks.max(1) {
            while self.in_flight.first().is_some_and(|sent| sent.arrives <= self.game.state().now) {
                let InFlight { swap, .. } = self.in_flight.remove(0);
                match (self.game.swap(swap), &mut self.timing_fit) {
                    (false, _) => self.turned_away += 1,
                    (true, Some(fit)) => fit.watch(&self.game.view()),
                    (true, None) => {}
                }
            }
            self.game.tick();
            if let Some(fit) = &mut self.timing_fit {
                fit.tick();
                let field = &self.game.state().field;
                let moving = field[Flag::Falling] | field[Flag::Swapping];
                for cell in moving.filter(|cell| field.is_visible(cell)) {
                    fit.see(field[cell].id, field.spot(cell).y);
                }
            }
        }
    }

    /// Gives a policy one turn, and says whether there was one to give.
    pub fn ask(&mut self, policy: &mut dyn Policy) -> bool {
        let Some(choice) = self.turn().map(|(view, turn)| policy.choose(&view, &turn)) else {
            return false;
        };
        match choice {
            Some(swap) => self.send(swap),
            None => self.wait(policy.patience()),
        }
        true
    }

    /// Lets a policy play until the score is final.
    pub fn play(mut self, policy: &mut dyn Policy) -> Self {
        while self.ask(policy) {}
        self.finish();
        self
    }

    /// Runs on until the score is final.
    pub fn finish(&mut self) {
        while !self.game.state().is_over() {
            self.wait(1);
        }
    }
}
