//! Blitz for the play loop: reader, tracker and policy in a row.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::policy::{self, Policy, PolicyTurn};
use super::reader::{self, Located, Presence, Reader};
use super::tracker::{Glimpse, Outlook, Tracker};
use super::{Behaviour, Board, Swap};
use crate::desktop::Gesture;
use crate::driver::{Delivery, Found, Pacing, Player, Sight, Tally, Turn};
use crate::vision::Frame;
use crate::vision::annotate::Mark;

/// Captured around the grid, in cells: an edge gem's flames and the grid's own frame lie there.
const MARGIN: f32 = 0.25;
/// By how many ticks the tracker's belief may be early or late.
const DOUBT: u32 = 2;

/// Plays any edition that its reader knows.
pub struct BlitzPlayer {
    reader: Reader,
    policy_name: String,
    policy: Box<dyn Policy>,
    tracker: Tracker,
    located: Option<Located>,
    /// The latest frame's reading, and the swap chosen on it.
    reading: Option<Board>,
    chosen: Option<Swap>,
}

impl BlitzPlayer {
    /// A player of the policy with that name, if there is one.
    pub fn new(reader: Reader, policy_name: &str) -> Option<Self> {
        let behaviour = Behaviour::default();
        Some(Self {
            reader,
            policy_name: policy_name.to_owned(),
            policy: policy::named(policy_name, &behaviour)?,
            tracker: Tracker::new(behaviour),
            located: None,
            reading: None,
            chosen: None,
        })
    }

    fn plan(&mut self, outlook: &Outlook, turn: Turn) -> Option<Swap> {
        let turn = PolicyTurn {
            latency: outlook.latency,
            doubt: DOUBT,
            interval: ticks(turn.interval),
            samples: turn.samples,
            seed: turn.seed,
            in_flight: &outlook.in_flight,
            banned_swaps: &outlook.banned,
            banned_cells: outlook.unseen,
        };
        self.policy.choose(&outlook.view, &turn)
    }
}

impl Player for BlitzPlayer {
    fn find(&mut self, frame: &Frame) -> Option<Found> {
        let boards = self.reader.locate(frame);
        let boards_in_view = boards.len();
        // Among several boards, stay with the game in hand.
        let distance = |board: &Located| {
            let old = self.located.as_ref().map(|old| old.grid.0.centre());
            old.map_or(0, |old| old.distance(board.grid.0.centre()) as u32)
        };
        let found = boards.into_iter().min_by_key(distance)?;
        let (grid, edition) = (found.grid, &found.calibration);
        if self.located.is_none() || edition.behaviour != *self.tracker.behaviour() {
            self.policy = policy::named(&self.policy_name, &edition.behaviour)?;
            self.tracker.restart(edition.behaviour);
        }
        let description = format!("{} grid, {:.0} px cells", edition.name, grid.pitch());
        self.located = Some(found);
        Some(Found { region: grid.0.grown(MARGIN * grid.pitch()), description, boards_in_view })
    }

    fn see(&mut self, frame: &Frame, taken: Duration) -> Sight {
        (self.reading, self.chosen) = (None, None);
        let Some(located) = &self.located else { return Sight::Lost };
        let presence = located.presence(frame);
        if presence == Presence::Gone {
            return Sight::Lost;
        }
        let glimpse = Glimpse::new(located.read(frame), located.columns(frame));
        self.tracker.observe(&glimpse, ticks(taken));
        self.reading = Some(glimpse.reading.board);
        if presence == Presence::Clear { Sight::InView(located.grid.0) } else { Sight::Obscured }
    }

    fn choose(&mut self, turn: Turn) -> Option<Gesture> {
        let (grid, lands) = (self.located.as_ref()?.grid, ticks(turn.lands));
        let outlook = self.tracker.outlook(lands)?;
        let swap = self.plan(&outlook, turn)?;
        let swap = self.tracker.drag(swap, lands);
        self.chosen = Some(swap);
        Some(Gesture::Drag { from: grid.centre(swap.trigger), to: grid.centre(swap.target) })
    }

    fn delivered(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Made { .. } => {}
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

    fn pacing_changed(&mut self) {
        self.tracker.forgive();
    }

    fn report(&self) -> Map<String, Value> {
        let grid = self.reading.and(self.located.as_ref()).map(|located| located.grid);
        let fields =
            [("grid", json!(grid)), ("cells", json!(self.reading)), ("swap", json!(self.chosen))];
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    fn marks(&self) -> Vec<Mark> {
        let seen = self.located.as_ref().zip(self.reading.as_ref());
        seen.map_or_else(Vec::new, |(located, board)| {
            reader::marks(located.grid, board, self.chosen)
        })
    }
}

/// To the nearest tick of 10 ms.
fn ticks(time: Duration) -> u32 {
    ((time.as_millis() + 5) / 10) as u32
}
