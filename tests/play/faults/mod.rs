//! The whole bot against the practice Blitz while things go wrong, on a simulated clock.

mod desk;

use std::ops::Range;
use std::time::Duration;

use blitzbot::internals::simulated::{Options, RunResult};
use blitzbot::internals::{
    BlitzPlayer, NoEffectCause, Notice, Outcome, Point, Reader, Stop, simulated,
};
use desk::{CALM, Conditions, Cover, Desk};

/// When the trouble starts, and when a drag chosen before it has been pressed, in milliseconds.
const ONSET: u128 = 3500;
const NOTICED: u128 = ONSET + 100;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

struct Run {
    desk: Desk,
    ending: RunResult,
}

fn play(seconds: u64, script: fn(u128) -> Conditions) -> Run {
    play_with(Options { time_limit: ms(seconds * 1000), ..Options::default() }, script)
}

fn play_with(options: Options, script: fn(u128) -> Conditions) -> Run {
    // This policy makes one sure swap on each still board, so pauses and refusals mean something.
    let mut player = BlitzPlayer::new(Reader::built_in(), "still").unwrap();
    let mut desk = Desk::new(script);
    let ending = simulated::play(&mut desk, &mut player, &options);
    assert!(!desk.is_button_down);
    Run { desk, ending }
}

impl Run {
    /// How many presses fell in a span of milliseconds, all of which must be on cells in view.
    #[track_caller]
    fn presses_in(&self, span: Range<u128>) -> usize {
        let presses = self.desk.presses.iter().filter(|(time, _)| span.contains(&time.as_millis()));
        presses.inspect(|(time, is_on_grid)| assert!(is_on_grid, "a miss at {time:?}")).count()
    }

    #[track_caller]
    fn assert_played_on(&self, least_moves: u32) {
        let Outcome { moves, refused, .. } = self.desk.outcome();
        assert_eq!(self.ending.stop, Stop::Seconds);
        assert!(moves >= least_moves && refused <= 1, "{moves} and {refused} refused");
    }

    #[track_caller]
    fn assert_stopped_pressing(&self) {
        assert!(self.presses_in(0..ONSET) > 0);
        assert_eq!((self.presses_in(NOTICED..u128::MAX), &self.ending.stop), (0, &Stop::BoardLost));
    }
}

fn covered_from_the_onset(time: u128, cover: Cover) -> Conditions {
    Conditions { cover: (time >= ONSET).then_some(cover), ..CALM }
}

/// An icon in a gem's colour in every cell, within the shape for which `distance` is small.
fn icons(x: f32, y: f32, distance: fn(f32, f32) -> f32) -> Option<[u8; 3]> {
    const COLOURS: [u32; 7] =
        [0xe81634, 0xfc8014, 0xfcde18, 0x18c848, 0x1a84fa, 0xc82ce8, 0xd4d8e2];
    let (column, row) = ((x + 16.0) as usize, (y + 16.0) as usize);
    let is_icon = distance(x - x.floor() - 0.5, y - y.floor() - 0.5) < 0.39;
    let colour = COLOURS[(column * column + 3 * row + column * row) % COLOURS.len()];
    let [_, rgb @ ..] = u32::to_be_bytes(if is_icon { colour } else { 0x1a1a2c });
    Some(rgb)
}

#[test]
fn square_icons_in_the_place_of_the_gems_are_never_pressed() {
    let script =
        |time| covered_from_the_onset(time, |x, y| icons(x, y, |x, y| x.abs().max(y.abs())));
    play(20, script).assert_stopped_pressing();
}

#[test]
fn round_icons_in_the_place_of_the_gems_are_never_pressed() {
    let script = |time| covered_from_the_onset(time, |x, y| icons(x, y, f32::hypot));
    play(20, script).assert_stopped_pressing();
}

#[test]
fn a_screen_that_goes_black_loses_the_board() {
    play(20, |time| covered_from_the_onset(time, |_, _| Some([0; 3]))).assert_stopped_pressing();
}

#[test]
fn a_dialog_over_part_of_the_grid_is_never_pressed() {
    const DIALOG: Cover = |x, y| (x > 3.6 && (1.8..5.2).contains(&y)).then_some([216; 3]);
    let run = play(9, |time| if time < 6000 { covered_from_the_onset(time, DIALOG) } else { CALM });
    assert!(run.presses_in(NOTICED..9000) >= 2);
    run.assert_played_on(4);
}

