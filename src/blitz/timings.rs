//! How long everything takes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A time in steps of the game's logic, which are 10 ms long.
pub type Ticks = u32;

pub const TICKS_PER_SECOND: Ticks = 100;

pub fn nearest_ticks(time: Duration) -> Ticks {
    ticks_at_least(time.saturating_sub(Duration::from_millis(4)))
}

pub fn ticks_at_least(time: Duration) -> Ticks {
    time.as_millis().div_ceil(10) as Ticks
}

/// Durations in ticks of 10 ms, and distances in cells. The defaults are those of Flash Blitz 1.6.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timings {
    /// The clock at the start.
    pub game: Ticks,
    pub lead_in: Ticks,
    /// At pace 1, like the next five.
    pub swap: Ticks,
    pub slide_home: Ticks,
    pub shrink: Ticks,
    /// Before a line that no swap has just made starts to shrink.
    pub cascade_delay: Ticks,
    /// In place of those two, for a line that makes a special. With 0 it goes as any other does.
    pub merge: Ticks,
    /// In cells per tick squared.
    pub gravity: f32,
    /// The speed at which a gem starts to fall.
    pub drop: f32,
    /// How far above row 0 the first new gem of a column starts.
    pub entry_height: f32,
    /// And each further one above that.
    pub entry_spacing: f32,
    /// What full heat adds to the pace.
    pub heat_pace: f32,
    /// The shares of that which apply to shrinking and to gravity.
    pub shrink_heat: f32,
    pub gravity_heat: f32,
    /// The longest that a swap stays under way while its line waits for a falling gem.
    pub swap_hold: Ticks,
    /// How long a gem outlasts its own explosion in Blazing Speed.
    pub blaze_linger: Ticks,
    /// The upward speed of a gem right above an exploding flame, and the least that lifts a gem.
    pub hop: f32,
    pub least_hop: f32,
    pub shield: Ticks,
    pub flame_countdown: Ticks,
    /// From a crosshair going off to its strike on its neighbours.
    pub crosshair_first_strike: Ticks,
    /// For each cell further.
    pub crosshair_step: Ticks,
    /// Doubled when two hypercubes are swapped.
    pub hypercube: Ticks,
    pub blazing_speed: Ticks,
    /// How long before its end the backdrop turns pale.
    pub blaze_fade: Ticks,
    pub hurrah_pause: Ticks,
    pub hurrah_spacing: Ticks,
}

impl Default for Timings {
    fn default() -> Self {
        Self::BLITZ
    }
}

impl Timings {
    pub const BLITZ: Self = Self {
        game: 6000,
        lead_in: 250,
        swap: 30,
        slide_home: 45,
        shrink: 25,
        cascade_delay: 0,
        merge: 0,
        gravity: 0.275 / 128.0,
        drop: 0.0,
        entry_height: 2.0,
        entry_spacing: 2.0,
        heat_pace: 0.65,
        shrink_heat: 1.0,
        gravity_heat: 1.0,
        swap_hold: 0,
        blaze_linger: 0,
        hop: 5.0 / 128.0,
        least_hop: 0.0,
        shield: 25,
        flame_countdown: 15,
        crosshair_first_strike: 80,
        crosshair_step: 10,
        hypercube: 300,
        blazing_speed: 800,
        blaze_fade: 0,
        hurrah_pause: 175,
        hurrah_spacing: 25,
    };

    /// With the timing that a calibration calls `key` multiplied by `factor`, if there is one.
    pub fn skewed(&self, key: &str, factor: f64) -> Option<Self> {
        let mut table = toml::Table::try_from(self).ok()?;
        match table.get_mut(key)? {
            toml::Value::Integer(ticks) => *ticks = (*ticks as f64 * factor).round() as i64,
            toml::Value::Float(amount) => *amount *= factor,
            _ => return None,
        }
        table.try_into().ok()
    }

    /// The first timing with which no game could run, and the range that it must lie in.
    pub fn out_of_range(&self) -> Option<(String, RangeInclusive<f32>)> {
        let range = |key: &str| match key {
            "game" => 200.0..=1e6,
            "lead_in" | "cascade_delay" | "merge" | "swap_hold" | "blaze_linger" | "blaze_fade" => {
                0.0..=2000.0
            }
            "gravity" => 0.0001..=1.0,
            "drop" | "shrink_heat" | "gravity_heat" => 0.0..=1.0,
            "entry_height" | "entry_spacing" => 1.0..=8.0,
            "heat_pace" => 0.0..=4.0,
            "hop" | "least_hop" => 0.0..=0.2,
            _ => 1.0..=2000.0,
        };
        let table: BTreeMap<String, f32> = toml::Table::try_from(self).ok()?.try_into().ok()?;
        let (key, _) = table.into_iter().find(|(key, value)| !range(key).contains(value))?;
        Some((key.clone(), range(&key)))
    }
}
