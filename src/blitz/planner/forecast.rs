//! The board as it will be when a swap sent now starts, and when it ends.

use arrayvec::ArrayVec;

use crate::blitz::game::{Flag, View};
use crate::blitz::policy::PolicyTurn;
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{Cell, CellSet, Kind, Piece};

/// How many ticks after the start of the swap are remembered one by one.
const REMEMBERED: usize = 64;
/// How far the forecast runs on in search of a still board.
pub const STILLNESS_HORIZON: u32 = 150;

/// What the visible gems will do if nothing more is swapped.
pub struct Forecast {
    /// The swaps that the game will take, and that will stand.
    pub swaps: Swaps,
    /// The clock when the swap arrives.
    pub clock: u32,
    /// The game just before the swap ends.
    pub end: View,
    /// The gems then, by the cells that they own. Those that are `leaving` are inert.
    pub position: Position,
    pub leaving: CellSet,
    /// Whether the spawner will be known to need a still board when the swap arrives.
    pub disarmed: bool,
    /// The gems that can be swapped in each tick from the arrival on.
    swappable: ArrayVec<CellSet, REMEMBERED>,
    still_in: Option<u32>,
}

impl Forecast {
    /// The forecast, or else the ticks for which the game is sure to take no swap.
    pub fn new(view: &View, turn: &PolicyTurn) -> Result<Self, u32> {
        let early = turn.latency.saturating_sub(turn.doubt);
        if view.frozen_for() > early {
            return Err(view.frozen_for() - early);
        }
        let mut future = view.clone();
        let mut in_flight = turn.in_flight.iter().peekable();
        let mut advance = |future: &mut View, ticks| {
            for _ in 0..ticks {
                while let Some(sent) = in_flight.next_if(|sent| sent.arrives <= future.now) {
                    future.swap(sent.swap);
                }
                future.tick();
            }
        };
        advance(&mut future, early);
        let mut movable = future.swappable() - shielded_hypercubes(&future);
        let disarmed = future.spawns.awaiting_stillness;
        let mut still_in = future.is_still().then_some(0);
        if future.spawns.stilled_at == Some(future.now) {
            // A hypercube's freeze would skip the step in which the spawner is armed.
            movable &= future.field.colours().any();
        }
        advance(&mut future, turn.latency - early);
        if future.frozen_for() > 0 {
            return Err(future.frozen_for());
        }

        let (clock, owners) = (future.clock, owners(&future));
        let slide = (future.timings.swap as f32 / future.pace()).ceil() as u32;
        let (mut swaps, mut swappable) = (Swaps::ALL, ArrayVec::new());
        for tick in 0..slide.max(1) + turn.doubt {
            if tick > 0 {
                advance(&mut future, 1);
                still_in = still_in.or(future.is_still().then_some(tick + turn.latency - early));
            }
            _ = swappable.try_push(future.field.settled());
            if tick <= turn.doubt {
                movable &= future.swappable();
            }
            if turn.doubt > 0 && tick + 1 == slide.saturating_sub(turn.doubt) {
                swaps = position_of(&future).0.legal_swaps();
            }
        }
        let (position, leaving) = position_of(&future);
        let staying = CellSet::from_fn(|cell| future.field[cell].id == owners[cell.index()]);
        let swaps = turn.allowed(swaps & position.legal_swaps()).within(movable & staying);
        Ok(Self { swaps, clock, end: future, position, leaving, disarmed, swappable, still_in })
    }

    /// A board taken as it stands, whatever is about to fall or score on it.
    pub fn at_rest(view: View) -> Self {
        let (position, leaving) = position_of(&view);
        Self {
            swaps: position.legal_swaps(),
            clock: view.clock,
            position,
            leaving,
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
        let legal = self.position.legal_swaps();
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
            let mut future = self.end.clone();
            let mut ticks = self.swappable.len() as u32..STILLNESS_HORIZON;
            let still = ticks.find(|_| {
                future.tick();
                future.is_still()
            });
            still.unwrap_or(STILLNESS_HORIZON)
        })
    }
}

fn owners(view: &View) -> [u32; 64] {
    std::array::from_fn(|index| view.field[Cell::from_index(index)].id)
}

fn shielded_hypercubes(view: &View) -> CellSet {
    let colourless = view.field.settled() - view.field.colours().any();
    colourless.into_iter().filter(|&cell| view.is_shielded(cell)).collect()
}

/// The gems by the cells that they own, and those of them that are on their way out.
fn position_of(view: &View) -> (Position, CellSet) {
    let field = &view.field;
    let leaving = field.doomed() | field[Flag::Targeted];
    let out_of_play = leaving | field[Flag::Swapping];
    let mut position = Position::plain(field.colours().only(!out_of_play));
    let unusual = CellSet::from_fn(|cell| !matches!(field[cell].piece, Piece::Gem(_, Kind::Plain)));
    for cell in unusual - out_of_play {
        position.set(cell, field[cell].piece);
    }
    position.retag(out_of_play, Tag::Other);
    (position, leaving)
}
