//! Forecasts the board to the moment that a swap lands, and picks the swap, or the wait, that a
//! learned judgement likes best.
//!
//! ```text
//! View --forecast--> choices --features--> logits --rollouts--> the choice
//!                                          (network)  (sampled refills, judged by the value network)
//! ```
//!
//! Where nothing can be done while gems fall, timing is no concern, and [`at_rest`] decides instead.
//! So it does where the goal is [`survival`].

mod at_rest;
mod board_features;
mod candidate;
pub(super) mod choices;
pub(super) mod extractor;
pub(super) mod features;
mod forecast;
pub(super) mod network;
mod patterns;
mod plans;
mod preview;
mod reason;
mod rollouts;
mod state_features;
mod survival;
#[cfg(test)]
mod tests;
mod trial;
pub(super) mod weights;

use std::iter::once;

pub use at_rest::Ranked;
use choices::{Choice, Choices};
use forecast::Forecast;
pub use reason::{commentary, direction, dragged, percent, reason};
pub use survival::chance_of_a_dead_board;
pub use weights::Weights;

use super::game::View;
use super::policy::{Policy, PolicyTurn};
use super::rules::Position;
use super::{Behaviour, Ending, Goal, Piece, Swap, Ticks};

/// The search budget. Live play cuts it on a machine where decisions take too long.
pub const USUAL_SAMPLES: u32 = 10;
/// A swap and its runners-up.
pub const SHORTLIST: usize = 3;
/// The most ticks between looks when every swap has been turned down. A rollout looks less often.
const PATIENCE: Ticks = 4;
const WAIT_FOR_THE_WHOLE_BOARD: Ticks = 60;

/// The default policy.
pub struct Planner<'a> {
    weights: &'a Weights,
    behaviour: Behaviour,
    goal: Goal,
    patience: Ticks,
    /// Since when a still board has been partly hidden.
    hidden_since: Option<Ticks>,
    /// The swap last chosen, and its runners-up.
    shortlist: Vec<Swap>,
}

impl<'a> Planner<'a> {
    /// The planner for an edition that behaves so. It plays for the score.
    pub fn new(weights: &'a Weights, behaviour: Behaviour) -> Self {
        Self {
            weights,
            behaviour,
            goal: Goal::Score,
            patience: 1,
            hidden_since: None,
            shortlist: Vec::new(),
        }
    }

    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    fn choose_at_rest(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        let hidden_since = self.hidden_since.take();
        if !view.is_at_rest() || !turn.in_flight.is_empty() {
            return None;
        }
        let (board, since) = (view.board(), hidden_since.unwrap_or(view.now));
        let legal = Position::from(&board).legal_swaps();
        let is_hidden = turn.allowed(legal) != legal
            || !board.cells_where(|it| it == Piece::Unknown).is_empty();
        // The one safe swap may lie under a floating score.
        if self.goal == Goal::Survive && is_hidden && view.now < since + WAIT_FOR_THE_WHOLE_BOARD {
            self.hidden_since = Some(since);
            return None;
        }
        let ranking =
            at_rest::rank(&self.behaviour, self.goal, &board, turn.allowed(legal), turn.seed);
        self.shortlist = ranking.iter().take(SHORTLIST).map(|ranked| ranked.swap).collect();
        self.shortlist.first().copied()
    }

    /// The swap to make, or else the ticks to wait.
    fn decide(&mut self, view: &View, turn: &PolicyTurn) -> Result<Swap, u32> {
        // A new gem may open a swap in any tick.
        let choices = Choices::new(view, turn, &self.behaviour).or(Err(1_u32))?;
        let mut logits = choices.logits(self.weights);
        // A rollout plays the timed model to its final score.
        if self.behaviour.spawner && self.behaviour.ending == Ending::Clock && turn.samples > 0 {
            // Within the pool, its threads stay awake from one round of rollouts to the next.
            rayon::scope(|_| rollouts::revise(&mut logits, &choices, self.weights, view, turn));
        }
        let is_risky = |swap| !self.behaviour.swaps_hold_gems && !trial::stands(view, turn, swap);
        let mut ranking = choices::ranking(&logits)
            .into_iter()
            .map(|index| choices.list[index])
            .skip_while(|&choice| choices.swap(choice).is_some_and(is_risky));
        let best = match ranking.next().unwrap_or(Choice::Wait(1)) {
            Choice::Wait(ticks) => return Err(ticks.min(PATIENCE)),
            swap => swap,
        };
        let swaps = once(best).chain(ranking).filter_map(|choice| choices.swap(choice));
        self.shortlist = swaps.take(SHORTLIST).collect();
        Ok(self.shortlist[0])
    }
}

impl Policy for Planner<'_> {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        if !self.behaviour.swaps_during_falls || self.goal == Goal::Survive {
            return self.choose_at_rest(view, turn);
        }
        self.decide(view, turn).inspect_err(|&ticks| self.patience = ticks).ok()
    }

    fn patience(&self) -> u32 {
        self.patience
    }

    fn next_opening(&self, view: &View, turn: &PolicyTurn) -> Option<Ticks> {
        let forecast = self.behaviour.swaps_hold_gems.then(|| Forecast::new(view, turn, true))?;
        forecast.map_or_else(Some, |forecast| forecast.next_opening())
    }

    fn runners_up(&self) -> &[Swap] {
        self.shortlist.get(1..).unwrap_or_default()
    }
}
