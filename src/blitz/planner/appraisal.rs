//! Turns a forecast into the features of the moment and of each swap.

use super::features::{self, Deed, Effect, Moment, Prospects, Situation};
use super::forecast::Forecast;
use crate::blitz::game::{Flag, State};
use crate::blitz::rules::{Cascade, Position, Tag, Yield};
use crate::blitz::{Bonus, CellSet, Swap, score};

/// New gems often add lines to a move: the gems that they add to its tally, and how likely that is.
const WINDFALLS: [(u32, f32); 3] = [(0, 0.65), (3, 0.23), (7, 0.12)];
/// A multiplier gem comes into view within about this many ticks of the move that made it due.
const SPAWN_DELAY: f32 = 120.0;
/// The tally of a line of three that holds a crosshair.
const CROSSHAIR_TALLY: u32 = 15;
/// The share of the clock that is taken to be left in an edition whose clock is not Blitz's.
const MID_GAME: f32 = 0.3;
/// The ticks from a swap to the end of the next, roughly.
const NEXT_SWAP_ENDS: u32 = 40;

/// How a move ends if no gem is added.
struct Ending {
    first_wave: CellSet,
    earned: Yield,
    rest: Position,
}

/// A forecast, and what follows from it whichever swap is chosen.
pub struct Appraisal {
    pub(super) forecast: Forecast,
    pub(super) prize: Tag,
    pub(super) settled_next_turn: CellSet,
    pub(super) blazing_next: bool,
    /// Whether the edition has a spawner with gems left.
    spawning: bool,
    /// With no swap.
    idle: Ending,
    idle_prospects: Prospects,
    moment: Moment,
    /// The ticks from the arrival to a still board, where the spawner may need one.
    still_in: u32,
}

impl Appraisal {
    pub fn new(forecast: Forecast, bonus: Bonus, interval: u32) -> Self {
        let mut cascade = Cascade::new(forecast.position);
        let first_wave = cascade.pass();
        cascade.finish(first_wave | forecast.leaving);
        let mut appraisal = Self {
            prize: if bonus == Bonus::TimeGems { Tag::Time } else { Tag::Multiplier },
            settled_next_turn: forecast.settled_after(interval),
            blazing_next: forecast.end.speed.blazing_for() > NEXT_SWAP_ENDS,
            spawning: bonus == Bonus::Multipliers && forecast.end.has_spawns_left(),
            idle: Ending { first_wave, earned: cascade.earned, rest: cascade.position },
            idle_prospects: Prospects::default(),
            moment: Moment::default(),
            still_in: 0,
            forecast,
        };
        appraisal.idle_prospects =
            appraisal.prospects(appraisal.idle_disturbance(), &appraisal.idle.rest);
        appraisal.note_play();
        match bonus {
            Bonus::Multipliers => appraisal.note_clock_and_spawner(),
            _ => (appraisal.moment.time_left, appraisal.moment.multiplier) = (2.0 * MID_GAME, 1.0),
        }
        appraisal
    }

    pub fn situation(&self) -> Situation {
        features::situation(&self.moment, &self.idle_prospects)
    }

    /// The score with all that is certain to be added.
    pub fn banked(&self) -> u64 {
        let (end, earned) = (&self.forecast.end, &self.idle.earned);
        end.score + u64::from(earned.points / earned.multiplier * end.multiplier)
    }

    /// The ticks to a still board that the spawner may need, or that comes soon.
    pub fn still_in(&self) -> Option<u32> {
        self.forecast.still_soon().or(Some(self.still_in).filter(|&ticks| ticks > 0))
    }

    pub fn effect(&self, swap: Swap) -> Effect {
        let (deed, prospects) = self.judge(swap);
        features::effect(&deed, &self.idle_prospects, &prospects)
    }

    /// What a swap does, and the prospects after it.
    pub fn judge(&self, swap: Swap) -> (Deed, Prospects) {
        let Forecast { position, leaving, end, .. } = &self.forecast;
        let mut cascade = Cascade::new(*position);
        let first_wave = cascade.swap(swap, end.speed.is_blazing());
        cascade.finish(first_wave | *leaving);
        let ending = Ending { first_wave, earned: cascade.earned, rest: cascade.position };
        let own = (first_wave - self.idle.first_wave) | swap.cell_set();
        let disturbed = own.and_above() | self.idle_disturbance();
        (self.deed(swap, &ending), self.prospects(disturbed, &ending.rest))
    }

    /// The chance that a move whose certain part has this tally reaches the threshold.
    pub(super) fn spawn_chance(&self, tally: u32) -> f32 {
        let chance =
            |&(extra, share): &(u32, f32)| share * self.forecast.end.spawn_chance(tally + extra);
        if self.spawning { WINDFALLS.iter().map(chance).sum() } else { 0.0 }
    }

    fn idle_disturbance(&self) -> CellSet {
        (self.idle.first_wave | self.forecast.leaving).and_above()
    }

