//! Plays a game that it has never seen through its pixels, one swap to each board at rest.

mod rest;
#[cfg(test)]
mod tests;
mod verdicts;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::reader::{self, Reader};
use super::{Board, Cell, Grid, Policy, Swap, USUAL_SAMPLES, commentary, marks};
use crate::desktop::Gesture;
use crate::draw::Mark;
use crate::driver::{
    Coaching, Commentary, Delivery, Found, Pacing, Pieces, Player, Tally, Turn, Visibility,
};
use crate::vision::{Frame, Point, Rect};
use rest::RestDetector;
use verdicts::Verdicts;
use watch::{Watch, is_dim};

/// A game that polls the button ten times a second sees this hold.
const PACING: Pacing =
    Pacing { interval: Duration::from_millis(200), hold: Duration::from_millis(140) };
/// Captured around the grid, in cells. A recording must show its edges, to be found again.
const MARGIN: f32 = 0.5;
/// For so long after it was last in view, a board may be hidden by its own cascade.
const LONGEST_CASCADE: Duration = Duration::from_secs(2);

const DIM: &str = "the board is dim, as behind a dialog; close that, or if the game is always so dark, \
                   name its place with --grid";

/// The bot for any swap-three game.
pub struct Match3Player {
    policy: Policy,
    /// The only place to look at, if the user has named one.
    place: Option<Rect>,
    found: Vec<Watch>,
    obstacle: Option<&'static str>,
    watch: Option<Watch>,
    rest: RestDetector,
    verdicts: Verdicts,
    /// The latest frame's reading, and the part of it that may be played if it is at rest.
    reading: Option<Board>,
    playable: Option<Board>,
    in_view_at: Option<Duration>,
    is_dead: bool,
    /// The swap chosen on the latest frame, and where the last on any frame began.
    chosen: Option<Swap>,
    pressed: Option<Cell>,
    commentary: Option<Commentary>,
    /// The last board that was planned on, and its swaps. A plan that came late is still good.
    plan: Option<(Board, Vec<Swap>)>,
}

impl Match3Player {
    pub fn new(policy: Policy, place: Option<Rect>) -> Self {
        let (found, obstacle, watch, rest, verdicts, reading, playable) = Default::default();
        let (in_view_at, is_dead, chosen, pressed, commentary, plan) = Default::default();
        Self {
            policy,
            place,
            found,
            obstacle,
            watch,
            rest,
            verdicts,
            reading,
            playable,
            in_view_at,
            is_dead,
            chosen,
            pressed,
            commentary,
            plan,
        }
    }

    fn grid(&self) -> Option<Grid> {
        self.watch.as_ref().map(Watch::grid)
    }

    /// Takes in that the board is at rest, and gives the part of `reading` that may be played.
    fn see_at_rest(
        &mut self,
        board: Board,
        reading: Board,
        frame: &Frame,
        taken: Duration,
    ) -> Board {
        let before = self.verdicts.tally();
        if self.verdicts.see_at_rest(board, taken) {
            self.watch.iter_mut().for_each(|watch| watch.learn(frame, &board));
        }
        let tally = self.verdicts.tally();
        if tally.moves > before.moves {
            self.rest.note_move();
        } else if tally.refused > before.refused && tally.moves > 0 {
            self.rest.note_refusal();
        }
        reading.without(|cell| board.is_in_line(cell))
    }

    /// The swaps of a board, the best first.
    fn plan(&mut self, board: Board, samples: u32, seed: u64) -> Vec<Swap> {
        self.plan.take_if(|(planned, _)| *planned != board);
        self.plan.get_or_insert_with(|| (board, self.policy.swaps(&board, samples, seed))).1.clone()
    }

    /// A refused drag may have left its gem selected, and a press on or beside that goes wrong.
    fn safe_direction(&self, swap: Swap) -> Swap {
        let Some(selected) = self.pressed.filter(|_| self.tally().refused_in_a_row > 0) else {
            return swap;
        };
        let is_near = swap.trigger.distance(selected) <= 1;
        if is_near && swap.target != selected { swap.reversed() } else { swap }
    }
}

/// The board at a place, or else every board in a frame.
pub fn find_boards(frame: &Frame, place: Option<Rect>) -> Vec<Reader> {
    place.map_or_else(|| reader::find(frame), |it| Vec::from_iter(reader::find_at(frame, it)))
}

/// A board as the user is told of it: "8x8 grid with 7 kinds of gem, 50 px cells".
fn describe(reader: &Reader) -> String {
    let (grid @ Grid { columns, rows, .. }, board) = (reader.grid(), reader.first_board());
    let (classes, pitch) = (board.classes().len(), grid.pitch());
    format!("{columns}x{rows} grid with {classes} kinds of gem, {pitch:.0} px cells")
}

