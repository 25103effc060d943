//! Corrects the believed board by a frame, column by column.

use arrayvec::ArrayVec;

use super::align::{Expected, Pair, Pairs, align};
use super::observation::{alike, blur, is_plain, row_of};
use super::{Observation, Spawner, Tracker};
use crate::blitz::game::Flag;
use crate::blitz::reader::Sighting;
use crate::blitz::{Bonus, Cell, CellSet, Kind, Piece, Ticks};

/// How far from its believed height a gem may be seen, in cells: one at rest may have hopped, one
/// in motion may be ticks early or late, and one that has yet to enter may be anywhere near.
const RESTING_SLACK: f32 = 0.6;
const FALLING_SLACK: f32 = 1.3;
const ENTERING_SLACK: f32 = 2.4;
/// A sighting further than this from a cell is no gem that slides there, or that rests there.
const CLEAR_OF_A_SWAP: f32 = 0.6;
const CLEAR_OF_A_GEM: f32 = 0.8;
/// The height at which a new gem comes into sight.
const ENTRY: f32 = -0.6;
/// A gem that is no further than this above another moves with it.
const RIDING: f32 = 1.2;
/// Ticks for which a column must contradict the belief before it is rebuilt from the frame. Less
/// could be the game and the model a little out of step.
const PATIENCE: Ticks = 9;
/// In a freeze lightning hides the most, and there is no hurry.
const FROZEN_PATIENCE: Ticks = 40;
/// Ticks for which a cell must be bare before its gem is given up.
const VANISHED: Ticks = 2;
/// A gem that stays in a cell for this many ticks is not passing through it.
const AT_REST: Ticks = 3;
/// Nor, after this many, is it about to fall out of it.
const NOT_FALLING: Ticks = 22;
/// Nor, after this many, is it a floating score.
const NOT_AN_EFFECT: Ticks = 80;
/// In cells per tick, for a falling gem whose past is unknown.
const USUAL_VELOCITY: f32 = 0.04;

impl Tracker {
    /// Pairs the sightings of a column with believed gems. It leaves out swaps under way, and
    /// specials that come from nowhere and do not stay.
    pub(super) fn pair_up(&self, x: usize, observation: &Observation) -> Pairs {
        let field = &self.belief.field;
        let sliding = field.sliding() & CellSet::column(x);
        let loose = field[Flag::Falling] | field.doomed().up().and_above();
        let expect = |cell: Cell| {
            let (piece, y) = (field[cell].piece, field.y(cell));
            let slack = match (loose.contains(cell), piece) {
                (true, Piece::Unknown) => ENTERING_SLACK,
                (true, _) => FALLING_SLACK,
                (false, _) => RESTING_SLACK,
            };
            Expected { cell, piece, y, slack }
        };
        let gems = (field[Flag::Present] & CellSet::column(x)) - sliding;
        let expected: ArrayVec<_, 8> = gems.into_iter().map(expect).collect();
        let clear = |seen: &&Sighting| {
            sliding.into_iter().all(|cell| (seen.y - cell.y() as f32).abs() > CLEAR_OF_A_SWAP)
        };
        let seen: ArrayVec<_, 12> = observation.columns[x].iter().filter(clear).copied().collect();
        let mut pairs = align(&expected, &seen);
        pairs.retain(|Pair { seen, cell }| {
            let explained = cell.is_some_and(|cell| {
                let unconfirmed_for = self.now - self.memory.of(field, cell).confirmed;
                field[cell].piece == Piece::Unknown
                    || alike(field[cell].piece, seen.piece)
                    || unconfirmed_for >= NOT_AN_EFFECT && self.belief.is_still()
            });
            explained || is_plain(seen) || self.dwell.of(x, seen) >= NOT_AN_EFFECT
        });
        pairs
    }

    pub(super) fn correct_column(&mut self, x: usize, pairs: &Pairs) {
        let Some(lowest) = self.lowest_contradiction(x, pairs) else {
            self.contradictions[x] = None;
            return self.absorb(x, pairs);
        };
        let since = self.contradictions[x].map_or(self.now, |doubt| doubt.since);
        self.contradictions[x] =
            Some(Contradiction { since, cells: CellSet::of(lowest).and_above() });
        self.shaken_at[x] = self.now;
        let patience = if self.belief.is_frozen() { FROZEN_PATIENCE } else { PATIENCE };
        if self.now - since >= patience {
            self.rebuild(x, pairs);
        } else {
            let beneath = pairs.iter().filter(|pair| pair.cell.is_some_and(|cell| cell > lowest));
            beneath.for_each(|pair| self.weigh(pair));
        }
    }

