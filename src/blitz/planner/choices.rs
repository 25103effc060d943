//! What can be done at one turn: each swap that will stand, and waiting.

use super::Weights;
use super::candidate::Candidate;
use super::extractor::FeatureExtractor;
use super::features::{ChoiceInputs, WAITING};
use super::forecast::Forecast;
use crate::blitz::game::View;
use crate::blitz::policy::{PolicyTurn, Simulation};
use crate::blitz::{Behaviour, Swap};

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
    pub fn carry_out(self, simulation: &mut Simulation) {
        match self {
            Self::Swap(candidate) => simulation.send(candidate.swap),
            Self::Wait(ticks) => simulation.wait(ticks),
        }
    }
}

/// The choices of a turn. At least one is a swap.
pub struct Choices {
    pub extractor: Box<FeatureExtractor>,
    pub list: Vec<Choice>,
    /// The features of each.
    pub effects: Vec<ChoiceInputs>,
}

impl Choices {
    /// The choices, or else the ticks to wait before there may be a swap to make.
    pub fn new(view: &View, turn: &PolicyTurn, behaviour: &Behaviour) -> Result<Self, u32> {
        let forecast = Forecast::new(view, turn, behaviour.swaps_hold_gems)?;
        let opening = forecast.next_opening().unwrap_or(u32::MAX);
        if forecast.candidates.is_empty() {
            return Err(opening.min(IDLE_PATIENCE));
        }
        let mut choices = Self::of(forecast, behaviour, turn.interval);
        let still_in = choices.extractor.still_in().unwrap_or(u32::MAX);
        // Only a spawner rewards waiting, and on a still board there is nothing to wait for.
        if behaviour.spawner && still_in > 0 {
            choices.add_wait(opening.min(still_in).min(CHOSEN_PATIENCE));
        }
        Ok(choices)
    }

    /// The swaps of a forecast, with the next turn `interval` ticks off.
    pub fn of(forecast: Forecast, behaviour: &Behaviour, interval: u32) -> Self {
        let candidates = forecast.candidates.clone();
        let mut extractor = Box::new(FeatureExtractor::new(forecast, behaviour, interval));
        let effects = candidates.iter().map(|&candidate| extractor.effect(candidate)).collect();
        Self { extractor, list: candidates.into_iter().map(Choice::Swap).collect(), effects }
    }

    pub fn add_wait(&mut self, ticks: u32) {
        self.list.push(Choice::Wait(ticks));
        self.effects.push(WAITING);
    }

    /// How much the network likes each. One more is odds of e to 1 in tuning.
    pub fn logits(&self, weights: &Weights) -> Vec<f32> {
        self.effects.iter().map(weights.logits(&self.extractor.situation())).collect()
    }

    /// The swap of a choice, from the gem that makes its line.
    pub fn swap(&self, choice: Choice) -> Option<Swap> {
        let Choice::Swap(candidate) = choice else { return None };
        Some(candidate.oriented())
    }

    /// The final score to expect, if the choice with the highest logit is made.
    pub fn expected_score(&self, weights: &Weights) -> i64 {
        let best = &self.effects[ranking(&self.logits(weights))[0]];
        let to_come = weights.values(&self.extractor.situation())(best);
        self.extractor.banked() as i64 + to_come as i64
    }
}

/// The numbers of the choices, from the highest logit down.
pub fn ranking(logits: &[f32]) -> Vec<usize> {
    let mut order: Vec<_> = (0..logits.len()).collect();
    order.sort_by(|&a, &b| logits[a].total_cmp(&logits[b]));
    order.reverse();
    order
}
