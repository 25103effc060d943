//! Lines of one colour, and the cell in which a line leaves its special.

use super::{Axis, Cell, CellSet, Colour, Swap};

/// The colours of a board as three bitboards: a colour is a 3-bit code, and 0 joins no line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colours(pub [CellSet; 3]);

impl Colours {
    pub fn from_fn(mut colour_at: impl FnMut(Cell) -> Option<Colour>) -> Self {
        let mut colours = Self::default();
        Cell::all().for_each(|cell| colours.set(cell, colour_at(cell)));
        colours
    }

    pub fn set(&mut self, cell: Cell, colour: Option<Colour>) {
        let code = colour.map_or(0, |colour| colour as u64 + 1);
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = (*plane - CellSet::of(cell)) | CellSet((code >> bit & 1) << cell.index());
        }
    }

    pub fn get(&self, cell: Cell) -> Option<Colour> {
        let [a, b, c] = self.0.map(|plane| usize::from(plane.contains(cell)));
        Some(Colour::ALL[(a | b << 1 | c << 2).checked_sub(1)?])
    }

    /// The cells that have a colour.
    #[inline]
    pub fn any(&self) -> CellSet {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The cells of one colour.
    pub fn of(&self, colour: Colour) -> CellSet {
        let code = colour as usize + 1;
        let agreeing = |bit: usize| if code >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] };
        agreeing(0) & agreeing(1) & agreeing(2)
    }

    /// With the colours outside `cells` wiped.
    pub fn only(&self, cells: CellSet) -> Self {
        Self(self.0.map(|plane| plane & cells))
    }

    /// Exchanges the colours of two cells.
    #[inline]
    pub fn exchange(&mut self, cells: [Cell; 2]) {
        self.0 = self.0.map(|plane| plane.exchanged(cells));
    }

    /// With the colours of a swap's cells exchanged.
    #[inline]
    pub fn swapped(mut self, swap: Swap) -> Self {
        self.exchange(swap.cells());
        self
    }

    #[inline]
    pub fn lines(&self) -> Lines {
        let (with_right, with_lower) = (self.same_as(1, 0), self.same_as(0, 1));
        let (across, down) = (with_right & with_right.left(), with_lower & with_lower.up());
        Lines { across: across | across.right(), down: down | down.down() }
    }

    /// The swaps that make a line, named by their left or upper cell: horizontal, then vertical.
    #[inline(always)]
    pub fn lining_swaps(&self) -> [CellSet; 2] {
        let same = |x, y| self.same_as(x, y);
        let [ne, se, sw, nw] = [same(1, -1), same(1, 1), same(-1, 1), same(-1, -1)];
        let right = same(2, 0) & same(3, 0) | ne & (se | same(1, -2)) | se & same(1, 2);
        let left = same(-2, 0) & same(-3, 0) | nw & (sw | same(-1, -2)) | sw & same(-1, 2);
        let down = same(0, 2) & same(0, 3) | sw & (se | same(-2, 1)) | se & same(2, 1);
        let up = same(0, -2) & same(0, -3) | nw & (ne | same(-2, -1)) | ne & same(2, -1);
        [(right | left.left()) - same(1, 0), (down | up.up()) - same(0, 1)]
    }

    /// The cells that have the colour of the cell `right` and `down` from them.
    #[inline(always)]
    pub fn same_as(&self, right: i32, down: i32) -> CellSet {
        let by = 8 * down + right;
        let pull = |bits: u64| if by >= 0 { bits >> by } else { bits << -by };
        let columns = if right >= 0 { 0xff_u8 >> right } else { 0xff << -right };
        let [a, b, c] = self.0.map(|plane| plane.0 ^ pull(plane.0));
        self.any() & CellSet(!(a | b | c) & u64::from_ne_bytes([columns; 8]))
    }
}

