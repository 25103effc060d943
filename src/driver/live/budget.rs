//! Fits the search to the time that a choice may take on this machine.

use std::time::Duration;

use crate::driver::Effort;

/// The most that one choice moves the budget, so that one slow or easy choice does not swing it.
const LARGEST_STEP: f32 = 1.25;
/// The share of the allowed time to aim at, since choices vary.
const HEADROOM: f32 = 0.8;

/// The samples for the next choice, after one with `samples` took `time`.
pub fn refit(samples: f32, time: Duration, effort: Effort) -> f32 {
    let ratio = HEADROOM * effort.time.as_secs_f32() / time.as_secs_f32().max(f32::EPSILON);
    let step = ratio.sqrt().clamp(LARGEST_STEP.recip(), LARGEST_STEP);
    (samples * step).clamp(effort.least as f32, effort.most as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(microseconds_a_sample: f32) -> u32 {
        let effort = Effort { least: 4, usual: 16, most: 256, time: Duration::from_millis(4) };
        let time = |samples: f32| Duration::from_secs_f32(samples * microseconds_a_sample / 1e6);
        (0..40).fold(16.0, |samples, _| refit(samples, time(samples), effort)).round() as u32
    }

    #[test]
    fn the_budget_settles_where_the_time_allows_and_within_its_bounds() {
        assert_eq!([0.0, 40.0, 400.0, 9000.0].map(settled), [256, 80, 8, 4]);
    }
}
