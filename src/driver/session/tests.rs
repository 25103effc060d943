//! The loop against the mock game, on the simulated clock.

use std::sync::Arc;

use super::{Session, Settings};
use crate::desktop::{Application, SwapGesture};
use crate::driver::mock::{BOARD, EMPTY, MOVES, MockConditions, MockGame, MockPlayer, PLAIN, ms};
use crate::driver::simulated::{self, Options, RunResult};
use crate::driver::{Capture, Command, Event, NoEffectCause, Notice, Purpose, Stop};
use crate::vision::Rect;

struct Run {
    game: MockGame,
    player: MockPlayer,
    ending: RunResult,
}

fn for_seconds(seconds: u64) -> Options {
    Options { time_limit: ms(seconds * 1000), ..Options::default() }
}

fn play(script: fn(u128) -> MockConditions, options: &Options) -> Run {
    play_as(MockPlayer::default(), script, options)
}

fn play_as(mut player: MockPlayer, script: fn(u128) -> MockConditions, options: &Options) -> Run {
    let mut game = MockGame::new(script);
    let ending = simulated::play(&mut game, &mut player, options);
    assert!(!game.is_button_down());
    Run { game, player, ending }
}

impl Run {
    fn presses_between(&self, from_ms: u64, to_ms: u64) -> usize {
        let period = ms(from_ms)..ms(to_ms);
        self.game.presses.iter().filter(|press| period.contains(&press.time)).count()
    }

    fn drags(&self) -> usize {
        self.game.presses.iter().filter(|press| press.dragged.is_some()).count()
    }

    fn last_hold_ms(&self) -> u128 {
        let press = self.game.presses.last().unwrap();
        (press.released.unwrap() - press.time).as_millis()
    }
}

#[test]
fn drags_keep_the_interval_and_land_after_the_latency() {
    for latency in [0, 5, 50, 150].map(ms) {
        let run = play(|_| PLAIN, &Options { latency, interval: Some(ms(250)), ..for_seconds(5) });
        assert_eq!(run.game.presses.len(), 20);
        // The first gap is longer where no frame has yet shown how long frames take.
        for pair in run.game.presses[1..].windows(2) {
            assert_eq!(pair[1].time - pair[0].time, ms(250));
        }
        for (press, (turn, taken)) in run.game.presses.iter().zip(&run.player.turns) {
            assert_eq!((press.dragged, turn.lands), (Some(*taken + latency), *taken + latency));
        }
    }
}

#[test]
fn a_frame_is_timed_for_a_move_that_the_player_foresees() {
    for opening in [1001, 1012, 1023].map(ms) {
        let mut player = MockPlayer::default();
        player.opening = Some(opening);
        assert_eq!(play_as(player, |_| PLAIN, &for_seconds(2)).player.turns[0].1, opening);
    }
}

#[test]
fn the_tally_includes_the_last_gesture() {
    let run = play(|_| PLAIN, &Options { time_limit: ms(1045), ..Options::default() });
    assert_eq!(run.ending.stop, Stop::Seconds);
    assert_eq!((run.ending.progress.tally.moves, run.game.accepted()), (11, 11));
}

#[test]
fn dropped_frames_cost_little_and_a_seed_repeats_them() {
    let options = Options { dropped_frames: 0.3, seed: 7, ..for_seconds(10) };
    let run = play(|_| PLAIN, &options);
    assert!((70..100).contains(&run.game.accepted()), "{}", run.game.accepted());
    assert_eq!(run.game.presses, play(|_| PLAIN, &options).game.presses);
}

#[test]
fn a_gesture_that_leaves_the_board_is_never_made() {
    let mut player = MockPlayer::default();
    player.aims_outside = true;
    let run = play_as(player, |_| PLAIN, &for_seconds(2));
    assert!(run.ending.progress.chosen > 0);
    assert_eq!(run.game.presses, []);
}

#[test]
fn a_window_that_moves_or_is_resized_is_followed() {
    let script = |time| match time {
        ..2000 => PLAIN,
        2000..4000 => MockConditions { board: Some(Rect::new(19.0, 19.0, 24.0, 24.0)), ..PLAIN },
        _ => MockConditions { board: Some(Rect::new(70.0, 30.0, 40.0, 40.0)), ..PLAIN },
    };
    let run = play(script, &for_seconds(6));
    assert!(run.presses_between(2000, 4000) >= 17 && run.presses_between(4000, 6000) >= 16);
    let late = |press: &&_| matches!(press, crate::driver::mock::Press { accepted: false, .. });
    assert!(run.game.presses.iter().filter(late).count() <= 2, "only drags already under way miss");
}

