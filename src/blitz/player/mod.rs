//! Blitz for the play loop: reader, tracker and policy in a row.

mod coach;
mod interlude;
mod shortlist;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod whole_games;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::planner::USUAL_SAMPLES;
use super::policy::{Policy, PolicyTurn};
use super::reader::{self, Located, Observation, Obstacle, Presence, Reader, Search};
use super::timings::{TICKS_PER_SECOND, nearest_ticks};
use super::tracker::{PlanningInput, Tracker};
use super::{Behaviour, Board, Cell, CellSet, Goal, Grid, Piece, Special, Swap, policies};
use crate::desktop::{Gesture, SwapGesture};
use crate::draw::Mark;
use crate::driver::{
    Coaching, Commentary, Delivery, Found, Hud, Pacing, Pieces, Player, Tally, Turn, Visibility,
};
use crate::vision::{Frame, Point, Rect};
use coach::Coach;
use interlude::Interlude;
use shortlist::Shortlist;

/// Captured around the grid, in cells: an edge gem's flames and the grid's own frame lie there.
const MARGIN: f32 = 0.25;
/// Two grids whose edges lie closer than this, in cells, are in the same place.
const SLIP: f32 = 0.1;
/// Gems that seem to fall for longer than this are not where the grid is thought to be.
const LONGEST_TUMBLE: Duration = Duration::from_millis(1500);
/// A game that shows the very same picture for longer than this is at rest, and not just slow.
const LONGEST_FRAME: Duration = Duration::from_millis(150);
/// The time between two tries to confirm a grid.
const REFIT_PERIOD: Duration = Duration::from_millis(100);
const DECISION_LIMIT: Duration = Duration::from_millis(5);
/// A 0:00 holds for this long while the clock cannot be read.
const TIME_UP_HOLDS: Duration = Duration::from_secs(3);

/// Plays any edition that its reader knows.
pub struct BlitzPlayer {
    reader: Reader,
    policy_name: String,
    /// In place of each edition's own.
    goal: Option<Goal>,
    policy: Box<dyn Policy>,
    tracker: Tracker,
    /// The boards of the last search, and the one locked on to.
    found: Vec<Located>,
    obstacle: Option<Obstacle>,
    located: Option<Located>,
    grid_check: GridCheck,
    assumed_edition: Option<String>,
    latest: Option<ReadFrame>,
    interlude: Interlude,
    /// The swap chosen on the latest frame.
    chosen: Option<Swap>,
    /// If none was, when a frame will allow one more.
    opening: Option<Duration>,
    /// From the press of the last drag until it reaches the game.
    lead: Duration,
    /// The last choice on any frame.
    shortlist: Option<Shortlist>,
    /// When the latest frame was taken.
    taken: Duration,
    /// When the clock last read 0:00, unless play has gone on since.
    time_up: Option<Duration>,
    coach: Coach,
}

/// How far the grid that was locked on to has been borne out by a later frame.
#[derive(Clone, Copy)]
enum GridCheck {
    New,
    DueAt(Duration),
    Confirmed,
}

/// A picture that has been read.
struct ReadFrame {
    frame: Arc<Frame>,
    /// When it first appeared.
    since: Duration,
    observation: Observation,
    /// The cells that may not be pressed, once that has been asked.
    covered: OnceCell<CellSet>,
}

impl BlitzPlayer {
    /// A player of the policy with that name, if there is one.
    pub fn new(reader: Reader, policy_name: &str) -> Option<Self> {
        let behaviour = Behaviour::default();
        Some(Self {
            reader,
            policy_name: policy_name.to_owned(),
            policy: policies::named(policy_name, &behaviour, Goal::Score)?,
            goal: None,
            tracker: Tracker::new(behaviour),
            found: Vec::new(),
            located: None,
            grid_check: GridCheck::New,
            assumed_edition: None,
            latest: None,
            obstacle: None,
            interlude: Interlude::default(),
            chosen: None,
            opening: None,
            lead: Duration::ZERO,
            shortlist: None,
            taken: Duration::ZERO,
            time_up: None,
            coach: Coach::default(),
        })
    }

