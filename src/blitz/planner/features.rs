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
    StateFeatures {
        /// How far the interval between swaps is under 200 ms, and over.
        haste,
        leisure,
        time_left,
        /// These two rise from 0 to 1 as the clock runs out.
        last_three_seconds,
        last_second,
        /// Whether more multiplier gems can spawn.
        spawning,
        first_spawn,
        spawns_left,
        /// The steps to x8, and the square of that.
        multiplier_short,
        multiplier_short_squared,
        /// Bonus gems, which are multipliers or time gems, that have yet to be collected.
        uncollected,
        /// In a game of rounds: how late this one is, how full the bank, and whether it is quite full.
        round,
        bank,
        full_bank,
        /// It rises from 0 to 1 in a round's last ten seconds, unless the bank is full.
        urgency,
        /// The spawner is known to need a still board.
        disarmed,
        /// The chance that a multiplier gem has spawned out of view.
        unseen_spawn,
        /// The same for the cascades that are still to come.
        coming_spawn,
        /// How far off a still board is, where the spawner may need one.
        still_in,
        threshold_drops,
        drop_progress,
        best_tally,
        /// How lately the best tally rose.
        tally_fresh,
        /// The chance that a flame with a cascade would reach the threshold, and a crosshair.
        flame_suffices,
        crosshair_suffices,
        blazing,
        blazing_left,
        heat,
        chain,
        /// Of the thinking clock, since the last move.
        gap,
        unsettled,
        unsettled_next_turn,
        unsettled_at_end,
        /// How far the falling gems have to go.
        falling,
        out_of_view,
        /// The gems that score while the swap slides, and those already on their way out.
        scoring,
        leaving,
        /// The gems that cascades under way will take.
        pending,
        frozen,
        candidates,
        /// How soon another swap becomes possible.
        opening_soon,
    }
}

features! {
    /// What a swap does by itself.
    MoveFeatures {
        /// Always 1, as waiting has 0 for everything.
        swap,
        points,
        first_wave,
        cleared,
        lines,
        /// Its tally, while the spawner is armed.
        tally,
        /// What it adds to the chance of a spawn: for certain, and with luck in the new gems.
        sure_spawn_chance,
        spawn_chance,
        bonus_gems_taken,
        flames_spent,
        crosshairs_spent,
        hypercubes_spent,
        hypercube_swap,
        /// Both of its gems line up, which in Blazing Speed makes two explosions.
        double,
        /// It takes over the lines of a cascade that is under way.
        takeover,
        /// It takes over an earlier swap's line, and so loses that swap its speed bonus.
        robs,
        /// The tally with the lines that it takes over as it slides, and that tally's chance.
        joint_tally,
        joint_spawn_chance,
        /// The falling gems that it takes from the move with the best tally.
        steals,
        /// Its gems were about to drop, and it holds them up.
        holds,
        /// Its gems were about to score, and it puts their line off to make it its own.
        intercepts,
        /// Its gems are alike, and in a line that waits for a falling gem.
        claims,
        row,
        lowest_row,
        off_centre,
        /// The gems that it will set falling, and those already falling that it sends further.
        disturbed,
        delayed,
        /// The most gems that it takes from one column, and the columns that it takes from.
        depth,
        width,
        /// Its line waits for a falling gem, and how far that has to fall.
        waits,
        wait_height,
        /// By how much it puts off a still board that the spawner may need.
        prolongs,
    }
}

