//! The pieces in the grid.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Cell, CellSet, Piece};

/// Eight rows of eight pieces, indexed by [`Cell`]. It prints and parses as rows of tokens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board([Piece; 64]);

impl Board {
    /// The board that has `piece_at(cell)` in each cell.
    pub fn from_fn(mut piece_at: impl FnMut(Cell) -> Piece) -> Self {
        Self(std::array::from_fn(|index| piece_at(Cell::from_index(index))))
    }

    pub(crate) const fn filled(piece: Piece) -> Self {
        Self([piece; 64])
    }

    /// The cells whose pieces pass a test.
    pub(crate) fn cells_where(&self, test: impl Fn(Piece) -> bool) -> CellSet {
        CellSet::from_fn(|cell| test(self[cell]))
    }

    pub(crate) fn rows(&self) -> &[[Piece; 8]] {
        self.0.as_chunks().0
    }

    /// The width of the longest token in each column, for printing in line.
    pub(crate) fn column_widths(&self) -> [usize; 8] {
        let width = |x: usize| self.rows().iter().map(|row| row[x].to_string().len()).max();
        std::array::from_fn(|x| width(x).unwrap_or(1))
    }
}

impl Index<Cell> for Board {
    type Output = Piece;
    fn index(&self, cell: Cell) -> &Piece {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Piece {
        &mut self.0[cell.index()]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let widths = self.column_widths();
        self.rows().iter().try_for_each(|row| {
            let tokens: Vec<_> =
                row.iter().zip(widths).map(|(piece, w)| format!("{piece:w$}")).collect();
            writeln!(f, "{}", tokens.join(" ").trim_end())
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}