    fn deed(&self, swap: Swap, ending: &Ending) -> Deed {
        let (Forecast { position, end, .. }, idle) = (&self.forecast, &self.idle);
        let more = |of: fn(&Yield) -> u32| of(&ending.earned) as f32 - of(&idle.earned) as f32;
        let lost = |tag| idle.rest.tagged(tag).len() as f32 - ending.rest.tagged(tag).len() as f32;
        let own = ending.first_wave - idle.first_wave;
        let spent = |tag| (position.tagged(tag).exchanged(swap.cells()) & own).len() as f32;
        let lined =
            position.colours.swapped(swap).lines().cells() - (idle.first_wave - swap.cell_set());
        let hypercube_swap = position.tagged(Tag::Hypercube).meets(swap.cell_set());
        let reach = (own | swap.cell_set()).and_above();
        let takeover = idle.first_wave.meets(reach);
        let cleared = more(|earned| earned.cleared).max(0.0);
        let tally = match takeover {
            true => ending.earned.tally().saturating_sub(self.forecast.leaving.len()),
            false => ending.earned.tally().saturating_sub(idle.earned.tally()),
        };
        let depth = (0..8).map(|x| (own & CellSet::column(x)).len()).max().unwrap_or(0);
        let late = (lined & end.field[Flag::Falling]).into_iter();
        let wait_height = late.map(|cell| cell.y() as f32 - end.field[cell].y).reduce(f32::max);
        let armed = 1.0 - self.moment.disarmed;
        Deed {
            swap: 1.0,
            points: more(|earned| earned.points / earned.multiplier) / 2000.0,
            first_wave: own.len() as f32 / 8.0,
            cleared: cleared / 8.0,
            lines: more(|earned| earned.lines) / 2.0,
            tally: f32::from(self.spawning) * armed * tally as f32 / 12.0,
            spawn_chance: armed
                * (self.spawn_chance(tally) - end.spawn_chance(end.best_tally())).max(0.0),
            prizes: lost(self.prize),
            flames_spent: spent(Tag::Flame),
            crosshairs_spent: spent(Tag::Crosshair),
            hypercubes_spent: spent(Tag::Hypercube).max(hypercube_swap.into()),
            hypercube_swap: hypercube_swap.into(),
            double: f32::from((lined & swap.cell_set()).len() == 2),
            takeover: takeover.into(),
            row: (swap.trigger.y() + swap.target.y()) as f32 / 7.0 - 1.0,
            lowest_row: own.last().map_or(0.0, |cell| cell.y() as f32 / 3.5 - 1.0),
            off_centre: ((swap.trigger.x() + swap.target.x()) as f32 / 7.0 - 1.0).abs(),
            disturbed: (reach & self.settled_next_turn).len() as f32 / 16.0,
            depth: depth as f32 / 3.0,
            waits: wait_height.is_some().into(),
            wait_height: wait_height.unwrap_or(0.0).max(0.0).sqrt(),
            prolongs: self.need_for_stillness()
                * (ticks_to_rest(end, depth) - self.still_in as f32).max(0.0)
                / 50.0,
        }
    }

    fn need_for_stillness(&self) -> f32 {
        self.moment.disarmed.max(self.moment.unseen_spawn)
    }

    fn note_play(&mut self) {
        let (forecast, speed) = (&self.forecast, &self.forecast.end.speed);
        let field = &forecast.end.field;
        let out_of_view = field[Flag::Falling] - field.colours().any();
        self.moment = Moment {
            blazing: speed.is_blazing().into(),
            blazing_left: speed.blazing_for() as f32 / 500.0,
            heat: if speed.is_blazing() { 0.0 } else { speed.heat() },
            chain: speed.level().min(10) as f32 / 10.0,
            gap: speed.gap().min(200) as f32 / 100.0,
            unsettled: (!forecast.settled_after(0)).len() as f32 / 32.0,
            out_of_view: out_of_view.len() as f32 / 16.0,
            frozen: forecast.end.is_frozen().into(),
            candidates: (forecast.swaps.len() as f32).sqrt() / 2.0,
            opening_soon: forecast
                .next_opening()
                .map_or(0.0, |ticks| (1.0 - ticks as f32 / 30.0).max(0.0)),
            ..self.moment
        };
    }

    fn note_clock_and_spawner(&mut self) {
        let (Forecast { end, clock, .. }, moment) = (&self.forecast, &mut self.moment);
        let closing = |ticks: u32| ticks.saturating_sub(*clock) as f32 / ticks as f32;
        moment.time_left = (*clock as f32 / 3000.0).min(2.0);
        (moment.last_three_seconds, moment.last_second) = (closing(300), closing(100));
        moment.multiplier = end.multiplier as f32 / score::TOP_MULTIPLIER as f32;
        moment.uncollected = (end.spawns.seen + 1).saturating_sub(end.multiplier) as f32 / 2.0;
        if !self.spawning {
            return;
        }
        let spawns_left = score::TOP_MULTIPLIER - 1 - end.spawns.seen;
        let disarmed = self.forecast.disarmed || end.spawns.awaiting_stillness;
        let tally_age = end.elapsed().saturating_sub(end.spawns.tally_rose_at) as f32;
        let freshness = (2.0 - 2.0 * tally_age / SPAWN_DELAY).clamp(0.0, 1.0);
        moment.spawning = 1.0;
        moment.first_spawn = f32::from(end.spawns.seen == 0);
        moment.spawns_left = spawns_left as f32 / 4.0;
        moment.disarmed = disarmed.into();
        moment.threshold_drops = end.threshold_drops().min(4) as f32 / 2.0;
        moment.drop_progress = end.drop_progress();
        moment.crosshair_suffices = end.spawn_chance(CROSSHAIR_TALLY + 3);
        if !disarmed {
            moment.best_tally = end.best_tally().min(24) as f32 / 16.0;
            moment.unseen_spawn = freshness * end.spawn_chance(end.best_tally());
        }
        if self.need_for_stillness() > 0.0 {
            self.still_in = self.forecast.still_in();
            self.moment.still_in = self.need_for_stillness() * self.still_in as f32 / 75.0;
        }
    }
}

/// From the start of a swap that takes `depth` gems from a column until the last new one lands.
fn ticks_to_rest(state: &State, depth: u32) -> f32 {
    let (timings, pace) = (&state.timings, state.pace());
    let shrink = if state.speed.is_blazing() { 0 } else { timings.shrink };
    // New gems enter two cells apart.
    let fall = (4.0 * depth as f32 / (timings.gravity * pace)).sqrt();
    (timings.swap + shrink) as f32 / pace + fall
}