impl Player for Match3Player {
    fn find(&mut self, frame: &Frame) -> Vec<Found> {
        let mut readers = find_boards(frame, self.place);
        let count = readers.len();
        readers.retain(|reader| !self.watch.as_ref().is_some_and(|old| old.is_veiled_in(reader)));
        self.obstacle = (readers.len() < count).then_some("a dialog covers the board; close it");
        if self.place.is_none() && readers.extract_if(.., |it| is_dim(it, frame)).count() > 0 {
            self.obstacle.get_or_insert(DIM);
        }
        let watch = |reader: &Reader| {
            let old = self.watch.as_ref().filter(|old| old.still_reads(reader, frame));
            old.cloned().unwrap_or_else(|| Watch::new(reader.clone()))
        };
        self.found = readers.iter().map(watch).collect();
        let found = |(watch, reader): (&Watch, &Reader)| {
            let (board, pitch) = (watch.grid().bounds, watch.grid().pitch());
            let region = board.grown(MARGIN * pitch);
            let pieces = watch.read(frame).map(|it| watch.pieces(&it)).unwrap_or_default();
            Found { extent: region, region, board, description: describe(reader), pieces }
        };
        self.found.iter().zip(&readers).map(found).collect()
    }

    fn lock(&mut self, index: usize) {
        let watch = self.watch.insert(self.found.swap_remove(index));
        if !watch.is_confirmed() {
            self.verdicts.forget();
            self.in_view_at = None;
        }
    }

    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility {
        (self.chosen, self.playable) = (None, None);
        let Some(watch) = &mut self.watch else { return Visibility::Lost };
        self.reading = watch.read(frame);
        let at_rest = self.rest.see(self.reading.as_ref(), taken);
        at_rest.inspect(|board| watch.confirm(board));
        let is_cascading = self.in_view_at.is_some_and(|time| taken < time + LONGEST_CASCADE);
        let Some(reading) = self.reading else {
            return if is_cascading { Visibility::Busy } else { Visibility::Lost };
        };
        if !watch.is_confirmed() {
            return Visibility::Obscured;
        }
        let (bounds, is_mostly_read) = (watch.grid().bounds, watch.is_mostly_read(&reading));
        // Some games cover a dead board before it has been still for long.
        if watch.is_whole(&reading) && !reading.has_line() {
            self.is_dead = reading.swaps().next().is_none();
        }
        self.verdicts.see(&reading);
        if !is_mostly_read {
            return if is_cascading { Visibility::Busy } else { Visibility::Obscured };
        }
        self.playable = at_rest.map(|board| self.see_at_rest(board, reading, frame, taken));
        // A dead end is waited out like a banner: the game may shuffle its gems.
        if self.playable.is_some_and(|board| board.swaps().next().is_none()) {
            return Visibility::Obscured;
        }
        self.in_view_at = Some(taken);
        Visibility::InView(bounds)
    }

    fn pieces(&self) -> Pieces {
        self.watch
            .as_ref()
            .zip(self.reading)
            .map(|(watch, it)| watch.pieces(&it))
            .unwrap_or_default()
    }

    fn falling_columns(&self) -> Option<usize> {
        self.grid().map(|grid| grid.columns)
    }

    fn is_uncovered(&self, point: Point) -> bool {
        let cell = self.grid().and_then(|grid| Cell::under(point, grid));
        cell.zip(self.reading).is_some_and(|(cell, board)| board[cell].class().is_some())
    }

    fn obstacle(&self) -> Option<String> {
        self.obstacle.map(Into::into)
    }

    fn saw_the_end(&self) -> bool {
        self.is_dead
    }

    fn coach(&mut self) -> Coaching {
        let Some((grid, board)) = self.grid().zip(self.playable) else {
            return Coaching::default();
        };
        let swaps = self.plan(board, USUAL_SAMPLES, 0);
        Coaching { hint: commentary(grid, &board, &swaps), judgement: None }
    }

    fn commentary(&self) -> Option<Commentary> {
        self.commentary.clone()
    }

    fn choose(&mut self, turn: Turn) -> Option<Gesture> {
        let (grid, board) = self.grid().zip(self.playable)?;
        let planned = self.plan(board, turn.samples, turn.seed);
        let swaps = self.verdicts.choose(planned)?;
        self.commentary = commentary(grid, &board, &swaps);
        let swap = self.safe_direction(swaps[0]);
        (self.chosen, self.pressed) = (Some(swap), Some(swap.trigger));
        Some(Gesture::Drag { from: swap.trigger.centre(grid), to: swap.target.centre(grid) })
    }

    fn delivered(&mut self, delivery: Delivery) {
        self.verdicts.delivered(delivery);
    }

    fn tally(&self) -> Tally {
        self.verdicts.tally()
    }

    fn pacing(&self) -> Pacing {
        PACING
    }

    fn pacing_changed(&mut self) {
        self.verdicts.forgive();
    }

    fn samples(&self) -> u32 {
        USUAL_SAMPLES
    }

    fn report(&self) -> Map<String, Value> {
        let grid = self.reading.and(self.grid()).map(|grid| grid.bounds);
        let fields =
            [("grid", json!(grid)), ("cells", json!(self.reading)), ("swap", json!(self.chosen))];
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    fn marks(&self) -> Vec<Mark> {
        let reading = self.grid().zip(self.reading);
        reading.map(|(grid, board)| marks(grid, &board, self.chosen)).unwrap_or_default()
    }
}
