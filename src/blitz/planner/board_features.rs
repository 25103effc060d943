//! What a board offers next: at the very next turn, and once it has come to rest.

use super::extractor::{Aftermath, FeatureExtractor};
use super::features::BoardFeatures;
use super::patterns::{self, SwapPatterns, needing};
use super::plans::Plans;
use super::preview::Preview;
use crate::blitz::lines::{Colours, Lines};
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{CellSet, Colour};

/// Longer runs of swaps are not told apart.
const LONGEST_RUN: u32 = 4;
const UPPER_HALF: CellSet = CellSet::row(3).and_above();

impl FeatureExtractor {
    /// The prospects once a move has been set going that ends so.
    pub(super) fn board_features(&self, aftermath: &Aftermath, preview: &Preview) -> BoardFeatures {
        let rest = &aftermath.rest;
        let count = |tag| rest.tagged(tag).len() as f32;
        let mut board_features = BoardFeatures {
            flames: count(Tag::Flame) / 2.0,
            crosshairs: count(Tag::Crosshair),
            hypercubes: count(Tag::Hypercube),
            ..BoardFeatures::default()
        };
        let patterns = SwapPatterns::of(&rest.colours);
        self.note_next_turn(&mut board_features, aftermath, &patterns);
        self.note_run(&mut board_features, aftermath);
        self.note_preview(&mut board_features, preview);
        self.note_plans(&mut board_features, rest, &patterns);
        note_shapes(&mut board_features, rest);
        note_company(&mut board_features, rest);
        board_features
    }

    fn note_next_turn(
        &self,
        board_features: &mut BoardFeatures,
        aftermath: &Aftermath,
        patterns: &SwapPatterns,
    ) {
        let (colours, rest) = (&self.forecast.position.colours, &aftermath.rest);
        let open = |cells| {
            Swaps::legal(&colours.only(cells), CellSet::EMPTY).within(self.settled_next_turn)
        };
        let calm = !aftermath.taken.and_above();
        let (ready, before_fall) = (open(calm), open(!aftermath.taken));
        board_features.ready = few(ready.len());
        board_features.none_ready = ready.is_empty().into();
        board_features.ready_before_fall = few((before_fall - ready).len());
        let soon = patterns.lines.within(calm & self.settled_next_turn);
        board_features.ready_after_fall = few((soon - ready).len());
        board_features.landing = few((patterns.lines.within(calm) - soon).len());
        let using = |gems| some(needing(soon, &rest.colours, gems).len());
        board_features.ready_flame = some((patterns.fours & soon).len());
        board_features.ready_bolt = some((patterns.bolts() & soon).len());
        board_features.ready_double = some((patterns.doubles & soon).len());
        let Lines { across, down } = aftermath.falling_in;
        board_features.claimable = some(Swaps { across, down }.within(calm).len());
        board_features.ready_crosshair = using(rest.tagged(Tag::Crosshair));
        board_features.ready_bonus_gem = using(rest.bonus_gems());
    }

    fn note_run(&self, board_features: &mut BoardFeatures, aftermath: &Aftermath) {
        let mut colours = self.forecast.position.colours.only(!aftermath.taken.and_above());
        for _ in 0..LONGEST_RUN {
            // The highest swap leaves the most below it at rest.
            let swaps = Swaps::legal(&colours, CellSet::EMPTY).iter();
            let Some(swap) = swaps.min_by_key(|swap| swap.target) else { break };
            let lined = colours.swapped(swap).lines().cells();
            let blown =
                if self.blazing_next { (lined & swap.cell_set()).and_around() } else { lined };
            board_features.run += 0.5;
            colours = colours.only(!(lined | blown | swap.cell_set()).and_above());
        }
    }

    fn note_preview(&self, board_features: &mut BoardFeatures, preview: &Preview) {
        let p = board_features;
        p.timed_turn_in = preview.turn_in as f32 / 20.0 - 1.0;
        [p.timed_open_0, p.timed_open_10, p.timed_open_20, p.timed_open_35] = preview.open.map(few);
        p.timed_none_open = f32::from(preview.open[0] == 0);
        [p.timed_settled_0, p.timed_settled_10, p.timed_settled_20, p.timed_settled_35] =
            preview.settled.map(|gems| gems as f32 / 20.0 - 2.0);
        (p.timed_opens_in, p.timed_offered) =
            (preview.opens_in as f32 / 20.0, few(preview.offered));
        p.timed_points = (preview.points as f32 / 2000.0).min(8.0);
        (p.timed_counted_moves, p.timed_heat) = (preview.counted_moves.min(4) as f32, preview.heat);
        let armed = f32::from(self.spawning) - self.state.disarmed;
        p.timed_tally = armed * preview.best_tally.min(24) as f32 / 12.0;
        p.timed_spawn_chance = armed * self.forecast.end.spawn_chance(preview.best_tally);
        p.timed_rest_in = preview.still_in as f32 / 60.0;
        p.timed_needed_rest_in = p.timed_rest_in * self.need_for_stillness();
    }

