//! The pieces of a board of any size, known only by which of them match.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Serialize, Serializer};

/// How many columns, and how many rows, a board may have.
pub const SIDES: RangeInclusive<usize> = 5..=LONGEST_SIDE;
pub const MOST_CLASSES: usize = 10;
pub(super) const LONGEST_SIDE: usize = 12;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// A gem of the class with this place in the alphabet: 0 is written `A`.
    Gem(u8),
    /// No part of the board. Gems fall past it.
    Hole,
    /// Anything else. It falls, and is never matched or dragged.
    Unknown,
}

impl Piece {
    pub fn class(self) -> Option<u8> {
        match self {
            Self::Gem(class) => Some(class),
            Self::Hole | Self::Unknown => None,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Gem(class) => char::from(b'A' + class).fmt(f),
            Self::Hole => '.'.fmt(f),
            Self::Unknown => '?'.fmt(f),
        }
    }
}

/// A place on a board. `x` grows to the right and `y` downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: usize,
    pub y: usize,
}

impl Cell {
    /// The steps from one to the other along rows and columns: 1 for neighbours.
    pub fn distance(self, other: Self) -> usize {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

/// A rectangle of pieces. In JSON it is rows of tokens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    columns: usize,
    rows: usize,
    /// Beyond the board's edges these are holes.
    pieces: [[Piece; LONGEST_SIDE]; LONGEST_SIDE],
}

impl Board {
    /// `piece` is called in reading order. Both sides must lie in [`SIDES`].
    pub fn from_fn(columns: usize, rows: usize, mut piece: impl FnMut(Cell) -> Piece) -> Self {
        assert!(SIDES.contains(&columns) && SIDES.contains(&rows), "a board of {columns}x{rows}");
        let mut board = Self { columns, rows, pieces: [[Piece::Hole; _]; _] };
        board.cells().for_each(|cell| board[cell] = piece(cell));
        board
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |y| (0..columns).map(move |x| Cell { x, y }))
    }

    /// The pieces of each row, from the top.
    pub fn each_row(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces[..self.rows].iter().map(|row| &row[..self.columns])
    }

    /// The classes that are on it, in alphabetical order.
    pub fn classes(&self) -> Vec<u8> {
        let mut classes = Vec::from_iter(self.cells().filter_map(|cell| self[cell].class()));
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// Whether the gem in `cell` is one of three or more of its class in a row or a column.
    pub fn is_in_line(&self, cell: Cell) -> bool {
        let (piece, Cell { x, y }) = (self[cell], cell);
        let run = |at: usize, piece_at: &dyn Fn(usize) -> Piece| {
            let matches = |&place: &usize| piece_at(place) == piece;
            (0..at).rev().take_while(matches).count()
                + (at..LONGEST_SIDE).take_while(matches).count()
        };
        piece.class().is_some()
            && (run(x, &|x| self.pieces[y][x]) >= 3 || run(y, &|y| self.pieces[y][x]) >= 3)
    }

    /// The same board, with the gems in some cells unknown.
    pub fn without(&self, is_left_out: impl Fn(Cell) -> bool) -> Self {
        Self::from_fn(self.columns, self.rows, |cell| match self[cell] {
            Piece::Gem(_) if is_left_out(cell) => Piece::Unknown,
            piece => piece,
        })
    }

    /// A board at rest has none.
    pub fn has_line(&self) -> bool {
        self.cells().any(|cell| self.is_in_line(cell))
    }
}

impl Index<Cell> for Board {
    type Output = Piece;

    fn index(&self, Cell { x, y }: Cell) -> &Piece {
        &self.pieces[y][x]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, Cell { x, y }: Cell) -> &mut Piece {
        &mut self.pieces[y][..self.columns][x]
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tokens = |row: &[Piece]| Vec::from_iter(row.iter().map(Piece::to_string));
        serializer.collect_seq(self.each_row().map(tokens))
    }
}