    /// Removes the gems that should rest in cells which stay bare: a line or blast has been missed.
    pub(super) fn erase_the_vanished(&mut self) {
        let field = &self.belief.field;
        let has_vanished = |&cell: &Cell| {
            let is_due = (field.y(cell) - cell.y() as f32).abs() < RESTING_SLACK / 2.0;
            let unseen_for = self.now - self.memory.of(field, cell).confirmed;
            is_due && self.dwell.bare_for(cell).min(unseen_for) >= VANISHED
        };
        let intact = field[Flag::Present] - field.doomed() - field.sliding();
        let vanished = intact.into_iter().filter(has_vanished).collect();
        Spawner::collect_unseen(&mut self.belief, vanished);
        self.belief.erase(vanished);
    }

    /// The lowest cell at which the frame shows something that the belief cannot explain.
    fn lowest_contradiction(&self, x: usize, pairs: &Pairs) -> Option<Cell> {
        let field = &self.belief.field;
        let recoloured = |pair: &&Pair| {
            let believed = pair.cell.map_or(Piece::Unknown, |cell| field[cell].piece);
            believed != Piece::Unknown && !alike(believed, pair.seen.piece)
        };
        let scrambled = pairs.iter().filter(recoloured).count() > 1;
        let about_to_drop = (field.doomed() | !field[Flag::Present]).up().and_above();
        let contradicts = |pair: &&Pair| {
            let Some(cell) = pair.cell else { return true };
            let lower_by = pair.seen.y - cell.y() as f32;
            let sinking = lower_by > 2.0 * blur(pair.seen.piece) && !about_to_drop.contains(cell);
            let perched = lower_by < -0.5 && self.is_perched(x, pair, cell);
            sinking || perched || scrambled && recoloured(pair)
        };
        let pair = pairs.iter().rev().find(contradicts)?;
        let row = (pair.seen.y.ceil() as usize).max(pair.cell.map_or(0, Cell::y));
        Some(Cell::at(x, row.min(7)))
    }

    /// Whether a gem that should be falling rests on something unseen.
    fn is_perched(&self, x: usize, pair: &Pair, cell: Cell) -> bool {
        let free_for = self.now - self.memory.of(&self.belief.field, cell).supported;
        free_for.min(self.dwell.of(x, &pair.seen)) >= NOT_FALLING
    }

    /// Takes colours and heights from a column that agrees with the belief.
    fn absorb(&mut self, x: usize, pairs: &Pairs) {
        pairs.iter().for_each(|pair| self.weigh(pair));
        let field = &self.belief.field;
        let movable =
            (field[Flag::Present] & CellSet::column(x)) - field.doomed() - field.sliding();
        // A hidden gem is as early or late as the one that it rides on, or came in with.
        let (mut shift, mut beneath, mut is_new) = (0.0, f32::INFINITY, false);
        for cell in movable.into_iter().rev() {
            let field = &self.belief.field;
            let (y, falling) = (field.y(cell), field[Flag::Falling].contains(cell));
            let evidence = self.memory.of(field, cell);
            if let Some(Pair { seen, .. }) = pairs.iter().find(|pair| pair.cell == Some(cell)) {
                let error = seen.y.min(cell.y() as f32) - y;
                shift = if error.abs() > blur(seen.piece) { error } else { 0.0 };
                is_new = evidence.confidence == 1;
            } else if evidence.confidence == 0 && self.has_yet_to_enter(cell, y, pairs) {
                (shift, is_new) = (ENTRY - y, true);
            } else if !falling || !is_new && beneath - y > RIDING {
                shift = 0.0;
            }
            beneath = y;
            if shift != 0.0 {
                self.belief.reposition(cell, y + shift);
            }
        }
    }

    /// Whether a new gem is believed to be in view at `y`, where there is nothing.
    fn has_yet_to_enter(&self, cell: Cell, y: f32, pairs: &Pairs) -> bool {
        let is_topmost = pairs.iter().all(|pair| pair.cell > Some(cell));
        y > ENTRY && is_topmost && self.dwell.is_bare(Cell::at(cell.x(), y.round() as usize))
    }

