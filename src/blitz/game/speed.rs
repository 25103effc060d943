//! The speed bonus, heat and Blazing Speed.

use crate::blitz::Timings;

/// Three moves within this many thinking ticks start a chain.
const CHAIN_START_SPAN: u32 = 300;
const TOP_BONUS_LEVEL: u32 = 9;
const FIRST_HEAT_LEVEL: u32 = 10;
const HEAT_RATE: f32 = 0.075;
const HEAT_STEP_CAP: f32 = 0.1;
const HEAT_DECAY: f32 = 0.993;
/// The gap after which heat decays, when there is next to none; full heat takes off [`HOT_HURRY`].
const COLD_GAP: f32 = 180.0;
const HOT_HURRY: f32 = 80.0;
/// The heat that one more move fills.
const ONE_MOVE_SHORT: f32 = 0.97;
/// The ticks that are left of a blaze which has outlasted its time.
const EMBERS: u32 = 6;

/// Runs on the thinking clock, which stops while gems shrink or fall.
#[derive(Clone, Copy, Debug, Default)]
pub struct Speed {
    thinking: u32,
    /// When the last two counted moves were made, latest first.
    recent: [Option<u32>; 2],
    level: u32,
    heat: f32,
    blazing_for: u32,
    /// Counted moves in this tick that add heat, and the gap before the first of them.
    heating: Option<(u32, u32)>,
}

impl Speed {
    /// The length of the chain of quick moves.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// What the first line of a move earns on top.
    pub fn bonus(&self) -> u32 {
        if self.level == 0 { 0 } else { 100 + 100 * self.level.min(TOP_BONUS_LEVEL) }
    }

    /// From 0 to 1.
    pub fn heat(&self) -> f32 {
        self.heat
    }

    /// The unfrozen ticks left of Blazing Speed.
    pub fn blazing_for(&self) -> u32 {
        self.blazing_for
    }

    pub fn is_blazing(&self) -> bool {
        self.blazing_for > 0
    }

    /// The thinking ticks since the last counted move.
    pub fn gap(&self) -> u32 {
        self.thinking - self.recent[0].unwrap_or(0)
    }

    /// Starts or stops a Blazing Speed out of turn. One that starts on high heat has just begun,
    /// and on low heat has not quite ended; one that is stopped in its first half has come a move
    /// too soon, and in its second is fading.
    pub(super) fn set_blazing(&mut self, blazing: bool, timings: &Timings) {
        let (length, fade) = (timings.blazing_speed, timings.blaze_fade);
        if blazing {
            let begins = !self.is_blazing() && self.heat > 0.5;
            self.blazing_for = self.blazing_for.max(if begins { length } else { fade + EMBERS });
            (self.heat, self.level) = (1.0, self.level.max(FIRST_HEAT_LEVEL));
        } else if self.blazing_for > length / 2 {
            (self.blazing_for, self.heat) = (0, ONE_MOVE_SHORT);
        } else if self.is_blazing() {
            self.blazing_for = self.blazing_for.min(fade);
            self.heat = f32::from(self.is_blazing());
        }
    }

    /// A move's first line has scored.
    pub(super) fn count_move(&mut self) {
        let quick = self.recent[1].is_some_and(|then| self.thinking - then <= CHAIN_START_SPAN);
        if self.level > 0 || quick {
            self.level += 1;
        }
        if self.level >= FIRST_HEAT_LEVEL {
            let gap = self.gap();
            self.heating.get_or_insert((0, gap)).0 += 1;
        }
        self.recent = [Some(self.thinking), self.recent[0]];
    }

    /// Ends a tick. With the heat full, Blazing Speed starts and runs for `blazing_ticks`.
    #[inline]
    pub(super) fn end_tick(&mut self, frozen: bool, thinking: bool, blazing_ticks: u32) {
        if let Some((moves, gap)) = self.heating.take() {
            let goal = if frozen { ((COLD_GAP - gap as f32) / HOT_HURRY).min(1.5) } else { 1.5 };
            for _ in 0..moves {
                let gain = (HEAT_RATE * (goal - self.heat)).clamp(0.0, HEAT_STEP_CAP);
                self.heat = (self.heat + gain).min(1.0);
            }
        }
        if !frozen {
            self.thinking += u32::from(thinking);
            self.cool();
        }
        if self.heat >= 1.0 && !self.is_blazing() {
            self.blazing_for = blazing_ticks;
        }
    }

    fn cool(&mut self) {
        let gap = self.gap() as f32;
        if gap > 125.0 + 12.5 * self.level.min(TOP_BONUS_LEVEL) as f32 {
            self.level = 0;
        }
        if self.is_blazing() {
            self.blazing_for -= 1;
            self.heat = if self.is_blazing() { 1.0 } else { 0.0 };
        } else if self.level < FIRST_HEAT_LEVEL {
            self.heat = 0.0;
        } else if gap >= COLD_GAP - HOT_HURRY * self.heat {
            self.heat *= HEAT_DECAY;
        }
    }
}
