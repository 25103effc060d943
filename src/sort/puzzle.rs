//! Balls in tubes, and the moves between them.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::colour::Colour;

/// The balls that a tube may hold. All tubes of a puzzle hold the same number.
pub const CAPACITIES: RangeInclusive<usize> = 3..=8;
/// What they hold in our levels, and in most others.
pub const USUAL_CAPACITY: usize = 4;
/// The most tubes in a puzzle.
pub const MAX_TUBES: usize = 20;
/// How many more tubes than colours nearly every puzzle has.
pub const USUAL_SPARE_TUBES: usize = 2;

/// A stack of balls, a byte each with the lowest first. Zero bytes are room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tube(u64);

const BALL_BITS: usize = 8;
const BALL_MASK: u64 = (1 << BALL_BITS) - 1;

impl Tube {
    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn len(self) -> usize {
        ((u64::BITS - self.0.leading_zeros()) as usize).div_ceil(BALL_BITS)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// From bottom to top.
    pub fn balls(self) -> impl DoubleEndedIterator<Item = Colour> {
        let ball = move |slot| (self.0 >> (slot * BALL_BITS) & BALL_MASK) as usize - 1;
        (0..self.len()).map(ball).map(Colour::from_index)
    }

    pub fn top(self) -> Option<Colour> {
        self.balls().next_back()
    }

    /// Whether it has balls, and all of one colour.
    pub fn is_uniform(self) -> bool {
        !self.is_empty() && self.0 >> BALL_BITS == self.without_top().0
    }

    fn with(self, ball: Colour) -> Self {
        Self(self.0 | (ball.index() as u64 + 1) << (self.len() * BALL_BITS))
    }

    fn without_top(self) -> Self {
        Self(self.0 & !(BALL_MASK << ((self.len() - 1) * BALL_BITS)))
    }
}

/// Stacks balls from the bottom, as many as the tallest tube holds.
impl FromIterator<Colour> for Tube {
    fn from_iter<I: IntoIterator<Item = Colour>>(balls: I) -> Self {
        balls.into_iter().take(*CAPACITIES.end()).fold(Self::default(), Self::with)
    }
}

/// Takes the top ball of one tube to another. Tubes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The tube that gives the ball.
    pub from: usize,
    /// The tube that takes it.
    pub to: usize,
}

/// The tubes of a level, at any point in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) tubes: ArrayVec<Tube, MAX_TUBES>,
    /// The balls that each tube holds.
    pub(super) capacity: usize,
}

impl Puzzle {
    pub(crate) fn tubes(&self) -> &[Tube] {
        &self.tubes
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether a tube is full of one colour.
    pub(crate) fn is_finished(&self, tube: Tube) -> bool {
        tube.len() == self.capacity && tube.is_uniform()
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.tubes.iter().all(|&tube| tube.is_empty() || self.is_finished(tube))
    }

    /// How many tubes are empty once it is solved.
    pub(crate) fn spare_tubes(&self) -> usize {
        self.tubes.len() - self.tubes.iter().map(|tube| tube.len()).sum::<usize>() / self.capacity
    }

    pub(crate) fn allows(&self, Move { from, to }: Move) -> bool {
        let takes = |ball| self.tubes[to].top().is_none_or(|top| top == ball);
        from != to
            && self.tubes[to].len() < self.capacity
            && self.tubes[from].top().is_some_and(takes)
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        let tubes = 0..self.tubes.len();
        let with_room = tubes.clone().filter(|&to| self.tubes[to].len() < self.capacity);
        let with_room: ArrayVec<_, MAX_TUBES> = with_room.collect();
        let pairs = tubes
            .flat_map(move |from| with_room.clone().into_iter().map(move |to| Move { from, to }));
        pairs.filter(|&step| self.allows(step))
    }

    /// Moves the ball, whatever it lands on: an undo needs that. Its tube must have room.
    pub(crate) fn play(&mut self, Move { from, to }: Move) {
        if let Some(ball) = self.tubes[from].top() {
            self.tubes[from] = self.tubes[from].without_top();
            self.tubes[to] = self.tubes[to].with(ball);
        }
    }

    pub(crate) fn after(&self, step: Move) -> Self {
        let mut after = self.clone();
        after.play(step);
        after
    }

    /// The same puzzle whatever its colours are called: they are renamed in order of appearance.
    pub(crate) fn pattern(&self) -> Self {
        let mut seen = Vec::new();
        let mut renamed = |ball| {
            Colour::from_index(seen.iter().position(|&known| known == ball).unwrap_or_else(|| {
                seen.push(ball);
                seen.len() - 1
            }))
        };
        Self {
            tubes: self.tubes.iter().map(|tube| tube.balls().map(&mut renamed).collect()).collect(),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(tubes: &str) -> Puzzle {
        tubes.replace(' ', "\n").parse().unwrap()
    }

    #[test]
    fn a_ball_goes_to_an_empty_tube_or_onto_its_colour_where_there_is_room() {
        let start = puzzle("BBBR RR BR -");
        let moves: Vec<_> = start.moves().map(|step| (step.from, step.to)).collect();
        assert_eq!(moves, [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 1), (2, 3)]);
        assert_eq!(start.after(Move { from: 0, to: 1 }), puzzle("BBB RRR BR -"));
        assert_eq!(puzzle("RRR BBBB R").moves().count(), 2);
    }

    #[test]
    fn only_full_tubes_of_one_colour_win() {
        assert!(puzzle("RRRR - BBBB").is_solved());
        assert!(!puzzle("RRR R BBBB").is_solved());
        assert!(!puzzle("RRRB - BBBR").is_solved());
        assert!(puzzle("RRR - BBB").is_solved() && puzzle("RRRRRRRR - BBBBBBBB").is_solved());
        assert!(!puzzle("RRRR R BBBBB").is_solved());
    }

    #[test]
    fn a_pattern_ignores_the_names_of_colours_alone() {
        assert_eq!(puzzle("GGGY YYYG -").pattern(), puzzle("OOOR RRRO -").pattern());
        assert_ne!(puzzle("GGGY YYYG -").pattern(), puzzle("GGGY - YYYG").pattern());
    }
}