    fn note_plans(
        &self,
        board_features: &mut BoardFeatures,
        rest: &Position,
        patterns: &SwapPatterns,
    ) {
        let plans = Plans::on(&self.rules, rest, self.blazing_next);
        let p = board_features;
        [p.swaps, p.swaps_in_two, p.swaps_in_three] = plans.swaps.map(few);
        p.swaps_in_three /= 2.0;
        p.high_swaps = few(patterns.lines.within(UPPER_HALF).len());
        p.doubles = some(patterns.doubles.len());
        p.five = some(patterns.fives.len());
        [p.flame, p.flame_in_two, p.flame_in_three] = plans.make_flame.map(some);
        [p.bolt, p.bolt_in_two, p.bolt_in_three] = nearest(plans.make_bolt);
        [p.fires_flame, p.fires_flame_in_two] = plans.fire_flame.map(some);
        [p.fires_crosshair, p.fires_crosshair_in_two, p.fires_crosshair_in_three] =
            nearest(plans.fire_crosshair);
        [p.takes_bonus_gem, p.takes_bonus_gem_in_two, p.takes_bonus_gem_in_three] =
            nearest(plans.take_bonus_gem);
        [p.worth, p.worth_in_two] = plans.worth.map(|points| (points as f32 / 2000.0).sqrt());
        [p.tally, p.tally_in_two] = plans.tally.map(|tally| tally.min(26) as f32 / 12.0);
        [p.spawn_chance, p.spawn_chance_in_two] = plans.tally.map(|tally| self.spawn_chance(tally));
    }
}

/// A count of which each further one matters less.
fn few(count: u32) -> f32 {
    (count as f32).sqrt() / 2.0
}

/// Whether there is a way, and a little for each other one.
fn some(ways: u32) -> f32 {
    1.5 * ways as f32 / (ways as f32 + 0.5)
}

/// The ways to a goal at each step. Those beyond the nearest count for less.
fn nearest(ways: [u32; 3]) -> [f32; 3] {
    let mut share = 1.0;
    ways.map(|ways| {
        let worth = share * some(ways);
        share *= if ways > 0 { 0.4 } else { 1.0 };
        worth
    })
}

fn note_shapes(board_features: &mut BoardFeatures, rest: &Position) {
    let colours = &rest.colours;
    let pairs = |right, down| colours.same_as(right, down).len() as f32;
    board_features.pairs_across = pairs(1, 0) / 4.0 - 1.0;
    board_features.pairs_down = pairs(0, 1) / 4.0 - 1.0;
    board_features.near_pairs =
        (pairs(1, 1) + pairs(-1, 1) + pairs(2, 0) + pairs(0, 2)) / 8.0 - 2.0;
    let [threes, fours, bolts] = patterns::slots(colours);
    let new = !(colours.any() | rest.specials());
    board_features.flame_slots = fours.len() as f32 / 2.0;
    board_features.bolt_slots = bolts.len() as f32 / 2.0;
    board_features.open_slots = (threes & new).len() as f32 / 2.0;
    board_features.slots_by_new = ((threes & new.and_around()) - new).len() as f32 / 4.0;
    board_features.new_gems = new.len() as f32 / 12.0;
    let counts = Colour::ALL.map(|colour| colours.of(colour).len());
    let squares: u32 = counts.iter().map(|count| count * count).sum();
    let even = colours.any().len().pow(2) as f32 / Colour::ALL.len() as f32;
    board_features.concentration = (squares as f32 - even) / 40.0 - 1.0;
}

fn note_company(board_features: &mut BoardFeatures, rest: &Position) {
    let [flames, crosshairs] = [Tag::Flame, Tag::Crosshair].map(|tag| rest.tagged(tag));
    let bonus_gems = rest.bonus_gems();
    board_features.flame_company = company(&rest.colours, flames) / 2.0;
    board_features.crosshair_company = company(&rest.colours, crosshairs);
    board_features.bonus_gem_company = company(&rest.colours, bonus_gems);
    for cell in flames | crosshairs {
        let reach = match flames.contains(cell) {
            true => CellSet::of(cell).and_around(),
            false => CellSet::row(cell.y()) | CellSet::column(cell.x()),
        } - CellSet::of(cell);
        board_features.linked_specials += f32::from(reach.meets(rest.specials())) / 2.0;
        board_features.linked_bonus_gems += f32::from(reach.meets(bonus_gems));
    }
    let depth = |cells: CellSet| cells.into_iter().map(|cell| cell.y() as f32 / 5.0).sum();
    (board_features.crosshair_depth, board_features.bonus_gem_depth) =
        (depth(crosshairs), depth(bonus_gems));
}

/// The gems of its own colour near each of `gems`, the nearest counted twice.
fn company(colours: &Colours, gems: CellSet) -> f32 {
    let near = gems.into_iter().filter_map(|cell| {
        let close = CellSet::of(cell).and_around();
        let alike = colours.of(colours.get(cell)?) - CellSet::of(cell);
        Some((alike & close).len() + (alike & close.and_around()).len())
    });
    near.sum::<u32>() as f32 / 4.0
}