#[test]
fn tooltips_that_leave_most_of_their_gems_showing_are_never_pressed() {
    const TOOLTIPS: Cover = |x, y| {
        let is_on_centres = (0.45..0.9).contains(&y.fract()) && (2.45..5.55).contains(&x);
        (is_on_centres && [3, 6].contains(&(y as u8))).then_some([255, 255, 225])
    };
    let run = play(20, |time| covered_from_the_onset(time, TOOLTIPS));
    assert!(run.presses_in(NOTICED..20_000) >= 2);
}

/// The board at half of its light, with a small dialog in its middle.
const MODAL: Conditions = Conditions {
    tint: Some([0.5; 3]),
    cover: Some(|x, y| ((3.0..5.0).contains(&x) && (3.0..5.0).contains(&y)).then_some([216; 3])),
    ..CALM
};

#[test]
fn a_board_behind_a_modal_dialog_is_left_alone_until_that_closes() {
    let at_launch = play(20, |time| if time < 16_000 { MODAL } else { CALM });
    let in_play = play(20, |time| if (ONSET..16_000).contains(&time) { MODAL } else { CALM });
    for (run, since) in [(at_launch, 0), (in_play, NOTICED)] {
        assert_eq!(run.presses_in(since..16_000), 0);
        let told = Notice::Obstacle("a dialog covers the board; close it".into());
        assert!(run.ending.notices.contains(&told), "{:?}", run.ending.notices);
        assert!(run.presses_in(16_000..20_000) > 0);
    }
}

#[test]
fn a_night_light_does_not_stop_play() {
    const NIGHT: Conditions = Conditions { tint: Some([1.0, 0.76, 0.52]), ..CALM };
    play(9, |_| NIGHT).assert_played_on(4);
    play(9, |time| if time < ONSET { CALM } else { NIGHT }).assert_played_on(4);
}

#[test]
fn a_screenshot_beside_a_game_that_has_closed_is_never_pressed() {
    let script = |time| Conditions {
        shows_screenshot: time > 2500,
        ..covered_from_the_onset(time, |_, _| Some([48, 80, 112]))
    };
    play(20, script).assert_stopped_pressing();
}

#[test]
fn a_window_that_moves_and_is_then_resized_is_followed() {
    let run = play(9, |time| match time {
        ..ONSET => CALM,
        ONSET..6000 => Conditions { corner: Point::new(150.0, 100.0), ..CALM },
        _ => Conditions { cell_px: 40.0, ..CALM },
    });
    assert!(run.presses_in(NOTICED..6000) > 0 && run.presses_in(6100..9000) > 0);
    run.assert_played_on(4);
}

#[test]
fn a_window_that_moves_by_exactly_one_cell_is_followed() {
    const MOVED: Point = Point::new(CALM.corner.x + CALM.cell_px, CALM.corner.y);
    let run =
        play(9, |time| if time < ONSET { CALM } else { Conditions { corner: MOVED, ..CALM } });
    assert!(run.presses_in(NOTICED..9000) >= 2);
    run.assert_played_on(4);
}

#[test]
fn frames_that_take_300_ms_to_arrive_are_played_on() {
    let options = Options { latency: ms(300), time_limit: ms(9000), ..Options::default() };
    play_with(options, |_| CALM).assert_played_on(4);
}

#[test]
fn a_picture_300_ms_behind_the_game_is_played_on() {
    play(9, |_| Conditions { lag: ms(300), ..CALM }).assert_played_on(4);
}

#[test]
fn a_picture_3_s_behind_the_game_is_given_up() {
    let run = play(60, |_| Conditions { lag: ms(3000), ..CALM });
    assert!(run.presses_in(0..u128::MAX) > 0);
    assert_eq!(run.ending.stop, Stop::NoEffect(NoEffectCause::MostlyRefused));
}

#[test]
fn a_game_that_ignores_drags_under_60_ms_gets_longer_ones() {
    let run = play(12, |_| Conditions { shortest_drag: ms(60), ..CALM });
    assert!(run.ending.notices.iter().any(|notice| matches!(notice, Notice::Slowed(_))));
    run.assert_played_on(4);
}

#[test]
fn a_game_that_ignores_every_drag_is_given_up() {
    let run = play(40, |_| Conditions { shortest_drag: ms(9999), ..CALM });
    assert_eq!(run.ending.stop, Stop::NoEffect(NoEffectCause::GesturesIgnored));
}
