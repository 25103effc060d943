//! Scores readings against labels.

use std::fmt;

use serde::Serialize;

use crate::match3::{Board, BoardFile, Cell, Grid, MOST_CLASSES, Piece};
use crate::vision::stats::Share;

/// The figures of many pictures. Those of cells cover the boards that were found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scorecard {
    /// Boards with the right rows and columns, and every edge within a quarter of a cell.
    pub grids_found: Share,
    /// Pictures without a board in which one was found.
    pub false_grids: Share,
    /// Boards with no cell missed.
    pub boards_right: Share,
    /// Lettered cells that are right under the best one-to-one renaming.
    pub cells: Share,
}

/// One way in which a reading differs from its label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    NoGrid,
    /// A grid unlike the label's, or in a picture that has none.
    WrongGrid(Grid),
    /// `read` has the label's letters, and is `None` for a class that the label lacks.
    Cell {
        cell: Cell,
        label: Piece,
        read: Option<Piece>,
    },
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoGrid => write!(f, "no grid found"),
            Self::WrongGrid(Grid { bounds: at, columns, rows }) => write!(
                f,
                "wrong grid {:.0},{:.0},{:.0},{:.0} of {columns}x{rows} cells",
                at.x, at.y, at.width, at.height
            ),
            Self::Cell { cell, label, read: Some(read) } => {
                write!(f, "{cell} is {label}, read as {read}")
            }
            Self::Cell { cell, label, .. } => {
                write!(f, "{cell} is {label}, read as a further class")
            }
        }
    }
}

impl Scorecard {
    /// Scores one picture, which has no board if it has no label, and returns its misses.
    pub fn add(&mut self, label: Option<&BoardFile>, found: Option<(Grid, Board)>) -> Vec<Miss> {
        let wrong = found.map(|(grid, _)| Miss::WrongGrid(grid));
        let Some(label) = label else {
            self.false_grids.note(found.is_some());
            return wrong.into_iter().collect();
        };
        let placed = found.filter(|&(grid, _)| coincides(grid, label));
        self.grids_found.note(placed.is_some());
        let Some((_, board)) = placed else { return vec![wrong.unwrap_or(Miss::NoGrid)] };
        let names = renaming(&board, &label.board);
        let mut misses = Vec::new();
        for cell in board.cells().filter(|&cell| label.board[cell].class().is_some()) {
            let label = label.board[cell];
            let read = board[cell].class().map_or(Some(board[cell]), |it| names[usize::from(it)]);
            if !self.cells.note(read == Some(label)) {
                misses.push(Miss::Cell { cell, label, read });
            }
        }
        self.boards_right.note(misses.is_empty());
        misses
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.grids_found.write_line(f, "grids found")?;
        self.false_grids.write_line(f, "grids where there is none")?;
        self.boards_right.write_line(f, "boards wholly right")?;
        self.cells.write_line(f, "  cells")
    }
}

fn coincides(grid: Grid, label: &BoardFile) -> bool {
    let is_near = |bounds| {
        let cell = Grid { bounds, ..grid }.area(0, 0);
        grid.bounds.is_within(bounds, cell.width / 4.0, cell.height / 4.0)
    };
    (grid.columns, grid.rows) == (label.board.columns(), label.board.rows())
        && label.grid.is_none_or(is_near)
}

/// The label's gem for each class of a reading, such that the most cells agree.
fn renaming(read: &Board, label: &Board) -> [Option<Piece>; MOST_CLASSES] {
    // For each set of classes, the best way to give them the letters that have had their turn.
    let mut best = vec![(0, [None; MOST_CLASSES]); 1 << MOST_CLASSES];
    for gem in label.classes().into_iter().map(Piece::Gem) {
        let cells = read.cells().filter(|&cell| label[cell] == gem);
        let mut agreeing = [0; MOST_CLASSES];
        cells.filter_map(|cell| read[cell].class()).for_each(|it| agreeing[usize::from(it)] += 1);
        for set in (0..best.len()).rev() {
            for class in (0..MOST_CLASSES).filter(|class| set & 1 << class != 0) {
                let (total, mut names) = best[set ^ 1 << class];
                if agreeing[class] > 0 && total + agreeing[class] > best[set].0 {
                    names[class] = Some(gem);
                    best[set] = (total + agreeing[class], names);
                }
            }
        }
    }
    best[best.len() - 1].1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::Rect;

    fn score(label: &str, read: &str, left: f32) -> (Scorecard, Vec<String>) {
        let label = format!("grid 0 0 200 100\n{}", label.replace(' ', "\n")).parse().unwrap();
        let board: Board = read.replace(' ', "\n").parse().unwrap();
        let bounds = Rect::new(left, 0.0, 200.0, 100.0);
        let grid = Grid { bounds, columns: board.columns(), rows: board.rows() };
        let mut card = Scorecard::default();
        let misses = card.add(Some(&label), Some((grid, board)));
        (card, misses.iter().map(Miss::to_string).collect())
    }

    #[test]
    fn the_renaming_is_the_best_of_all_and_not_the_greedy_one() {
        // The largest overlap is X with A, but X with B and Y with A make more together.
        let (card, _) =
            score("XXXXX XXXX* YYYY* ***** *****", "AAAAA BBBBA AAAAA CCCCC CCCCC", 0.0);
        assert_eq!(card.cells, Share { count: 8, of: 13 });
    }

    #[test]
    fn only_lettered_cells_of_a_grid_in_its_place_count() {
        let label = "XYXY. YXYX* XYXYX YXYXY XYXYX";
        let (card, misses) = score(label, "BABAA ABABA BABAB ABABA BA?CA", 9.0);
        assert_eq!(card.cells, Share { count: 20, of: 23 });
        let expected = [
            "(2,4) is X, read as ?",
            "(3,4) is Y, read as a further class",
            "(4,4) is X, read as Y",
        ];
        assert_eq!(misses, expected);
        let (card, misses) = score(label, "BABAA ABABA BABAB ABABA BABAB", 11.0);
        assert_eq!((card.grids_found.count, card.cells.of), (0, 0));
        assert_eq!(misses, ["wrong grid 11,0,200,100 of 5x5 cells"]);
    }
}
