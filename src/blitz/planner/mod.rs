//! Forecasts the board to the moment that a swap lands, and picks the swap, or the wait, that a
//! learned judgement likes best.
//!
//! ```text
//! View --forecast--> choices --features--> merits --futures--> the choice
//!                                          (network)  (sampled refills, judged by the outlook)
//! ```
//!
//! Where nothing can be done while gems fall, timing is no concern, and [`at_rest`] decides instead.

mod appraisal;
mod at_rest;
mod choices;
mod features;
mod forecast;
mod futures;
mod moment;
mod network;
mod offers;
mod plans;
mod prospects;
mod reason;
#[cfg(test)]
mod tests;
mod time_gems;
pub mod tuner;
mod weights;

pub use at_rest::Ranked;
use choices::{Choice, Choices};
pub use reason::reason;
pub use weights::Weights;

use super::game::View;
use super::policy::{Policy, PolicyTurn};
use super::{Behaviour, Bonus, Swap};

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
        let bonus = self.behaviour.bonus;
        let choices = Choices::new(view, turn, bonus)?;
        let mut merits = choices.merits(self.weights);
        match bonus {
            Bonus::Multipliers => futures::revise(&mut merits, &choices, self.weights, view, turn),
            Bonus::TimeGems => time_gems::revise(&mut merits, &choices),
            Bonus::None => {}
        }
        match choices.best(&merits) {
            Choice::Swap(candidate) => Ok(choices.appraisal.forecast.oriented(candidate)),
            Choice::Wait(ticks) => Err(ticks),
        }
    }
}

impl Policy for Planner<'_> {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        if !self.behaviour.swaps_during_falls {
            return at_rest::choose(view, turn);
        }
        self.decide(view, turn).inspect_err(|&ticks| self.patience = ticks).ok()
    }

    fn patience(&self) -> u32 {
        self.patience
    }
}
