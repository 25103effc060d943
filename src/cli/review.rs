//! How well a person chose their swaps.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::output::grouped;
use crate::driver::Judgement;

const MISSES_SHOWN: usize = 3;

#[derive(Default, Serialize)]
pub struct Review {
    pub judged: u32,
    /// How many of those were the best.
    best: u32,
    /// The costliest first.
    misses: Vec<Miss>,
}

#[derive(Serialize)]
struct Miss {
    /// Counted from 1, among those judged.
    swap: u32,
    seconds: u64,
    #[serde(flatten)]
    judgement: Judgement,
}

impl Review {
    pub fn add(&mut self, judgement: &Judgement, time: Duration) {
        self.judged += 1;
        if judgement.points_lost == 0 {
            self.best += 1;
            return;
        }
        self.misses.push(Miss {
            swap: self.judged,
            seconds: time.as_secs(),
            judgement: judgement.clone(),
        });
        self.misses.sort_by_key(|miss| std::cmp::Reverse(miss.judgement.points_lost));
        self.misses.truncate(MISSES_SHOWN);
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { judged, best, misses } = self;
        let Some(percent) = (100 * best + judged / 2).checked_div(*judged) else {
            return writeln!(
                f,
                "No swap of yours was seen on a board at rest, so there is no review."
            );
        };
        writeln!(f, "You chose the best swap {best} of {judged} times ({percent}%).")?;
        if !misses.is_empty() {
            writeln!(f, "Your costliest misses:")?;
        }
        misses.iter().try_for_each(|Miss { swap, seconds, judgement }| {
            let Judgement { made, best, reason, points_lost } = judgement;
            writeln!(
                f,
                "  Swap {swap}, at {seconds} s, lost {} points: you dragged {made}.",
                grouped(*points_lost)
            )?;
            writeln!(f, "    Better was {best}: it {reason}.")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_the_best_swaps_and_keeps_the_three_costliest_misses() {
        let mut review = Review::default();
        for points_lost in [40, 0, 1500, 10, 0, 700] {
            let [made, best, reason] = ["this", "that", "wins"].map(String::from);
            review.add(&Judgement { made, best, reason, points_lost }, Duration::from_secs(9));
        }
        assert_eq!(Vec::from_iter(review.misses.iter().map(|miss| miss.swap)), [3, 6, 1]);
        let text = review.to_string();
        assert!(
            text.contains("2 of 6 times (33%)") && text.contains("lost 1,500 points"),
            "{text}"
        );
    }
}
