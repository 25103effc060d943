//! Places on the board, and swaps between them.

use std::fmt;

use serde::Serialize;

/// One of the 64 cells. `x` grows to the right and `y` downward; cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in column `x` and row `y`, if both are below 8.
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < 8 && y < 8 { Some(Self::at(x, y)) } else { None }
    }

    /// Its column, from 0 to 7.
    pub const fn x(self) -> usize {
        self.index() % 8
    }

    /// Its row, from 0 to 7.
    pub const fn y(self) -> usize {
        self.index() / 8
    }

    pub(crate) const fn at(x: usize, y: usize) -> Self {
        debug_assert!(x < 8 && y < 8);
        Self::from_index(y * 8 + x)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(index as u8)
    }

    /// Its place in reading order.
    pub(crate) const fn index(self) -> usize {
        // The mask spares every array of 64 its bounds check.
        self.0 as usize & 63
    }

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    pub(crate) fn offset(self, right: isize, down: isize) -> Option<Self> {
        Self::new(self.x().wrapping_add_signed(right), self.y().wrapping_add_signed(down))
    }

    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(move |(x, y)| self.offset(x, y))
    }

    pub(crate) fn touches(self, other: Self) -> bool {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y()) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x(), self.y()].serialize(serializer)
    }
}

/// The direction of a line or a swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    /// The difference in [`Cell::index`] between neighbours along it.
    pub const fn stride(self) -> usize {
        match self {
            Self::Horizontal => 1,
            Self::Vertical => 8,
        }
    }
}

/// A drag from the trigger, the gem that is out of place, to the target, the gem in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Swap {
    pub(crate) trigger: Cell,
    pub(crate) target: Cell,
}

impl Swap {
    /// The swap between two cells, if they share a side.
    pub fn new(trigger: Cell, target: Cell) -> Option<Self> {
        trigger.touches(target).then_some(Self { trigger, target })
    }

    /// Where the drag starts.
    pub fn trigger(self) -> Cell {
        self.trigger
    }

    /// Where the drag ends.
    pub fn target(self) -> Cell {
        self.target
    }

    /// From `cell` to its right or lower neighbour, which must exist.
    pub(crate) const fn along(cell: Cell, axis: Axis) -> Self {
        Self { trigger: cell, target: Cell::from_index(cell.index() + axis.stride()) }
    }

    pub(crate) const fn reversed(self) -> Self {
        Self { trigger: self.target, target: self.trigger }
    }

    pub(crate) const fn cells(self) -> [Cell; 2] {
        [self.trigger, self.target]
    }
}
