//! What can be done at one turn: each swap that will stand, and waiting.

use super::Weights;
use super::appraisal::Appraisal;
use super::features::{Effect, WAITING};
use super::forecast::{Candidate, Forecast};
use crate::blitz::Bonus;
use crate::blitz::game::View;
use crate::blitz::policy::{PolicyTurn, Referee};

/// The most ticks between looks, with no swap to make and with every swap turned down.
const IDLE_PATIENCE: u32 = 3;
const CHOSEN_PATIENCE: u32 = 8;

#[derive(Clone, Copy)]
pub enum Choice {
    Swap(Candidate),
    /// Look again after so many ticks.
    Wait(u32),
}

impl Choice {
    pub fn carry_out(self, referee: &mut Referee) {
        match self {
            Self::Swap(candidate) => referee.send(candidate.swap),
            Self::Wait(ticks) => referee.wait(ticks),
        }
    }
}

/// The choices of a turn. At least one is a swap.
pub struct Choices {
    pub appraisal: Appraisal,
    pub list: Vec<Choice>,
}

impl Choices {
    /// The choices, or else the ticks to wait before there may be a swap to make.
    pub fn new(view: &View, turn: &PolicyTurn, bonus: Bonus) -> Result<Self, u32> {
        let is_blitz = bonus == Bonus::Multipliers;
        let forecast = Forecast::new(view, turn, is_blitz)?;
        let opening = forecast.next_opening().unwrap_or(u32::MAX);
        if forecast.candidates.is_empty() {
            return Err(opening.min(IDLE_PATIENCE));
        }
        let mut list: Vec<_> = forecast.candidates.iter().copied().map(Choice::Swap).collect();
        let appraisal = Appraisal::new(forecast, bonus, turn.interval);
        let still_in = appraisal.still_in().unwrap_or(u32::MAX);
        // On a still board there is nothing to wait for.
        if is_blitz && still_in > 0 {
            list.push(Choice::Wait(opening.min(still_in).min(CHOSEN_PATIENCE)));
        }
        Ok(Self { appraisal, list })
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.list.iter().map(|&choice| match choice {
            Choice::Swap(candidate) => self.appraisal.effect(candidate),
            Choice::Wait(_) => WAITING,
        })
    }

    /// How much the network likes each. One more is odds of e to 1 in tuning.
    pub fn merits(&self, weights: &Weights) -> Vec<f32> {
        let merit = weights.merits(&self.appraisal.situation());
        self.effects().map(|effect| merit(&effect)).collect()
    }

    pub fn best(&self, merits: &[f32]) -> Choice {
        let best = (0..merits.len()).max_by(|&a, &b| merits[a].total_cmp(&merits[b]));
        self.list[best.unwrap_or(0)]
    }

    /// The final score to expect, if the choice of most merit is made.
    pub fn expected_score(&self, weights: &Weights) -> i64 {
        let situation = self.appraisal.situation();
        let merit = weights.merits(&situation);
        let best = self
            .effects()
            .map(|effect| (merit(&effect), effect))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let to_come = best.map_or(0.0, |(_, effect)| weights.outlooks(&situation)(&effect));
        self.appraisal.banked() as i64 + to_come as i64
    }
}
