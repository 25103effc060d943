//! Plays one swap out in the timed model, on the gems in view, to see when the next can follow.

use crate::blitz::game::View;
use crate::blitz::rules::Swaps;
use crate::blitz::{CellSet, Ticks};

/// The clock ticks after the next turn at which the board is looked at.
pub const MOMENTS: [Ticks; 4] = [0, 10, 20, 35];
const WINDOW: Ticks = MOMENTS[MOMENTS.len() - 1];
/// How far it runs on in search of a still board.
const STILLNESS_HORIZON: Ticks = 120;

/// What follows if nothing more is swapped, and no new gem joins a line.
#[derive(Clone, Copy, Default)]
pub struct Preview {
    /// The clock ticks until the next turn. A freeze makes them fewer than the interval.
    pub turn_in: Ticks,
    /// At each of the [`MOMENTS`], the swaps that can be made and the gems at rest.
    pub open: [u32; MOMENTS.len()],
    pub settled: [u32; MOMENTS.len()],
    /// The clock ticks from the next turn until any swap can be made.
    pub opens_in: Ticks,
    /// The swaps that can be made at some time in the window.
    pub offered: u32,
    /// Earned by the end of the window, at x1.
    pub points: u32,
    /// The moves that count for the speed chain, and the heat that they leave.
    pub counted_moves: u32,
    pub heat: f32,
    pub best_tally: u32,
    /// The clock ticks until the board is still, if that was asked for.
    pub still_in: Ticks,
}

impl Preview {
    /// Plays on a game in which a swap has just been asked for, or none.
    pub fn of(game: &mut View, interval: Ticks, until_still: bool) -> Self {
        let (score, multiplier, level) = (game.score, game.multiplier, game.speed.level());
        let (mut preview, turn) = (Self::default(), game.now + interval);
        let (mut ticks, mut still_in, mut best_tally) = (0, None, 0);
        let mut tick = |game: &mut View| {
            game.tick();
            ticks += Ticks::from(!game.is_frozen());
            best_tally = best_tally.max(game.best_tally());
            still_in = still_in.or(game.is_still().then_some(ticks));
            (ticks, still_in.is_some())
        };
        while game.now < turn || game.frozen_for() > 0 {
            preview.turn_in = tick(game).0;
        }
        let (mut offered, mut waited, mut has_rested) = (Swaps::default(), 0, false);
        let (mut open, mut grounds) = (Swaps::default(), None);
        while waited <= WINDOW {
            // In most ticks gems only fall or shrink a little further.
            let (colours, swappable) = (game.colours_in_play(), game.swappable());
            if grounds.replace((colours, swappable)) != Some((colours, swappable)) {
                open = lining_swaps(game).within(swappable);
                offered = offered | open;
            }
            if offered.is_empty() {
                preview.opens_in = waited + 1;
            }
            if let Some(moment) = MOMENTS.iter().position(|&moment| moment == waited) {
                preview.open[moment] = open.len();
                preview.settled[moment] = game.field.settled().len();
            }
            (waited, has_rested) = tick(game);
            waited -= preview.turn_in;
        }
        preview.offered = offered.len();
        preview.points = ((game.score - score) / u64::from(multiplier)) as u32;
        preview.counted_moves = game.speed.level().saturating_sub(level);
        preview.heat = game.speed.heat();
        while until_still && !has_rested && waited < STILLNESS_HORIZON {
            (waited, has_rested) = tick(game);
        }
        let still_in = if until_still { still_in.unwrap_or(STILLNESS_HORIZON) } else { 0 };
        Self { best_tally, still_in, ..preview }
    }
}

/// By the cells that gems own, whether they are at rest or not. A swap of two like gems counts if
/// either is in a line that has yet to score.
pub fn lining_swaps(game: &View) -> Swaps {
    let colours = game.colours_in_play();
    let lined = colours.lines().cells();
    let across = colours.same_as(1, 0) & (lined | lined.left());
    let down = colours.same_as(0, 1) & (lined | lined.up());
    Swaps::legal(&colours, CellSet::EMPTY) | Swaps { across, down }
}
