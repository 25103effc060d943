//! What the places of classes say. On a board at rest they lie at random, but never three in a line.

use crate::vision::grouping::class_count;

/// What one cell in a line takes from the logarithm of a grouping's gap, and what each line adds
/// that chance would have made and that is not there.
const COST_OF_A_CELL_IN_LINE: f32 = 0.15;
const WORTH_OF_A_MISSING_LINE: f32 = 0.1;
/// What it costs to have told the pieces on light squares from those on dark ones.
const COST_OF_A_PATTERN: f32 = 1.0;
/// By chance, half of the pairs in a class lie an even number of cells apart.
const REGULAR_ABOVE: f32 = 0.8;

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
        let pattern = if self.is_regular() { COST_OF_A_PATTERN } else { 0.0 };
        let tally = self.tally();
        let many = tally.iter().filter(|it| it.0 >= 3).count().saturating_sub(7);
        tally.into_iter().map(worth).sum::<f32>() - pattern - 0.1 * many as f32
    }

    /// How far apart each two pieces of one class lie.
    fn steps(self) -> Vec<Site> {
        let pieces: Vec<_> = self.pieces().collect();
        let pairs = (0..pieces.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let pairs = pairs.map(|(a, b)| (pieces[a], pieces[b])).filter(|(a, b)| a.2 == b.2);
        pairs.map(|(a, b)| (b.0 - a.0, b.1 - a.1)).collect()
    }

    /// Whether each class keeps to one colour of a chequerboard, or to every second or third row or
    /// column, as it does if the pitch is a fraction of the true one.
    pub fn is_regular(self) -> bool {
        let steps = self.steps();
        let patterns = [(1, 1, 2), (1, 0, 2), (0, 1, 2), (1, 0, 3), (0, 1, 3)];
        patterns.into_iter().any(|(across, down, period)| {
            let fitting = steps.iter().filter(|(x, y)| (x * across + y * down) % period == 0);
            fitting.count() as f32 > REGULAR_ABOVE * steps.len() as f32
        })
    }

    /// Whether two classes take turns along each row or each column, as the squares of a bare board do.
    pub fn alternates(self) -> bool {
        [(2, 0), (0, 2)].into_iter().any(|(right, down)| {
            let pairs =
                self.pieces().filter_map(|(x, y, it)| Some(self.at(x + right, y + down)? == it));
            pairs.clone().filter(|&same| same).count() as f32 > REGULAR_ABOVE * pairs.count() as f32
        })
    }

    /// Whether classes repeat within rows and columns, as those of a sudoku do not.
    pub fn repeats_in_lines(self) -> bool {
        let steps = self.steps();
        25 * steps.iter().filter(|&&(x, y)| x == 0 || y == 0).count() > steps.len()
    }
}
