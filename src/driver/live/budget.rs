//! Fits a player's search to the speed of the machine.

use std::time::Duration;

/// The share of decisions that may run over their time.
const OVERRUNS: f32 = 0.01;

/// How far the budget has been cut, in samples.
#[derive(Default)]
pub struct SearchBudget {
    cut: f32,
}

impl SearchBudget {
    /// At least one, if the player asks for any.
    pub fn samples(&self, usual: u32) -> u32 {
        usual.saturating_sub(self.cut as u32).max(usual.min(1))
    }

    /// Takes in the time of a decision.
    pub fn review(&mut self, usual: u32, taken: Duration, limit: Option<Duration>) {
        let overran = limit.is_some_and(|limit| taken > limit);
        self.cut = (self.cut + f32::from(overran) - OVERRUNS).clamp(0.0, usual as f32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The samples of the last of many decisions.
    fn settles_on(budget: &mut SearchBudget, micros_a_sample: u64, limit: Option<Duration>) -> u32 {
        for _ in 0..2000 {
            budget.review(8, Duration::from_micros(micros_a_sample) * budget.samples(8), limit);
        }
        budget.samples(8)
    }

    #[test]
    fn a_slow_machine_searches_less_until_it_is_quick_again() {
        let (mut budget, limit) = (SearchBudget::default(), Some(Duration::from_millis(5)));
        assert!((3..=4).contains(&settles_on(&mut budget, 1500, limit)));
        assert_eq!(settles_on(&mut budget, 9000, limit), 1);
        assert_eq!(settles_on(&mut budget, 500, limit), 8);
        assert_eq!(settles_on(&mut budget, 9000, None), 8);
    }
}
