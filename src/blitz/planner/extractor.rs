//! Turns a forecast into the features of each swap.

use super::candidate::Candidate;
use super::features::{
    self, BoardFeatures, ChoiceInputs, MoveFeatures, SharedInputs, StateFeatures,
};
use super::forecast::Forecast;
use super::preview::Preview;
use super::state_features::SLOWEST;
use crate::blitz::game::{Flag, State};
use crate::blitz::lines::{Colours, Lines};
use crate::blitz::rules::{Cascade, Fall, Position, Tag, Yield};
use crate::blitz::{Behaviour, CellSet, Ruleset, Swap, score};

/// New gems often add lines to a move: the gems that they add to its tally, and how likely that is.
const WINDFALLS: [(u32, f32); 4] = [(0, 0.5), (3, 0.25), (6, 0.15), (10, 0.1)];
/// The ticks from a swap to the end of the next, roughly.
const NEXT_SWAP_ENDS: u32 = 40;

/// How the moves under way end if no gem is added.
pub struct Aftermath {
    /// The gems that go or change places before anything more falls.
    pub taken: CellSet,
    /// The lines of the second wave.
    pub falling_in: Lines,
    pub earned: Yield,
    pub rest: Position,
}

impl Aftermath {
    fn of(mut cascade: Cascade, gone: CellSet, swapped: CellSet) -> Self {
        let fall = Fall::of(cascade.position.occupied() - gone);
        let falling_in = Colours(cascade.position.colours.0.map(|plane| fall.apply(plane))).lines();
        cascade.finish(gone);
        Self { taken: gone | swapped, falling_in, earned: cascade.earned, rest: cascade.position }
    }
}

/// A forecast, and what follows from it whichever swap is chosen.
pub struct FeatureExtractor {
    pub rules: Ruleset,
    pub forecast: Forecast,
    pub settled_next_turn: CellSet,
    pub blazing_next: bool,
    /// Whether the edition has a spawner with gems left.
    pub spawning: bool,
    /// With no swap.
    pub idle: Aftermath,
    pub state: StateFeatures,
    /// The ticks from the arrival to a still board, where the spawner may need one.
    pub still_in: u32,
    /// The ticks that its previews have played.
    pub previewed: u32,
    interval: u32,
    idle_board: BoardFeatures,
}

impl FeatureExtractor {
    pub fn new(forecast: Forecast, behaviour: &Behaviour, interval: u32) -> Self {
        // The network has learned the scale of these points.
        let rules = Ruleset { points: score::BLITZ, ..behaviour.ruleset() };
        let mut cascade = Cascade::new(forecast.position, &rules);
        let gone = cascade.pass() | forecast.leaving;
        let mut extractor = Self {
            settled_next_turn: forecast.settled_after(interval),
            blazing_next: forecast.end.speed.blazing_for() > NEXT_SWAP_ENDS,
            spawning: behaviour.spawner && forecast.end.has_spawns_left(),
            idle: Aftermath::of(cascade, gone, CellSet::EMPTY),
            idle_board: BoardFeatures::default(),
            state: StateFeatures::default(),
            still_in: 0,
            previewed: 0,
            interval: interval.min(SLOWEST as u32),
            forecast,
            rules,
        };
        extractor.note_state(behaviour, interval);
        let preview = extractor.preview(None);
        extractor.idle_board = extractor.board_features(&extractor.idle, &preview);
        extractor
    }

