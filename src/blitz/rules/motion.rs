//! What can be relied on in a board whose gems are still clearing and falling.

use super::{Cascade, Position};
use crate::blitz::{Board, CellSet, Piece, Ruleset};

impl Board {
    /// Whether it has a line that is about to clear.
    pub(crate) fn has_line(&self) -> bool {
        !Position::from(self).colours.lines().is_empty()
    }

    /// The board with [`Piece::Moving`] for each gem that will clear or fall, or that one arriving
    /// gem could take into a line.
    pub(crate) fn steady_part(&self, rules: &Ruleset) -> Self {
        let position = Position::from(self);
        let gaps = self.cells_where(|piece| matches!(piece, Piece::Empty | Piece::Moving));
        let lines = position.colours.lines().cells();
        let changing = (gaps | lines | Cascade::new(position, rules).pass()).and_above();

        let steady = position.colours.only(!changing);
        let (across, down) = (steady.same_as(1, 0), steady.same_as(0, 1));
        let across = across & (changing.right() | changing.left().left());
        let down = down & changing.down();
        let at_risk: CellSet = across | across.right() | down | down.down();

        let unsteady = changing | at_risk.and_above();
        Self::from_fn(|cell| if unsteady.contains(cell) { Piece::Moving } else { self[cell] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_lines_and_pairs_beside_them_are_unsteady() {
        let board: Board = "
            R O Y G B P W R
            O G G B P W R O
            . W B P W R O Y
            B R P W R O Y G
            B P W R O Y Gf G
            P W R O Y B W G
            W R O Y G P B P
            R O Y G B W P R"
            .parse()
            .unwrap();
        let steady: Board = "
            ~ ~ ~ G B P W ~
            ~ ~ ~ B P W R ~
            ~ W B P W R O ~
            ~ R P W R O Y ~
            ~ P W R O Y Gf ~
            P W R O Y B W ~
            W R O Y G P B P
            R O Y G B W P R"
            .parse()
            .unwrap();
        assert_eq!(board.steady_part(&Ruleset::BLITZ), steady);
    }
}
