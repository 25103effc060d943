//! One move, wave by wave: lines score, specials go off and are made, and the rest falls.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use rand::Rng;

use super::blasts::Blasts;
use super::{Position, Tag};
use crate::blitz::lines::{Line, Lines};
use crate::blitz::score::{self, Points};
use crate::blitz::{Axis, Cell, CellSet, Ruleset, Special, Swap};

/// Every wave removes a gem, and none is added.
const MOST_WAVES: usize = 64;

/// What a move has earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Yield {
    pub points: u32,
    pub cleared: u32,
    pub lines: u32,
    /// Gems that stayed as new specials.
    pub made: u32,
    /// It starts at 1.
    pub multiplier: u32,
}

impl Yield {
    /// The gems in the move's lines or struck by its blasts.
    pub fn tally(&self) -> u32 {
        self.cleared + self.made
    }

    /// Collects the multiplier gems among `cells`.
    pub(super) fn raise_multiplier(&mut self, position: &Position, cells: CellSet) {
        for _ in position.tagged(Tag::Multiplier) & cells {
            self.multiplier = (self.multiplier + 1).min(score::TOP_MULTIPLIER);
            self.points += score::multiplier_gem(self.multiplier);
        }
    }

    #[inline]
    fn score_line(&mut self, points: &Points, length: u32) {
        self.points += self.multiplier * points.line(length, self.lines);
        self.lines += 1;
    }
}

impl Position {
    /// The board at rest after a legal swap, and what the swap earned.
    #[inline(always)]
    pub fn resolve(&self, swap: Swap, rules: &Ruleset) -> (Self, Yield) {
        let mut cascade = Cascade::new(*self, rules);
        let gone = cascade.swap(swap, false);
        cascade.finish(gone);
        (cascade.position, cascade.earned)
    }

    /// The same, with random gems filling the board, and all that they start.
    pub fn resolve_with_refills(
        &self,
        swap: Swap,
        rules: &Ruleset,
        rng: &mut impl Rng,
    ) -> (Self, Yield) {
        let mut cascade = Cascade::new(*self, rules);
        let mut gone = cascade.swap(swap, false);
        while !gone.is_empty() {
            cascade.finish(gone);
            cascade.position.refill(rng);
            // The steps of one filling fit, but not those of any number.
            cascade.moved.clear();
            gone = cascade.pass();
        }
        (cascade.position, cascade.earned)
    }
}

/// A move under way.
pub struct Cascade<'a> {
    rules: &'a Ruleset,
    pub position: Position,
    pub earned: Yield,
    /// The cells that took a new gem in each step so far.
    moved: ArrayVec<CellSet, { MOST_WAVES + 1 }>,
}

impl<'a> Cascade<'a> {
    #[inline]
    pub fn new(position: Position, rules: &'a Ruleset) -> Self {
        let earned = Yield { points: 0, cleared: 0, lines: 0, made: 0, multiplier: 1 };
        Self { rules, position, earned, moved: ArrayVec::new() }
    }

    /// Makes a legal swap and scores its first wave. Gives the gems that the wave removes.
    ///
    /// With `blazing`, each swapped gem that is in a line explodes.
    #[inline(always)]
    pub fn swap(&mut self, swap: Swap, blazing: bool) -> CellSet {
        let swapped = swap.cell_set();
        if (swapped - self.position.colours.any()).is_empty() {
            self.position.exchange(swap.cells());
            self.moved.push(swapped);
            let lit = if blazing { swapped } else { CellSet::EMPTY };
            self.score(self.position.colours.lines(), lit)
        } else {
            Blasts::of_hypercube_swap(self.rules, &self.position, &mut self.earned, swap)
        }
    }

    /// Scores the lines that stand, and gives the gems that they remove.
    pub fn pass(&mut self) -> CellSet {
        self.score(self.position.colours.lines(), CellSet::EMPTY)
    }

    /// Removes the gems that are `gone`, and plays the waves that follow.
    #[inline(always)]
    pub fn finish(&mut self, mut gone: CellSet) {
        loop {
            self.remove(gone);
            let lines = self.position.colours.lines();
            if lines.is_empty() {
                return;
            }
            gone = self.score(lines, CellSet::EMPTY);
        }
    }

