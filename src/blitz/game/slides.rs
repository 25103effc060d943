//! Swaps, from the request to the slide's end.

use super::gem::Cause;
use super::{Event, Field, Flag, Spot, State};
use crate::blitz::{Cell, CellSet, Piece, Swap};

/// Two gems on their way to each other's cells, or back. They own their old cells throughout.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    pub swap: Swap,
    pub homeward: bool,
    progress: f32,
    length: f32,
    /// The pace when it started.
    pace: f32,
}

impl Slide {
    pub fn cells(&self) -> CellSet {
        self.swap.cells().into_iter().collect()
    }

    /// How far each gem is drawn from its own cell, from 0 to 1.
    fn displacement(&self) -> f32 {
        let u = (self.progress / self.length).min(1.0);
        let eased = u * u * (3.0 - 2.0 * u);
        if self.homeward { 1.0 - eased } else { eased }
    }

    fn has_arrived(&self) -> bool {
        self.progress >= self.length
    }

    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        let other =
            (self.cells() ^ CellSet::of(cell)).first().filter(|_| self.cells().contains(cell))?;
        let (from, to, share) = (Spot::from(cell), Spot::from(other), self.displacement());
        Some(Spot { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share })
    }
}

impl Field {
    /// The swaps that are sliding forward.
    pub fn swaps_under_way(&self) -> impl Iterator<Item = Swap> {
        self.slides.iter().filter(|slide| !slide.homeward).map(|slide| slide.swap)
    }

    pub(super) fn advance_slides(&mut self) {
        self.slides.iter_mut().for_each(|slide| slide.progress += slide.pace);
    }

    pub(super) fn hold_back_slide(&mut self, swap: Swap, share: f32) {
        for slide in self.slides.iter_mut().filter(|slide| slide.swap == swap && !slide.homeward) {
            slide.progress = slide.progress.min(share * slide.length);
        }
    }

    /// Ends at once each slide that has lost a gem, in the nearer cells.
    pub(super) fn break_slides(&mut self, destroyed: CellSet) {
        while let Some(index) = self.slides.iter().position(|slide| slide.cells().meets(destroyed))
        {
            let slide = self.slides.remove(index);
            self.release(&slide);
            if slide.displacement() > 0.5 {
                self.change_places(slide.swap);
            }
        }
    }

    fn release(&mut self, slide: &Slide) {
        self[Flag::Swapping] -= slide.cells();
        self[Flag::SlidingHome] -= slide.cells();
    }

    fn change_places(&mut self, swap: Swap) {
        self.exchange(swap.cells());
        // The dragged gem, now at the target, is stamped last.
        for cell in swap.cells() {
            self.heights[cell.index()] = cell.y() as f32;
            self.stamp(cell);
        }
    }
}

impl State {
    /// The gems that a swap starting in the next tick may move.
    pub fn swappable(&self) -> CellSet {
        let open = self.clock > 0 && self.frozen_for() == 0 && self.requested.is_none();
        if open { self.field.settled() } else { CellSet::EMPTY }
    }

    pub(super) fn request(&mut self, swap: Swap) -> bool {
        let can_move = |cell: Cell| {
            let piece = self.field[cell].piece;
            let inert =
                piece == Piece::Other || piece == Piece::Hypercube && self.is_shielded(cell);
            self.swappable().contains(cell) && !inert
        };
        let accepted = swap.cells().into_iter().all(can_move);
        if accepted {
            self.requested = Some(swap);
        }
        accepted
    }

    pub(super) fn start_swap(&mut self, swap: Swap) {
        let cause = Cause::of_move(self.moves.open());
        self.events.note(|| Event::SwapStarted(swap));
        let is_hypercube = |cell: Cell| self.field[cell].piece == Piece::Hypercube;
        if let Some(from_cube) =
            [swap, swap.reversed()].into_iter().find(|s| is_hypercube(s.trigger))
        {
            self.swaps_stood += 1;
            return self.swap_hypercube(from_cube, cause);
        }
        let length = self.timings.swap as f32;
        let slide =
            Slide { swap, homeward: false, progress: 0.0, length, pace: self.animation_speed() };
        swap.cells().into_iter().for_each(|cell| self.field[cell].cause = cause);
        self.field[Flag::Swapping] |= slide.cells();
        self.field.slides.push(slide);
    }

    /// The lines for which swaps are being held, in the cells that they will take.
    pub fn held_lines(&self) -> CellSet {
        let field = &self.field;
        let lines_of = |slide: &Slide| {
            let absent = field.doomed() | (field[Flag::Swapping] - slide.cells());
            let lines = field.colours().only(!absent).swapped(slide.swap).lines();
            lines.cells() - lines.without_groups_at(slide.cells()).cells()
        };
        let held = field.slides.iter().filter(|slide| slide.has_arrived());
        held.fold(CellSet::EMPTY, |all, slide| all | lines_of(slide))
    }

    /// Ends the slides that have arrived, and returns the cells of the swaps that stand.
    #[inline]
    pub(super) fn end_slides(&mut self) -> CellSet {
        let (mut stood, mut index) = (CellSet::EMPTY, 0);
        while let Some(&slide) = self.field.slides.get(index) {
            if !slide.has_arrived() {
                index += 1;
                continue;
            }
            self.field.release(&slide);
            if slide.homeward {
                self.field.slides.remove(index);
                continue;
            }
            let (lined, waits) = self.lined_by(slide.swap);
            let held_for = (slide.progress - slide.length) / slide.pace;
            if waits && held_for < self.timings.swap_hold as f32 {
                self.field[Flag::Swapping] |= slide.cells();
                index += 1;
                continue;
            }
            self.field.slides.remove(index);
            match lined.is_empty() {
                true => self.bounce(slide),
                false => stood |= self.stand(slide.swap, lined),
            }
        }
        stood
    }

    /// Those of a swap's cells that it lines up, and whether all such lines wait for a gem.
    fn lined_by(&self, swap: Swap) -> (CellSet, bool) {
        let lines = self.colours_in_play().swapped(swap).lines();
        let lined = lines.cells() & swap.cell_set();
        (lined, !lined.is_empty() && !self.ready(lines).cells().meets(lined))
    }

    fn bounce(&mut self, slide: Slide) {
        self.swaps_bounced += 1;
        self.events.note(|| Event::SwapBounced(slide.swap));
        let length = self.timings.slide_home as f32;
        self.field[Flag::SlidingHome] |= slide.cells();
        self.field.slides.push(Slide { homeward: true, progress: 0.0, length, ..slide });
    }

    fn stand(&mut self, swap: Swap, lined: CellSet) -> CellSet {
        self.swaps_stood += 1;
        self.field.change_places(swap);
        self.moves.stir();
        if self.speed.is_blazing() {
            self.field[Flag::Ablaze] |= lined;
        }
        swap.cell_set()
    }
}