    fn weigh(&mut self, pair: &Pair) {
        let field = &self.belief.field;
        let Some(cell) = pair.cell.filter(|&cell| !field.doomed().contains(cell)) else { return };
        let believed = field[cell].piece;
        if pair.seen.is_between_rows() && alike(believed, pair.seen.piece) {
            self.timing_fit.see(field[cell].id, pair.seen.y);
        }
        let piece = self.in_this_edition(pair.seen.piece);
        let seen = Sighting { piece, ..pair.seen };
        let piece = self.memory.of_mut(field, cell).weigh(believed, &seen, self.now);
        self.belief.rename(cell, piece);
        self.spawner.update_multiplier(&mut self.belief, cell, believed, &seen);
    }

    /// A gem can only be a bonus gem of the edition's own kind.
    fn in_this_edition(&self, piece: Piece) -> Piece {
        let Piece::Gem(colour, kind) = piece else { return piece };
        Piece::Gem(
            colour,
            match (kind, self.behaviour.bonus) {
                (Kind::Multiplier(_), Bonus::TimeGems) => Kind::Time,
                (Kind::Coin | Kind::Rare, Bonus::TimeGems) => Kind::Plain,
                (Kind::Time, Bonus::Multipliers) => Kind::Multiplier(None),
                _ => kind,
            },
        )
    }

    /// Replaces a column by what the frame shows of it, keeping what still fits.
    fn rebuild(&mut self, x: usize, pairs: &Pairs) {
        let field = &self.belief.field;
        let confirmed =
            |pair: &Pair| pair.cell.filter(|&cell| alike(field[cell].piece, pair.seen.piece));
        let in_place =
            |pair: &Pair| confirmed(pair).filter(|cell| row_of(&pair.seen) == Some(cell.y()));
        let newcomer = |pair: &Pair| {
            let resting = self.dwell.of(x, &pair.seen) >= AT_REST;
            let known = confirmed(pair).map(|cell| field[cell]);
            let velocity = confirmed(pair).map(|cell| field.velocity(cell)).filter(|&it| it != 0.0);
            let velocity = if resting { 0.0 } else { velocity.unwrap_or(USUAL_VELOCITY) };
            let y = if resting { pair.seen.y.round() } else { pair.seen.y };
            let stranger = pair.seen.piece.colour().map_or(pair.seen.piece, Piece::plain);
            (Sighting { piece: known.map_or(stranger, |gem| gem.piece), y }, velocity)
        };
        let newcomers: ArrayVec<_, 12> =
            pairs.iter().filter(|pair| in_place(pair).is_none()).map(newcomer).collect();
        let hidden = self.hidden_supports(x, pairs);
        let unmoved = pairs.iter().filter_map(in_place).collect::<CellSet>() | field.sliding();
        let kept = unmoved | hidden & (field.settled() | field.doomed() & !field[Flag::Falling]);
        // In a freeze gems hang over real holes.
        let blanks = if self.belief.is_frozen() { CellSet::EMPTY } else { hidden - kept };
        self.belief.erase(CellSet::column(x) - kept);
        blanks
            .into_iter()
            .for_each(|cell| self.belief.place(cell, Piece::Unknown, cell.y() as f32, 0.0));
        for (seen, velocity) in newcomers.into_iter().rev() {
            self.admit(x, seen, velocity);
        }
        self.contradictions[x] = None;
    }

    /// The cells that show nothing, but must hold something because a gem rests above them.
    fn hidden_supports(&self, x: usize, pairs: &Pairs) -> CellSet {
        let supports = |cell: &Cell| {
            let y = cell.y() as f32;
            let above = pairs.iter().rfind(|pair| pair.seen.y < y);
            let unseen = pairs.iter().all(|pair| (pair.seen.y - y).abs() > CLEAR_OF_A_GEM);
            unseen && above.is_some_and(|pair| self.dwell.of(x, &pair.seen) >= AT_REST)
        };
        CellSet::column(x).into_iter().filter(supports).collect()
    }

    /// Gives a sighting the cell that it is entering, or the one above if that is taken.
    pub(super) fn admit(&mut self, x: usize, seen: Sighting, velocity: f32) {
        let row = (seen.y - blur(seen.piece)).ceil().clamp(0.0, 7.0) as usize;
        let nearby = CellSet::of(Cell::at(x, row)) | CellSet::of(Cell::at(x, row)).up();
        if let Some(cell) = (nearby - self.belief.field[Flag::Present]).last() {
            self.belief.place(cell, seen.piece, seen.y.min(cell.y() as f32), velocity);
            self.memory.of_mut(&self.belief.field, cell).meet_again(&seen, self.now);
        }
    }
}

/// A column that contradicts the belief.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contradiction {
    since: Ticks,
    /// From the lowest contradiction up.
    pub cells: CellSet,
}
