//! The evidence for each believed gem, so that one bad frame changes nothing.

use std::collections::BTreeMap;

use super::observation::alike;
use crate::blitz::game::{Field, Flag, View};
use crate::blitz::reader::Sighting;
use crate::blitz::{Cell, CellSet, Kind, Piece, Ticks};

/// Sightings that agree count up to this, and those that disagree count back down.
const MOST_CONFIDENCE: u8 = 4;
/// Ticks for which a gem must look like another kind before it is taken for one. Explosions make
/// plain gems glow, and a special can look plain through part of its animation.
const TO_GAIN_A_KIND: Ticks = 20;
const TO_LOSE_A_KIND: Ticks = 90;
/// Multipliers, coins and time gems are born so. A plain gem that seems one is under a floating score.
const TO_GAIN_A_BONUS_KIND: Ticks = 100;
/// A gem that moves less than this, in cells, has not moved.
const MOTIONLESS: f32 = 0.04;

/// What has been seen of one gem.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    pub confidence: u8,
    /// Whether its last sighting showed another colour.
    pub disputed: bool,
    /// When it was last seen with its colour.
    pub confirmed: Ticks,
    /// The height at which it was last seen, and since when.
    pub stay: (f32, Ticks),
    /// When it was last believed to rest, hop or hang, and not to fall freely.
    pub supported: Ticks,
    /// Another kind that it has seemed to be in every sighting since some tick.
    other_kind: Option<(Kind, Ticks)>,
    /// Since when it has been taken for its colour.
    known_since: Ticks,
}

impl Evidence {
    /// Weighs a sighting, and returns what the gem is now believed to be.
    pub fn weigh(&mut self, believed: Piece, seen: &Sighting, now: Ticks) -> Piece {
        self.disputed = believed != Piece::Unknown && !alike(believed, seen.piece);
        if self.disputed && self.confidence > 1 {
            self.confidence -= 1;
            return believed;
        }
        if !alike(believed, seen.piece) {
            *self = Self {
                confidence: 1,
                confirmed: now,
                stay: (seen.y, now),
                known_since: now,
                supported: now,
                ..Self::default()
            };
            // Its kind, too, takes a second look.
            self.other_kind = seen.piece.kind().map(|kind| (unnumbered(kind), now));
            return seen.piece.colour().map_or(seen.piece, Piece::plain);
        }
        self.confidence = (self.confidence + 1).min(MOST_CONFIDENCE);
        self.confirmed = now;
        if (seen.y - self.stay.0).abs() > MOTIONLESS {
            self.stay = (seen.y, now);
        }
        match (believed, seen.piece) {
            (Piece::Gem(colour, kind), Piece::Gem(_, seems)) => {
                Piece::Gem(colour, self.weigh_kind(kind, seems, now))
            }
            _ => believed,
        }
    }

    /// Takes the first sighting of a gem that is not new to the board, and so was not just born
    /// a special.
    pub fn meet_again(&mut self, seen: &Sighting, now: Ticks) {
        self.weigh(Piece::Unknown, seen, now);
        self.known_since = now.saturating_sub(TO_GAIN_A_BONUS_KIND);
    }

    /// Marks a gem as seen beyond doubt.
    pub fn vouch(&mut self, now: Ticks) {
        (self.confidence, self.confirmed, self.known_since) = (MOST_CONFIDENCE, now, now);
    }

    fn weigh_kind(&mut self, believed: Kind, seems: Kind, now: Ticks) -> Kind {
        let (believed, seems) = (unnumbered(believed), unnumbered(seems));
        if seems == believed {
            self.other_kind = None;
            return believed;
        }
        let Some((_, since)) = self.other_kind.filter(|&(kind, _)| kind == seems) else {
            self.other_kind = Some((seems, now));
            return believed;
        };
        let needed = match seems {
            Kind::Plain => TO_LOSE_A_KIND,
            Kind::Flame | Kind::Crosshair => TO_GAIN_A_KIND,
            _ => TO_GAIN_A_BONUS_KIND,
        };
        // A first impression gives way as soon as another has lasted as long.
        if now - since >= needed.min(since.saturating_sub(self.known_since)) {
            seems
        } else {
            believed
        }
    }
}

fn unnumbered(kind: Kind) -> Kind {
    if let Kind::Multiplier(_) = kind { Kind::Multiplier(None) } else { kind }
}

/// Evidence by gem.
#[derive(Clone, Default)]
pub struct Memory(BTreeMap<u32, Evidence>);

impl Memory {
    pub fn of(&self, field: &Field, cell: Cell) -> Evidence {
        self.0.get(&field[cell].id).copied().unwrap_or_default()
    }

    pub fn of_mut(&mut self, field: &Field, cell: Cell) -> &mut Evidence {
        self.0.entry(field[cell].id).or_default()
    }

    /// Notes which gems the belief does not let fall freely at tick `now`.
    pub fn note_supports(&mut self, belief: &View, now: Ticks) {
        let field = &belief.field;
        let dropping =
            (field[Flag::Falling] - field.doomed()).filter(|cell| field.velocity(cell) >= 0.0);
        let free = if belief.is_frozen() { CellSet::EMPTY } else { dropping };
        for cell in field[Flag::Present] - free {
            self.of_mut(field, cell).supported = now;
        }
    }

    /// Drops the gems that have left the board.
    pub fn prune(&mut self, field: &Field) {
        if self.0.len() > 128 {
            self.0.retain(|&id, _| Cell::all().any(|cell| field[cell].id == id));
        }
    }
}
