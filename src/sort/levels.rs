//! The levels of our own game.

use super::puzzle::Puzzle;

/// A level a line: its full tubes, each from the bottom. Shortest solutions grow down each third.
const LEVELS: &str = include_str!("levels.txt");

/// The names of each third of the levels.
pub const DIFFICULTIES: [&str; 3] = ["Easy", "Medium", "Hard"];

/// One of the fixed levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u32);

impl Level {
    /// Levels run from 1 to this.
    pub const COUNT: u32 = 36;
    pub(crate) const PER_DIFFICULTY: u32 = Self::COUNT / DIFFICULTIES.len() as u32;

    /// The level of that number, if there is one.
    pub fn new(number: u32) -> Option<Self> {
        (1..=Self::COUNT).contains(&number).then_some(Self(number))
    }

    /// All of them, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    /// Seeds go round the levels, with seed 1 at level 1.
    pub(crate) fn from_seed(seed: u64) -> Self {
        Self::new((seed % u64::from(Self::COUNT)) as u32).unwrap_or(Self(Self::COUNT))
    }

    pub(crate) fn number(self) -> u32 {
        self.0
    }

    /// Its place in [`DIFFICULTIES`].
    pub(crate) fn difficulty(self) -> usize {
        ((self.0 - 1) / Self::PER_DIFFICULTY) as usize
    }

    /// How it starts.
    pub fn puzzle(self) -> Puzzle {
        let full = LEVELS.lines().nth(self.0 as usize - 1).unwrap_or_default();
        format!("{full} - -").replace(' ', "\n").parse().expect("the embedded levels are valid")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn levels_have_their_sizes_and_all_differ() {
        let mut patterns = HashSet::new();
        for level in Level::all() {
            let (puzzle, colours) = (level.puzzle(), [3, 5, 7][level.difficulty()]);
            let sizes: Vec<_> = puzzle.tubes.iter().map(|tube| tube.len()).collect();
            assert_eq!(sizes, [vec![4; colours], vec![0; 2]].concat());
            let balls: HashSet<_> = puzzle.letters().concat().into_iter().collect();
            assert_eq!(
                balls,
                HashSet::from_iter(["R", "B", "G", "Y", "C", "M", "O"].into_iter().take(colours))
            );
            assert!(patterns.insert(puzzle.pattern().to_string()), "{level:?} is a repeat");
        }
        assert_eq!((patterns.len(), LEVELS.lines().count()), (36, 36));
    }
}
