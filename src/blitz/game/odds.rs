//! What a player can work out about the hidden threshold of the multiplier spawner.

use super::State;
use super::dealer::{
    DROP_PERIOD, FIRST_THRESHOLD, LARGEST_DROP, LATER_THRESHOLD, LOWEST_THRESHOLD,
};
use crate::blitz::score;

const DROPS: usize = 16;
const TALLIES: usize = LATER_THRESHOLD as usize + 1;

/// By drops since the last spawn and then by tally, the chance that the threshold is no higher.
const REACHED: [[f32; TALLIES]; DROPS] = {
    let mut table = [[0.0; TALLIES]; DROPS];
    table[0][TALLIES - 1] = 1.0;
    let mut entry = TALLIES;
    while entry < DROPS * TALLIES {
        let (drops, tally) = (entry / TALLIES, entry % TALLIES);
        let mut before = tally;
        while tally >= LOWEST_THRESHOLD as usize && before <= tally + LARGEST_DROP as usize {
            let chance = if before < TALLIES { table[drops - 1][before] } else { 1.0 };
            table[drops][tally] += chance / (LARGEST_DROP + 1) as f32;
            before += 1;
        }
        entry += 1;
    }
    table
};

impl State {
    /// Whether more multiplier gems can spawn in this game.
    pub fn has_spawns_left(&self) -> bool {
        self.spawns.seen + 1 < score::TOP_MULTIPLIER
    }

    /// How often the threshold has had the chance to drop since the last spawn.
    pub fn threshold_drops(&self) -> u32 {
        let since =
            (self.elapsed() / DROP_PERIOD).saturating_sub(self.spawns.last_at / DROP_PERIOD);
        if self.spawns.seen == 0 { 0 } else { since }
    }

    /// The share of the wait for the next drop that has passed.
    pub fn drop_progress(&self) -> f32 {
        (self.elapsed() % DROP_PERIOD) as f32 / DROP_PERIOD as f32
    }

    /// The chance that a move of this tally reaches the threshold, were the spawner armed.
    pub fn spawn_chance(&self, tally: u32) -> f32 {
        match self.spawns.seen {
            _ if !self.has_spawns_left() => 0.0,
            0 => f32::from(tally >= FIRST_THRESHOLD),
            _ => {
                let drops = (self.threshold_drops() as usize).min(DROPS - 1);
                REACHED[drops][(tally as usize).min(TALLIES - 1)]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_drop_spreads_the_threshold_over_five_tallies() {
        let fifths = REACHED[1][14..].iter().map(|chance| (chance * 5.0).round() as u32);
        assert_eq!(fifths.collect::<Vec<_>>(), [0, 0, 1, 2, 3, 4, 5]);
        assert_eq!(REACHED[DROPS - 1][LOWEST_THRESHOLD as usize - 1], 0.0);
    }
}
