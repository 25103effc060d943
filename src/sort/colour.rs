//! The colours that a ball can have.

/// The letter, name and look of each. Our levels use the first seven; other games need more.
const PALETTE: [(&str, &str, [u8; 3]); Colour::COUNT] = [
    ("R", "red", [226, 40, 48]),
    ("B", "blue", [40, 88, 228]),
    ("G", "green", [36, 164, 64]),
    ("Y", "yellow", [250, 216, 36]),
    ("C", "cyan", [40, 208, 226]),
    ("M", "magenta", [222, 52, 196]),
    ("O", "orange", [250, 136, 24]),
    ("P", "purple", [112, 44, 168]),
    ("L", "lime", [156, 230, 96]),
    ("T", "teal", [12, 116, 120]),
    ("N", "brown", [124, 76, 36]),
    ("I", "pink", [252, 160, 190]),
    ("S", "silver", [128, 132, 140]),
    ("W", "white", [240, 240, 236]),
    ("K", "black", [36, 36, 42]),
    ("AZ", "azure", [104, 168, 240]),
    ("MA", "maroon", [128, 20, 44]),
    ("BE", "beige", [226, 196, 148]),
    ("OL", "olive", [124, 140, 20]),
    ("MV", "mauve", [184, 140, 236]),
];

/// One of [`Colour::COUNT`] colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(u8);

impl Colour {
    pub const COUNT: usize = 20;
    /// The first so many are written with one letter.
    pub const WITH_A_LETTER: usize = 15;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    pub fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn letter(self) -> &'static str {
        PALETTE[self.index()].0
    }

    pub fn name(self) -> &'static str {
        PALETTE[self.index()].1
    }

    pub fn ink(self) -> [u8; 3] {
        PALETTE[self.index()].2
    }
}
