//! How an edition plays, as opposed to how it looks.

use serde::{Deserialize, Serialize};

use super::score::{self, Points};
use super::{Kind, Piece, Timings};
use crate::desktop::SwapGesture;

/// The `[behaviour]` table of a calibration. The defaults are safe for a game never seen before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Behaviour {
    /// Whether the game takes a swap while other gems fall.
    pub swaps_during_falls: bool,
    /// Whether a swap stands if its line still waits for a falling gem.
    pub lines_wait: bool,
    /// Whether a swap may hold up gems that are about to drop, or claim a line that has yet to score.
    /// If not, the model is not trusted to the tick, and each swap is tried out before it is sent.
    pub swaps_hold_gems: bool,
    /// The least time between the starts of two swaps.
    pub interval_ms: u32,
    /// How long the button stays down in a drag.
    pub drag_ms: u32,
    /// How a swap is made, if that is not to be found by trying.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gesture: Option<SwapGesture>,
    /// How long a board must have been still, where swaps are not taken during falls.
    pub rest_ms: u32,
    /// Whether a drag that comes too early leaves its target selected. Only the same drag is safe then.
    pub selects_on_release: bool,
    /// How long the board may be away between two levels.
    pub level_change_ms: u32,
    /// Whether hints cover a part of the board until the user closes them.
    pub pauses_for_hints: bool,
    pub specials: Specials,
    pub bonus: Bonus,
    /// Whether a large move spawns a multiplier gem, and the next one needs a still board first.
    pub spawner: bool,
    pub ending: Ending,
    pub points: Points,
    pub timings: Timings,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            swaps_during_falls: false,
            lines_wait: false,
            swaps_hold_gems: false,
            interval_ms: 200,
            drag_ms: 150,
            gesture: None,
            rest_ms: 120,
            selects_on_release: false,
            level_change_ms: 0,
            pauses_for_hints: false,
            specials: Specials::ALL,
            bonus: Bonus::None,
            spawner: false,
            ending: Ending::NoSwaps,
            points: score::BLITZ,
            timings: Timings::BLITZ,
        }
    }
}

impl Behaviour {
    /// How the timed model plays.
    pub fn blitz() -> Self {
        Self {
            swaps_during_falls: true,
            lines_wait: true,
            swaps_hold_gems: true,
            bonus: Bonus::Multipliers,
            spawner: true,
            ending: Ending::Clock,
            ..Self::default()
        }
    }

    /// What to play for, unless the user says.
    pub fn goal(&self) -> Goal {
        if self.ending == Ending::NoSwaps { Goal::Survive } else { Goal::Score }
    }

    /// Whether it counts down seconds.
    pub fn has_a_clock(&self) -> bool {
        matches!(self.ending, Ending::Clock | Ending::Rounds)
    }

    pub fn ruleset(&self) -> Ruleset {
        Ruleset { specials: self.specials, points: self.points, timings: self.timings }
    }
}

/// What the untimed rules need to know of an edition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruleset {
    pub specials: Specials,
    pub points: Points,
    pub timings: Timings,
}

impl Ruleset {
    pub const BLITZ: Self =
        Self { specials: Specials::ALL, points: score::BLITZ, timings: Timings::BLITZ };
}

/// The gems through which an edition's score grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bonus {
    None,
    Multipliers,
    /// They buy further rounds.
    TimeGems,
}

/// What ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// A clock of [`Timings::game`] runs out.
    Clock,
    /// A round earns no time for another.
    Rounds,
    /// No swap is left.
    NoSwaps,
    /// A bar that points fill drains away.
    TimeBar,
}

/// What to play for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// The most points
    Score,
    /// Never to run out of swaps; then points
    Survive,
}

/// A piece that lines make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Special {
    Flame,
    Crosshair,
    Hypercube,
}

impl Special {
    pub const ALL: [Self; 3] = [Self::Flame, Self::Crosshair, Self::Hypercube];

    pub fn of(piece: Piece) -> Option<Self> {
        match piece {
            Piece::Gem(_, Kind::Flame) => Some(Self::Flame),
            Piece::Gem(_, Kind::Crosshair) => Some(Self::Crosshair),
            Piece::Hypercube => Some(Self::Hypercube),
            _ => None,
        }
    }
}

/// A set of them, which is written as a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Special>", into = "Vec<Special>")]
pub struct Specials([bool; 3]);

impl Specials {
    pub const ALL: Self = Self([true; 3]);

    pub fn has(self, special: Special) -> bool {
        self.0[special as usize]
    }
}

impl From<Vec<Special>> for Specials {
    fn from(list: Vec<Special>) -> Self {
        Self(Special::ALL.map(|special| list.contains(&special)))
    }
}

impl From<Specials> for Vec<Special> {
    fn from(set: Specials) -> Self {
        Special::ALL.into_iter().filter(|&special| set.has(special)).collect()
    }
}
