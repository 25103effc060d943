//! The named numbers that the planner judges by. Each is scaled to lie mostly between -1 and 2.

macro_rules! features {
    ($(#[$doc:meta])* $Name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $Name { $($(#[$field_doc])* pub $field: f32,)* }

        impl $Name {
            pub const NAMES: &[&str] = &[$(stringify!($field)),*];
            pub const COUNT: usize = Self::NAMES.len();

            pub fn values(&self) -> [f32; Self::COUNT] {
                [$(self.$field),*]
            }
        }
    };
}

features! {
    /// The moment at which a swap would land.
    Moment {
        time_left,
        /// These two rise from 0 to 1 as the clock runs out.
        last_three_seconds,
        last_second,
        /// Whether more multiplier gems can spawn.
        spawning,
        first_spawn,
        spawns_left,
        multiplier,
        /// Multiplier gems that have yet to be collected.
        uncollected,
        /// The spawner is known to need a still board.
        disarmed,
        /// The chance that a multiplier gem has spawned out of view.
        unseen_spawn,
        /// How far off a still board is, where the spawner may need one.
        still_in,
        threshold_drops,
        drop_progress,
        best_tally,
        /// The chance that a crosshair would reach the threshold.
        crosshair_suffices,
        blazing,
        blazing_left,
        heat,
        chain,
        /// Of the thinking clock, since the last move.
        gap,
        unsettled,
        out_of_view,
        frozen,
        candidates,
        /// How soon another swap becomes possible.
        opening_soon,
    }
}

features! {
    /// What a swap does by itself.
    Deed {
        /// Always 1, as waiting has 0 for everything.
        swap,
        points,
        first_wave,
        cleared,
        lines,
        /// Its tally, while more multiplier gems can spawn.
        tally,
        /// What it adds to the chance of a spawn.
        spawn_chance,
        /// Multiplier gems or time gems collected.
        prizes,
        flames_spent,
        crosshairs_spent,
        hypercubes_spent,
        hypercube_swap,
        /// Both of its gems line up, which in Blazing Speed makes two explosions.
        double,
        /// It takes over the lines of a cascade that is under way.
        takeover,
        row,
        lowest_row,
        off_centre,
        /// The gems that it will set falling.
        disturbed,
        /// The most gems that it takes from one column.
        depth,
        /// Its line waits for a falling gem, and how far that has to fall.
        waits,
        wait_height,
        /// By how much it puts off a still board that the spawner may need.
        prolongs,
    }
}

features! {
    /// What a board offers next. A swap is judged by the change that it makes to these.
    Prospects {
        /// Swaps that will be possible at the next turn.
        ready,
        none_ready,
        /// Swaps that could follow one another without waiting for a fall.
        run,
        /// A swap that makes or sets off a special is among those.
        special_in_run,
        /// The rest are of the board once it has come to rest, with no new gems.
        flames,
        crosshairs,
        hypercubes,
        swaps,
        high_swaps,
        makes_flame,
        makes_crosshair,
        makes_hypercube,
        fires_flame,
        fires_crosshair,
        takes_prize,
        next_points,
        next_tally,
        next_spawn_chance,
        /// Gems of one colour side by side, and a step further apart.
        pairs,
        near_pairs,
        /// Cells in which the right gem would make a flame, or a crosshair or hypercube.
        flame_slots,
        bolt_slots,
        /// How unevenly the colours are shared.
        concentration,
        /// Gems of its own colour near each such gem.
        flame_company,
        crosshair_company,
        prize_company,
        /// Specials that a flame or a crosshair would set off.
        linked_specials,
    }
}

/// The inputs that all choices of a turn share: the moment, and the prospects with no swap.
pub type Situation = [f32; Moment::COUNT + Prospects::COUNT];
/// The inputs of one choice: its deed, and its change to the prospects.
pub type Effect = [f32; Deed::COUNT + Prospects::COUNT];

pub const WAITING: Effect = [0.0; Deed::COUNT + Prospects::COUNT];

pub fn situation(moment: &Moment, prospects: &Prospects) -> Situation {
    joined(&moment.values(), &prospects.values())
}

pub fn effect(deed: &Deed, before: &Prospects, after: &Prospects) -> Effect {
    let mut change = after.values();
    change.iter_mut().zip(before.values()).for_each(|(after, before)| *after -= before);
    joined(&deed.values(), &change)
}

/// The names of the inputs of a [`Situation`], and then of an [`Effect`].
pub fn names() -> impl Iterator<Item = String> {
    let parts = [
        ("", Moment::NAMES),
        ("board_", Prospects::NAMES),
        ("", Deed::NAMES),
        ("more_", Prospects::NAMES),
    ];
    parts
        .into_iter()
        .flat_map(|(prefix, names)| names.iter().map(move |name| format!("{prefix}{name}")))
}

fn joined<const N: usize>(first: &[f32], second: &[f32]) -> [f32; N] {
    let mut both = [0.0; N];
    both[..first.len()].copy_from_slice(first);
    both[first.len()..].copy_from_slice(second);
    both
}
