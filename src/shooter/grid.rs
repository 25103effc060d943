//! The bubbles that hang from the ceiling, as one bitboard per colour.

use std::ops::{BitAnd, BitOr, Sub};

use rand::Rng;

use super::rules::{COLUMNS, ROWS};

/// The colour of a bubble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Blue,
    Green,
    Red,
}

impl Colour {
    pub const ALL: [Self; 3] = [Self::Blue, Self::Green, Self::Red];

    pub fn name(self) -> &'static str {
        ["Blue", "Green", "Red"][self as usize]
    }

    pub fn letter(self) -> &'static str {
        &self.name()[..1]
    }

    pub fn ink(self) -> [u8; 3] {
        [[48, 140, 255], [52, 205, 84], [244, 58, 72]][self as usize]
    }

    pub fn random(rng: &mut impl Rng) -> Self {
        Self::ALL[rng.random_range(0..Self::ALL.len() as u32) as usize]
    }
}

/// A place in the grid. Row 0 hangs from the ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Self { column, row }))
    }
}

/// A set of cells, column by column. Spare bits end each column, so that no shift wraps round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

const COLUMN_BITS: usize = u16::BITS as usize;
const _: () = assert!(ROWS < COLUMN_BITS && COLUMNS * COLUMN_BITS == u128::BITS as usize);

impl Cells {
    pub const NONE: Self = Self(0);

    pub const fn row(row: usize) -> Self {
        Self((u128::MAX / u16::MAX as u128) << row)
    }

    pub fn only(cell: Cell) -> Self {
        Self(1 << (cell.column * COLUMN_BITS + cell.row))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn contains(self, cell: Cell) -> bool {
        !(self & Self::only(cell)).is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| self.contains(cell))
    }

    /// The set of one of these cells.
    pub fn first(self) -> Option<Self> {
        (!self.is_empty()).then(|| Self(self.0 & self.0.wrapping_neg()))
    }

    /// The number of rows down to and including the lowest of these cells in `column`.
    pub fn depth(self, column: usize) -> usize {
        COLUMN_BITS - ((self.0 >> (column * COLUMN_BITS)) as u16).leading_zeros() as usize
    }

    /// Every cell that touches one of these, in any of eight directions.
    pub fn neighbours(self) -> Self {
        let upright = self.0 << 1 | self.0 >> 1;
        let strip = upright | self.0;
        Self(upright | strip << COLUMN_BITS | strip >> COLUMN_BITS)
    }

    /// The cells of this set that a chain of its cells links to `seed`.
    pub fn linked_to(self, seed: Self) -> Self {
        let mut linked = self & seed;
        loop {
            let grown = self & (linked | linked.neighbours());
            if grown == linked {
                return linked;
            }
            linked = grown;
        }
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Which bubble, if any, is in each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid([Cells; Colour::ALL.len()]);

impl Grid {
    pub fn of(&self, colour: Colour) -> Cells {
        self.0[colour as usize]
    }

    pub fn occupied(&self) -> Cells {
        self.0.into_iter().fold(Cells::NONE, Cells::bitor)
    }

    pub fn is_empty(&self) -> bool {
        self.occupied().is_empty()
    }

    pub fn get(&self, cell: Cell) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.of(colour).contains(cell))
    }

    pub fn bubbles(&self) -> impl Iterator<Item = (Cell, Colour)> {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// With a bubble in `cell`, which must be empty.
    pub fn with(mut self, cell: Cell, colour: Colour) -> Self {
        self.0[colour as usize] = self.of(colour) | Cells::only(cell);
        self
    }

    pub fn without(self, cells: Cells) -> Self {
        Self(self.0.map(|colour| colour - cells))
    }

    /// Moved down to make room for `row` at the top. The last row must be empty.
    pub fn under(self, row: [Colour; COLUMNS]) -> Self {
        let lowered = Self(self.0.map(|cells| Cells(cells.0 << 1)));
        (0..COLUMNS).fold(lowered, |grid, column| grid.with(Cell { column, row: 0 }, row[column]))
    }
}
