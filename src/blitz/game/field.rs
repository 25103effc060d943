//! The gems by the cells that they own, and what each is doing.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;

use super::slides::Slide;
use super::{Gem, Spot};
use crate::blitz::lines::Colours;
use crate::blitz::{Board, Cell, CellSet, Piece};

/// A condition that a gem can be in. Indexing a [`Field`] by one gives the cells of those gems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Present,
    Falling,
    Swapping,
    SlidingHome,
    /// In a scored line.
    Shrinking,
    /// In the path of a crosshair.
    Marked,
    /// A crosshair or hypercube will strike it.
    Targeted,
    Struck,
    /// In this tick, and it has yet to react.
    NewlyStruck,
    /// A special that has gone off.
    SetOff,
    /// A hypercube that picks its targets in the next tick.
    Charging,
    /// It goes off when its countdown ends.
    CountingDown,
    /// Swapped into a line in Blazing Speed.
    Ablaze,
    /// Destroyed in this tick.
    Ending,
    /// Gone from view, and waiting to be removed.
    Spent,
    /// A multiplier gem that has not come into view yet.
    Unannounced,
}

const FLAGS: usize = Flag::Unannounced as usize + 1;

/// A falling gem already owns the cell in which it will land.
#[derive(Clone)]
pub struct Field {
    gems: [Gem; 64],
    /// Kept apart from the gems, so that half a row falls in one vector operation.
    pub(super) heights: [f32; 64],
    pub(super) velocities: [f32; 64],
    flags: [CellSet; FLAGS],
    colours: Colours,
    pub(super) slides: ArrayVec<Slide, 32>,
    last_id: u32,
    last_stamp: u32,
}

impl Field {
    pub(super) fn new(board: &Board) -> Self {
        let mut field = Self {
            gems: [Gem::new(Piece::Empty, 0); 64],
            heights: [0.0; 64],
            velocities: [0.0; 64],
            flags: [CellSet::EMPTY; FLAGS],
            colours: Colours::default(),
            slides: ArrayVec::new(),
            last_id: 0,
            last_stamp: 0,
        };
        for cell in board.cells_where(|piece| piece != Piece::Empty) {
            field.add(cell, board[cell], cell.y() as f32);
        }
        field.forget_history();
        field
    }

    /// The colours of all gems, doomed and falling ones included.
    pub fn colours(&self) -> &Colours {
        &self.colours
    }

    /// The gems that are going: in a scored line, marked, struck or set off.
    pub fn doomed(&self) -> CellSet {
        use Flag::*;
        self[Shrinking]
            | self[Marked]
            | self[Struck]
            | self[SetOff]
            | self[CountingDown]
            | self[Spent]
    }

    /// The gems in a swap, on their way out or home.
    pub fn sliding(&self) -> CellSet {
        self[Flag::Swapping] | self[Flag::SlidingHome]
    }

    /// The gems that are falling, swapping or doomed.
    pub fn busy(&self) -> CellSet {
        self[Flag::Falling] | self.sliding() | self.doomed()
    }

    pub fn settled(&self) -> CellSet {
        self[Flag::Present] - self.busy()
    }

    /// Those of `cells` whose gems pass a test.
    pub fn among(&self, cells: CellSet, test: impl Fn(&Gem) -> bool) -> CellSet {
        (cells & self[Flag::Present]).filter(|cell| test(&self[cell]))
    }

    /// The cell that the gem with this id owns, unless it has gone.
    pub fn cell_of(&self, id: u32) -> Option<Cell> {
        self[Flag::Present].into_iter().find(|&cell| self[cell].id == id)
    }

    /// The height at which the gem that owns `cell` is drawn, unless it is swapping.
    pub fn y(&self, cell: Cell) -> f32 {
        self.heights[cell.index()]
    }

    /// In cells per tick, downward.
    pub fn velocity(&self, cell: Cell) -> f32 {
        self.velocities[cell.index()]
    }

    /// Whether any of its gem is drawn inside the grid.
    pub fn is_visible(&self, cell: Cell) -> bool {
        self.y(cell) > -1.0
    }

    /// Where the gem that owns `cell` is drawn.
    pub fn spot(&self, cell: Cell) -> Spot {
        let on_its_column = Spot { x: cell.x() as f32, y: self.y(cell) };
        if !self.sliding().contains(cell) {
            return on_its_column;
        }
        self.slides.iter().find_map(|slide| slide.spot(cell)).unwrap_or(on_its_column)
    }

    pub(super) fn add(&mut self, cell: Cell, piece: Piece, y: f32) {
        self.last_id += 1;
        self[cell] = Gem::new(piece, self.last_id);
        (self.heights[cell.index()], self.velocities[cell.index()]) = (y, 0.0);
        self[Flag::Present].insert(cell);
        self.set_piece(cell, piece);
        self.stamp(cell);
        if y < cell.y() as f32 {
            self[Flag::Falling].insert(cell);
        }
    }

    pub(super) fn set_piece(&mut self, cell: Cell, piece: Piece) {
        self[cell].piece = piece;
        self.colours.set(cell, piece.colour());
    }

    pub(super) fn remove(&mut self, cells: CellSet) {
        self.flags.iter_mut().for_each(|flagged| *flagged -= cells);
        self.colours = self.colours.only(!cells);
        cells.into_iter().for_each(|cell| self[cell].piece = Piece::Empty);
    }

    /// Lets two cells change owners. Either may be empty.
    pub(super) fn exchange(&mut self, [a, b]: [Cell; 2]) {
        self.gems.swap(a.index(), b.index());
        self.heights.swap(a.index(), b.index());
        self.velocities.swap(a.index(), b.index());
        self.colours.exchange([a, b]);
        self.flags.iter_mut().for_each(|flagged| *flagged = flagged.exchanged([a, b]));
    }

    pub(super) fn stamp(&mut self, cell: Cell) {
        self.last_stamp += 1;
        self[cell].stamp = self.last_stamp;
    }

    /// What a still board does: no gem is more recent than another, or belongs to a move.
    pub(super) fn forget_history(&mut self) {
        for gem in &mut self.gems {
            (gem.stamp, gem.cause) = (0, super::gem::Cause::NONE);
        }
    }
}

impl Index<Cell> for Field {
    type Output = Gem;
    fn index(&self, cell: Cell) -> &Gem {
        &self.gems[cell.index()]
    }
}

impl IndexMut<Cell> for Field {
    fn index_mut(&mut self, cell: Cell) -> &mut Gem {
        &mut self.gems[cell.index()]
    }
}

impl Index<Flag> for Field {
    type Output = CellSet;
    fn index(&self, flag: Flag) -> &CellSet {
        &self.flags[flag as usize]
    }
}

impl IndexMut<Flag> for Field {
    fn index_mut(&mut self, flag: Flag) -> &mut CellSet {
        &mut self.flags[flag as usize]
    }
}