features! {
    /// What a board offers next. A swap is judged by the change that it makes to these.
    BoardFeatures {
        /// Swaps that will be possible at the next turn.
        ready,
        none_ready,
        /// Further ones that are possible only before the coming fall, or only after it begins.
        ready_before_fall,
        ready_after_fall,
        /// Swaps that wait only for gems that are falling already.
        landing,
        /// What the swaps of the next turn can make, set off and collect.
        ready_flame,
        ready_bolt,
        ready_double,
        ready_crosshair,
        ready_bonus_gem,
        /// Lines that the coming fall makes with two gems that stay, and that can be claimed.
        claimable,
        /// Swaps that could follow one another without waiting for a fall.
        run,
        /// These are from the [preview](super::preview), and exact to the tick.
        timed_turn_in,
        timed_open_0,
        timed_open_10,
        timed_open_20,
        timed_open_35,
        timed_none_open,
        timed_settled_0,
        timed_settled_10,
        timed_settled_20,
        timed_settled_35,
        timed_opens_in,
        timed_offered,
        timed_points,
        timed_counted_moves,
        timed_heat,
        timed_tally,
        timed_spawn_chance,
        /// How far off a still board is: while gems can spawn, and where the spawner needs one.
        timed_rest_in,
        timed_needed_rest_in,
        /// The rest are of the board once it has come to rest, with no new gems.
        flames,
        crosshairs,
        hypercubes,
        /// Its swaps, and the new ones that one swap and two would open.
        swaps,
        swaps_in_two,
        swaps_in_three,
        high_swaps,
        doubles,
        /// Ways to make a line of five, a flame, and a bolt: a crosshair or a hypercube.
        five,
        flame,
        flame_in_two,
        flame_in_three,
        bolt,
        bolt_in_two,
        bolt_in_three,
        fires_flame,
        fires_flame_in_two,
        fires_crosshair,
        fires_crosshair_in_two,
        fires_crosshair_in_three,
        takes_bonus_gem,
        takes_bonus_gem_in_two,
        takes_bonus_gem_in_three,
        /// Of the best next swap, and the best two.
        worth,
        worth_in_two,
        tally,
        tally_in_two,
        spawn_chance,
        spawn_chance_in_two,
        /// Gems of one colour side by side, and a step further apart.
        pairs_across,
        pairs_down,
        near_pairs,
        /// Cells in which the right gem would make a flame, or a bolt.
        flame_slots,
        bolt_slots,
        /// Cells in which the right gem would make a line, where new gems land and next to there.
        open_slots,
        slots_by_new,
        new_gems,
        /// How unevenly the colours are shared.
        concentration,
        /// Gems of its own colour near each such gem.
        flame_company,
        crosshair_company,
        bonus_gem_company,
        /// Flames and crosshairs that would strike a special, or a bonus gem.
        linked_specials,
        linked_bonus_gems,
        crosshair_depth,
        bonus_gem_depth,
    }
}

/// The inputs that all choices of a turn share: the moment, and the prospects with no swap.
pub type SharedInputs = [f32; StateFeatures::COUNT + BoardFeatures::COUNT];
/// The inputs of one choice: its deed, and its change to the prospects.
pub type ChoiceInputs = [f32; MoveFeatures::COUNT + BoardFeatures::COUNT];

pub const INPUTS: usize = StateFeatures::COUNT + MoveFeatures::COUNT + 2 * BoardFeatures::COUNT;
pub const WAITING: ChoiceInputs = [0.0; MoveFeatures::COUNT + BoardFeatures::COUNT];

pub fn situation(state: &StateFeatures, board_features: &BoardFeatures) -> SharedInputs {
    joined(&state.values(), &board_features.values())
}

pub fn effect(
    own_features: &MoveFeatures,
    before: &BoardFeatures,
    after: &BoardFeatures,
) -> ChoiceInputs {
    let mut change = after.values();
    change.iter_mut().zip(before.values()).for_each(|(after, before)| *after -= before);
    joined(&own_features.values(), &change)
}

/// The names of the inputs of a [`SharedInputs`], and then of an [`ChoiceInputs`].
pub fn names() -> impl Iterator<Item = String> {
    let parts = [
        ("", StateFeatures::NAMES),
        ("board_", BoardFeatures::NAMES),
        ("", MoveFeatures::NAMES),
        ("more_", BoardFeatures::NAMES),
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
