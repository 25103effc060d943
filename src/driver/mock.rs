//! The smallest game that exercises the loop, and its player.
//!
//! The board is a magenta square whose green channel counts the swaps that it has accepted.
//! Its levels are multiples of 4, which a recording keeps.

use std::sync::Arc;
use std::time::Duration;

use image::{Rgba, RgbaImage};
use serde_json::{Map, Value, json};

use super::{Delivery, Found, Pacing, Pieces, Player, Tally, Turn, Visibility};
use crate::desktop::{Application, Gesture, PointerEvent, SwapGesture};
use crate::draw::Mark;
use crate::vision::{Frame, Point, Rect};

pub const SCREEN: Rect = Rect::new(0.0, 0.0, 120.0, 80.0);
pub const BOARD: Rect = Rect::new(10.0, 10.0, 24.0, 24.0);
pub const PACING: Pacing = Pacing { interval: ms(100), hold: ms(20) };
/// How many different drags the player knows.
pub const MOVES: u8 = 6;
/// How long the player waits for a drag to show.
const VERDICT_TIME: Duration = ms(150);
const FULL: u8 = 252;

pub const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// What the screen shows and how the game behaves, at one time.
#[derive(Clone, Copy)]
pub struct MockConditions {
    pub board: Option<Rect>,
    pub dialog: Option<Rect>,
    pub takes_drags: bool,
    pub takes_clicks: bool,
    /// The shortest press that counts.
    pub shortest_hold: Duration,
    /// How far the picture is behind the game.
    pub display_lag: Duration,
}

pub const PLAIN: MockConditions = MockConditions {
    board: Some(BOARD),
    dialog: None,
    takes_drags: true,
    takes_clicks: false,
    shortest_hold: ms(0),
    display_lag: ms(0),
};
pub const EMPTY: MockConditions = MockConditions { board: None, ..PLAIN };

/// One press, as the game received it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub time: Duration,
    pub place: Point,
    /// When the pointer first moved with the button down.
    pub dragged: Option<Duration>,
    pub released: Option<Duration>,
    pub accepted: bool,
}

pub struct MockGame {
    /// The conditions at each time, in milliseconds.
    script: fn(u128) -> MockConditions,
    now: Duration,
    pub pointer: Point,
    /// Where a click that made no swap was. The next one swaps with it, or else only lets it go.
    pub selected: Option<Point>,
    pub presses: Vec<Press>,
}

impl MockGame {
    pub fn new(script: fn(u128) -> MockConditions) -> Self {
        Self { script, now: ms(0), pointer: Point::default(), selected: None, presses: Vec::new() }
    }

    pub fn accepted(&self) -> u32 {
        self.presses.iter().filter(|press| press.accepted).count() as u32
    }

    pub fn is_button_down(&self) -> bool {
        self.presses.last().is_some_and(|press| press.released.is_none())
    }

    fn conditions(&self) -> MockConditions {
        (self.script)(self.now.as_millis())
    }
}

impl Application for MockGame {
    fn advance_to(&mut self, time: Duration) {
        self.now = time;
    }

    fn pointer(&mut self, event: PointerEvent) {
        let (conditions, time) = (self.conditions(), self.now);
        let held = self.presses.last_mut().filter(|press| press.released.is_none());
        match (event, held) {
            (PointerEvent::Move(point), held) => {
                self.pointer = point;
                held.map(|press| press.dragged.get_or_insert(time));
            }
            (PointerEvent::Press, _) => {
                let place = self.pointer;
                let press = Press { time, place, dragged: None, released: None, accepted: false };
                self.presses.push(press);
            }
            (PointerEvent::Release, Some(press)) => {
                press.released = Some(time);
                let counts = time - press.time >= conditions.shortest_hold
                    && conditions.board.is_some_and(|board| board.contains(press.place));
                if press.dragged.is_some() && conditions.takes_drags {
                    (press.accepted, self.selected) = (counts, None);
                } else if counts && conditions.takes_clicks {
                    let (place, first) = (press.place, self.selected.take());
                    press.accepted = first.is_some_and(|it| it.y == place.y && it.x != place.x);
                    self.selected = first.is_none().then_some(place);
                }
            }
            (PointerEvent::Release, None) => {}
        }
    }

    fn frame(&mut self, region: Option<Rect>) -> Frame {
        let conditions = self.conditions();
        let shown = |press: &&Press| {
            press.accepted
                && press.released.is_some_and(|end| end + conditions.display_lag <= self.now)
        };
        let count = self.presses.iter().filter(shown).count() as u8 % 64;
        let part = region.and_then(|region| region.rounded_out().intersection(SCREEN));
        let Rect { x: left, y: top, width, height } = part.unwrap_or(SCREEN);
        let image = RgbaImage::from_fn(width as u32, height as u32, |x, y| {
            let point = Point::new(left + x as f32, top + y as f32);
            let covers = |area: Option<Rect>| area.is_some_and(|area| area.contains(point));
            let on_board = covers(conditions.board) && !covers(conditions.dialog);
            Rgba(if on_board { [FULL, 4 * count, FULL, 255] } else { [0, 0, 0, 255] })
        });
        Frame { image, left: left as u32, top: top as u32 }
    }

