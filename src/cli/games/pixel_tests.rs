//! Each game's bot through pixels, on a simulated clock: against the game, and against pictures of it.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use image::{RgbaImage, imageops};

use super::{DEFAULT_POLICY, Game};
use crate::blitz::calibration::Calibration;
use crate::blitz::reader::Reader;
use crate::blitz::{Behaviour, BlitzPlayer};
use crate::cli::reader_args::ReaderOptions;
use crate::desktop::{Application, PointerEvent, SwapGesture};
use crate::driver::simulated::{self, Options, RunResult};
use crate::driver::{Player, Stop};
use crate::practice::{Outcome, SceneHost, SceneOptions};
use crate::vision::{Frame, Point, Rect};

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn host_of(game: Game, seed: u64) -> SceneHost {
    let cell_px = Some(if game == Game::Blitz { 28 } else { 22 });
    let level = (game == Game::Sort).then_some(1 + seed as u32 % 30);
    let options = SceneOptions { seed, cell_px, level, skip_menus: true, seconds: None };
    SceneHost::new(game.entry().scene(options).unwrap())
}

fn bot(game: Game) -> Box<dyn Player> {
    game.entry().player(&ReaderOptions::default(), DEFAULT_POLICY).unwrap()
}

/// A bot that sees our art, and plays as it would in another edition.
fn blitz_bot(behaviour: Behaviour) -> Box<dyn Player> {
    let edition = Calibration { behaviour, ..Calibration::named("practice").unwrap() };
    Box::new(BlitzPlayer::new(Reader::new(vec![edition], None), DEFAULT_POLICY).unwrap())
}

/// Bots that play boldly, warily and only at rest.
fn blitz_bots() -> [Box<dyn Player>; 3] {
    let [bold, careful] = ["practice", "html5"].map(|name| Calibration::named(name).unwrap());
    [bold.behaviour, careful.behaviour, Behaviour::default()].map(blitz_bot)
}

fn options(game: Game, seconds: u64) -> Options {
    let frame_period = ms(if game == Game::Blitz { 50 } else { 250 });
    // These tests are of the loop, and the planner's whole search would double their time.
    let samples = (game == Game::Blitz).then_some(1);
    Options {
        frame_period,
        samples,
        time_limit: Duration::from_secs(seconds),
        ..Options::default()
    }
}

/// A game in a browser under load, which draws 20 frames a second.
struct Sluggish {
    host: SceneHost,
    now: Duration,
    input: VecDeque<(Duration, PointerEvent)>,
    /// How late its input comes.
    lag: Duration,
    /// When it takes no press.
    deaf: Range<Duration>,
    /// Whether it misses every move of the pointer while the button is down.
    ignores_drags: bool,
    is_pressed: bool,
    /// When its window goes blank.
    is_gone: fn(Outcome) -> bool,
}

impl Sluggish {
    fn new(game: Game, seed: u64) -> Self {
        let (now, input, lag, deaf, ignores_drags, is_pressed) = Default::default();
        Self {
            host: host_of(game, seed),
            now,
            input,
            lag,
            deaf,
            ignores_drags,
            is_pressed,
            is_gone: |_| false,
        }
    }

    fn outcome(&self) -> Outcome {
        self.host.scene().outcome()
    }
}

impl Application for Sluggish {
    fn advance_to(&mut self, time: Duration) {
        self.now = time;
        let drawn = ms(time.as_millis() as u64 / 50 * 50);
        while let Some(&(at, event)) = self.input.front().filter(|(at, _)| *at <= drawn) {
            self.host.advance_to(at);
            self.host.pointer(event);
            self.input.pop_front();
        }
        self.host.advance_to(drawn);
    }

    fn pointer(&mut self, event: PointerEvent) {
        match event {
            PointerEvent::Move(_) if self.ignores_drags && self.is_pressed => return,
            PointerEvent::Move(_) => {}
            button => self.is_pressed = button == PointerEvent::Press,
        }
        if event != PointerEvent::Press || !self.deaf.contains(&self.now) {
            self.input.push_back((self.now + self.lag, event));
        }
    }

    fn frame(&mut self, region: Option<Rect>) -> Frame {
        let mut frame = self.host.frame(region);
        if (self.is_gone)(self.outcome()) {
            frame.image.fill(u8::MAX);
        }
        frame
    }

    fn is_over(&self) -> bool {
        false
    }
}

/// Shows a picture for each time, whatever the pointer does.
struct Viewer<Pictures> {
    pictures: Pictures,
    now: Duration,
    pointer: Point,
    presses: Vec<Point>,
}

impl<Pictures> Viewer<Pictures> {
    fn new(pictures: Pictures) -> Self {
        Self { pictures, now: Duration::ZERO, pointer: Point::default(), presses: Vec::new() }
    }
}