    pub fn with_goal(self, goal: Option<Goal>) -> Self {
        Self { goal, ..self }
    }

    /// Whether a board is only the old one in motion. Falling gems would pull the rows out of place.
    fn is_slipped(&self, found: &Located, frame: &Frame) -> bool {
        self.located.as_ref().is_some_and(|old| {
            let (old, new, pitch) = (old.grid.0, found.grid.0, old.grid.pitch());
            let same_columns =
                (old.x - new.x).abs().max((old.right() - new.right()).abs()) < SLIP * pitch;
            let is_near = (old.y - new.y).abs() < old.height / 2.0;
            same_columns && is_near && !found.read(frame).settled
        })
    }

    fn read(&mut self, frame: &Arc<Frame>, taken: Duration) -> Option<ReadFrame> {
        let located = self.located.as_mut()?;
        self.grid_check = match self.grid_check {
            GridCheck::DueAt(due) if taken < due => GridCheck::DueAt(due),
            GridCheck::DueAt(_) if located.confirm_grid(frame) => GridCheck::Confirmed,
            GridCheck::New | GridCheck::DueAt(_) => GridCheck::DueAt(taken + REFIT_PERIOD),
            GridCheck::Confirmed => GridCheck::Confirmed,
        };
        let mut observation = located.observe(frame);
        self.interlude.saw_the_end |= observation.is_emptied;
        let clear_at = self.interlude.lit_at.unwrap_or_default();
        if observation.presence == Presence::Tumbling && taken > clear_at + LONGEST_TUMBLE {
            observation.presence = Presence::Obscured;
        }
        let (frame, covered) = (Arc::clone(frame), OnceCell::new());
        (observation.presence > Presence::Gone).then_some(ReadFrame {
            frame,
            since: taken,
            observation,
            covered,
        })
    }

    /// The latest frame, if the game in it takes swaps.
    fn playable(&self) -> Option<&ReadFrame> {
        let has_time = self.time_up.is_none_or(|read| self.taken > read + TIME_UP_HOLDS);
        self.latest.as_ref().filter(|it| has_time && it.observation.presence >= Presence::Tumbling)
    }

    fn covered(&self) -> CellSet {
        self.playable().zip(self.located.as_ref()).map_or(CellSet::ALL, |(latest, located)| {
            *latest.covered.get_or_init(|| located.covered(&latest.frame, &latest.observation))
        })
    }

    /// The grid and its cells, if the latest frame shows them.
    fn reading(&self) -> Option<(Grid, &Board)> {
        Some((self.located.as_ref()?.grid, &self.latest.as_ref()?.observation.reading.board))
    }

    fn shortlist_of(&self, swap: Swap, PlanningInput { view, .. }: &PlanningInput) -> Shortlist {
        // The lines that are already under way are none of its doing.
        let doomed = view.field.doomed();
        let piece = |cell| if doomed.contains(cell) { Piece::Unknown } else { view.piece(cell) };
        let swaps = [&[swap], self.policy.runners_up()].concat();
        Shortlist { board: Board::from_fn(piece), swaps, risk: None }
    }

    fn plan(&mut self, planning_input: &PlanningInput, turn: Turn) -> Option<Swap> {
        let banned_cells = planning_input.unseen | self.covered();
        if let Some(swap) = self.tracker.drag_to_repeat() {
            return Some(swap).filter(|swap| !swap.cell_set().meets(banned_cells));
        }
        let turn = PolicyTurn {
            interval: nearest_ticks(turn.interval),
            samples: turn.samples,
            seed: turn.seed,
            banned_cells,
            ..planning_input.turn()
        };
        let swap = self.policy.choose(&planning_input.view, &turn);
        if swap.is_none() {
            let ticks = self.policy.next_opening(&planning_input.view, &turn);
            self.opening = ticks
                .map(|ticks| self.taken + Duration::from_secs(ticks.into()) / TICKS_PER_SECOND);
        }
        swap
    }
}