    #[inline(always)]
    fn remove(&mut self, gone: CellSet) {
        let kept = self.position.occupied() - gone;
        self.earned.cleared += gone.len();
        self.position.drop(kept);
        self.moved.push((!kept).and_above());
    }

    /// Scores a wave, and gives the gems that it removes.
    #[inline(always)]
    fn score(&mut self, lines: Lines, lit: CellSet) -> CellSet {
        let lined = lines.cells();
        let unusual = (self.position.unusual() | lit) & lined;
        if !(unusual | lines.crossings() | lines.fours()).is_empty() {
            return self.score_with_specials(lines, lit & lined);
        }
        // Most waves are lines of three plain gems; each has one middle.
        let middles = lines.across & lines.across.right() | lines.down & lines.down.down();
        middles.into_iter().for_each(|_| self.earned.score_line(&self.rules.points, 3));
        lined
    }

    #[inline(never)]
    fn score_with_specials(&mut self, lines: Lines, lit: CellSet) -> CellSet {
        let (before, lined) = (self.position, lines.cells());
        self.earned.raise_multiplier(&before, lined);
        lines.iter().for_each(|line| self.earned.score_line(&self.rules.points, line.length));
        let coins = before.tagged(Tag::Coin) & lined;
        self.earned.points +=
            coins.len() * u32::from(self.rules.points.coin) * self.earned.multiplier;

        let flames = before.tagged(Tag::Flame) & lined | lit;
        let made = self.make_specials(lines, flames.and_around());
        self.earned.made += made.len();
        if (before.specials() & lined | lit).is_empty() {
            return lined - made;
        }
        Blasts::of_lines(self.rules, &self.position, &mut self.earned, &before, lined, flames, made)
    }

    /// Turns gems of `lines` into specials, and gives their cells.
    fn make_specials(&mut self, mut lines: Lines, struck: CellSet) -> CellSet {
        let mut made = CellSet::EMPTY;
        let has = |special| self.rules.specials.has(special);
        let [flames, crosshairs, hypercubes] = Special::ALL.map(has);
        for crossing in lines.crossings().into_iter().filter(|_| crosshairs) {
            let eligible = !self.position.tagged(Tag::Crosshair);
            let mut arms = [Axis::Vertical, Axis::Horizontal].into_iter();
            let cell = eligible.contains(crossing).then_some(crossing).or_else(|| {
                arms.find_map(|axis| {
                    self.choose(lines.through(crossing, axis)?, crossing, eligible)
                })
            });
            made |= self.make(cell, Tag::Crosshair);
        }
        for line in lines.iter().filter(|line| hypercubes && line.length >= 5) {
            let eligible = !(self.position.tagged(Tag::Crosshair) | made);
            made |= self.make(self.choose(line, line.pivot(), eligible), Tag::Hypercube);
        }
        // Where there are no crosshairs, an L or a T makes one flame, unless it has made a hypercube.
        if flames && !crosshairs {
            let crossings = lines.without_groups_at(made).crossings();
            for crossing in crossings - self.position.specials() - struck {
                made |= self.make(Some(crossing), Tag::Flame);
            }
            lines = lines.without_groups_at(lines.crossings());
        }
        for line in lines.iter().filter(|line| flames && line.length == 4) {
            let eligible = !(self.position.specials() | struck);
            made |= self.make(self.choose(line, line.pivot(), eligible), Tag::Flame);
        }
        made
    }

    fn make(&mut self, cell: Option<Cell>, tag: Tag) -> CellSet {
        let cells = cell.map_or(CellSet::EMPTY, CellSet::of);
        self.position.retag(cells, tag);
        cells
    }

    fn choose(&self, line: Line, pivot: Cell, eligible: CellSet) -> Option<Cell> {
        // A fall moves the columns from left to right, each from the bottom up.
        line.special_cell(pivot, eligible, |cell| {
            let step = self.moved.iter().rposition(|moved| moved.contains(cell))?;
            Some((step, cell.x(), Reverse(cell.y())))
        })
    }
}