    fn is_over(&self) -> bool {
        false
    }
}

/// Makes one drag at a time, chosen by the turn's seed and budget, and never repeats a dead one.
#[derive(Default)]
pub struct MockPlayer {
    found: Option<Rect>,
    board: Rect,
    count: Option<u8>,
    /// The move awaiting its verdict, and when that is due.
    pending: Option<(u8, Duration)>,
    chosen: Option<u8>,
    dead: Vec<u8>,
    tally: Tally,
    pub searches: u32,
    /// Each turn that gave a gesture, and when its frame was taken.
    pub turns: Vec<(Turn, Duration)>,
    taken: Duration,
    pub gesture: Option<SwapGesture>,
    /// It chooses nothing on an earlier frame.
    pub opening: Option<Duration>,
    /// Faults of its own.
    pub aims_outside: bool,
    pub panics_on_drag: bool,
}

fn board_pixels(frame: &Frame) -> impl Iterator<Item = (Point, u8)> {
    let pixels = frame.image.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] == FULL);
    pixels.map(|(x, y, pixel)| {
        (Point::new((frame.left + x) as f32, (frame.top + y) as f32), pixel[1] / 4)
    })
}

impl MockPlayer {
    fn judge(&mut self, count: u8) {
        let changed = self.count.replace(count).is_some_and(|old| old != count);
        let Some((tried, due)) = self.pending else { return };
        if changed {
            self.tally = Tally { moves: self.tally.moves + 1, refused_in_a_row: 0, ..self.tally };
            self.dead.clear();
        } else if self.taken >= due {
            self.tally.refused += 1;
            self.tally.refused_in_a_row += 1;
            self.dead.push(tried);
        } else {
            return;
        }
        self.pending = None;
    }
}

impl Player for MockPlayer {
    fn find(&mut self, frame: &Frame) -> Vec<Found> {
        self.searches += 1;
        let ends = board_pixels(frame).next().zip(board_pixels(frame).last());
        self.found = ends.and_then(|((first, _), (last, _))| {
            let side = last.y + 1.0 - first.y;
            let board = Rect::new(first.x, first.y, side, side);
            (board_pixels(frame).count() as f32 == side * side).then_some(board)
        });
        let found = |region| Found {
            extent: region,
            region,
            board: region,
            description: "mock board".into(),
            pieces: self.pieces(),
        };
        self.found.map(found).into_iter().collect()
    }

    fn lock(&mut self, _: usize) {
        self.board = self.found.expect("a board was found");
    }

    fn pieces(&self) -> Pieces {
        vec![Some(0)]
    }

    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility {
        assert!(!(self.panics_on_drag && self.pending.is_some()), "the mock player gave up");
        (self.taken, self.chosen) = (taken, None);
        let pixels: Vec<_> = board_pixels(frame).filter(|at| self.board.contains(at.0)).collect();
        let share = pixels.len() as f32 / (self.board.width * self.board.height);
        if share < 1.0 {
            return if share < 0.5 { Visibility::Lost } else { Visibility::Obscured };
        }
        self.judge(pixels[0].1);
        Visibility::InView(self.board)
    }

    fn choose(&mut self, turn: Turn) -> Option<Gesture> {
        let alive: Vec<_> = (0..MOVES).filter(|row| !self.dead.contains(row)).collect();
        if self.pending.is_some() || alive.is_empty() || self.opening > Some(self.taken) {
            return None;
        }
        let luck = turn.seed + u64::from(turn.samples) + turn.lands.as_micros() as u64;
        let row = alive[luck as usize % alive.len()];
        (self.chosen, self.pending) = (Some(row), Some((row, Duration::MAX)));
        self.turns.push((turn, self.taken));
        let from = Point::new(self.board.x + 4.5, self.board.y + 2.5 + 3.0 * f32::from(row));
        let length = if self.aims_outside { self.board.width } else { 10.0 };
        Some(Gesture::Drag { from, to: Point::new(from.x + length, from.y) })
    }

    fn delivered(&mut self, delivery: Delivery) {
        self.pending = match delivery {
            Delivery::Made { released, .. } => {
                self.pending.map(|(row, _)| (row, released + VERDICT_TIME))
            }
            Delivery::Withheld | Delivery::Interrupted => None,
        };
    }

    fn tally(&self) -> Tally {
        Tally { exhausted: self.dead.len() == usize::from(MOVES), ..self.tally }
    }

    fn pacing(&self) -> Pacing {
        PACING
    }

    fn next_opening(&self) -> Option<Duration> {
        self.opening
    }

    fn swap_gesture(&self) -> Option<SwapGesture> {
        self.gesture
    }

    fn report(&self) -> Map<String, Value> {
        Map::from_iter([("count".into(), json!(self.count)), ("swap".into(), json!(self.chosen))])
    }

    fn marks(&self) -> Vec<Mark> {
        Vec::new()
    }

    fn pacing_changed(&mut self) {
        self.dead.clear();
    }
}
