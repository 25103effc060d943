//! A swap and its runners-up, ready to be put into words.

use crate::blitz::planner::{self, direction};
use crate::blitz::{Board, Grid, Ruleset, Swap, reader};
use crate::driver::Commentary;

pub struct Shortlist {
    pub board: Board,
    /// The best first.
    pub swaps: Vec<Swap>,
    /// The chance that the best leaves no swap, if that was worked out.
    pub risk: Option<f64>,
}

impl Shortlist {
    pub fn commentary(&self, rules: &Ruleset, grid: Grid) -> Option<Commentary> {
        let (&best, others) = self.swaps.split_first()?;
        let name = |&swap: &Swap| format!("{} {}", swap.trigger, direction(swap));
        let arrows = self.swaps.iter().enumerate().map(|(at, &swap)| reader::arrow(grid, swap, at));
        let [from, to] = best.cells().map(|at| grid.area([at.x() as f32, at.y() as f32, 1.0, 1.0]));
        Some(Commentary {
            runners_up: others.iter().map(name).collect(),
            arrows: arrows.rev().collect(),
            outline: Some(from.union(to)),
            ..planner::commentary(rules, &self.board, best, self.risk)
        })
    }
}
