//! What can be done at one turn: each swap that will stand, and waiting.

use super::appraisal::Appraisal;
use super::features::{Effect, WAITING};
use super::forecast::Forecast;
use crate::blitz::game::View;
use crate::blitz::policy::PolicyTurn;
use crate::blitz::{Bonus, Swap};

/// The most ticks between looks, with no swap to make and with every swap turned down.
const IDLE_PATIENCE: u32 = 3;
const CHOSEN_PATIENCE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Swap(Swap),
    /// Look again after so many ticks.
    Wait(u32),
}

pub struct Choices {
    pub appraisal: Appraisal,
    pub choices: Vec<Choice>,
    pub effects: Vec<Effect>,
}

impl Choices {
    /// The choices, or else the ticks to wait before there may be a swap to make.
    pub fn new(view: &View, turn: &PolicyTurn, bonus: Bonus) -> Result<Self, u32> {
        let forecast = Forecast::new(view, turn)?;
        let opening = forecast.next_opening().unwrap_or(u32::MAX);
        if forecast.swaps.is_empty() {
            return Err(opening.min(IDLE_PATIENCE));
        }
        let mut choices: Vec<_> = forecast.swaps.iter().map(Choice::Swap).collect();
        let appraisal = Appraisal::new(forecast, bonus, turn.interval);
        let still_in = appraisal.still_in().unwrap_or(u32::MAX);
        // On a still board there is nothing to wait for.
        if bonus == Bonus::Multipliers && still_in > 0 {
            choices.push(Choice::Wait(opening.min(still_in).min(CHOSEN_PATIENCE)));
        }
        let effects = choices.iter().map(|&choice| match choice {
            Choice::Swap(swap) => appraisal.effect(swap),
            Choice::Wait(_) => WAITING,
        });
        Ok(Self { effects: effects.collect(), choices, appraisal })
    }
}