impl Player for BlitzPlayer {
    fn find(&mut self, frame: &Frame) -> Vec<Found> {
        let Search { mut boards, obstacle } = self.reader.locate(frame);
        boards.retain(|board| !self.is_slipped(board, frame));
        (self.found, self.obstacle) = (boards, obstacle);
        let region = |board: &Located| board.grid.0.grown(MARGIN * board.grid.pitch());
        let found = |board: &Located| Found {
            // The grid may be found again a little to one side.
            extent: board
                .hud_areas()
                .map(|area| area.grown(SLIP * board.grid.pitch()))
                .fold(region(board), Rect::union),
            region: region(board),
            board: board.grid.0,
            description: format!(
                "{} grid, {:.0} px cells",
                board.calibration.full_name(),
                board.grid.pitch()
            ),
            pieces: colours(&board.read(frame).board),
        };
        self.found.iter().map(found).collect()
    }

    fn edition(&self, index: usize) -> Option<String> {
        Some(self.found[index].calibration.full_name())
    }

    fn assume_edition(&mut self, name: Option<String>) {
        self.assumed_edition = name;
    }

    fn lock(&mut self, index: usize) {
        let mut found = self.found.swap_remove(index);
        if let Some(edition) = self.assumed_edition.take().and_then(|it| self.reader.edition(&it)) {
            found.calibration = edition.clone();
        }
        let behaviour = found.calibration.behaviour;
        if self.located.is_none() || behaviour != *self.tracker.behaviour() {
            let goal = self.goal.unwrap_or(behaviour.goal());
            self.policy =
                policies::named(&self.policy_name, &behaviour, goal).expect("the name is known");
            self.tracker.restart(behaviour);
        }
        (self.located, self.latest, self.grid_check) = (Some(found), None, GridCheck::New);
    }

    fn is_uncovered(&self, point: Point) -> bool {
        let cell = self.located.as_ref().and_then(|located| located.grid.cell_at(point));
        cell.is_some_and(|cell| !self.covered().contains(cell))
    }

    fn obstacle(&self) -> Option<String> {
        self.obstacle
            .filter(|&obstacle| obstacle != Obstacle::Falling)
            .map(|obstacle| obstacle.to_string())
    }

    fn saw_the_end(&self) -> bool {
        // A board that is still there, and dim, is behind a dialog.
        (self.interlude.saw_the_end || self.time_up.is_some())
            && self
                .latest
                .as_ref()
                .is_none_or(|latest| latest.observation.presence != Presence::Dimmed)
    }

    fn read_hud(&self, frame: &Frame) -> Hud {
        self.located.as_ref().map(|located| located.read_hud(frame)).unwrap_or_default()
    }

    fn see_hud(&mut self, hud: Hud) {
        if let Some(seconds) = hud.clock {
            self.time_up = (seconds == 0).then_some(self.taken);
            self.tracker.see_clock(seconds);
        }
        self.tracker.see_rounds(hud.multiplier, hud.bank);
    }

    fn specials_made(&self) -> Option<u32> {
        let specials = self.tracker.behaviour().specials;
        Special::ALL.into_iter().any(|it| specials.has(it)).then(|| self.tracker.specials_made())
    }

    fn coach(&mut self) -> Coaching {
        let reading = self.playable().map(|latest| latest.observation.reading);
        let Some((reading, located)) = reading.zip(self.located.as_ref()) else {
            return Coaching::default();
        };
        let behaviour = self.tracker.behaviour();
        let (rules, goal) = (behaviour.ruleset(), self.goal.unwrap_or(behaviour.goal()));
        let judgement = self.coach.follow(&reading, self.taken, behaviour, goal);
        let hint = self.coach.hint().and_then(|best| best.commentary(&rules, located.grid));
        Coaching { hint, judgement }
    }

    fn commentary(&self) -> Option<Commentary> {
        let rules = self.tracker.behaviour().ruleset();
        self.shortlist.as_ref()?.commentary(&rules, self.located.as_ref()?.grid)
    }

    fn falling_columns(&self) -> Option<usize> {
        Some(8)
    }

