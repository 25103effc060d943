//! The board as it will be when a swap sent now starts, and when it ends.

use arrayvec::ArrayVec;

use super::candidate::{Candidate, position_of};
use super::preview::lining_swaps;
use crate::blitz::CellSet;
use crate::blitz::game::{Flag, View};
use crate::blitz::lines::Lines;
use crate::blitz::policy::PolicyTurn;
use crate::blitz::rules::{Position, Swaps, Tag};

/// How many ticks after the start of the swap are remembered one by one.
const REMEMBERED: usize = 64;
/// How far the forecast runs on in search of a still board.
const STILLNESS_HORIZON: u32 = 150;

/// What the visible gems will do if nothing more is swapped.
pub struct Forecast {
    pub candidates: Vec<Candidate>,
    /// The game when the swap arrives.
    pub arrival: View,
    /// The game just before the swap ends.
    pub end: View,
    /// The gems then, by the cells that they own. Those that are `leaving` are inert.
    pub position: Position,
    pub leaving: CellSet,
    /// The gems that score while the swap slides, and those that an earlier swap lines up. A swap
    /// beneath any of them takes their line for its own move.
    pub scoring: CellSet,
    pub first_lines: CellSet,
    /// Whether the spawner will be known to need a still board when the swap arrives.
    pub disarmed: bool,
    /// The gems that can be swapped in each tick from the arrival on.
    swappable: ArrayVec<CellSet, REMEMBERED>,
    still_in: Option<u32>,
}

impl Forecast {
    /// The forecast, or else the ticks for which the game is sure to take no swap.
    ///
    /// Only `with_holds` may a swap hold up gems, or claim a line that has yet to score.
    pub fn new(view: &View, turn: &PolicyTurn, with_holds: bool) -> Result<Self, u32> {
        let early = turn.latency.saturating_sub(turn.doubt);
        if view.frozen_for() > early {
            return Err(view.frozen_for() - early);
        }
        let mut ahead = view.clone();
        let mut in_flight = turn.in_flight.iter().peekable();
        let mut advance = |ahead: &mut View, ticks| {
            for _ in 0..ticks {
                while let Some(sent) = in_flight.next_if(|sent| sent.arrives <= ahead.now) {
                    ahead.swap(sent.swap);
                }
                ahead.tick();
            }
        };
        advance(&mut ahead, early);
        let mut movable = ahead.swappable() - shielded_hypercubes(&ahead);
        let disarmed = ahead.spawns.awaiting_stillness;
        let mut still_in = ahead.is_still().then_some(0);
        if ahead.spawns.stilled_at == Some(ahead.now) {
            // A hypercube's freeze would skip the step in which the spawner is armed.
            movable &= ahead.field.colours().any();
        }
        // The game at the earliest arrival, and at the latest.
        let extremes = (with_holds && turn.doubt > 0).then(|| {
            let mut latest = ahead.clone();
            latest.advance(turn.latency + turn.doubt - early);
            [ahead.clone(), latest]
        });
        advance(&mut ahead, turn.latency - early);
        if ahead.frozen_for() > 0 {
            return Err(ahead.frozen_for());
        }

        let arrival = ahead.clone();
        let first_colours = ahead.field.colours().only(ahead.field.settled());
        let slide = ahead.swap_ticks();
        let (mut swaps, mut swappable) = (Swaps::ALL, ArrayVec::new());
        let (mut scoring, mut first_lines) = (CellSet::EMPTY, CellSet::EMPTY);
        // The swaps that make a line at some time before this one would end.
        let mut passing = lining_swaps(&ahead);
        for tick in 0..slide + turn.doubt {
            if tick > 0 {
                let (doomed, swapping) = (ahead.field.doomed(), ahead.field[Flag::Swapping]);
                advance(&mut ahead, 1);
                if doomed != ahead.field.doomed() || swapping != ahead.field[Flag::Swapping] {
                    passing = passing | lining_swaps(&ahead);
                }
                scoring |= ahead.field.doomed() - doomed;
                if swapping != ahead.field[Flag::Swapping] {
                    first_lines |= ahead.field[Flag::Shrinking] - doomed;
                }
                still_in = still_in.or(ahead.is_still().then_some(tick + turn.latency - early));
            }
            _ = swappable.try_push(ahead.field.settled());
            if tick <= turn.doubt {
                movable &= ahead.swappable();
            }
            if turn.doubt > 0 && tick + 1 == slide.saturating_sub(turn.doubt) {
                swaps = standing_swaps(&position_of(&ahead, CellSet::EMPTY).0, with_holds);
            }
        }
        let open = turn.allowed(passing).within(movable);
        // An earlier swap stands or falls by these.
        movable -= ahead.first_lines() | ahead.held_lines();
        first_lines |= ahead.first_lines();
        let (position, leaving) = position_of(&ahead, CellSet::EMPTY);
        // A gem that is swapped away from its line of five becomes no hypercube.
        movable -= position.tagged(Tag::Hypercube) & first_colours.any();
        let staying = CellSet::from_fn(|cell| ahead.field[cell].id == arrival.field[cell].id);
        let swaps =
            turn.allowed(swaps & standing_swaps(&position, with_holds)).within(movable & staying);
        let mut forecast = Self {
            candidates: swaps.iter().map(|swap| Candidate::new(swap, position, leaving)).collect(),
            arrival,
            end: ahead,
            position,
            leaving,
            scoring,
            first_lines,
            disarmed,
            swappable,
            still_in,
        };
        if with_holds {
            forecast.add_catching_swaps(open - swaps, staying, extremes.as_slice().as_flattened());
        }
        Ok(forecast)
    }