    pub fn situation(&self) -> SharedInputs {
        features::situation(&self.state, &self.idle_board)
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

    fn aftermath(&self, Candidate { swap, position, leaving, .. }: Candidate) -> Aftermath {
        let mut cascade = Cascade::new(position, &self.rules);
        let gone = cascade.swap(swap, self.forecast.end.speed.is_blazing()) | leaving;
        Aftermath::of(cascade, gone, swap.cell_set())
    }

    /// What follows from a swap, or from none.
    fn preview(&mut self, swap: Option<Swap>) -> Preview {
        let mut game = self.forecast.arrival.clone();
        swap.inspect(|&swap| _ = game.swap(swap));
        let preview = Preview::of(&mut game, self.interval, self.spawning);
        self.previewed += game.now - self.forecast.arrival.now;
        preview
    }

    pub fn effect(&mut self, candidate: Candidate) -> ChoiceInputs {
        let aftermath = self.aftermath(candidate);
        let mut own_features = self.earnings(candidate, &aftermath);
        self.note_motion(&mut own_features, candidate, &aftermath);
        let preview = self.preview(Some(candidate.swap));
        let after = self.board_features(&aftermath, &preview);
        features::effect(&own_features, &self.idle_board, &after)
    }

    /// The chance that a move whose certain part has this tally reaches the threshold.
    pub fn spawn_chance(&self, tally: u32) -> f32 {
        let chance =
            |&(extra, share): &(u32, f32)| share * self.forecast.end.spawn_chance(tally + extra);
        if self.spawning { WINDFALLS.iter().map(chance).sum() } else { 0.0 }
    }

    fn earnings(&self, candidate: Candidate, aftermath: &Aftermath) -> MoveFeatures {
        let Candidate { swap, position, .. } = candidate;
        let (Forecast { end, leaving, scoring, first_lines, .. }, idle) =
            (&self.forecast, &self.idle);
        let more = |of: fn(&Yield) -> u32| of(&aftermath.earned) as f32 - of(&idle.earned) as f32;
        let own = aftermath.taken - idle.taken;
        let lined = position.colours.swapped(swap).lines().cells();
        let hypercube_swap = position.tagged(Tag::Hypercube).meets(swap.cell_set());
        let hit =
            if hypercube_swap { own } else { (own - swap.cell_set()) | lined & swap.cell_set() };
        let spent = |tag| (position.tagged(tag).exchanged(swap.cells()) & hit).len() as f32;
        let takeover = (idle.taken - *leaving).meets(own.and_above());
        let earlier = if takeover { leaving.len() } else { idle.earned.tally() };
        let tally = aftermath.earned.tally().saturating_sub(earlier);
        let above = swap.cell_set().and_above();
        let joint_tally = tally + if scoring.meets(above) { scoring.len() } else { 0 };
        let armed = f32::from(self.spawning) - self.state.disarmed;
        let gain = |chance: f32| armed * (chance - end.spawn_chance(end.best_tally())).max(0.0);
        let bonus_gems = |aftermath: &Aftermath| aftermath.rest.bonus_gems().len() as f32;
        MoveFeatures {
            swap: 1.0,
            points: (more(|earned| earned.points / earned.multiplier) / 2000.0).clamp(-4.0, 6.0),
            first_wave: own.len().min(24) as f32 / 8.0,
            cleared: more(|earned| earned.cleared).min(32.0) / 8.0,
            lines: more(|earned| earned.lines) / 2.0,
            tally: armed * tally.min(24) as f32 / 12.0,
            sure_spawn_chance: gain(end.spawn_chance(tally)),
            spawn_chance: gain(self.spawn_chance(tally)),
            bonus_gems_taken: bonus_gems(idle) - bonus_gems(aftermath),
            flames_spent: spent(Tag::Flame),
            crosshairs_spent: spent(Tag::Crosshair),
            hypercubes_spent: spent(Tag::Hypercube),
            hypercube_swap: hypercube_swap.into(),
            double: f32::from((lined & swap.cell_set()).len() == 2),
            claims: f32::from(
                position.colours.get(swap.trigger) == position.colours.get(swap.target)
                    && !hypercube_swap,
            ),
            takeover: takeover.into(),
            robs: first_lines.meets(above).into(),
            joint_tally: armed * joint_tally.min(24) as f32 / 12.0,
            joint_spawn_chance: gain(self.spawn_chance(joint_tally)),
            ..MoveFeatures::default()
        }
    }

    fn note_motion(
        &self,
        own_features: &mut MoveFeatures,
        Candidate { swap, position, holds, intercepts, .. }: Candidate,
        aftermath: &Aftermath,
    ) {
        let end = &self.forecast.end;
        let own = aftermath.taken - self.idle.taken;
        let lined = position.colours.swapped(swap).lines().cells() & (own | swap.cell_set());
        let by_column =
            (0..8).map(|x| ((own - (swap.cell_set() - lined)) & CellSet::column(x)).len());
        let depth = by_column.clone().max().unwrap_or(0);
        let late = (lined & end.field[Flag::Falling]).into_iter();
        let wait_height = late.map(|cell| cell.y() as f32 - end.field.y(cell)).reduce(f32::max);
        let delayed = (own.and_above() & end.field.busy()).len() as f32 / 8.0;
        let prolonged = (ticks_to_rest(end, depth) - self.still_in as f32).max(0.0);
        *own_features = MoveFeatures {
            steals: delayed * self.state.tally_fresh * self.state.best_tally,
            holds: holds.into(),
            intercepts: intercepts.into(),
            row: (swap.trigger.y() + swap.target.y()) as f32 / 7.0 - 1.0,
            lowest_row: own.last().map_or(0.0, |cell| cell.y() as f32 / 3.5 - 1.0),
            off_centre: ((swap.trigger.x() + swap.target.x()) as f32 / 7.0 - 1.0).abs(),
            disturbed: (own.and_above() & self.settled_next_turn).len() as f32 / 12.0,
            delayed,
            depth: depth as f32 / 3.0,
            width: by_column.filter(|&taken| taken > 0).count() as f32 / 3.0,
            waits: wait_height.is_some().into(),
            wait_height: wait_height.unwrap_or(0.0).max(0.0).sqrt(),
            prolongs: self.need_for_stillness() * prolonged / 50.0,
            ..*own_features
        };
    }
}

/// From the start of a swap that takes `depth` gems from a column until the last new one lands.
fn ticks_to_rest(state: &State, depth: u32) -> f32 {
    let (timings, pace) = (&state.timings, state.animation_speed());
    let shrink = if state.speed.is_blazing() { 0 } else { timings.shrink };
    // New gems enter two cells apart.
    let fall = (4.0 * depth as f32 / state.gravity()).sqrt();
    (timings.swap + shrink) as f32 / pace + fall
}
