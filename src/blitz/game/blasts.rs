//! Specials going off, and what becomes of the gems that they strike.

use super::gem::{Blast, Bolt, Cause};
use super::{Event, Flag, Spot, State};
use crate::blitz::{Cell, CellSet, Kind, Piece, Swap, score};

/// How far a flame reaches along each axis, in cells.
const FLAME_REACH: f32 = 1.5;
/// The highest that a gem can be drawn for a hypercube to find it.
const HYPERCUBE_CEILING: f32 = -1.5;

impl State {
    /// Sets off the specials among `cells`, and the gems swapped in Blazing Speed.
    pub(super) fn set_off(&mut self, cells: CellSet) {
        let ablaze = std::mem::take(&mut self.field[Flag::Ablaze]);
        let counted_down = cells & self.field[Flag::CountingDown];
        self.field[Flag::CountingDown] -= cells;
        let is_special = |piece| {
            matches!(piece, Piece::Hypercube | Piece::Gem(_, Kind::Flame | Kind::Crosshair))
        };
        let going_off =
            self.field.among(cells, |gem| is_special(gem.piece)) | ablaze | counted_down;
        self.field[Flag::SetOff] |= going_off;
        for cell in going_off {
            match self.field[cell].piece {
                Piece::Hypercube => self.charge_hypercube(cell),
                Piece::Gem(_, Kind::Crosshair) => {
                    self.fire_crosshair(cell);
                    if ablaze.contains(cell) {
                        self.explode(cell);
                    }
                }
                Piece::Gem(_, Kind::Plain) if self.timings.blaze_linger > 0 => {
                    self.explode(cell);
                    self.field[Flag::SetOff].remove(cell);
                    self.let_last(CellSet::of(cell), self.timings.blaze_linger as f32);
                }
                Piece::Gem(_, kind) => {
                    if kind == Kind::Flame || ablaze.contains(cell) {
                        self.explode(cell);
                    }
                    self.shatter(cell);
                }
                _ => self.shatter(cell),
            }
        }
    }

    pub(super) fn swap_hypercube(&mut self, Swap { trigger, target }: Swap, cause: Cause) {
        self.field[trigger].target_colour = self.field[target].piece.colour();
        self.field[trigger].cause = cause;
        self.charge_hypercube(trigger);
    }

    /// Lets hypercubes pick their targets, and bolts that are due strike.
    #[inline]
    pub(super) fn advance_bolts(&mut self) {
        for cell in std::mem::take(&mut self.field[Flag::Charging]) {
            self.aim_hypercube(cell);
        }
        for cell in self.field[Flag::Targeted] {
            let now = self.now;
            let Some(bolt) = self.field[cell].bolt.take_if(|bolt| bolt.arrives <= now) else {
                continue;
            };
            self.field[Flag::Targeted].remove(cell);
            let field = &self.field;
            if (field[Flag::SetOff] - field[Flag::Spent]).contains(cell) {
                // Only its own bolt is left on a special at work.
                self.field[cell].owes = score::BOLT_STRIKE;
                self.shatter(cell);
            } else if (field[Flag::Marked] & field[Flag::CountingDown]).contains(cell) {
                self.field[cell].owes = score::BOLT_STRIKE;
            } else if self.is_exposed(cell) {
                self.strike(cell, bolt.blast, score::BOLT_STRIKE);
            } else if self.is_shielded(cell) {
                // Passed by, it would otherwise stay doomed for ever.
                self.field[Flag::Marked].remove(cell);
            }
        }
    }

    pub(super) fn react_to_strikes(&mut self) {
        for cell in std::mem::take(&mut self.field[Flag::NewlyStruck]) {
            match self.field[cell].piece {
                Piece::Gem(_, Kind::Flame) => {
                    self.field[cell].countdown_ends = self.now + self.timings.flame_countdown;
                    self.field[Flag::CountingDown].insert(cell);
                }
                Piece::Gem(_, Kind::Crosshair) => self.fire_crosshair(cell),
                Piece::Hypercube if self.field[cell].target_colour.is_some() => {
                    self.charge_hypercube(cell)
                }
                _ => self.shatter(cell),
            }
        }
    }

    pub(super) fn collect_multiplier(&mut self, cell: Cell) {
        let Piece::Gem(colour, Kind::Multiplier(_)) = self.field[cell].piece else { return };
        self.announce_multiplier(cell);
        self.field.set_piece(cell, Piece::plain(colour));
        let raised = self.multiplier + 1;
        if !self.is_last_hurrah() {
            self.multiplier = raised.min(score::TOP_MULTIPLIER);
        }
        let points = score::multiplier_gem(raised);
        self.score += u64::from(points);
        self.events.note(|| Event::Multiplier { at: self.field.spot(cell), points });
    }

    pub(super) fn collect_coin(&mut self, cell: Cell) {
        let Piece::Gem(colour, Kind::Coin) = self.field[cell].piece else { return };
        self.field.set_piece(cell, Piece::plain(colour));
        let points = self.pay(score::COIN, self.field[cell].cause);
        self.events.note(|| Event::Coin { at: self.field.spot(cell), points });
    }

