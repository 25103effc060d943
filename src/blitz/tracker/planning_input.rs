//! What a policy may plan with, and how far it may trust it.

use super::Tracker;
use super::memory::Evidence;
use super::observation::blur;
use crate::blitz::game::{Flag, View};
use crate::blitz::lines::Colours;
use crate::blitz::policy::{InFlight, PolicyTurn};
use crate::blitz::rules::Swaps;
use crate::blitz::{Cell, CellSet, Kind, Piece, Swap, Ticks};

/// Ticks for which the colour of a hidden gem is still fit to plan with.
const TRUSTED_FOR: Ticks = 150;
/// Ticks after a contradiction in which a column's future is not relied on.
const SHAKEN_FOR: Ticks = 12;
/// A gem that has been hidden for longer than this was not shrinking, or those above would fall.
const OUTLASTS_A_LINE: Ticks = 35;
/// Ticks for which a special must stay in its cell to be more than a passing effect.
const SPECIAL_RESTS: Ticks = 15;
/// The least and the most ticks by which the belief is taken to be early or late.
const DOUBT: (Ticks, Ticks) = (1, 12);
/// With more doubt than this, or more of the latest drags refused, nothing is staked on falling gems.
const BOLD_DOUBT: Ticks = 3;
const BOLD_REFUSALS: f32 = 0.12;
/// With more believed heat than this, a wary player expects each of its swaps to explode.
const PERHAPS_BLAZING: f32 = 0.6;
/// After each refusal in a row beyond the first, the next drag waits this much longer: the game
/// is probably frozen or over.
const BACK_OFF: Ticks = 40;
const LONGEST_BACK_OFF: Ticks = 120;
/// After more refusals than a Last Hurrah usually draws, the game is only tried every so many ticks.
const LONG_RUN: u32 = 10;
const PROBE_PERIOD: Ticks = 400;

/// The grounds for one decision.
pub struct PlanningInput {
    /// The belief, with every doubtful gem blanked.
    pub view: View,
    /// The ticks from the view to the next drag's arrival.
    pub latency: Ticks,
    /// By how much that may be wrong, either way.
    pub doubt: Ticks,
    /// Drags that the view does not show yet.
    pub in_flight: Vec<InFlight>,
    /// Gems that the latest frame does not show. Anything might be in their place.
    pub unseen: CellSet,
    /// Swaps that have failed, or whose lines need a gem that may not be there.
    pub banned: Vec<Swap>,
}

impl PlanningInput {
    /// Its part of the terms of a decision.
    pub fn turn(&self) -> PolicyTurn<'_> {
        PolicyTurn {
            latency: self.latency,
            doubt: self.doubt,
            in_flight: &self.in_flight,
            banned_swaps: &self.banned,
            banned_cells: self.unseen,
            ..PolicyTurn::default()
        }
    }
}

impl Tracker {
    /// The grounds for a drag that would reach the game at tick `lands`, if one may be made.
    pub fn planning_input(&self, lands: Ticks) -> Option<PlanningInput> {
        let at_rest = self.attempts.open.is_empty() && self.rest.has_come(&self.dwell);
        if self.is_backing_off(lands) || !(self.behaviour.swaps_during_falls || at_rest) {
            return None;
        }
        let (lag, doubt) = (self.lag.ticks(), self.lag.doubt().clamp(DOUBT.0, DOUBT.1));
        let delay = |lands: Ticks| (lands + lag).saturating_sub(self.now);
        let is_steady = doubt <= BOLD_DOUBT && self.attempts.refused_lately <= BOLD_REFUSALS;
        let is_bold = is_steady && self.behaviour.lines_wait;
        // A video is never still, and a pause on it would put off the drags that show what it is.
        let may_pause = !self.attempts.may_be_on_a_video();
        if !is_bold && !self.is_answering(lands)
            || may_pause && self.spawner.would_end_the_pause(&self.belief, delay(lands) + doubt)
        {
            return None;
        }
        let mut view = self.belief.clone();
        view.spawns_mut().awaiting_stillness &= may_pause;
        self.doubtful().into_iter().for_each(|cell| view.rename(cell, Piece::Unknown));
        if !is_bold && view.speed.heat() > PERHAPS_BLAZING {
            view.set_blazing(true);
        }
        let awaited = self.attempts.open.iter().filter(|attempt| attempt.is_awaited(self.now, lag));
        let in_flight: Vec<_> = awaited
            .map(|sent| InFlight {
                swap: sent.footprint.swap,
                arrives: view.now + delay(sent.lands),
            })
            .collect();
        let mut banned = self.attempts.banned(&self.belief.board());
        let allowed = match is_bold {
            true if self.behaviour.swaps_hold_gems => self.bold_swaps(&view),
            true => swaps_among(&view, self.solid()),
            false => self.wary_swaps(&view),
        };
        let allowed = allowed - bouncing_swaps(&view, &in_flight, delay(lands));
        banned.extend(Swaps::ALL.iter().filter(|&swap| !allowed.contains(swap)));
        // Such a game retries a drag that comes a tick early, and each tick of waiting costs points.
        let doubt = doubt - Ticks::from(is_bold && self.behaviour.swaps_hold_gems);
        let unseen = self.unseen();
        Some(PlanningInput { view, latency: delay(lands), doubt, in_flight, unseen, banned })
    }

