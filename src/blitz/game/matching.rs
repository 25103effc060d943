//! Scoring the lines of a tick, and making their specials.

use super::gem::Cause;
use super::{Event, Flag, State};
use crate::blitz::lines::{Colours, Line, Lines};
use crate::blitz::{Axis, Cell, CellSet, Colour, Kind, Piece, Special, score};

impl State {
    /// The colours of the gems that may join a line, by the cells that they own.
    #[inline]
    pub fn colours_in_play(&self) -> Colours {
        self.field.colours().only(!(self.field.doomed() | self.field[Flag::Swapping]))
    }

    /// The lines by owned cells, including those that wait for a gem to arrive.
    #[inline]
    pub fn lines(&self) -> Lines {
        self.colours_in_play().lines()
    }

    /// The gems of waiting lines that will be the first of their moves to score.
    pub fn first_lines(&self) -> CellSet {
        let lines = self.lines();
        let first =
            self.field.among(lines.cells(), |gem| self.moves.is_unscored(gem.cause.move_number));
        lines.cells() - lines.without_groups_at(first).cells()
    }

    /// Those of `lines` that wait for no gem.
    pub(super) fn ready(&self, lines: Lines) -> Lines {
        let late = self.field[Flag::Falling] | self.field[Flag::SlidingHome];
        if lines.is_empty() { lines } else { lines.without_groups_at(late) }
    }

    /// `swapped` are the cells of the swaps that have just ended.
    #[inline(always)]
    pub(super) fn resolve_lines_and_blasts(&mut self, swapped: CellSet) {
        let lines = self.ready(self.lines());
        let due =
            self.field.among(self.field[Flag::CountingDown], |gem| gem.countdown_ends <= self.now);
        let stirring =
            lines.cells() | due | self.field[Flag::Ablaze] | self.field[Flag::NewlyStruck];
        if !stirring.is_empty() {
            self.resolve(lines, due, swapped);
        }
    }

    #[inline(never)]
    fn resolve(&mut self, lines: Lines, due: CellSet, swapped: CellSet) {
        self.score_lines(lines);
        self.time_shrinking(lines, swapped);
        self.set_off(lines.cells() | due);
        self.make_specials(lines);
        self.react_to_strikes();
        // Gems that change places have to wait until nothing else refers to their cells.
        self.field.break_slides(self.field[Flag::Struck] | self.field[Flag::SetOff]);
    }

    fn score_lines(&mut self, lines: Lines) {
        lines.cells().into_iter().for_each(|cell| self.collect_multiplier(cell));
        lines.iter().for_each(|line| self.score_line(line));
        for cell in lines.cells() {
            self.collect_coin(cell);
            self.collect_time(cell);
        }
        self.field[Flag::Shrinking] |= lines.cells();
    }

    fn time_shrinking(&mut self, lines: Lines, swapped: CellSet) {
        let (timings, pace) = (self.timings, self.animation_speed());
        for line in lines.iter() {
            let makes_a_special = line.length > 3 || line.cells().meets(lines.crossings());
            if timings.merge > 0 && makes_a_special {
                self.let_last(line.cells(), timings.merge as f32 / pace);
            } else if timings.cascade_delay > 0 && !line.cells().meets(swapped) {
                let delay = timings.cascade_delay as f32 / pace;
                self.let_last(line.cells(), delay + self.shrink_step().recip());
            }
        }
    }

    fn score_line(&mut self, line: Line) {
        let numbers = line.cells().into_iter().map(|cell| self.field[cell].cause.move_number);
        let move_number = numbers.max().unwrap_or(0);
        for cell in line.cells() {
            self.field[cell].cause = Cause { move_number, multiplier: Some(self.multiplier as u8) };
            self.moves.tally(&mut self.field, cell);
        }
        let earlier_lines = self.moves.add_line(move_number);
        let mut points = score::BLITZ.line(line.length, earlier_lines);
        if earlier_lines == 0 && !self.is_last_hurrah() {
            self.speed.count_move();
            points += self.speed.bonus();
        }
        points *= self.multiplier;
        self.score += u64::from(points);
        if let Some(colour) = self.field[line.start].piece.colour() {
            self.events.note(|| Event::Line { line, colour, points, earlier_lines });
        }
    }

    fn make_specials(&mut self, lines: Lines) {
        let colours = *self.field.colours();
        let make = |state: &mut Self, cell: Option<Cell>, piece: fn(Colour) -> Piece| {
            if let Some((cell, colour)) = cell.and_then(|cell| Some((cell, colours.get(cell)?)))
                && Special::of(piece(colour)).is_some_and(|special| state.specials.has(special))
            {
                state.make_special(cell, piece(colour), colour);
            }
        };
        let has_crosshairs = self.specials.has(Special::Crosshair);
        for crossing in lines.crossings() {
            let piece: fn(Colour) -> Piece = match has_crosshairs {
                true => |colour| Piece::Gem(colour, Kind::Crosshair),
                false => |colour| Piece::Gem(colour, Kind::Flame),
            };
            make(self, self.crosshair_cell(lines, crossing), piece);
        }
        for line in lines.iter().filter(|line| line.length >= 5) {
            let eligible = self.gems_in(line, |kind| kind != Kind::Crosshair);
            make(self, self.choose_cell(line, line.pivot(), eligible), |_| Piece::Hypercube);
        }
        let lines = if has_crosshairs { lines } else { lines.without_groups_at(lines.crossings()) };
        for line in lines.iter().filter(|line| line.length == 4) {
            let ordinary =
                self.gems_in(line, |kind| !matches!(kind, Kind::Flame | Kind::Crosshair));
            let cell =
                self.choose_cell(line, line.pivot(), ordinary - self.field[Flag::NewlyStruck]);
            make(self, cell, |colour| Piece::Gem(colour, Kind::Flame));
        }
    }

    fn crosshair_cell(&self, lines: Lines, crossing: Cell) -> Option<Cell> {
        if self.field[crossing].piece.kind() != Some(Kind::Crosshair) {
            return Some(crossing);
        }
        [Axis::Vertical, Axis::Horizontal].into_iter().find_map(|axis| {
            let line = lines.through(crossing, axis)?;
            self.choose_cell(line, crossing, self.gems_in(line, |kind| kind != Kind::Crosshair))
        })
    }

    fn gems_in(&self, line: Line, test: impl Fn(Kind) -> bool) -> CellSet {
        self.field.among(line.cells(), |gem| gem.piece.kind().is_some_and(&test))
    }

    fn choose_cell(&self, line: Line, pivot: Cell, eligible: CellSet) -> Option<Cell> {
        line.special_cell(pivot, eligible, |cell| self.field[cell].stamp)
    }

    /// Saves a doomed gem and turns it into a special. Only a crosshair's mark outlasts that.
    fn make_special(&mut self, cell: Cell, piece: Piece, colour: Colour) {
        for flag in [Flag::Shrinking, Flag::Struck, Flag::SetOff, Flag::Ending] {
            self.field[flag].remove(cell);
        }
        self.field[Flag::NewlyStruck].remove(cell);
        self.field.set_piece(cell, piece);
        let gem = &mut self.field[cell];
        (gem.owes, gem.shrunk, gem.target_colour) = (0, 0.0, Some(colour));
        gem.shielded_until = self.now + self.timings.shield;
        self.specials_made += 1;
        self.events.note(|| Event::Made { cell, piece });
    }
}
