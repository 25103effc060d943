//! The statistics of a run of games.

use std::fmt;

use serde::Serialize;

use crate::cli::output::grouped;
use crate::practice::Outcome;

const MOST_BARS: u64 = 12;
const LONGEST_BAR: usize = 40;

#[derive(Serialize)]
pub struct Summary {
    policy: String,
    games: usize,
    mean: f64,
    stderr: f64,
    median: f64,
    moves_mean: f64,
    refused_mean: f64,
    win_rate: f64,
    #[serde(flatten)]
    lives: Option<Lives>,
    /// In rising order.
    #[serde(skip)]
    scores: Vec<u64>,
}

/// For a game that ends when no swap is left. One that is cut short counts as won.
#[derive(Serialize)]
struct Lives {
    moves: u64,
    deaths: u64,
    /// None if no game ended.
    moves_per_life: Option<u64>,
    points_per_move: f64,
}

impl Summary {
    pub fn with_lives(self, outcomes: &[Outcome]) -> Self {
        let moves: u64 = outcomes.iter().map(|game| u64::from(game.moves)).sum();
        let deaths = outcomes.iter().filter(|game| !game.won).count() as u64;
        let points_per_move = self.mean / self.moves_mean.max(1.0);
        let lives =
            Lives { moves, deaths, moves_per_life: moves.checked_div(deaths), points_per_move };
        Self { lives: Some(lives), ..self }
    }

    /// Of one game or more.
    pub fn of(policy: String, outcomes: &[Outcome]) -> Self {
        let games = outcomes.len();
        let mean_of =
            |of: &dyn Fn(&Outcome) -> f64| outcomes.iter().map(of).sum::<f64>() / games as f64;
        let mut scores: Vec<_> = outcomes.iter().map(|game| game.score).collect();
        scores.sort_unstable();
        let (mean, stderr) = mean_and_error(&scores);
        Self {
            policy,
            games,
            mean,
            stderr,
            median: (scores[(games - 1) / 2] + scores[games / 2]) as f64 / 2.0,
            moves_mean: mean_of(&|game| game.moves.into()),
            refused_mean: mean_of(&|game| game.refused.into()),
            win_rate: mean_of(&|game| u8::from(game.won).into()),
            lives: None,
            scores,
        }
    }

    /// The lowest score of each bar, and the games in it. Bars are a round number wide.
    fn histogram(&self) -> Vec<(u64, usize)> {
        let (low, high) = (self.scores[0], self.scores[self.games - 1]);
        let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let width = widths.find(|width| high / width - low / width < MOST_BARS).unwrap_or(1);
        let count = |bar| self.scores.iter().filter(|&score| score / width == bar).count();
        (low / width..=high / width).map(|bar| (bar * width, count(bar))).collect()
    }
}

/// The mean of one score or more, and its standard error.
pub fn mean_and_error(scores: &[u64]) -> (f64, f64) {
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<u64>() as f64 / count;
    let variance = scores.iter().map(|&score| (score as f64 - mean).powi(2)).sum::<f64>() / count;
    (mean, (variance / (count - 1.0).max(1.0)).sqrt())
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [mean, error, median] =
            [self.mean, self.stderr, self.median].map(|x| grouped(x.round() as u64));
        let policy = &self.policy;
        match self.games {
            1 => writeln!(f, "{policy} scored {mean} in one game")?,
            games => {
                writeln!(f, "{policy} over {games} games: mean {mean} ± {error}, median {median}")?
            }
        }
        if let Some(Lives { moves, deaths, moves_per_life, points_per_move }) = self.lives {
            let life = moves_per_life.map(|moves| format!(": {} moves a life", grouped(moves)));
            let (moves, life) = (grouped(moves), life.unwrap_or_default());
            return write!(
                f,
                "{moves} moves at {points_per_move:.1} points a move, and {deaths} dead boards{life}"
            );
        }
        write!(f, "{:.1} moves a game, {:.1} refused", self.moves_mean, self.refused_mean)?;
        if self.win_rate > 0.0 {
            write!(f, ", {:.1}% of games won", 100.0 * self.win_rate)?;
        }
        if self.games == 1 {
            return Ok(());
        }
        writeln!(f, "\n")?;
        let bars = self.histogram();
        let tallest = bars.iter().map(|bar| bar.1).max().unwrap_or(1);
        bars.into_iter().try_for_each(|(from, count)| {
            let bar = "█".repeat((count * LONGEST_BAR).div_ceil(tallest));
            writeln!(f, "{:>11} {bar} {count}", grouped(from).to_string())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_statistics_are_those_of_a_sample() {
        let outcomes = [900, 100, 400, 200].map(|score| Outcome {
            score,
            moves: 3,
            refused: 1,
            won: score > 500,
        });
        let summary = Summary::of("greedy".into(), &outcomes);
        assert_eq!((summary.mean, summary.median, summary.win_rate), (400.0, 300.0, 0.25));
        assert_eq!(summary.stderr.round(), 178.0);
        assert_eq!(summary.histogram()[..4], [(100, 1), (200, 1), (300, 0), (400, 1)]);
    }
}
