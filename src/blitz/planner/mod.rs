//! Forecasts the board to the moment that a swap lands, and picks the swap, or the wait, that a
//! learned judgement likes best.
//!
//! ```text
//! View --forecast--> choices --features--> logits --rollouts--> the choice
//!                                          (network)  (sampled refills, judged by the value network)
//! ```
//!
//! Where nothing can be done while gems fall, timing is no concern, and [`at_rest`] decides instead.

mod at_rest;
mod board_features;
pub(super) mod choices;
pub(super) mod extractor;
pub(super) mod features;
mod forecast;
pub(super) mod network;
mod patterns;
mod plans;
mod prices;
mod reason;
mod rollouts;
mod state_features;
#[cfg(test)]
mod tests;
mod time_gems;
pub(super) mod weights;

pub use at_rest::Ranked;
use choices::{Choice, Choices};
pub use reason::reason;
pub use weights::Weights;

use super::game::View;
use super::policy::{Policy, PolicyTurn};
use super::{Behaviour, Bonus, Ending, Swap};

/// The search budget of a simulation: the most that keeps 99 decisions in 100 under 5 ms.
pub const USUAL_SAMPLES: u32 = 2;

/// The default policy.
pub struct Planner<'a> {
    weights: &'a Weights,
    behaviour: Behaviour,
    patience: u32,
}

impl<'a> Planner<'a> {
    /// The planner for an edition that behaves so.
    pub fn new(weights: &'a Weights, behaviour: Behaviour) -> Self {
        Self { weights, behaviour, patience: 1 }
    }

    /// The swap to make, or else the ticks to wait.
    fn decide(&self, view: &View, turn: &PolicyTurn) -> Result<Swap, u32> {
        let choices = Choices::new(view, turn, &self.behaviour)?;
        let mut logits = choices.logits(self.weights);
        // A rollout plays the timed model to its final score.
        if self.behaviour.spawner && self.behaviour.ending == Ending::Clock {
            rollouts::revise(&mut logits, &choices, self.weights, view, turn);
        }
        if self.behaviour.bonus == Bonus::TimeGems {
            time_gems::revise(&mut logits, &choices);
        }
        match choices.best(&logits) {
            Choice::Swap(candidate) => Ok(choices.extractor.forecast.oriented(candidate)),
            Choice::Wait(ticks) => Err(ticks),
        }
    }
}

impl Policy for Planner<'_> {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        if !self.behaviour.swaps_during_falls {
            return at_rest::choose(&self.behaviour.ruleset(), view, turn);
        }
        self.decide(view, turn).inspect_err(|&ticks| self.patience = ticks).ok()
    }

    fn patience(&self) -> u32 {
        self.patience
    }
}
