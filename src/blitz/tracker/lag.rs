//! How late the screen shows a drag, and how much that varies.

use crate::blitz::Ticks;

/// How much of each estimate one drag replaces.
const WEIGHT: f32 = 0.15;
/// The doubt, in mean deviations.
const SPREAD: f32 = 2.0;
/// A drag counts as no further from the mean than this many ticks, plus so many mean deviations:
/// effects can hide its start for seconds.
const LEAST_REACH: f32 = 3.0;
const OUTLIER: f32 = 3.0;
/// The first drag has no mean to go by.
const FIRST_REACH: f32 = 15.0;

/// In ticks, beyond the time at which a drag was meant to reach the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lag {
    mean: f32,
    deviation: f32,
    drags: f32,
}

impl Lag {
    /// On the early side: a believed swap can be held back, but not hurried.
    pub fn ticks(self) -> Ticks {
        (self.mean - 0.5).max(0.0) as u32
    }

    /// By how much a drag may be earlier or later than [`Lag::ticks`].
    pub fn doubt(self) -> Ticks {
        (SPREAD * self.deviation).round() as u32
    }

    /// Takes in a drag whose lag was no less than `least` and no more than `most`.
    pub fn learn(&mut self, least: f32, most: f32) {
        let usual_reach = LEAST_REACH + OUTLIER * self.deviation;
        let reach = if self.drags == 0.0 { FIRST_REACH } else { usual_reach };
        self.drags += 1.0;
        let [least, most] =
            [least, most].map(|lag| lag.clamp(self.mean - reach, self.mean + reach));
        let surprise = (self.mean.clamp(least, most) - self.mean).abs();
        // A long gap between frames leaves as much unknown as a surprise does.
        let deviation = surprise.max((most - least) / 5.0);
        self.deviation += WEIGHT * (deviation - self.deviation);
        // The first few count alike, or the mean would take dozens of drags to leave zero.
        self.mean += WEIGHT.max(1.0 / self.drags) * ((least + most) / 2.0 - self.mean);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(bounds: &[(f32, f32)]) -> (u32, u32) {
        let mut lag = Lag::default();
        bounds.iter().cycle().take(60).for_each(|&(least, most)| lag.learn(least, most));
        (lag.ticks(), lag.doubt())
    }

    #[test]
    fn doubt_grows_with_jitter_and_with_gaps_between_frames() {
        assert_eq!(after(&[(9.0, 11.0)]), (9, 1));
        assert_eq!(after(&[(0.0, 20.0)]), (9, 8));
        assert_eq!(after(&[&[(9.0, 11.0); 59][..], &[(300.0, 302.0)]].concat()), (10, 2));
        assert!(after(&[(3.0, 5.0), (15.0, 17.0)]).1 >= 10);
    }
}