impl<Pictures: FnMut(Duration) -> Frame> Application for Viewer<Pictures> {
    fn advance_to(&mut self, time: Duration) {
        self.now = time;
    }

    fn pointer(&mut self, event: PointerEvent) {
        match event {
            PointerEvent::Move(point) => self.pointer = point,
            PointerEvent::Press => self.presses.push(self.pointer),
            PointerEvent::Release => {}
        }
    }

    fn frame(&mut self, _: Option<Rect>) -> Frame {
        (self.pictures)(self.now)
    }

    fn is_over(&self) -> bool {
        false
    }
}

/// Ten seconds of a game that `policy` plays, at its own pace or with `interval` between moves.
fn record(game: Game, policy: &str, interval: Option<Duration>, seed: u64) -> Vec<Frame> {
    const OPENING_MOVES: u32 = 5;
    let options = Options { whole_frames: true, interval, ..options(game, 20) };
    let (mut frames, mut due) = (Vec::new(), Duration::ZERO);
    let mut player = game.entry().player(&ReaderOptions::default(), policy).unwrap();
    simulated::play_observed(&mut host_of(game, seed), &mut *player, &options, &mut |moment| {
        while due <= moment.taken {
            frames.extend(
                (moment.player.tally().moves >= OPENING_MOVES).then(|| moment.frame.clone()),
            );
            due += video_period(game);
        }
    });
    frames.truncate(ms(10_000).div_duration_f64(video_period(game)) as usize);
    frames
}

fn video_period(game: Game) -> Duration {
    ms(if game == Game::Blitz { 80 } else { 250 })
}

/// Plays frames in a loop.
fn video(game: Game, frames: &[Frame]) -> impl FnMut(Duration) -> Frame {
    move |time| frames[time.div_duration_f64(video_period(game)) as usize % frames.len()].clone()
}

/// Shows the start of another game after each `period`.
fn slideshow(game: Game, period: Duration) -> impl FnMut(Duration) -> Frame {
    let mut shown: Option<(u64, Frame)> = None;
    move |time| {
        let slide = time.div_duration_f64(period) as u64;
        shown.take_if(|(old, _)| *old != slide);
        let draw = || {
            let mut host = host_of(game, 14 + slide);
            host.advance_to(ms(3000));
            (slide, host.frame(None))
        };
        shown.get_or_insert_with(draw).1.clone()
    }
}

/// Returns the gestures that were counted as moves.
#[track_caller]
fn assert_gives_up(
    game: Game,
    bot: &mut dyn Player,
    pictures: impl FnMut(Duration) -> Frame,
) -> u32 {
    let mut viewer = Viewer::new(pictures);
    let RunResult { stop, progress, .. } = simulated::play(&mut viewer, bot, &options(game, 45));
    assert!(matches!(stop, Stop::NoEffect(_) | Stop::BoardLost), "{stop:?} after {progress:?}");
    assert!((1..=15).contains(&progress.chosen), "{progress:?}");
    progress.tally.moves
}

#[test]
fn a_video_of_blitz_is_given_up() {
    let own_game = record(Game::Blitz, DEFAULT_POLICY, None, 1);
    assert_gives_up(Game::Blitz, &mut *bot(Game::Blitz), video(Game::Blitz, &own_game));
    let frames = record(Game::Blitz, "still", Some(ms(1700)), 1);
    for mut bot in blitz_bots() {
        assert_gives_up(Game::Blitz, &mut *bot, video(Game::Blitz, &frames));
    }
}

#[test]
fn a_video_of_a_bubble_game_is_given_up() {
    for game in [Game::Shooter, Game::Sort] {
        assert_gives_up(
            game,
            &mut *bot(game),
            video(game, &record(game, DEFAULT_POLICY, None, 29)),
        );
    }
}

/// The last is a still picture.
const SLIDE_PERIODS: [Duration; 3] = [ms(1000), ms(3000), Duration::MAX];

#[test]
fn no_move_is_counted_on_slides_of_blitz() {
    for period in SLIDE_PERIODS {
        for mut bot in blitz_bots() {
            assert_eq!(assert_gives_up(Game::Blitz, &mut *bot, slideshow(Game::Blitz, period)), 0);
        }
    }
}

#[test]
fn no_move_is_counted_on_slides_of_a_bubble_game() {
    for game in [Game::Shooter, Game::Sort] {
        for period in SLIDE_PERIODS {
            assert_eq!(assert_gives_up(game, &mut *bot(game), slideshow(game, period)), 0);
        }
    }
}

