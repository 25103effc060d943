//! A board as seven bitboards, and its legal swaps.

use rand::Rng;

use super::{Fall, Swaps};
use crate::blitz::lines::Colours;
use crate::blitz::{Board, Cell, CellSet, Kind, Piece, Swap};

/// What a piece is besides its colour, as a 4-bit code. Codes from 8 up are multiplier gems, with
/// their number in the low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// Without a colour, an empty cell.
    Plain,
    Flame,
    Crosshair,
    Hypercube,
    Coin,
    /// Without a colour, a piece in motion.
    Time,
    /// Without a colour, a piece that is not known.
    Rare,
    Other,
    Multiplier,
}

/// A [`Board`] in the form that the rules work on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub colours: Colours,
    tags: [CellSet; 4],
}

impl Position {
    pub fn plain(colours: Colours) -> Self {
        Self { colours, ..Self::default() }
    }

    /// Plain gems in no line, with a legal swap.
    pub fn random(rng: &mut impl Rng) -> Self {
        loop {
            let mut position = Self::default();
            position.refill(rng);
            if position.colours.lines().is_empty() && !position.legal_swaps().is_empty() {
                return position;
            }
        }
    }

    /// Puts a gem of random colour in each empty cell.
    pub fn refill(&mut self, rng: &mut impl Rng) {
        let mut empty = !self.occupied();
        while !empty.is_empty() {
            // One draw in eight is no colour, and is drawn again.
            for plane in &mut self.colours.0 {
                *plane |= CellSet(rng.next_u64()) & empty;
            }
            empty -= self.colours.any();
        }
    }

    /// The pieces that have a tag.
    #[inline]
    pub fn tagged(&self, tag: Tag) -> CellSet {
        let [a, b, c, multipliers] = self.tags;
        let agreeing = |bit: u8, plane: CellSet| if tag as u8 & bit == 0 { !plane } else { plane };
        let with_code = (agreeing(1, a) & agreeing(2, b) & agreeing(4, c)) - multipliers;
        match tag {
            Tag::Multiplier => multipliers,
            Tag::Plain | Tag::Time | Tag::Rare => with_code & self.colours.any(),
            _ => with_code,
        }
    }

    /// The pieces that are not plain gems.
    #[inline]
    pub fn unusual(&self) -> CellSet {
        self.tags[0] | self.tags[1] | self.tags[2] | self.tags[3]
    }

    /// The flames, crosshairs and hypercubes.
    #[inline]
    pub fn specials(&self) -> CellSet {
        (self.tags[0] | self.tags[1]) - (self.tags[2] | self.tags[3])
    }

    /// The multiplier gems and time gems.
    #[inline]
    pub fn bonus_gems(&self) -> CellSet {
        self.tagged(Tag::Multiplier) | self.tagged(Tag::Time)
    }

    #[inline]
    pub fn occupied(&self) -> CellSet {
        self.colours.any() | self.unusual()
    }

    /// The legal swaps.
    #[inline]
    pub fn legal_swaps(&self) -> Swaps {
        Swaps::legal(&self.colours, self.tagged(Tag::Hypercube))
    }

    /// `swap` from the hypercube, or else from the gem that lines up the most.
    pub fn oriented(&self, swap: Swap) -> Swap {
        let swapped = self.colours.swapped(swap);
        let lined = swapped.lines().cells();
        let effect = |cell| match self.colours.get(cell) {
            Some(colour) => (swapped.of(colour) & lined).len(),
            None => u32::MAX,
        };
        if effect(swap.target) > effect(swap.trigger) { swap.reversed() } else { swap }
    }

    /// Exchanges the pieces in two cells.
    #[inline]
    pub fn exchange(&mut self, cells: [Cell; 2]) {
        self.colours.exchange(cells);
        if self.unusual().meets(cells.into_iter().collect()) {
            self.tags = self.tags.map(|plane| plane.exchanged(cells));
        }
    }

    /// Drops the pieces in `kept` to the floor, and removes the rest.
    #[inline(always)]
    pub fn drop(&mut self, kept: CellSet) {
        let fall = Fall::of(kept);
        self.colours.0 = self.colours.0.map(|plane| fall.apply(plane));
        if !self.unusual().is_empty() {
            self.tags = self.tags.map(|plane| fall.apply(plane));
        }
    }

    /// Gives the gems in `cells` a tag in place of the ones they had.
    pub fn retag(&mut self, cells: CellSet, tag: Tag) {
        self.set_code(cells, tag as u8);
        if tag == Tag::Hypercube {
            self.colours = self.colours.only(!cells);
        }
    }

    pub fn set(&mut self, cell: Cell, piece: Piece) {
        let code = match piece {
            Piece::Gem(_, Kind::Plain) | Piece::Empty => Tag::Plain as u8,
            Piece::Gem(_, Kind::Flame) => Tag::Flame as u8,
            Piece::Gem(_, Kind::Crosshair) => Tag::Crosshair as u8,
            Piece::Hypercube => Tag::Hypercube as u8,
            Piece::Gem(_, Kind::Coin) => Tag::Coin as u8,
            Piece::Gem(_, Kind::Time) | Piece::Moving => Tag::Time as u8,
            Piece::Gem(_, Kind::Rare) | Piece::Unknown => Tag::Rare as u8,
            Piece::Other => Tag::Other as u8,
            Piece::Gem(_, Kind::Multiplier(number)) => {
                Tag::Multiplier as u8 + number.map_or(0, |number| number.clamp(1, 8) - 1)
            }
        };
        self.colours.set(cell, piece.colour());
        self.set_code(CellSet::of(cell), code);
    }

    pub fn get(&self, cell: Cell) -> Piece {
        let bits = self.tags.iter().rev();
        let code = bits.fold(0, |code, plane| code << 1 | u8::from(plane.contains(cell)));
        let is = |tag: Tag| code == tag as u8;
        let Some(colour) = self.colours.get(cell) else {
            let colourless = [
                (Tag::Hypercube, Piece::Hypercube),
                (Tag::Time, Piece::Moving),
                (Tag::Rare, Piece::Unknown),
                (Tag::Other, Piece::Other),
            ];
            return colourless.into_iter().find(|&(tag, _)| is(tag)).map_or(Piece::Empty, |p| p.1);
        };
        let kinds = [
            (Tag::Plain, Kind::Plain),
            (Tag::Flame, Kind::Flame),
            (Tag::Crosshair, Kind::Crosshair),
            (Tag::Coin, Kind::Coin),
            (Tag::Time, Kind::Time),
            (Tag::Rare, Kind::Rare),
            (Tag::Multiplier, Kind::Multiplier(None)),
        ];
        let numbered = || Kind::Multiplier(Some(code - Tag::Multiplier as u8 + 1));
        Piece::Gem(
            colour,
            kinds.into_iter().find(|&(tag, _)| is(tag)).map_or_else(numbered, |k| k.1),
        )
    }

    fn set_code(&mut self, cells: CellSet, code: u8) {
        for (bit, plane) in self.tags.iter_mut().enumerate() {
            *plane = if code >> bit & 1 == 1 { *plane | cells } else { *plane - cells };
        }
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Self {
        let mut position = Self::default();
        Cell::all().for_each(|cell| position.set(cell, board[cell]));
        position
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self::from_fn(|cell| position.get(cell))
    }
}
