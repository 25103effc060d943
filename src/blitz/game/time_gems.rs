//! When a new gem is a time gem. The longer the wait for one, the likelier it becomes.

use rand::Rng;

use super::rounds::TIME_GEMS;

/// Time gems grow rarer up to this round.
pub const LATE_ROUND: u32 = 9;
/// By round, the usual chances for each new gem of a +10 and a +5.
const CHANCES: [[f32; 2]; LATE_ROUND as usize] = [
    [0.0070, 0.0472],
    [0.0059, 0.0239],
    [0.0048, 0.0194],
    [0.0038, 0.0160],
    [0.0029, 0.0130],
    [0.0021, 0.0105],
    [0.0015, 0.0084],
    [0.0011, 0.0071],
    [0.0009, 0.0067],
];
/// A new gem is one step of the wait. These are the steps of a tick, and of a new round.
const TICK_STEPS: f32 = 0.02;
const ROUND_STEPS: f32 = 8.0;

/// The seconds that a new gem brings in the long run.
pub fn seconds_per_gem(round: u32) -> f32 {
    chances(round).into_iter().zip(TIME_GEMS).map(|(chance, seconds)| chance * seconds as f32).sum()
}

fn chances(round: u32) -> [f32; 2] {
    CHANCES[round.clamp(1, LATE_ROUND) as usize - 1]
}

/// The steps since each kind of time gem last came.
#[derive(Clone, Copy, Default)]
pub(super) struct TimeGemWait {
    steps: [f32; 2],
    round: u32,
}

impl TimeGemWait {
    pub fn tick(&mut self, round: u32) {
        let is_new_round = std::mem::replace(&mut self.round, round) != round && round > 1;
        self.add(if is_new_round { ROUND_STEPS } else { TICK_STEPS });
    }

    /// The seconds that one more new gem brings, if any.
    pub fn roll(&mut self, rng: &mut impl Rng) -> Option<u32> {
        self.add(1.0);
        let chances = chances(self.round);
        let kind = (0..2).find(|&kind| {
            let wait = 1.5 * self.steps[kind] * chances[kind];
            // The power of 1.2, nearly, in operations that are the same on every platform.
            let eighth_root = wait.sqrt().sqrt().sqrt();
            let boost = wait * eighth_root * eighth_root.sqrt();
            rng.random::<f32>() < chances[kind] * boost.clamp(0.2, 2.5)
        })?;
        self.steps[kind] = 0.0;
        Some(TIME_GEMS[kind])
    }

    fn add(&mut self, steps: f32) {
        self.steps = self.steps.map(|so_far| so_far + steps);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn the_rolls_bring_the_usual_seconds_in_the_long_run() {
        for round in [2, 9, 30] {
            let (mut wait, mut rng) = (TimeGemWait::default(), Pcg32::seed_from_u64(0));
            wait.tick(round);
            let seconds: u32 = (0..200_000).filter_map(|_| wait.roll(&mut rng)).sum();
            let share = seconds as f32 / 200_000.0 / seconds_per_gem(round);
            assert!((0.95..1.05).contains(&share), "{share} in round {round}");
        }
    }
}
