//! The features of the moment: the pace, the state of play, the clock and the spawner.

use super::extractor::FeatureExtractor;
use super::features::StateFeatures;
use super::forecast::Forecast;
use crate::blitz::game::{Flag, LATE_ROUND, LONGEST_ROUND, Rounds};
use crate::blitz::{Behaviour, Bonus, score};

/// The intervals, in ticks, that the tuner plays at. Others count as the nearest of them.
const QUICKEST: f32 = 5.0;
const USUAL: f32 = 20.0;
pub const SLOWEST: f32 = 50.0;
/// A multiplier gem comes into view within about this many ticks of the move that made it due.
const SPAWN_DELAY: f32 = 120.0;
/// The usual tallies of a move that sets off a flame, and a crosshair, with a line from the cascade.
const FLAME_TALLY: u32 = 14;
const CROSSHAIR_TALLY: u32 = 18;
/// An edition that no clock ends is played as Blitz is at x8 with this many ticks left.
const NO_HURRY: u32 = 1500;

impl FeatureExtractor {
    pub(super) fn note_state(&mut self, behaviour: &Behaviour, interval: u32) {
        let interval = (interval as f32).clamp(QUICKEST, SLOWEST);
        self.state.haste = (USUAL - interval).max(0.0) / (USUAL - QUICKEST);
        self.state.leisure = (interval - USUAL).max(0.0) / (SLOWEST - USUAL);
        self.note_play();
        self.note_clock(if behaviour.has_a_clock() {
            self.forecast.arrival.clock
        } else {
            NO_HURRY
        });
        if let Some(rounds) = self.forecast.end.rounds {
            self.note_rounds(rounds);
        }
        if behaviour.bonus == Bonus::Multipliers {
            self.note_multiplier();
        }
        if self.spawning {
            self.note_spawner();
        }
    }

    /// The chance that the spawner is waiting for a still board.
    pub(super) fn need_for_stillness(&self) -> f32 {
        self.state.disarmed.max(self.state.unseen_spawn)
    }

    fn note_play(&mut self) {
        let (forecast, speed) = (&self.forecast, &self.forecast.end.speed);
        let field = &forecast.end.field;
        let out_of_view = field[Flag::Falling] - field.colours().any();
        let heights = field[Flag::Falling].into_iter().map(|cell| cell.y() as f32 - field.y(cell));
        self.state = StateFeatures {
            blazing: speed.is_blazing().into(),
            blazing_left: speed.blazing_for() as f32 / 500.0,
            heat: if speed.is_blazing() { 0.0 } else { speed.heat() },
            chain: speed.level().min(10) as f32 / 10.0 - 1.0,
            gap: speed.gap().min(200) as f32 / 100.0,
            unsettled: (!forecast.settled_after(0)).len() as f32 / 24.0 - 1.0,
            unsettled_next_turn: (!self.settled_next_turn).len() as f32 / 24.0 - 1.0,
            unsettled_at_end: field.busy().len() as f32 / 24.0 - 1.0,
            falling: heights.map(|height| height.max(0.0).sqrt()).sum::<f32>() / 24.0 - 0.5,
            out_of_view: out_of_view.len() as f32 / 12.0,
            scoring: forecast.scoring.len().min(24) as f32 / 8.0,
            leaving: forecast.leaving.len().min(24) as f32 / 8.0,
            pending: self.idle.earned.cleared.min(32) as f32 / 12.0,
            frozen: forecast.end.is_frozen().into(),
            candidates: (forecast.candidates.len() as f32).sqrt() - 1.5,
            opening_soon: forecast
                .next_opening()
                .map_or(0.0, |ticks| (1.0 - ticks as f32 / 30.0).max(0.0)),
            ..self.state
        };
    }

    fn note_clock(&mut self, clock: u32) {
        let closing = |ticks: u32| ticks.saturating_sub(clock) as f32 / ticks as f32;
        self.state.time_left = (clock as f32 / 3000.0).min(2.0) - 1.0;
        (self.state.last_three_seconds, self.state.last_second) = (closing(300), closing(100));
    }

    fn note_rounds(&mut self, Rounds { bank, .. }: Rounds) {
        let (forecast, state) = (&self.forecast, &mut self.state);
        state.round = forecast.end.multiplier.min(LATE_ROUND) as f32 / 4.0 - 2.0;
        state.bank = 2.0 * bank.min(LONGEST_ROUND) as f32 / LONGEST_ROUND as f32 - 1.0;
        state.full_bank = f32::from(bank >= LONGEST_ROUND);
        state.urgency =
            (1.0 - state.full_bank) * (1.0 - forecast.arrival.clock as f32 / 1000.0).max(0.0);
        state.uncollected = self.idle.rest.bonus_gems().len().min(4) as f32 / 2.0;
    }

    fn note_multiplier(&mut self) {
        let (end, state) = (&self.forecast.end, &mut self.state);
        let multiplier = end.multiplier + self.idle.earned.multiplier - 1;
        state.multiplier_short = score::TOP_MULTIPLIER.saturating_sub(multiplier) as f32 / 4.0;
        state.multiplier_short_squared = state.multiplier_short.powi(2) / 2.0;
        state.uncollected = (end.spawns.seen + 1).saturating_sub(multiplier).min(3) as f32;
    }

    fn note_spawner(&mut self) {
        let Forecast { end, disarmed, leaving, .. } = &self.forecast;
        let disarmed = *disarmed || end.spawns.awaiting_stillness;
        let to_come = self.idle.earned.tally() - leaving.len() + end.field[Flag::Targeted].len();
        let tally_age = end.elapsed().saturating_sub(end.spawns.tally_rose_at) as f32;
        let state = &mut self.state;
        state.spawning = 1.0;
        state.first_spawn = f32::from(end.spawns.seen == 0);
        state.spawns_left = (score::TOP_MULTIPLIER - 1 - end.spawns.seen) as f32 / 4.0;
        state.disarmed = disarmed.into();
        state.threshold_drops = end.threshold_drops().min(4) as f32 / 2.0;
        state.drop_progress = 2.0 * end.drop_progress() - 1.0;
        state.flame_suffices = end.spawn_chance(FLAME_TALLY);
        state.crosshair_suffices = end.spawn_chance(CROSSHAIR_TALLY);
        if !disarmed {
            let chance = end.spawn_chance(end.best_tally());
            state.best_tally = end.best_tally().min(24) as f32 / 16.0;
            state.tally_fresh = (2.0 - 2.0 * tally_age / SPAWN_DELAY).clamp(0.0, 1.0);
            state.unseen_spawn = state.tally_fresh * chance;
            let running = if state.tally_fresh > 0.0 { end.best_tally() } else { 0 };
            state.coming_spawn = (end.spawn_chance(running + to_come) - chance).max(0.0);
        }
        if self.need_for_stillness() > 0.0 {
            self.still_in = self.forecast.still_in();
            self.state.still_in = self.need_for_stillness() * self.still_in as f32 / 75.0;
        }
    }
}