    fn explode(&mut self, cell: Cell) {
        let (at, blast) = (self.field.spot(cell), self.blast_from(cell));
        self.events.note(|| Event::Explosion { at });
        let columns = CellSet::column(cell.x()).and_around().and_around();
        for victim in columns & self.field[Flag::Present] {
            let Spot { x, y } = self.field.spot(victim);
            let in_reach = (x - at.x).abs() < FLAME_REACH && (y - at.y).abs() < FLAME_REACH;
            if in_reach && self.is_exposed(victim) {
                self.strike(victim, blast, score::FLAME_STRIKE);
            }
        }
        self.field.hop(at, &self.timings);
        if self.is_frozen() {
            self.field.stop_rising();
        }
        self.moves.stir();
    }

    fn fire_crosshair(&mut self, cell: Cell) {
        let (at, blast) = (self.field.spot(cell), self.blast_from(cell));
        let (first, step) = (self.timings.crosshair_first_strike, self.timings.crosshair_step);
        let (column, row) = (at.x.round(), at.y.round().max(0.0));
        self.field[Flag::SetOff].insert(cell);
        for victim in self.field[Flag::Present] {
            let Spot { x, y } = self.field.spot(victim);
            let (aside, above) = ((x.round() - column).abs(), (y.round() - row).abs());
            if aside.min(above) == 0.0 && y >= -0.5 && self.is_exposed(victim) {
                let distance = aside.max(above).max(1.0) as u32;
                self.field[Flag::Marked].insert(victim);
                self.send_bolt(victim, first + step * (distance - 1), blast);
                self.field[victim].cause = blast.cause;
                self.collect_coin(victim);
            }
        }
        let ticks = first + step * column.max(7.0 - column).max(row).max(7.0 - row) as u32;
        self.start_work(cell, ticks);
        self.send_bolt(cell, ticks, blast);
        if let Some(colour) = blast.colour {
            self.events.note(|| Event::Crosshair { at, colour, ticks });
        }
    }

    fn charge_hypercube(&mut self, cell: Cell) {
        let ticks = self.hypercube_ticks(cell) + 1;
        self.field[Flag::Charging].insert(cell);
        self.start_work(cell, ticks);
        self.events.note(|| Event::Hypercube {
            at: self.field.spot(cell),
            colour: self.field[cell].target_colour,
            ticks,
        });
    }

    fn aim_hypercube(&mut self, cell: Cell) {
        let blast = Blast { cause: self.field[cell].cause, colour: self.field[cell].target_colour };
        let matching = blast.colour.map_or(CellSet::ALL, |colour| self.field.colours().of(colour));
        let intact = matching - self.field[Flag::Spent] - self.field[Flag::SetOff];
        let listed = (intact & self.field[Flag::Present])
            .filter(|gem| self.field.y(gem) >= HYPERCUBE_CEILING);
        let spacing = self.hypercube_ticks(cell) / (listed.len() + 2);
        for (victim, turn) in listed.into_iter().chain([cell]).zip(1..) {
            self.send_bolt(victim, turn * spacing, blast);
        }
    }

    fn hypercube_ticks(&self, cell: Cell) -> u32 {
        self.timings.hypercube * if self.field[cell].target_colour.is_some() { 1 } else { 2 }
    }

    /// Freezes the game for a crosshair or hypercube, which no other bolt can reach any more.
    fn start_work(&mut self, cell: Cell, ticks: u32) {
        self.field[Flag::SetOff].insert(cell);
        self.field[cell].bolt = None;
        self.moves.tally(&mut self.field, cell);
        self.thaws = self.thaws.max(self.now + ticks);
        self.field.stop_rising();
    }

    fn blast_from(&self, cell: Cell) -> Blast {
        Blast { cause: self.field[cell].cause, colour: self.field[cell].piece.colour() }
    }

    fn send_bolt(&mut self, victim: Cell, ticks: u32, blast: Blast) {
        let arrives = self.now + ticks;
        if self.field[victim].bolt.is_none_or(|earlier| arrives < earlier.arrives) {
            self.field[victim].bolt = Some(Bolt { arrives, blast });
            self.field[Flag::Targeted].insert(victim);
        }
    }

    fn is_exposed(&self, cell: Cell) -> bool {
        let field = &self.field;
        !(field[Flag::Struck] | field[Flag::SetOff] | field[Flag::Spent]).contains(cell)
            && !self.is_shielded(cell)
            && field[cell].piece != Piece::Other
    }

    fn strike(&mut self, cell: Cell, blast: Blast, points: u32) {
        let gem = &mut self.field[cell];
        (gem.cause, gem.owes, gem.target_colour) = (blast.cause, points, blast.colour);
        self.field[Flag::Struck].insert(cell);
        self.field[Flag::NewlyStruck].insert(cell);
        self.moves.tally(&mut self.field, cell);
    }

    /// Destroys a gem, which pays what it owes.
    fn shatter(&mut self, cell: Cell) {
        let piece = self.piece(cell);
        self.collect_multiplier(cell);
        self.collect_coin(cell);
        self.collect_time(cell);
        let owed = std::mem::take(&mut self.field[cell].owes);
        let points = self.pay(owed, self.field[cell].cause);
        self.field[Flag::Ending].insert(cell);
        self.events.note(|| Event::Shattered { at: self.field.spot(cell), piece, points });
    }

    fn pay(&mut self, points: u32, cause: Cause) -> u32 {
        match cause.multiplier {
            Some(multiplier) => self.score += u64::from(points * u32::from(multiplier)),
            None => self.owed += points,
        }
        points * cause.multiplier.map_or(self.multiplier, u32::from)
    }
}