    fn pieces(&self) -> Pieces {
        self.reading().map(|(_, board)| colours(board)).unwrap_or_default()
    }

    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility {
        (self.chosen, self.opening, self.taken) = (None, None, taken);
        let repeated = self.latest.take().filter(|latest| latest.frame == *frame);
        // A repeat is no news of where falling gems are: the game has not drawn again yet.
        let is_news = repeated.as_ref().is_none_or(|latest| taken > latest.since + LONGEST_FRAME);
        self.latest = repeated.or_else(|| self.read(frame, taken));
        let behaviour = *self.tracker.behaviour();
        if let Some(ReadFrame { observation, .. }) = &self.latest {
            if is_news {
                self.tracker.observe(observation, nearest_ticks(taken));
            }
            self.interlude.update(
                observation,
                &behaviour,
                self.tracker.verdicts().refused_in_a_row,
                taken,
            );
        }
        // Two hypercubes take six seconds to clear the board.
        let is_busy = self.tracker.foretells_a_freeze_at(nearest_ticks(taken))
            || self.interlude.may_be_a_level_change(&behaviour, taken);
        let Some((ReadFrame { observation, .. }, located)) =
            self.latest.as_ref().zip(self.located.as_ref())
        else {
            return if is_busy { Visibility::Busy } else { Visibility::Lost };
        };
        match observation.presence {
            _ if self.interlude.is_modal(observation, &behaviour, taken) => Visibility::Modal,
            _ if self.interlude.is_left_dim(taken) => Visibility::Obscured,
            Presence::Obscured if is_busy => Visibility::Busy,
            Presence::Obscured => Visibility::Obscured,
            _ => Visibility::InView(located.grid.0),
        }
    }

    fn choose(&mut self, turn: Turn) -> Option<Gesture> {
        self.playable()?;
        let (grid, lands) = (self.located.as_ref()?.grid, nearest_ticks(turn.lands));
        let planning_input = self.tracker.planning_input(lands)?;
        let swap = self.plan(&planning_input, turn)?;
        self.shortlist = Some(self.shortlist_of(swap, &planning_input));
        let swap = self.tracker.drag(swap, lands);
        (self.chosen, self.lead, self.time_up) = (Some(swap), turn.lead, None);
        Some(Gesture::Drag { from: grid.centre(swap.trigger), to: grid.centre(swap.target) })
    }

    fn delivered(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Made { pressed, .. } => {
                self.tracker.retime(nearest_ticks(pressed + self.lead))
            }
            Delivery::Withheld => self.tracker.withdraw(false),
            Delivery::Interrupted => self.tracker.withdraw(true),
        }
    }

    fn tally(&self) -> Tally {
        let verdicts = self.tracker.verdicts();
        Tally {
            moves: verdicts.accepted,
            refused: verdicts.refused,
            refused_in_a_row: verdicts.refused_in_a_row,
            exhausted: self.tracker.has_tried_everything(),
        }
    }

    fn pacing(&self) -> Pacing {
        let Behaviour { interval_ms, drag_ms, .. } = *self.tracker.behaviour();
        let [interval, hold] = [interval_ms, drag_ms].map(|ms| Duration::from_millis(ms.into()));
        Pacing { interval, hold }
    }

    fn swap_gesture(&self) -> Option<SwapGesture> {
        self.tracker.behaviour().gesture
    }

    fn samples(&self) -> u32 {
        USUAL_SAMPLES
    }

    fn next_opening(&self) -> Option<Duration> {
        self.opening
    }

    fn decision_limit(&self) -> Option<Duration> {
        self.tracker.behaviour().swaps_during_falls.then_some(DECISION_LIMIT)
    }

    fn is_board_busy(&self) -> bool {
        !self.tracker.is_steady()
    }

    fn pacing_changed(&mut self) {
        self.tracker.forgive();
    }

    fn report(&self) -> Map<String, Value> {
        let (grid, cells) = self.reading().unzip();
        let fields = [("grid", json!(grid)), ("cells", json!(cells)), ("swap", json!(self.chosen))];
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    fn marks(&self) -> Vec<Mark> {
        self.reading()
            .map_or_else(Vec::new, |(grid, board)| reader::marks(grid, board, self.chosen))
    }
}

fn colours(board: &Board) -> Pieces {
    Cell::all().map(|cell| board[cell].colour().map(|colour| colour as u8)).collect()
}