#[test]
fn a_closed_window_loses_the_board_after_five_seconds() {
    let run = play(|time| if time < 2000 { PLAIN } else { EMPTY }, &for_seconds(60));
    assert_eq!(run.ending.stop, Stop::BoardLost);
    assert!((ms(7000)..ms(7300)).contains(&run.ending.time));
    assert_eq!(run.presses_between(2050, 60_000), 0);
}

const DIALOG: MockConditions =
    MockConditions { dialog: Some(Rect { width: 8.0, height: 8.0, ..BOARD }), ..PLAIN };

#[test]
fn a_dialog_over_part_of_the_board_is_awaited() {
    let script = |time| if (1000..5000).contains(&time) { DIALOG } else { PLAIN };
    let run = play(script, &for_seconds(7));
    assert_eq!(run.presses_between(1050, 5000), 0);
    assert!(run.presses_between(5000, 7000) >= 18);
}

#[test]
fn a_dialog_that_stays_loses_the_board() {
    let run = play(|time| if time < 1000 { PLAIN } else { DIALOG }, &for_seconds(60));
    assert_eq!((run.presses_between(1050, 60_000), run.ending.stop), (0, Stop::BoardLost));
}

#[test]
fn keep_playing_waits_for_the_next_game() {
    let script = |time| if (1000..20_000).contains(&time) { EMPTY } else { PLAIN };
    let run = play(script, &Options { keep_playing: true, ..for_seconds(22) });
    assert!(run.ending.notices.contains(&Notice::BoardLost));
    assert!(run.presses_between(20_000, 22_000) >= 16);
}

#[test]
fn a_black_screen_gets_advice_once_and_is_searched_once() {
    let run = play(|_| EMPTY, &for_seconds(30));
    assert_eq!(run.ending.notices, [Notice::NoBoard { blank: true }]);
    assert_eq!((run.ending.stop, run.player.searches), (Stop::Seconds, 1));
    assert!(!run.ending.progress.saw_board);
}

#[test]
fn a_game_that_ignores_short_drags_gets_longer_ones() {
    let run = play(|_| MockConditions { shortest_hold: ms(60), ..PLAIN }, &for_seconds(30));
    assert!(run.ending.notices.contains(&Notice::Slowed(ms(80))));
    let tally = run.ending.progress.tally;
    assert!(tally.moves > 180 && tally.refused <= 12, "{tally:?}");
}

#[test]
fn the_hold_shortens_again_after_a_freeze() {
    let script =
        |time| MockConditions { shortest_hold: ms(if time < 2500 { 9999 } else { 0 }), ..PLAIN };
    let run = play(script, &for_seconds(12));
    assert_eq!((run.last_hold_ms(), run.ending.stop), (20, Stop::Seconds));
}

#[test]
fn a_game_that_ignores_everything_is_given_up_after_one_retry() {
    let run = play(|_| MockConditions { shortest_hold: ms(9999), ..PLAIN }, &for_seconds(60));
    assert_eq!(run.ending.stop, Stop::NoEffect(NoEffectCause::GesturesIgnored));
    // Clicks take longer, so its time is up one move before the end of the retry.
    assert_eq!((run.player.turns.len(), run.last_hold_ms()), (2 * usize::from(MOVES) - 1, 320));
    assert!(run.ending.time < ms(9000));
}

#[test]
fn a_picture_that_lags_the_game_is_played_unless_it_lags_by_seconds() {
    let run = play(|_| MockConditions { display_lag: ms(300), ..PLAIN }, &for_seconds(20));
    assert!(run.game.accepted() > 0);
    let run = play(|_| MockConditions { display_lag: ms(3000), ..PLAIN }, &for_seconds(60));
    assert!(matches!(run.ending.stop, Stop::NoEffect(_)), "{:?}", run.ending.stop);
    assert!((1..=15).contains(&run.player.turns.len()), "{}", run.player.turns.len());
}

