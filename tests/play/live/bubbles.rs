//! The bot and each bubble game as two processes that share only a display.

use serde_json::Value;

use super::{Display, Wallpaper};
use crate::common::{Process, wait_for};

/// The game's account of its end, which the bot must have seen too. Its recording must show
/// only the game, and replay.
fn play(game: &str, options: &str) -> Value {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let wallpaper = Wallpaper::open(&display);
    let mut command = display.command(&format!("play --game {game} --json --record"));
    let mut bot = Process::start(command.arg(folder.path()));
    bot.wait_for_message("Looking for a board");
    let practice = format!("practice {game} --seconds 600 --cell-px 26 --json --mute {options}");
    let mut practice = display.launch(&practice);
    wait_for("the end", || (practice.has_ended() || bot.has_ended()).then_some(()));
    let bot = bot.finish();
    assert_eq!(bot.json()["stopped"], "game-over", "{bot:?}");
    assert_eq!(bot.json()["won"], true, "{bot:?}");
    let result = practice.finish().json();
    assert_eq!(result["won"], true, "{result}");
    wallpaper.assert_absent_from(folder.path());
    assert!(!display.is_button_down());
    let replay = Process::start(display.command("replay").arg(folder.path())).finish();
    assert!(replay.stderr.contains("all as they were chosen live"), "{replay:?}");
    result
}

#[test]
fn it_wins_a_shooter_game() {
    assert_eq!(play("shooter", "--seed 1")["refused"], 0);
}

#[test]
fn a_hint_on_a_puzzle_that_stays_as_it_is_comes_once_and_opens_the_view() {
    let display = Display::start();
    let _game = display.launch("practice sort --seconds 600 --cell-px 26 --level 3 --mute");
    let (game, mut bot) = (display.window(), display.launch("play --game sort --hint"));
    bot.wait_for_message("Move the");
    wait_for("the view", || (display.window() != game).then_some(()));
    display.close_window(display.window());
    let said = bot.finish().stderr;
    assert_eq!((said.matches("Move the").count(), display.presses()), (1, 0), "{said}");
}

#[test]
fn it_wins_a_hard_sorting_level() {
    assert_eq!(play("sort", "--level 25")["score"], 700);
}