    /// Adds those of `open` that catch gems before they drop or score, and stand in each of `extremes`
    /// too. They change what has been forecast, so each is played out.
    fn add_catching_swaps(&mut self, open: Swaps, staying: CellSet, extremes: &[View]) {
        let catching = open - open.within(staying - self.scoring);
        self.candidates.extend(catching.iter().filter_map(|swap| {
            let [holds, intercepts] = [!staying, self.scoring].map(|it| it.meets(swap.cell_set()));
            let stands = |view| Candidate::played_out(view, swap);
            let candidate = Candidate { holds, intercepts, ..stands(&self.arrival)? };
            extremes.iter().all(|view| stands(view).is_some()).then_some(candidate)
        }));
    }

    /// Of a board on which nothing will move but one of its swaps.
    pub fn at_rest(view: View) -> Self {
        let (position, leaving) = (Position::from(&view.board()), CellSet::EMPTY);
        let swaps = position.legal_swaps().iter();
        Self {
            candidates: swaps.map(|swap| Candidate::new(swap, position, leaving)).collect(),
            arrival: view.clone(),
            position,
            leaving,
            scoring: CellSet::EMPTY,
            first_lines: CellSet::EMPTY,
            disarmed: false,
            swappable: [view.field.settled()].into_iter().collect(),
            still_in: Some(0),
            end: view,
        }
    }

    /// The gems at rest `ticks` after the arrival, or as late as the forecast runs.
    pub fn settled_after(&self, ticks: u32) -> CellSet {
        self.swappable[(ticks as usize).min(self.swappable.len() - 1)]
    }

    /// The ticks until a swap that cannot be made now can be, if that is soon.
    pub fn next_opening(&self) -> Option<u32> {
        let legal = standing_swaps(&self.position, true);
        let already = legal.within(self.swappable[0]);
        let opens = |&settled: &CellSet| legal.within(settled) & already != legal.within(settled);
        self.swappable.iter().position(opens).map(|tick| tick as u32)
    }

    /// The ticks from the arrival to a still board, if that comes before the swap would end.
    pub fn still_soon(&self) -> Option<u32> {
        self.still_in
    }

    /// The ticks from the arrival to a still board, up to [`STILLNESS_HORIZON`].
    pub fn still_in(&self) -> u32 {
        self.still_in.unwrap_or_else(|| {
            let mut ahead = self.end.clone();
            let mut ticks = self.swappable.len() as u32..STILLNESS_HORIZON;
            let still = ticks.find(|_| {
                ahead.tick();
                ahead.is_still()
            });
            still.unwrap_or(STILLNESS_HORIZON)
        })
    }
}

/// The swaps that will not slide home. Two gems of a line that waits for a third still line up once
/// swapped, which claims that line for a new move, with a speed bonus of its own.
fn standing_swaps(position: &Position, with_claims: bool) -> Swaps {
    let Lines { across, down } =
        if with_claims { position.colours.lines() } else { Lines::default() };
    position.legal_swaps() | Swaps { across, down }
}

fn shielded_hypercubes(view: &View) -> CellSet {
    let colourless = view.field.settled() - view.field.colours().any();
    colourless.into_iter().filter(|&cell| view.is_shielded(cell)).collect()
}
