//! What the places of classes say. On a board at rest they lie at random, but never three in a line.

use crate::vision::grouping::class_count;

/// What one cell in a line takes from the logarithm of a grouping's gap, and what each line adds
/// that chance would have made and that is not there.
const COST_OF_A_CELL_IN_LINE: f32 = 0.15;
const WORTH_OF_A_MISSING_LINE: f32 = 0.1;

/// A column and a row.
pub type Site = (i32, i32);

/// Whether the piece at a site is one of three of its class in a row or a column.
pub fn is_in_line(class_at: impl Fn(Site) -> Option<usize>, (x, y): Site) -> bool {
    [(1, 0), (0, 1)].into_iter().any(|(right, down)| {
        let same = |step: i32| class_at((x + step * right, y + step * down)) == class_at((x, y));
        [(-2, -1), (-1, 1), (1, 2)].into_iter().any(|(a, b)| same(a) && same(b))
    })
}

/// The class in each cell, in reading order.
#[derive(Clone, Copy)]
pub struct Arrangement<'a> {
    pub cells: &'a [Option<usize>],
    pub columns: usize,
}

impl Arrangement<'_> {
    pub fn at(self, x: i32, y: i32) -> Option<usize> {
        let x = usize::try_from(x).ok().filter(|&x| x < self.columns)?;
        *self.cells.get(usize::try_from(y).ok()? * self.columns + x)?
    }

    /// The column, row and class of each cell that has one.
    pub fn pieces(self) -> impl Iterator<Item = (i32, i32, usize)> + Clone {
        self.cells.iter().enumerate().filter_map(move |(index, class)| {
            Some(((index % self.columns) as i32, (index / self.columns) as i32, (*class)?))
        })
    }

    /// For each class, how many pieces it has, and how many of them lie in a line of three.
    pub fn tally(self) -> Vec<(usize, usize)> {
        let mut tally = vec![(0, 0); class_count(self.cells)];
        for (x, y, class) in self.pieces() {
            let is_in_line = is_in_line(|(x, y)| self.at(x, y), (x, y));
            tally[class] = (tally[class].0 + 1, tally[class].1 + usize::from(is_in_line));
        }
        tally
    }

    /// Lines speak against a grouping that merges two classes. Their absence speaks for larger
    /// classes, and so against one that splits a class.
    pub fn evidence(self) -> f32 {
        let total = self.pieces().count() as f32;
        let worth = |(count, in_line): (usize, usize)| {
            let by_chance = 1.5 * total * (count as f32 / total).min(0.3).powi(3);
            WORTH_OF_A_MISSING_LINE * by_chance - COST_OF_A_CELL_IN_LINE * in_line as f32
        };
        self.tally().into_iter().map(worth).sum()
    }

    /// The share of the pairs of pieces this far apart that are of one class.
    pub fn agreement(self, steps: &[(i32, i32)]) -> f32 {
        let pairs = self.pieces().flat_map(|(x, y, class)| {
            steps
                .iter()
                .filter_map(move |(right, down)| Some(self.at(x + right, y + down)? == class))
        });
        pairs.clone().filter(|&same| same).count() as f32 / pairs.count().max(1) as f32
    }
}
