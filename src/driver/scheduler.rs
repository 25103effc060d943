//! Where to look next: at the board while it shows, and for it when it does not.

use std::time::Duration;

use super::{Capture, CaptureRequest, Found, Purpose};
use crate::vision::Rect;

/// Effects and banners pass within this time, so until then the board is watched at the full rate.
const BRIEF_ABSENCE: Duration = Duration::from_secs(1);
/// The time between captures of the place of a board that has been missing for longer.
const SLOW_PERIOD: Duration = Duration::from_millis(100);
/// The least and the most time between two rounds of searching.
const SHORTEST_REST: Duration = Duration::from_millis(250);
const LONGEST_REST: Duration = Duration::from_secs(4);
/// Rest as a multiple of a round's cost. Waiting for a game then takes under a tenth of a core.
const REST_WHILE_WAITING: u32 = 14;
const REST_IN_A_GAME: u32 = 2;
/// How far around a lost board to search first, as a share of its size.
const NEARBY: f32 = 0.4;

/// The schedule of captures.
pub struct CaptureScheduler {
    monitors: usize,
    lock: Option<Lock>,
    /// Whether a board has been in view since the last game ended.
    in_game: bool,
    absence: Option<Absence>,
}

/// Where the board was last found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub monitor: usize,
    /// These three are as in [`Found`].
    pub extent: Rect,
    pub region: Rect,
    pub board: Rect,
}

/// A time without a board, and the round of searches that is under way or next.
struct Absence {
    since: Duration,
    round_starts: Duration,
    /// How many searches of the round are done. The very first is near the old place.
    searched: usize,
    nearby: bool,
    round_cost: Duration,
}

impl Absence {
    fn new(since: Duration, round_starts: Duration, nearby: bool) -> Self {
        Self { since, round_starts, searched: 0, nearby, round_cost: Duration::ZERO }
    }
}

impl CaptureScheduler {
    pub fn new(monitors: usize) -> Self {
        let absence = Some(Absence::new(Duration::ZERO, Duration::ZERO, false));
        Self { monitors, lock: None, in_game: false, absence }
    }

    pub fn lock(&self) -> Option<Lock> {
        self.lock
    }

    pub fn in_game(&self) -> bool {
        self.in_game
    }

    /// How long the board had been missing at `time`.
    pub fn missing_for(&self, time: Duration) -> Option<Duration> {
        self.absence.as_ref().map(|absence| time.saturating_sub(absence.since))
    }

    /// The capture that follows one asked for at `last`. A frame is also wanted at `due`.
    pub fn next(&self, last: Duration, period: Duration, due: Duration) -> CaptureRequest {
        let watch = self.lock.map(|lock| self.watch(lock, last, period, due));
        let search = self.absence.as_ref().map(|absence| self.search(absence));
        // A search that is overdue goes first, however soon the next watch is.
        let requests = search.into_iter().chain(watch);
        requests
            .min_by_key(|request| request.at.max(last))
            .expect("a board in view is locked on to")
    }

    pub fn in_view(&mut self) {
        self.in_game = true;
        self.absence = None;
    }

    pub fn obscured(&mut self, time: Duration) {
        self.absence.get_or_insert(Absence::new(time, time + BRIEF_ABSENCE, true));
    }

    pub fn lost(&mut self, time: Duration) {
        let absence = self.absence.get_or_insert(Absence::new(time, time, true));
        if absence.nearby {
            absence.round_starts = absence.round_starts.min(time);
        }
    }

    /// Gives up the old place, and waits for a new game.
    pub fn forget(&mut self, time: Duration) {
        (self.lock, self.in_game) = (None, false);
        let absence = self.absence.get_or_insert(Absence::new(time, time, false));
        (absence.since, absence.nearby) = (time, false);
    }

    /// Notes the result of a search.
    pub fn searched(&mut self, capture: &Capture, found: Option<&Found>) {
        if let Some(&Found { extent, region, board, .. }) = found {
            self.lock = Some(Lock { monitor: capture.monitor, extent, region, board });
        }
        let Some(absence) = &mut self.absence else { return };
        if absence.searched == 0 {
            absence.round_cost = Duration::ZERO;
        }
        absence.searched += usize::from(!absence.nearby);
        absence.nearby = false;
        if found.is_some() || absence.searched == self.monitors {
            (absence.searched, absence.round_starts) = (0, capture.taken + SHORTEST_REST);
        }
    }

    /// Notes the processor time that the last search took, to be made up for by resting.
    pub fn charge(&mut self, cost: Duration) {
        if let Some(absence) = &mut self.absence {
            absence.round_cost += cost;
        }
    }

    fn watch(&self, lock: Lock, last: Duration, period: Duration, due: Duration) -> CaptureRequest {
        let at = match self.missing_for(last) {
            Some(missing) if missing > BRIEF_ABSENCE || !self.in_game => last + SLOW_PERIOD,
            // A frame shortly before the one that is due would only be in its way.
            None if due > last && due < last + period * 3 / 2 => due,
            _ => last + period,
        };
        CaptureRequest {
            at,
            purpose: Purpose::Watch,
            monitor: lock.monitor,
            region: Some(lock.extent),
        }
    }

    fn search(&self, absence: &Absence) -> CaptureRequest {
        let factor = if self.in_game { REST_IN_A_GAME } else { REST_WHILE_WAITING };
        let rest = if absence.searched == 0 { absence.round_cost * factor } else { Duration::ZERO };
        let first = self.lock.map_or(0, |lock| lock.monitor);
        let nearby = self.lock.filter(|_| absence.nearby).map(|lock| lock.region);
        CaptureRequest {
            at: absence.round_starts + rest.min(LONGEST_REST),
            purpose: Purpose::Search,
            monitor: (first + absence.searched) % self.monitors,
            region: nearby.map(|region| region.grown(region.width.max(region.height) * NEARBY)),
        }
    }
}
