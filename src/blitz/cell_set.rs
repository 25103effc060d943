//! A set of cells in one machine word.

use std::fmt;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::{Cell, Swap};

/// A bitboard: bit `8y + x` stands for cell (x, y). It iterates in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet(pub u64);

impl CellSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub const fn of(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    pub const fn row(y: usize) -> Self {
        Self(0xff << (8 * y))
    }

    pub const fn column(x: usize) -> Self {
        Self(0x0101_0101_0101_0101 << x)
    }

    /// The cells that pass a test.
    pub fn from_fn(mut test: impl FnMut(Cell) -> bool) -> Self {
        Self(Cell::all().fold(0, |bits, cell| bits | u64::from(test(cell)) << cell.index()))
    }

    pub fn filter(self, test: impl Fn(Cell) -> bool) -> Self {
        self.into_iter().filter(|&cell| test(cell)).collect()
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.meets(Self::of(cell))
    }

    /// Whether the two sets have a cell in common.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, cell: Cell) {
        *self |= Self::of(cell);
    }

    pub fn remove(&mut self, cell: Cell) {
        *self -= Self::of(cell);
    }

    /// With the two cells' memberships exchanged.
    pub const fn exchanged(self, [a, b]: [Cell; 2]) -> Self {
        let differ = (self.0 >> a.index() ^ self.0 >> b.index()) & 1;
        Self(self.0 ^ differ.wrapping_neg() & (Self::of(a).0 | Self::of(b).0))
    }

    /// The first cell in reading order.
    pub const fn first(self) -> Option<Cell> {
        if self.is_empty() {
            None
        } else {
            Some(Cell::from_index(self.0.trailing_zeros() as usize))
        }
    }

    /// The last cell in reading order.
    pub const fn last(self) -> Option<Cell> {
        if self.is_empty() { None } else { Some(Cell::from_index(self.0.ilog2() as usize)) }
    }

    /// Each cell moved one step left; those at the edge are lost. The next three are alike.
    pub const fn left(self) -> Self {
        Self(self.0 >> 1 & !Self::column(7).0)
    }

    pub const fn right(self) -> Self {
        Self(self.0 << 1 & !Self::column(0).0)
    }

    pub const fn up(self) -> Self {
        Self(self.0 >> 8)
    }

    pub const fn down(self) -> Self {
        Self(self.0 << 8)
    }

    /// These cells and all above them.
    pub const fn and_above(self) -> Self {
        let two = self.0 | self.0 >> 8;
        let four = two | two >> 16;
        Self(four | four >> 32)
    }

    /// The 3x3 block around each cell.
    pub fn and_around(self) -> Self {
        let wide = self | self.left() | self.right();
        wide | wide.up() | wide.down()
    }
}

impl Swap {
    pub(crate) const fn cell_set(self) -> CellSet {
        CellSet(CellSet::of(self.trigger).0 | CellSet::of(self.target).0)
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for CellSet {
            type Output = Self;
            fn $op(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($bits)
            }
        }

        impl $Assign for CellSet {
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Not for CellSet {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The cells of a set, in reading order.
#[derive(Clone)]
pub struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(cell)
    }
}

impl DoubleEndedIterator for Cells {
    fn next_back(&mut self) -> Option<Cell> {
        self.0.last().inspect(|&cell| self.0.remove(cell))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;
    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::of(cell))
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
