//! What a board offers next: at the very next turn, and once it has come to rest.

use super::appraisal::Appraisal;
use super::features::Prospects;
use crate::blitz::lines::Colours;
use crate::blitz::rules::{Cascade, Position, Swaps, Tag};
use crate::blitz::{CellSet, Colour};

/// Longer runs of swaps are not told apart.
const LONGEST_RUN: u32 = 4;
const UPPER_HALF: CellSet = CellSet::row(3).and_above();

impl Appraisal {
    /// The prospects when the gems in `disturbed` are in motion, and the board will come to `rest`.
    pub(super) fn prospects(&self, disturbed: CellSet, rest: &Position) -> Prospects {
        let count = |tag| rest.tagged(tag).len() as f32;
        let mut prospects = Prospects {
            flames: count(Tag::Flame) / 2.0,
            crosshairs: count(Tag::Crosshair),
            hypercubes: count(Tag::Hypercube),
            ..Prospects::default()
        };
        self.note_next_turn(&mut prospects, disturbed);
        self.note_next_swaps(&mut prospects, rest);
        note_shapes(&mut prospects, &rest.colours);
        self.note_company(&mut prospects, rest);
        prospects
    }

    fn note_next_turn(&self, prospects: &mut Prospects, disturbed: CellSet) {
        let position = &self.forecast.position;
        let mut colours = position.colours.only(!disturbed);
        let ready = Swaps::legal(&colours, CellSet::EMPTY).within(self.settled_next_turn).len();
        prospects.ready = (ready as f32).sqrt() / 2.0;
        prospects.none_ready = f32::from(ready == 0);
        for _ in 0..LONGEST_RUN {
            // The highest swap leaves the most below it at rest.
            let swaps = Swaps::legal(&colours, CellSet::EMPTY).iter();
            let Some(swap) = swaps.min_by_key(|swap| swap.target) else { break };
            let lined = colours.swapped(swap).lines().cells();
            let blown =
                if self.blazing_next { (lined & swap.cell_set()).and_around() } else { lined };
            let special =
                lined.len() > 3 || lined.exchanged(swap.cells()).meets(position.specials());
            prospects.special_in_run = prospects.special_in_run.max(special.into());
            prospects.run += 0.5;
            colours = colours.only(!(lined | blown | swap.cell_set()).and_above());
        }
    }

    fn note_next_swaps(&self, prospects: &mut Prospects, rest: &Position) {
        let swaps = Swaps::legal(&rest.colours, CellSet::EMPTY);
        prospects.swaps = (swaps.len() as f32).sqrt() / 2.0;
        prospects.high_swaps = (swaps.within(UPPER_HALF).len() as f32).sqrt() / 2.0;
        let (mut points, mut tally) = (0, 0);
        for swap in swaps.iter() {
            let lines = rest.colours.swapped(swap).lines();
            let lined = lines.cells().exchanged(swap.cells());
            let longest = lines.iter().map(|line| line.length).max();
            let offers = [
                (&mut prospects.makes_flame, longest == Some(4)),
                (&mut prospects.makes_crosshair, !lines.crossings().is_empty()),
                (&mut prospects.makes_hypercube, longest > Some(4)),
                (&mut prospects.fires_flame, lined.meets(rest.tagged(Tag::Flame))),
                (&mut prospects.fires_crosshair, lined.meets(rest.tagged(Tag::Crosshair))),
                (&mut prospects.takes_prize, lined.meets(rest.tagged(self.prize))),
            ];
            for (offer, _) in offers.into_iter().filter(|offer| offer.1) {
                // A second way to do the same is worth less than the first.
                *offer = 1.0 + *offer / 3.0;
            }
            let mut cascade = Cascade::new(*rest);
            let gone = cascade.swap(swap, self.blazing_next);
            cascade.finish(gone);
            points = points.max(cascade.earned.points / cascade.earned.multiplier);
            tally = tally.max(cascade.earned.tally());
        }
        prospects.next_points = points as f32 / 4000.0;
        prospects.next_tally = tally as f32 / 16.0;
        prospects.next_spawn_chance = self.spawn_chance(tally);
    }

    fn note_company(&self, prospects: &mut Prospects, rest: &Position) {
        let company = |tag| {
            let near = rest.tagged(tag).into_iter().filter_map(|cell| {
                let close = CellSet::of(cell).and_around();
                let alike = rest.colours.of(rest.colours.get(cell)?) - CellSet::of(cell);
                Some((alike & close).len() + (alike & close.and_around()).len())
            });
            near.sum::<u32>() as f32 / 6.0
        };
        prospects.flame_company = company(Tag::Flame) / 2.0;
        prospects.crosshair_company = company(Tag::Crosshair);
        prospects.prize_company = company(self.prize);
        let targets = rest.specials() | rest.tagged(self.prize);
        for cell in rest.specials() - rest.tagged(Tag::Hypercube) {
            let reach = match rest.tagged(Tag::Flame).contains(cell) {
                true => CellSet::of(cell).and_around(),
                false => CellSet::row(cell.y()) | CellSet::column(cell.x()),
            };
            prospects.linked_specials +=
                f32::from((reach - CellSet::of(cell)).meets(targets)) / 2.0;
        }
    }
}

fn note_shapes(prospects: &mut Prospects, colours: &Colours) {
    let pairs = |right, down| colours.same_as(right, down).len() as f32;
    prospects.pairs = (pairs(1, 0) + pairs(0, 1)) / 6.0;
    prospects.near_pairs = (pairs(1, 1) + pairs(-1, 1) + pairs(2, 0) + pairs(0, 2)) / 12.0;
    let (mut flame_slots, mut bolt_slots, mut squares) = (CellSet::EMPTY, CellSet::EMPTY, 0);
    for gems in Colour::ALL.map(|colour| colours.of(colour)) {
        let across = slots(gems, CellSet::left, CellSet::right);
        let down = slots(gems, CellSet::up, CellSet::down);
        flame_slots |= across[1] | down[1];
        bolt_slots |= across[2] | down[2] | across[0] & down[0];
        squares += gems.len().pow(2);
    }
    prospects.flame_slots = flame_slots.len() as f32 / 2.0;
    prospects.bolt_slots = bolt_slots.len() as f32 / 2.0;
    let even = colours.any().len().pow(2) as f32 / Colour::ALL.len() as f32;
    prospects.concentration = (squares as f32 - even) / 50.0;
}

/// The cells in which one more of `gems` would complete a line of at least three, four and five.
fn slots(
    gems: CellSet,
    back: impl Fn(CellSet) -> CellSet,
    on: impl Fn(CellSet) -> CellSet,
) -> [CellSet; 3] {
    let (ahead, behind) = (back(gems), on(gems));
    let (two_ahead, two_behind) = (ahead & back(ahead), behind & on(behind));
    let three = two_ahead | two_behind | ahead & behind;
    [three, two_ahead & behind | two_behind & ahead, two_ahead & two_behind]
        .map(|cells| cells - gems)
}
