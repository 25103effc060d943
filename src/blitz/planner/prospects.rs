//! What a board offers next: at the very next turn, and once it has come to rest.

use super::appraisal::{Appraisal, Ending};
use super::features::Prospects;
use super::offers::{self, Offers, needing};
use super::plans::Plans;
use crate::blitz::lines::{Colours, Lines};
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{CellSet, Colour};

/// Longer runs of swaps are not told apart.
const LONGEST_RUN: u32 = 4;
const UPPER_HALF: CellSet = CellSet::row(3).and_above();

impl Appraisal {
    /// The prospects once a move has been set going that ends so.
    pub(super) fn prospects(&self, ending: &Ending) -> Prospects {
        let rest = &ending.rest;
        let count = |tag| rest.tagged(tag).len() as f32;
        let mut prospects = Prospects {
            flames: count(Tag::Flame) / 2.0,
            crosshairs: count(Tag::Crosshair),
            hypercubes: count(Tag::Hypercube),
            ..Prospects::default()
        };
        let offers = Offers::of(&rest.colours);
        self.note_next_turn(&mut prospects, ending, &offers);
        self.note_run(&mut prospects, ending);
        self.note_plans(&mut prospects, rest, &offers);
        note_shapes(&mut prospects, rest);
        note_company(&mut prospects, rest);
        prospects
    }

    fn note_next_turn(&self, prospects: &mut Prospects, ending: &Ending, offers: &Offers) {
        let (colours, rest) = (&self.forecast.position.colours, &ending.rest);
        let open = |cells| {
            Swaps::legal(&colours.only(cells), CellSet::EMPTY).within(self.settled_next_turn)
        };
        let calm = !ending.taken.and_above();
        let (ready, before_fall) = (open(calm), open(!ending.taken));
        prospects.ready = few(ready.len());
        prospects.none_ready = ready.is_empty().into();
        prospects.ready_before_fall = few((before_fall - ready).len());
        let soon = offers.lines.within(calm & self.settled_next_turn);
        prospects.ready_after_fall = few((soon - ready).len());
        prospects.landing = few((offers.lines.within(calm) - soon).len());
        let using = |tag| some(needing(soon, &rest.colours, rest.tagged(tag)).len());
        prospects.ready_flame = some((offers.fours & soon).len());
        prospects.ready_bolt = some((offers.bolts() & soon).len());
        prospects.ready_double = some((offers.doubles & soon).len());
        let Lines { across, down } = ending.falling_in;
        prospects.claimable = some(Swaps { across, down }.within(calm).len());
        prospects.ready_crosshair = using(Tag::Crosshair);
        prospects.ready_multiplier = using(Tag::Multiplier);
    }

    fn note_run(&self, prospects: &mut Prospects, ending: &Ending) {
        let mut colours = self.forecast.position.colours.only(!ending.taken.and_above());
        for _ in 0..LONGEST_RUN {
            // The highest swap leaves the most below it at rest.
            let swaps = Swaps::legal(&colours, CellSet::EMPTY).iter();
            let Some(swap) = swaps.min_by_key(|swap| swap.target) else { break };
            let lined = colours.swapped(swap).lines().cells();
            let blown =
                if self.blazing_next { (lined & swap.cell_set()).and_around() } else { lined };
            prospects.run += 0.5;
            colours = colours.only(!(lined | blown | swap.cell_set()).and_above());
        }
    }

    fn note_plans(&self, prospects: &mut Prospects, rest: &Position, offers: &Offers) {
        let plans = Plans::on(rest, self.blazing_next);
        let p = prospects;
        [p.swaps, p.swaps_in_two, p.swaps_in_three] = plans.swaps.map(few);
        p.swaps_in_three /= 2.0;
        p.high_swaps = few(offers.lines.within(UPPER_HALF).len());
        p.doubles = some(offers.doubles.len());
        p.five = some(offers.fives.len());
        [p.flame, p.flame_in_two, p.flame_in_three] = plans.make_flame.map(some);
        [p.bolt, p.bolt_in_two, p.bolt_in_three] = nearest(plans.make_bolt);
        [p.fires_flame, p.fires_flame_in_two] = plans.fire_flame.map(some);
        [p.fires_crosshair, p.fires_crosshair_in_two, p.fires_crosshair_in_three] =
            nearest(plans.fire_crosshair);
        [p.takes_multiplier, p.takes_multiplier_in_two, p.takes_multiplier_in_three] =
            nearest(plans.take_multiplier);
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

fn note_shapes(prospects: &mut Prospects, rest: &Position) {
    let colours = &rest.colours;
    let pairs = |right, down| colours.same_as(right, down).len() as f32;
    prospects.pairs_across = pairs(1, 0) / 4.0 - 1.0;
    prospects.pairs_down = pairs(0, 1) / 4.0 - 1.0;
    prospects.near_pairs = (pairs(1, 1) + pairs(-1, 1) + pairs(2, 0) + pairs(0, 2)) / 8.0 - 2.0;
    let [threes, fours, bolts] = offers::slots(colours);
    let new = !(colours.any() | rest.specials());
    prospects.flame_slots = fours.len() as f32 / 2.0;
    prospects.bolt_slots = bolts.len() as f32 / 2.0;
    prospects.open_slots = (threes & new).len() as f32 / 2.0;
    prospects.slots_by_new = ((threes & new.and_around()) - new).len() as f32 / 4.0;
    prospects.new_gems = new.len() as f32 / 12.0;
    let counts = Colour::ALL.map(|colour| colours.of(colour).len());
    let squares: u32 = counts.iter().map(|count| count * count).sum();
    let even = colours.any().len().pow(2) as f32 / Colour::ALL.len() as f32;
    prospects.concentration = (squares as f32 - even) / 40.0 - 1.0;
}

fn note_company(prospects: &mut Prospects, rest: &Position) {
    let company = |tag| company(&rest.colours, rest.tagged(tag));
    prospects.flame_company = company(Tag::Flame) / 2.0;
    prospects.crosshair_company = company(Tag::Crosshair);
    prospects.multiplier_company = company(Tag::Multiplier);
    let [flames, crosshairs, multipliers] =
        [Tag::Flame, Tag::Crosshair, Tag::Multiplier].map(|tag| rest.tagged(tag));
    for cell in flames | crosshairs {
        let reach = match flames.contains(cell) {
            true => CellSet::of(cell).and_around(),
            false => CellSet::row(cell.y()) | CellSet::column(cell.x()),
        } - CellSet::of(cell);
        prospects.linked_specials += f32::from(reach.meets(rest.specials())) / 2.0;
        prospects.linked_multipliers += f32::from(reach.meets(multipliers));
    }
    let depth = |cells: CellSet| cells.into_iter().map(|cell| cell.y() as f32 / 5.0).sum();
    (prospects.crosshair_depth, prospects.multiplier_depth) =
        (depth(crosshairs), depth(multipliers));
}

/// The gems of its own colour near each of `gems`, the nearest counted twice.
pub fn company(colours: &Colours, gems: CellSet) -> f32 {
    let near = gems.into_iter().filter_map(|cell| {
        let close = CellSet::of(cell).and_around();
        let alike = colours.of(colours.get(cell)?) - CellSet::of(cell);
        Some((alike & close).len() + (alike & close.and_around()).len())
    });
    near.sum::<u32>() as f32 / 4.0
}