    /// Swaps that line up reliable gems, and any swap with no shaken column within a line's reach:
    /// a forecast may find that it stands.
    fn bold_swaps(&self, view: &View) -> Swaps {
        let reliable = self.solid() | self.unshaken();
        swaps_among(view, reliable) | Swaps::ALL.within(!(!reliable).and_around().and_around())
    }

    /// Swaps that line up solid gems, none of which a falling gem could take into another line.
    fn wary_swaps(&self, view: &View) -> Swaps {
        let field = &view.field;
        let shown = Colours::from_fn(|cell| self.dwell.board()[cell].colour());
        let leaving = field.doomed() | !field[Flag::Present] | shown.lines().cells();
        let unknown = field.among(!field.colours().any(), |gem| gem.piece == Piece::Unknown);
        let arriving = leaving.and_above() | field[Flag::Falling] | unknown;
        let exposed = arriving | arriving.left() | arriving.right() | arriving.down();
        swaps_among(view, self.solid() - exposed)
    }

    /// Whether the game has shown that it takes drags. Between two rounds it takes none for a second.
    fn is_answering(&self, lands: Ticks) -> bool {
        self.tempo.is_surely_thawed(self.now)
            && self.attempts.open.iter().all(|attempt| attempt.has_moved)
            && self.attempts.ignored_at.is_none_or(|then| lands >= then + LONGEST_BACK_OFF)
    }

    fn is_backing_off(&self, lands: Ticks) -> bool {
        let refusals = self.verdicts().refused_in_a_row.saturating_sub(1);
        let last_drag =
            self.attempts.open.last().map_or(self.attempts.refused_at, |last| last.lands);
        let wait = match refusals {
            ..LONG_RUN => (BACK_OFF * refusals).min(LONGEST_BACK_OFF),
            _ => PROBE_PERIOD,
        };
        lands < last_drag + wait || self.attempts.is_window_full()
    }

    /// The gems whose colours or cells should not be relied on.
    pub(super) fn doubtful(&self) -> CellSet {
        let field = &self.belief.field;
        let weak = |cell| {
            let evidence = self.memory.of(field, cell);
            evidence.disputed
                || evidence.confidence == 0
                || self.now - evidence.confirmed > TRUSTED_FOR
        };
        let contradicted = self
            .contradictions
            .iter()
            .flatten()
            .fold(CellSet::EMPTY, |all, doubt| all | doubt.cells);
        (CellSet::from_fn(weak) | contradicted)
            & (field[Flag::Present] - field.doomed() - field.sliding())
    }

    /// The gems that the latest frame does not show, or shows sinking out of their cells.
    fn unseen(&self) -> CellSet {
        let field = &self.belief.field;
        CellSet::from_fn(|cell| {
            let Evidence { confirmed, stay: (y, _), .. } = self.memory.of(field, cell);
            confirmed != self.now || y > cell.y() as f32 + blur(field[cell].piece)
        })
    }

    /// The gems that the frames themselves show at rest, on nothing that could give way.
    fn solid(&self) -> CellSet {
        let field = &self.belief.field;
        let hidden_for = |cell| self.now - self.memory.of(field, cell).confirmed;
        let in_place = CellSet::from_fn(|cell| {
            let is_plain = self.dwell.board()[cell].kind() == Some(Kind::Plain);
            let needed = if is_plain { 1 } else { SPECIAL_RESTS };
            hidden_for(cell) == 0 && self.dwell.of_cell(cell) >= needed
        });
        let hidden = |cell| hidden_for(cell) > OUTLASTS_A_LINE && !self.dwell.is_bare(cell);
        let bearing = in_place | CellSet::from_fn(hidden);
        (in_place & field.settled()) - (!(bearing & field.settled())).and_above()
    }

    /// The columns that have lately done all that the belief said they would.
    fn unshaken(&self) -> CellSet {
        CellSet::from_fn(|cell: Cell| self.now >= self.shaken_at[cell.x()] + SHAKEN_FOR)
    }
}

/// The swaps that need no gems but those in `cells`.
fn swaps_among(view: &View, cells: CellSet) -> Swaps {
    let field = &view.field;
    let usable = cells - field.doomed() - field.sliding();
    let hypercubes = field.among(usable, |gem| gem.piece == Piece::Hypercube);
    Swaps::legal(&field.colours().only(usable), hypercubes).within(cells)
}

/// The swaps that will make a line when they arrive in `latency` ticks, but no longer when they end.
fn bouncing_swaps(view: &View, in_flight: &[InFlight], latency: Ticks) -> Swaps {
    let mut arrival = view.clone();
    for sent in in_flight {
        arrival.advance(sent.arrives.saturating_sub(arrival.now));
        arrival.swap(sent.swap);
    }
    arrival.advance((view.now + latency).saturating_sub(arrival.now));
    let bounces = |&swap: &Swap| {
        let mut end = arrival.clone();
        end.swap(swap) && {
            end.tick();
            while end.field.swaps_under_way().any(|running| running == swap) {
                end.tick();
            }
            end.field[Flag::SlidingHome].meets(swap.cell_set())
        }
    };
    let lining = swaps_among(&arrival, arrival.field.settled());
    lining.iter().filter(bounces).fold(Swaps::default(), |all, swap| all | Swaps::of(swap))
}
