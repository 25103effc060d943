//! Chooses the column that wins in the fewest shots on average: expectimax over unseen colours.

use std::array;

use super::estimate::shots_to_clear;
use super::grid::{Colour, Grid};
use super::rules::{COLUMNS, Position, SHOTS_PER_ADVANCE};

/// The search is five shots deep. The first and last try every column; those between follow this
/// many of the most promising. That fixes the most work that a decision can take.
const BEAMS: [usize; 3] = [4, 3, 2];

/// What a lost game counts as, in shots.
const LOSS: f32 = 1000.0;

/// Nine rows stand for all that an advance may bring. Entry `(a, b)` gives a column the colour
/// `a·i + b·j` (mod 3) in row `(i, j)`, so that neighbours show every pair of colours once.
const ROW_DESIGN: [(usize, usize); 4] = [(1, 0), (0, 1), (1, 1), (1, 2)];
const SAMPLED_ROWS: usize = 9;

/// One column, judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// Counted from the left, from 0.
    pub column: usize,
    /// How many shots the win is expected to take, this one included.
    pub shots: f32,
    /// What this shot earns.
    pub points: u32,
}

impl Choice {
    /// Whether the game cannot be saved after it.
    pub(crate) fn loses(&self) -> bool {
        self.shots >= LOSS
    }
}

/// Every column, best first; none if the game is already won.
pub fn rank(position: &Position) -> Vec<Choice> {
    let Position { grid, current, next, .. } = *position;
    let judge = |column| {
        let shot = grid.shoot(current, column);
        let left = position.shots_left() - 1;
        let later = shot.map_or(LOSS, |shot| expected(&shot.after, next, left, &BEAMS));
        Choice { column, shots: 1.0 + later, points: shot.map_or(0, |shot| shot.points()) }
    };
    let mut choices: Vec<_> = (0..COLUMNS).filter(|_| !grid.is_empty()).map(judge).collect();
    choices.sort_by(|a, b| a.shots.total_cmp(&b.shots).then(b.points.cmp(&a.points)));
    choices
}

/// The shots needed with `colour` in hand, `left` shots before the advance, and the next bubble
/// still to be seen.
fn expected(grid: &Grid, colour: Colour, left: u32, beams: &[usize]) -> f32 {
    if grid.is_empty() {
        return 0.0;
    }
    if left == 0 {
        return after_advance(grid, colour, beams);
    }
    let shots = (0..COLUMNS).filter_map(|column| grid.shoot(colour, column));
    let results = shots.map(|shot| (shots_to_clear(&shot.after), shot.after));
    let Some((&beam, deeper)) = beams.split_first() else {
        return 1.0 + results.map(|(estimate, _)| estimate).fold(LOSS, f32::min);
    };
    let mut results = Vec::from_iter(results);
    results.sort_by(|a, b| a.0.total_cmp(&b.0));
    results.dedup();
    // The next bubble is seen before this one is fired, so each of its colours gets its own best shot.
    let best = Colour::ALL.map(|next| {
        let promising = results.iter().take(beam);
        promising.map(|(_, after)| expected(after, next, left - 1, deeper)).fold(LOSS, f32::min)
    });
    1.0 + best.iter().sum::<f32>() / best.len() as f32
}

/// Averaging over new rows costs as much as a shot does, so it takes the place of one.
fn after_advance(grid: &Grid, colour: Colour, beams: &[usize]) -> f32 {
    let needed = |sample| match (grid.advance(sampled_row(sample)), beams) {
        (None, _) => LOSS,
        (Some(grid), []) => shots_to_clear(&grid),
        (Some(grid), [_, deeper @ ..]) => expected(&grid, colour, SHOTS_PER_ADVANCE, deeper),
    };
    (0..SAMPLED_ROWS).map(needed).sum::<f32>() / SAMPLED_ROWS as f32
}

fn sampled_row(sample: usize) -> [Colour; COLUMNS] {
    let (i, j) = (sample / 3, sample % 3);
    array::from_fn(|column| {
        let (a, b) = ROW_DESIGN[column % ROW_DESIGN.len()];
        Colour::ALL[(a * i + b * j + column * column / 3) % 3]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shooter::game::{Ending, Game};

    fn ranked(text: &str) -> Vec<Choice> {
        rank(&text.parse().unwrap())
    }

    #[test]
    fn a_win_in_one_comes_first() {
        let best = ranked("current R\nnext G\nshots 9\n......RR\n.......B")[0];
        assert_eq!((best.shots, best.points), (1.0, 50));
    }

    #[test]
    fn the_next_bubble_is_part_of_the_plan() {
        // The red must hang where it leaves the greens within reach, and drop with them.
        let best = ranked("current R\nnext G\nshots 0\nGG......\nR.......")[0];
        assert_eq!(best.shots, 2.0);
    }

    #[test]
    fn only_the_shot_that_clears_the_last_row_survives_the_advance() {
        let rows = "G.......\nB.......\n".repeat(5) + "GB......\nR.......\nR.......\nB.......";
        let choices = ranked(&format!("current B\nnext G\nshots 9\n{rows}"));
        assert!(choices.iter().all(|choice| choice.loses() == (choice.column != 1)), "{choices:?}");
    }

    #[test]
    fn neighbours_in_the_sampled_rows_show_every_pair_of_colours() {
        for column in 1..COLUMNS {
            let pair = |row: [Colour; COLUMNS]| (row[column - 1] as u8, row[column] as u8);
            let pairs = (0..SAMPLED_ROWS).map(sampled_row).map(pair);
            assert_eq!(pairs.collect::<std::collections::HashSet<_>>().len(), 9);
        }
    }

    #[test]
    fn seeded_games_are_won_quickly() {
        let mut shots = 0;
        for seed in 0..6 {
            let mut game = Game::new(seed);
            while game.ending.is_none() {
                game.fire(rank(&game.position)[0].column);
            }
            assert_eq!(game.ending, Some(Ending::Won));
            shots += game.shots_fired;
        }
        assert!(shots <= 6 * 22, "{shots} shots");
    }
}
