//! What the tests of several modules share.

use super::{Cell, Swap};

/// Has no line, and the swaps (3,0)-(2,0) and (2,7)-(1,7).
pub const BOARD: &str = "
    R R G R B P W O
    G B P W O Y R G
    P W O Y R G B P
    O Y R G B P W O
    R G B P W O Y R
    B P W O Y R G B
    W O Y R G B P W
    Y G Y G G W O Y";

pub fn swap(from: (usize, usize), to: (usize, usize)) -> Swap {
    Swap::new(Cell::at(from.0, from.1), Cell::at(to.0, to.1)).unwrap()
}
