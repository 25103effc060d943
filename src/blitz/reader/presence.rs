//! Decides whether a board is really at a grid. The safety of the mouse rests on it.

use super::column;
use super::eye::{Eye, Sight};
use crate::blitz::{Cell, CellSet, Colour, Grid, Kind};
use crate::vision::stats;

/// A piece within this of its cell's centre, in cells, counts as being in the cell.
pub const IN_PLACE: f32 = 0.15;
/// Some rare gems leave a board with only three colours.
pub const LEAST_COLOURS: usize = 3;
/// Icons may pass for the round gems or for the square one, but not for this many shapes.
const CONVINCING_COLOURS: usize = 5;

/// A clear board has this many pieces at rest,
const LEAST_RESTING: usize = 24;
/// and this many cells that are bare or show a piece, resting or falling. A blast or a banner hides
/// fewer than the rest, and a dialog more.
const LEAST_EXPLAINED: usize = 46;
/// A tumbling board still has this many at rest.
const LEAST_RESTING_IN_A_TUMBLE: usize = 8;

/// Whether a board is at a grid in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    /// It has closed or shifted, or something else fills most of its place.
    Gone,
    /// It is probably there, but much of it is empty, falling or covered.
    Obscured,
    /// It is there, but darker than it was: under lightning, paused, or over. It takes no swaps.
    Dimmed,
    /// It is there, but so much of it is falling that the height of its rows is not certain.
    Tumbling,
    /// It is there, at exactly this grid.
    Clear,
}

impl Presence {
    /// Looks for gems between the rows only when those in the cells are too few to decide.
    pub(super) fn judge(eye: &Eye, grid: Grid, sights: &[Sight; 64]) -> Self {
        let mut evidence = Evidence::of(sights);
        if evidence.verdict() != Self::Clear {
            evidence.add_falling(eye, grid);
        }
        evidence.verdict()
    }
}

/// The evidence for a board at a grid.
struct Evidence<'a> {
    sights: &'a [Sight; 64],
    /// The cells that hold a piece in place.
    resting: CellSet,
    /// The cells that are bare, or that a piece is falling through.
    open: CellSet,
    /// The cells in which a plain gem is resting or falling.
    plain: CellSet,
    /// Plain gems that look just as they should, and the number of their colours.
    typical: usize,
    colours: usize,
    /// How far the pieces lie to one side, in cells.
    drift: f32,
}

impl<'a> Evidence<'a> {
    fn of(sights: &'a [Sight; 64]) -> Self {
        let cells = |test: fn(&Sight) -> bool| CellSet::from_fn(|cell| test(&sights[cell.index()]));
        let typical = || sights.iter().filter(|sight| sight.is_typical());
        let shows = |colour| typical().any(|sight| sight.piece.colour() == Some(colour));
        let in_column = cells(|sight| sight.doubt() < 0.3 && sight.right.abs() < IN_PLACE);
        // The board's ground may change from place to place, but not from one cell to the next.
        let ground = |cell: Cell| sights[cell.offset(0, 1).unwrap_or(cell).index()].backdrop;
        Self {
            sights,
            resting: in_column & cells(|sight| sight.down.abs() < IN_PLACE),
            open: in_column | CellSet::from_fn(|cell| sights[cell.index()].is_bare(ground(cell))),
            plain: in_column & cells(Sight::is_typical),
            typical: typical().count(),
            colours: Colour::ALL.into_iter().filter(|&colour| shows(colour)).count(),
            drift: stats::median(typical().map(|sight| sight.right)).abs(),
        }
    }

    /// Adds the cells that plain gems are falling through.
    fn add_falling(&mut self, eye: &Eye, grid: Grid) {
        for x in 0..8 {
            for seen in column::scan(eye, grid, x) {
                if seen.piece.kind() == Some(Kind::Plain)
                    && (seen.y - seen.y.round()).abs() > IN_PLACE
                {
                    let crossed = CellSet::from_fn(|cell| {
                        cell.x() == x && (seen.y - cell.y() as f32).abs() < 1.0
                    });
                    (self.open, self.plain) = (self.open | crossed, self.plain | crossed);
                }
            }
        }
    }

    fn verdict(&self) -> Presence {
        let resting = self.resting.len() as usize;
        let explained = (self.resting | self.open).len() as usize;
        // The fewer the colours, the more of the pieces must be just right.
        let (least_explained, typical_fifths) =
            if self.colours >= CONVINCING_COLOURS { (LEAST_EXPLAINED, 2) } else { (54, 3) };
        let is_genuine = self.colours >= LEAST_COLOURS
            && self.typical >= 4.max(resting * typical_fifths / 5)
            && self.drift < IN_PLACE;
        if !is_genuine || explained < LEAST_RESTING {
            Presence::Gone
        } else if explained < least_explained || !self.fills_the_grid() {
            Presence::Obscured
        } else {
            match resting {
                LEAST_RESTING.. => Presence::Clear,
                LEAST_RESTING_IN_A_TUMBLE.. => Presence::Tumbling,
                _ => Presence::Obscured,
            }
        }
    }

    /// Whether the board reaches all four sides, as one that has moved by a whole cell does not.
    fn fills_the_grid(&self) -> bool {
        let reaches = |side: fn(usize, usize) -> Cell| {
            (0..8).any(|along| self.plain.contains(side(along, 0))) || self.is_chequered(side)
        };
        // The top row is often bare, and so it is enough that its ground is the board's.
        (CellSet::row(0) & self.open).len() >= 3
            && reaches(|y, inward| Cell::at(inward, y))
            && reaches(|y, inward| Cell::at(7 - inward, y))
            && reaches(|x, inward| Cell::at(x, 7 - inward))
    }

    /// Whether the backdrop's squares go on along a side that a blast has cleared. `side` gives the
    /// cell at some steps along the side and some steps inward.
    fn is_chequered(&self, side: fn(usize, usize) -> Cell) -> bool {
        const LEAST_CONTRAST: i32 = 8;
        let light = |along, inward| -> i32 {
            self.sights[side(along, inward).index()].backdrop.into_iter().map(i32::from).sum()
        };
        let alternates = |&along: &usize| {
            let [outer, inner] =
                [0, 1].map(|inward| light(along, inward) - light(along + 1, inward));
            outer * inner < 0 && outer.abs() >= LEAST_CONTRAST
        };
        (0..7).filter(alternates).count() >= 6
    }
}
