//! Forecasts the board to the moment that a swap lands, and picks the swap, or the wait, that a
//! learned judgement likes best.

mod appraisal;
mod choices;
mod features;
mod forecast;
mod network;
mod prospects;
pub mod tuner;
mod weights;

use choices::{Choice, Choices};
pub use weights::Weights;

use super::game::View;
use super::policy::{Policy, PolicyTurn, Referee};
use super::{Bonus, Swap};

/// The search budget of a simulation.
pub const USUAL_SAMPLES: u32 = 0;

/// The default policy.
pub struct Planner<'a> {
    weights: &'a Weights,
    bonus: Bonus,
    patience: u32,
}

impl<'a> Planner<'a> {
    pub fn new(weights: &'a Weights, bonus: Bonus) -> Self {
        Self { weights, bonus, patience: 1 }
    }

    fn best(&self, view: &View, turn: &PolicyTurn) -> Result<Choice, u32> {
        let Choices { appraisal, choices, effects } = Choices::new(view, turn, self.bonus)?;
        let situation = appraisal.situation();
        let merits = effects.iter().map(self.weights.merits(&situation));
        let best = choices.into_iter().zip(merits).max_by(|a, b| a.1.total_cmp(&b.1));
        Ok(match best.ok_or(1_u32)?.0 {
            Choice::Swap(swap) => Choice::Swap(appraisal.forecast.position.oriented(swap)),
            wait => wait,
        })
    }
}

impl Policy for Planner<'_> {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        self.patience = match self.best(view, turn) {
            Ok(Choice::Swap(swap)) => return Some(swap),
            Ok(Choice::Wait(ticks)) | Err(ticks) => ticks,
        };
        None
    }

    fn patience(&self) -> u32 {
        self.patience
    }
}

impl Referee {
    fn carry_out(&mut self, choice: Choice) {
        match choice {
            Choice::Swap(swap) => self.send(swap),
            Choice::Wait(ticks) => self.wait(ticks),
        }
    }
}
