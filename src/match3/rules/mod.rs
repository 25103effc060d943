//! What a swap does: lines clear, gems fall past holes, and new lines clear in turn.

use arrayvec::ArrayVec;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;

use super::board::LONGEST_SIDE;
use super::{Board, Cell, MOST_CLASSES, Piece};

/// A line scores this for its third gem, and for each further one. Games differ, but all pay for length.
const POINTS_A_GEM: u32 = 10;
/// With one or two classes, new gems would make lines for ever.
const MOST_WAVES: usize = 20;

/// A drag from the trigger, a gem that it brings into a line, to its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Swap {
    pub trigger: Cell,
    pub target: Cell,
}

impl Swap {
    pub fn cells(self) -> [Cell; 2] {
        [self.trigger, self.target]
    }

    pub fn reversed(self) -> Self {
        Self { trigger: self.target, target: self.trigger }
    }
}

/// What came of a swap, with its cascades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Resolution {
    pub points: u32,
    pub cleared: u32,
    pub after: Board,
}

/// Where new gems come from. Each column has its own, so that every swap meets the same luck.
#[derive(Clone)]
pub struct Refill {
    classes: ArrayVec<u8, MOST_CLASSES>,
    columns: [Pcg32; LONGEST_SIDE],
}

impl Refill {
    /// Gems of those classes, each as likely as another.
    pub fn new(classes: &[u8], seed: u64) -> Self {
        let mut seeds = Pcg32::seed_from_u64(seed);
        let columns = std::array::from_fn(|_| Pcg32::from_rng(&mut seeds));
        Self { classes: classes.iter().copied().take(MOST_CLASSES).collect(), columns }
    }

    /// Pieces that match nothing, which leave the certain part of a swap.
    pub fn unknown() -> Self {
        Self::new(&[], 0)
    }

    pub fn next(&mut self, x: usize) -> Piece {
        match self.classes.len() as u32 {
            0 => Piece::Unknown,
            count => Piece::Gem(self.classes[self.columns[x].random_range(..count) as usize]),
        }
    }
}

impl Board {
    /// Each swap that makes a line, once, in reading order.
    pub fn swaps(&self) -> impl Iterator<Item = Swap> + use<> {
        let mut board = *self;
        let (columns, rows) = (self.columns(), self.rows());
        let neighbours =
            |at @ Cell { x, y }| [(at, Cell { x: x + 1, y }), (at, Cell { x, y: y + 1 })];
        let pairs =
            self.cells().flat_map(neighbours).filter(move |(_, b)| b.x < columns && b.y < rows);
        pairs.filter_map(move |(trigger, target)| {
            let swap = Swap { trigger, target };
            if board[trigger].class()? == board[target].class()? {
                return None;
            }
            board.exchange(swap);
            let legal = [swap, swap.reversed()].into_iter().find(|it| board.is_in_line(it.target));
            board.exchange(swap);
            legal
        })
    }

    /// The board as a swap first leaves it, before anything clears.
    pub fn swapped(mut self, swap: Swap) -> Self {
        self.exchange(swap);
        self
    }

    pub fn resolve(&self, swap: Swap, refill: &mut Refill) -> Resolution {
        let (mut points, mut cleared, mut after) = (0, 0, self.swapped(swap));
        for _ in 0..MOST_WAVES {
            let lines = after.lines();
            if lines.points == 0 {
                break;
            }
            (points, cleared) = (points + lines.points, cleared + lines.gems());
            for x in (0..after.columns()).filter(|&x| lines.columns[x] != 0) {
                after.collapse(x, &lines, refill);
            }
        }
        Resolution { points, cleared, after }
    }

    pub fn lines(&self) -> Lines {
        let mut lines = Lines::default();
        for y in 0..self.rows() {
            lines.add(self, self.columns(), |x| Cell { x, y });
        }
        for x in 0..self.columns() {
            lines.add(self, self.rows(), |y| Cell { x, y });
        }
        lines
    }

    fn exchange(&mut self, Swap { trigger, target }: Swap) {
        (self[trigger], self[target]) = (self[target], self[trigger]);
    }

    /// Takes the gems of `lines` out of a column, and fills it from above.
    fn collapse(&mut self, x: usize, lines: &Lines, refill: &mut Refill) {
        let upward = (0..self.rows()).rev().map(|y| Cell { x, y });
        let places: ArrayVec<_, LONGEST_SIDE> =
            upward.filter(|&at| self[at] != Piece::Hole).collect();
        let mut kept = places.iter().filter(|&&cell| !lines.contains(cell));
        for &place in &places {
            self[place] = kept.next().map_or_else(|| refill.next(x), |&from| self[from]);
        }
    }
}

/// The gems that are in lines, and what those score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lines {
    /// A bit for each row.
    columns: [u16; LONGEST_SIDE],
    pub points: u32,
}

impl Lines {
    pub fn contains(&self, Cell { x, y }: Cell) -> bool {
        self.columns[x] >> y & 1 == 1
    }

    pub fn gems(&self) -> u32 {
        self.columns.iter().map(|rows| rows.count_ones()).sum()
    }

    /// Adds the lines along one row or column.
    fn add(&mut self, board: &Board, length: usize, cell: impl Fn(usize) -> Cell) {
        let mut start = 0;
        for end in 1..=length {
            let piece = board[cell(start)];
            if end < length && board[cell(end)] == piece {
                continue;
            }
            if end - start >= 3 && piece.class().is_some() {
                self.points += POINTS_A_GEM * (end - start - 2) as u32;
                (start..end).map(&cell).for_each(|Cell { x, y }| self.columns[x] |= 1 << y);
            }
            start = end;
        }
    }
}

#[cfg(test)]
mod tests;
