//! What a game of tuning is played for.
//!
//! In Blitz that is the score. A game in rounds is too long to learn from whole, so one round is
//! played, for its points at x1 and the seconds that it banks. The price of a second is learned too.

use rand::Rng;

use crate::blitz::game::{Game, LATE_ROUND, LONGEST_ROUND, State, seconds_per_gem};
use crate::blitz::planner::extractor::FeatureExtractor;
use crate::blitz::{Behaviour, Ending};

/// The share of the rounds played that are late ones, where most of a score is made or lost.
const LATE_SHARE: f64 = 0.75;
const SHORTEST_ROUND: u32 = 10;
/// The rounds ahead over which a second is followed.
const HORIZON: i32 = 5;

/// A round of so many seconds.
#[derive(Clone, Copy)]
pub struct Round {
    number: u32,
    seconds: u32,
}

#[derive(Clone, Copy)]
pub enum Objective {
    Score,
    Round { round: Round, price_of_a_second: f32 },
}

/// How a game went.
#[derive(Clone, Copy, Default)]
pub struct Earnings {
    /// Of the objective.
    pub worth: u64,
    /// If it was a late round: its length, its points at x1 and the seconds that it banked.
    late_round: [f32; 3],
}

impl Objective {
    pub fn draw(behaviour: &Behaviour, price_of_a_second: f32, rng: &mut impl Rng) -> Self {
        if behaviour.ending != Ending::Rounds {
            return Self::Score;
        }
        let (number, seconds) = match rng.random_bool(LATE_SHARE) {
            true => (LATE_ROUND, rng.random_range(SHORTEST_ROUND..=LONGEST_ROUND)),
            false => (rng.random_range(1..LATE_ROUND), LONGEST_ROUND),
        };
        Self::Round { round: Round { number, seconds }, price_of_a_second }
    }

    pub fn start(self, game: Game) -> Game {
        let Self::Round { round, .. } = self else { return game };
        game.at_round(round.number, round.seconds)
    }

    /// Whether the game has gone past what is played for.
    pub fn is_past(self, state: &State) -> bool {
        matches!(self, Self::Round { round, .. } if state.multiplier > round.number)
    }

    /// All that is certain at a turn.
    pub fn certain(self, extractor: &FeatureExtractor) -> u64 {
        let gems = extractor.forecast.end.gems_removed + extractor.idle.earned.cleared;
        self.of(extractor.banked(), gems, 0).worth
    }

    pub fn earned(self, state: &State) -> Earnings {
        self.of(state.score, state.gems_removed, state.rounds.map_or(0, |rounds| rounds.missed))
    }

    fn of(self, score: u64, gems: u32, missed: u32) -> Earnings {
        let Self::Round { round, price_of_a_second } = self else {
            return Earnings { worth: score, ..Earnings::default() };
        };
        // Each new gem counts for the time that one brings on average. Luck would drown the rest.
        let seconds = gems as f32 * seconds_per_gem(round.number) - missed as f32;
        let seconds = seconds.clamp(0.0, LONGEST_ROUND as f32);
        let points = (score / u64::from(round.number)) as f32;
        let is_late = f32::from(round.number == LATE_ROUND);
        Earnings {
            worth: (points + price_of_a_second * seconds) as u64,
            late_round: [round.seconds as f32, points, seconds].map(|it| is_late * it),
        }
    }
}

/// The points that one more second earns, with those of the seconds that it banks in turn.
pub fn price_of_a_second(games: &[Earnings]) -> f32 {
    let total = |part: usize| games.iter().map(|game| game.late_round[part]).sum::<f32>();
    let [points, banked] = [1, 2].map(|part| total(part) / total(0).max(1.0));
    (0..HORIZON).map(|rounds| points * banked.min(1.0).powi(rounds)).sum()
}
