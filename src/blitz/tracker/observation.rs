//! What one frame shows, and for how long each cell has shown it.

use crate::blitz::reader::{Observation, Sighting};
use crate::blitz::{Board, Cell, CellSet, Kind, Piece, Ticks};

impl Observation {
    /// The piece that lies squarely in a cell.
    pub fn in_cell(&self, cell: Cell) -> Option<Piece> {
        let column = &self.columns[cell.x()];
        column.iter().find(|seen| row_of(seen) == Some(cell.y())).map(|seen| seen.piece)
    }
}

/// How far a measured height may be from the true one, in cells. Effects blur a special's outline.
pub fn blur(piece: Piece) -> f32 {
    if piece.kind() == Some(Kind::Plain) { 0.1 } else { 0.18 }
}

/// Whether a sighting can be taken at its word. Floating scores and lightning pass for specials.
pub fn is_plain(seen: &Sighting) -> bool {
    seen.piece.kind() == Some(Kind::Plain)
}

/// The row in which a sighting lies squarely.
pub fn row_of(seen: &Sighting) -> Option<usize> {
    let row = seen.y.round();
    ((seen.y - row).abs() <= blur(seen.piece) && (0.0..8.0).contains(&row)).then_some(row as usize)
}

/// Whether two pieces have the same colour, or are the same colourless thing.
pub fn alike(a: Piece, b: Piece) -> bool {
    a == b || a.colour().is_some() && a.colour() == b.colour()
}

/// Since when each cell has shown the same gem in every frame.
#[derive(Clone)]
pub struct DwellTimes {
    shown: Board,
    since: [Ticks; 64],
    bare: CellSet,
    bare_since: [Ticks; 64],
    now: Ticks,
}

impl DwellTimes {
    pub fn new() -> Self {
        Self {
            shown: Board::filled(Piece::Unknown),
            since: [0; 64],
            bare: CellSet::EMPTY,
            bare_since: [0; 64],
            now: 0,
        }
    }

    pub fn update(&mut self, observation: &Observation, now: Ticks) {
        self.now = now;
        let bare = observation.reading.board.cells_where(|piece| piece == Piece::Empty);
        (bare - self.bare).into_iter().for_each(|cell| self.bare_since[cell.index()] = now);
        self.bare = bare;
        for cell in Cell::all() {
            let piece = observation.in_cell(cell);
            if !piece.is_some_and(|piece| alike(piece, self.shown[cell])) {
                self.since[cell.index()] = now;
            }
            self.shown[cell] = piece.unwrap_or(Piece::Unknown);
        }
    }

    /// The ticks for which a sighting in column `x` has stayed where it is.
    pub fn of(&self, x: usize, seen: &Sighting) -> Ticks {
        row_of(seen).map_or(0, |y| self.of_cell(Cell::at(x, y)))
    }

    pub fn of_cell(&self, cell: Cell) -> Ticks {
        self.now - self.since[cell.index()]
    }

    pub fn is_bare(&self, cell: Cell) -> bool {
        self.bare.contains(cell)
    }

    /// The ticks for which a cell has shown only its backdrop, in the frames at both ends of them.
    pub fn bare_for(&self, cell: Cell) -> Ticks {
        if self.is_bare(cell) { self.now - self.bare_since[cell.index()] } else { 0 }
    }

    /// The ticks for which all cells but at most `spare` have stayed as they are.
    pub fn of_board(&self, spare: usize) -> Ticks {
        let mut since = self.since;
        self.now - *since.select_nth_unstable(63 - spare).1
    }

    pub fn board(&self) -> &Board {
        &self.shown
    }
}