/// All the lines on a board, kept as links so that two lines which touch end to end stay apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    /// Cells in one line with their right neighbour.
    pub across: CellSet,
    /// Cells in one line with their lower neighbour.
    pub down: CellSet,
}

impl Lines {
    pub fn is_empty(self) -> bool {
        (self.across | self.down).is_empty()
    }

    /// The cells in a line along `axis`.
    #[inline]
    pub fn along(self, axis: Axis) -> CellSet {
        match axis {
            Axis::Horizontal => self.across | self.across.right(),
            Axis::Vertical => self.down | self.down.down(),
        }
    }

    #[inline]
    pub fn cells(self) -> CellSet {
        self.along(Axis::Horizontal) | self.along(Axis::Vertical)
    }

    /// The cells in two lines.
    #[inline]
    pub fn crossings(self) -> CellSet {
        self.along(Axis::Horizontal) & self.along(Axis::Vertical)
    }

    /// The cells at which a run of four starts.
    #[inline]
    pub fn fours(self) -> CellSet {
        let Self { across, down } = self;
        across & across.left() & across.left().left() | down & down.up() & down.up().up()
    }

    /// Without each group of crossing lines that has a gem in `cells`.
    pub fn without_groups_at(self, cells: CellSet) -> Self {
        let mut group = cells & self.cells();
        loop {
            let across = (group | group.left()) & self.across;
            let down = (group | group.up()) & self.down;
            let grown = Self { across, down }.cells();
            if grown == group {
                return Self { across: self.across - across, down: self.down - down };
            }
            group = grown;
        }
    }

    /// Each line, vertical ones first.
    pub fn iter(self) -> impl Iterator<Item = Line> {
        let vertical = (self.down - self.down.down()).into_iter();
        let horizontal = (self.across - self.across.right()).into_iter();
        let vertical = vertical.map(move |start| self.starting_at(start, Axis::Vertical));
        vertical.chain(horizontal.map(move |start| self.starting_at(start, Axis::Horizontal)))
    }

    /// The line along `axis` that holds `cell`.
    pub fn through(self, cell: Cell, axis: Axis) -> Option<Line> {
        self.iter().find(|line| line.axis == axis && line.cells().contains(cell))
    }

    fn starting_at(self, start: Cell, axis: Axis) -> Line {
        let links = match axis {
            Axis::Horizontal => (self.across.0 >> start.index()).trailing_ones(),
            Axis::Vertical => {
                (self.down.0 >> start.index() | !CellSet::column(0).0).trailing_ones() / 8
            }
        };
        Line { start, axis, length: links + 1 }
    }
}

/// A maximal run of three or more gems of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its left or top end.
    pub start: Cell,
    pub axis: Axis,
    pub length: u32,
}

impl Line {
    pub fn cells(self) -> CellSet {
        let spare = 8 - self.length;
        let at_origin = match self.axis {
            Axis::Horizontal => CellSet::row(0).0 >> spare,
            Axis::Vertical => CellSet::column(0).0 >> (8 * spare),
        };
        CellSet(at_origin << self.start.index())
    }

    /// The middle cell, or the first of the middle two.
    pub fn pivot(self) -> Cell {
        Cell::from_index(self.start.index() + (self.length as usize - 1) / 2 * self.axis.stride())
    }

    /// The gem that becomes this line's special: from the last eligible one up to `pivot` onward,
    /// the one that took its cell most recently.
    pub fn special_cell<R: Ord>(
        self,
        pivot: Cell,
        eligible: CellSet,
        recency: impl Fn(Cell) -> R,
    ) -> Option<Cell> {
        let eligible = eligible & self.cells();
        let up_to_pivot = eligible & CellSet(u64::MAX >> (63 - pivot.index()));
        let start = up_to_pivot.last().or(eligible.first())?;
        let onward = eligible & CellSet(u64::MAX << start.index());
        // Among equals `max_by_key` takes the last, and the first must win.
        onward.into_iter().rev().max_by_key(|&cell| recency(cell))
    }
}