#[test]
fn the_pause_key_holds_play_for_as_long_as_it_likes_even_with_the_board_covered() {
    let (mut game, mut player) = (MockGame::new(|_| PLAIN), MockPlayer::default());
    let (board, cover) =
        (Arc::new(game.frame(None)), Arc::new(MockGame::new(|_| EMPTY).frame(None)));
    let mut session = Session::new(&mut player, Settings::default());
    let show = |session: &mut Session, purpose, frame: &Arc<_>, time| {
        let capture = Capture { purpose, monitor: 0, frame: Arc::clone(frame), taken: ms(time) };
        let commands = session.step(ms(time), &Event::Frame(capture));
        assert!(!commands.iter().any(|command| matches!(command, Command::Stop(_))));
        session.is_ready(ms(time))
    };
    assert!(show(&mut session, Purpose::Search, &board, 0));
    session.step(ms(10), &Event::PauseKey);
    for (frame, time) in [(&board, 20), (&board, 9000), (&cover, 10_000), (&cover, 60_000)] {
        assert!(!show(&mut session, Purpose::Watch, frame, time));
    }
    session.step(ms(61_000), &Event::PauseKey);
    assert!(!show(&mut session, Purpose::Watch, &cover, 62_000));
    assert!(show(&mut session, Purpose::Watch, &board, 63_000));
}

const CLICKS_ONLY: MockConditions =
    MockConditions { takes_drags: false, takes_clicks: true, ..PLAIN };

#[test]
fn a_game_that_takes_only_clicks_gets_them_after_two_drags() {
    let run = play(|_| CLICKS_ONLY, &for_seconds(20));
    let tally = run.ending.progress.tally;
    assert!(run.ending.notices.contains(&Notice::OnlyClicks));
    assert!(run.drags() == 2 && tally.refused == 2 && tally.moves > 100, "{tally:?}");
}

#[test]
fn a_game_that_takes_only_slow_clicks_gets_them() {
    let run = play(|_| MockConditions { shortest_hold: ms(120), ..CLICKS_ONLY }, &for_seconds(30));
    assert_eq!((&run.ending.stop, run.last_hold_ms()), (&Stop::Seconds, 160));
    assert!(run.game.accepted() > 30, "{:?}", run.ending.progress.tally);
}

#[test]
fn a_game_that_takes_both_is_dragged_whenever_its_countdown_ends() {
    fn script<const START: u128>(time: u128) -> MockConditions {
        let shortest_hold = ms(if time < START { 9999 } else { 0 });
        MockConditions { takes_clicks: true, shortest_hold, ..PLAIN }
    }
    for script in [script::<400>, script::<500>, script::<700>, script::<900>, script::<1200>] {
        let run = play(script, &for_seconds(12));
        assert!(
            run.game.presses.iter().rev().take(30).all(|it| it.accepted && it.dragged.is_some())
        );
    }
}

#[test]
fn a_gesture_that_is_given_is_the_only_one_made() {
    let drags = Options { gesture: Some(SwapGesture::Drag), ..for_seconds(20) };
    let mut player = MockPlayer::default();
    player.gesture = Some(SwapGesture::Clicks);
    let run = play_as(player, |_| CLICKS_ONLY, &drags);
    assert_eq!((run.drags(), run.game.accepted()), (run.game.presses.len(), 0));

    let mut player = MockPlayer::default();
    player.gesture = Some(SwapGesture::Clicks);
    let run = play_as(player, |_| CLICKS_ONLY, &for_seconds(5));
    assert_eq!((run.drags(), run.ending.progress.tally.refused), (0, 0));
    let second_clicks = run.game.presses.iter().filter(|press| press.accepted);
    assert!(second_clicks.map(|it| it.time).eq(run.player.turns.iter().map(|it| it.0.lands)));
}

#[test]
fn clicks_that_are_out_of_step_with_the_game_let_go_of_its_selection() {
    let (mut game, mut player) = (MockGame::new(|_| CLICKS_ONLY), MockPlayer::default());
    game.selected = Some(BOARD.centre());
    let options = Options { gesture: Some(SwapGesture::Clicks), ..for_seconds(5) };
    let tally = simulated::play(&mut game, &mut player, &options).progress.tally;
    assert!(tally.refused == 2 && tally.moves > 30, "{tally:?}");
}
