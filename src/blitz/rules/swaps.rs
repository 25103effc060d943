//! Sets of swaps, in two machine words.

use std::ops::{BitAnd, BitOr, Sub};

use crate::blitz::lines::Colours;
use crate::blitz::{Axis, Cell, CellSet, Swap};

/// A set of swaps, each named by its left or upper cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swaps {
    pub across: CellSet,
    pub down: CellSet,
}

impl Swaps {
    pub const ALL: Self = Self { across: CellSet::ALL.left(), down: CellSet::ALL.up() };

    /// Those that make a line or move one of `hypercubes`.
    #[inline]
    pub fn legal(colours: &Colours, hypercubes: CellSet) -> Self {
        let [across, down] = colours.lining_swaps();
        let across = across | hypercubes | hypercubes.left();
        let down = down | hypercubes | hypercubes.up();
        Self { across, down }.within(colours.any() | hypercubes)
    }

    /// Just `swap`, in either direction.
    #[inline]
    pub fn of(swap: Swap) -> Self {
        let (named, none) = (CellSet::of(swap.trigger.min(swap.target)), CellSet::EMPTY);
        let (across, down) =
            if swap.trigger.y() == swap.target.y() { (named, none) } else { (none, named) };
        Self { across, down }
    }

    /// Those between two of `cells`.
    #[inline]
    pub fn within(self, cells: CellSet) -> Self {
        Self { across: self.across & cells & cells.left(), down: self.down & cells & cells.up() }
    }

    pub fn len(self) -> u32 {
        self.across.len() + self.down.len()
    }

    pub fn is_empty(self) -> bool {
        (self.across | self.down).is_empty()
    }

    /// Whether it holds `swap`, in either direction.
    pub fn contains(self, swap: Swap) -> bool {
        !(self & Self::of(swap)).is_empty()
    }

    /// Each swap, rightward ones first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Swap> {
        // One loop over both sets has one exit to mispredict.
        let mut both = u128::from(self.across.0) | u128::from(self.down.0) << 64;
        std::iter::from_fn(move || {
            let bit = (both != 0).then(|| both.trailing_zeros() as usize)?;
            both &= both - 1;
            let axis = if bit < 64 { Axis::Horizontal } else { Axis::Vertical };
            Some(Swap::along(Cell::from_index(bit % 64), axis))
        })
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident) => {
        impl $Op for Swaps {
            type Output = Self;
            #[inline]
            fn $op(self, other: Self) -> Self {
                Self { across: self.across.$op(other.across), down: self.down.$op(other.down) }
            }
        }
    };
}

set_operator!(BitAnd bitand);
set_operator!(BitOr bitor);
set_operator!(Sub sub);