#[test]
fn blitz_is_played_on_after_it_has_taken_no_drag_for_six_seconds() {
    for mut bot in blitz_bots() {
        let mut game = Sluggish { deaf: ms(4000)..ms(10_000), ..Sluggish::new(Game::Blitz, 2) };
        let RunResult { stop, progress, .. } =
            simulated::play(&mut game, &mut *bot, &options(Game::Blitz, 16));
        let (tally, moves) = (progress.tally, game.outcome().moves);
        assert_eq!(stop, Stop::Seconds);
        assert!(tally.refused >= 3 && tally.refused_in_a_row <= 1, "{tally:?}");
        assert!(tally.moves.abs_diff(moves) <= 2, "{tally:?} for {moves}");
    }
}

#[test]
fn a_blitz_that_takes_no_drags_is_played_by_clicks() {
    for (mut bot, gesture) in blitz_bots().into_iter().zip([None, Some(SwapGesture::Clicks), None])
    {
        let mut game = Sluggish { ignores_drags: true, ..Sluggish::new(Game::Blitz, 2) };
        let options = Options { gesture, ..options(Game::Blitz, 16) };
        let RunResult { stop, progress, .. } = simulated::play(&mut game, &mut *bot, &options);
        let (tally, moves) = (progress.tally, game.outcome().moves);
        assert_eq!(stop, Stop::Seconds);
        assert!(moves >= 6 && 2 * tally.refused < moves, "{tally:?} for {moves}");
    }
}

#[test]
fn the_moves_of_a_game_that_answers_late_are_counted() {
    for mut bot in blitz_bots() {
        let mut game = Sluggish { lag: ms(200), ..Sluggish::new(Game::Blitz, 4) };
        let RunResult { stop, progress, .. } =
            simulated::play(&mut game, &mut *bot, &options(Game::Blitz, 12));
        let (tally, moves) = (progress.tally, game.outcome().moves);
        assert_eq!(stop, Stop::Seconds);
        // The verdicts on the last two seconds are still due.
        let counted = moves * 10 / 12..=moves;
        assert!(moves >= 5 && counted.contains(&tally.moves), "{tally:?} for {moves}");
        assert!(tally.refused <= game.outcome().refused, "{tally:?}");
    }
}

/// Games have a standard deviation of 200,000, so the bound lies well below their mean.
#[test]
fn the_planner_keeps_its_score_through_pixels() {
    let mut host = host_of(Game::Blitz, 0);
    let options = Options { interval: Some(ms(200)), samples: Some(2), ..Options::default() };
    let ending = simulated::play(&mut host, &mut *bot(Game::Blitz), &options);
    let (counted, outcome) = (ending.progress.tally.moves, host.scene().outcome());
    assert_eq!(ending.stop, Stop::GameOver);
    assert!(outcome.score > 1_600_000 && outcome.refused * 20 < outcome.moves, "{outcome:?}");
    assert!(counted.abs_diff(outcome.moves) * 20 < outcome.moves, "{counted} of {outcome:?}");
}

#[test]
fn a_tooltip_on_a_bubble_game_is_not_pressed() {
    for game in [Game::Shooter, Game::Sort] {
        let presses_on = |picture: &Frame| {
            let mut viewer = Viewer::new(|_| picture.clone());
            simulated::play(&mut viewer, &mut *bot(game), &options(game, 1));
            viewer.presses
        };
        let bare = slideshow(game, Duration::MAX)(Duration::ZERO);
        let aims = presses_on(&bare);
        assert!(!aims.is_empty());
        for aim in aims {
            for ink in [[255, 255, 225, 255], [48, 140, 255, 255], [45, 45, 48, 255]] {
                let (mut covered, tooltip) =
                    (bare.clone(), RgbaImage::from_pixel(14, 8, ink.into()));
                let (x, y) = (aim.x.floor() - 3.0, aim.y.floor() - 3.0);
                imageops::replace(&mut covered.image, &tooltip, x as i64, y as i64);
                let is_on_it = |&press: &Point| Rect::new(x, y, 14.0, 8.0).contains(press);
                assert!(!presses_on(&covered).iter().any(is_on_it), "{game:?}: {ink:?} at {aim:?}");
            }
        }
    }
}

#[test]
fn a_bubble_game_that_vanishes_is_over_only_after_its_last_move() {
    for game in [Game::Shooter, Game::Sort] {
        let stop = |is_gone| {
            let mut app = Sluggish { is_gone, ..Sluggish::new(game, 5) };
            simulated::play(&mut app, &mut *bot(game), &options(game, 120)).stop
        };
        assert_eq!(stop(|outcome| outcome.moves > 0), Stop::BoardLost);
        assert_eq!(stop(|outcome| outcome.won), Stop::GameOver);
    }
}
