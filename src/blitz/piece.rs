//! What can lie in a cell, and its token.

use std::fmt;

/// The colour of a gem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    White,
}

impl Colour {
    /// The seven colours, in the order `R O Y G B P W`.
    pub const ALL: [Self; 7] =
        [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Blue, Self::Purple, Self::White];

    pub(crate) fn name(self) -> &'static str {
        ["red", "orange", "yellow", "green", "blue", "purple", "white"][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        char::from(b"ROYGBPW"[self as usize])
    }

    /// A colour that stands for this one on a terminal or in an annotation.
    pub(crate) fn ink(self) -> [u8; 3] {
        match self {
            Self::Red => [255, 70, 80],
            Self::Orange => [255, 155, 40],
            Self::Yellow => [255, 235, 50],
            Self::Green => [60, 225, 90],
            Self::Blue => [70, 160, 255],
            Self::Purple => [235, 90, 245],
            Self::White => [240, 240, 240],
        }
    }
}

/// What a gem is besides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing more.
    Plain,
    /// Clears the 3x3 around it.
    Flame,
    /// Clears its row and column.
    Crosshair,
    /// Pays extra points.
    Coin,
    /// Raises the multiplier; it shows a number from 2 to 8, which may not be known.
    Multiplier(Option<u8>),
    /// Banks seconds in Speed mode.
    Time,
    /// A rare gem, which matches as its colour.
    Rare,
}

/// What lies in a cell, or why that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// A gem that lines up by its colour.
    Gem(Colour, Kind),
    /// Has no colour; swapped with a gem, it clears that gem's colour.
    Hypercube,
    /// Something else, such as a boost: never matched or dragged.
    Other,
    /// Nothing.
    Empty,
    /// In motion, or hidden by an effect.
    Moving,
    /// Not known.
    Unknown,
}

impl Piece {
    pub(crate) const fn plain(colour: Colour) -> Self {
        Self::Gem(colour, Kind::Plain)
    }

    /// The colour by which it lines up, if it has one.
    pub fn colour(self) -> Option<Colour> {
        if let Self::Gem(colour, _) = self { Some(colour) } else { None }
    }

    /// Its kind, if it is a gem.
    pub fn kind(self) -> Option<Kind> {
        if let Self::Gem(_, kind) = self { Some(kind) } else { None }
    }

    pub(crate) fn is_multiplier(self) -> bool {
        matches!(self.kind(), Some(Kind::Multiplier(_)))
    }

    /// Whether it is a gem or a hypercube.
    pub(crate) fn is_swappable(self) -> bool {
        matches!(self, Self::Gem(..) | Self::Hypercube)
    }

    /// The piece that a token names, in either letter case.
    pub(crate) fn from_token(token: &str) -> Option<Self> {
        let mut letters = token.chars();
        let first = letters.next()?.to_ascii_uppercase();
        let suffix = letters.as_str().to_ascii_lowercase();
        let Some(colour) = Colour::ALL.into_iter().find(|colour| colour.letter() == first) else {
            let colourless =
                [Self::Hypercube, Self::Other, Self::Empty, Self::Moving, Self::Unknown];
            return colourless
                .into_iter()
                .find(|piece| piece.to_string().eq_ignore_ascii_case(token));
        };
        let kind = match suffix.as_bytes() {
            b"" => Kind::Plain,
            b"f" => Kind::Flame,
            b"s" => Kind::Crosshair,
            b"c" => Kind::Coin,
            b"t" => Kind::Time,
            b"r" => Kind::Rare,
            b"x" => Kind::Multiplier(None),
            [b'x', digit @ b'2'..=b'8'] => Kind::Multiplier(Some(digit - b'0')),
            _ => return None,
        };
        Some(Self::Gem(colour, kind))
    }
}

/// Writes the piece's token, such as `R`, `Bf`, `Gx3` or `H`.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (colour, kind) = match *self {
            Self::Gem(colour, kind) => (colour.letter(), kind),
            Self::Hypercube => return f.pad("H"),
            Self::Other => return f.pad("X"),
            Self::Empty => return f.pad("."),
            Self::Moving => return f.pad("~"),
            Self::Unknown => return f.pad("?"),
        };
        f.pad(&match kind {
            Kind::Plain => format!("{colour}"),
            Kind::Flame => format!("{colour}f"),
            Kind::Crosshair => format!("{colour}s"),
            Kind::Coin => format!("{colour}c"),
            Kind::Multiplier(Some(number)) => format!("{colour}x{number}"),
            Kind::Multiplier(None) => format!("{colour}x"),
            Kind::Time => format!("{colour}t"),
            Kind::Rare => format!("{colour}r"),
        })
    }
}

impl serde::Serialize for Piece {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
