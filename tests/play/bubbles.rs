//! The bot and each bubble game as two processes that share only a display.

use serde_json::Value;

use crate::common::Display;

/// The game's account of its end, which the bot must have seen too.
fn play(game: &str, options: &str) -> Value {
    let display = Display::start();
    let mut bot = display.launch(&format!("play --game {game} --json"));
    bot.wait_for_message("Looking for a board");
    let practice = format!("practice {game} --seconds 60 --cell-px 26 --json --mute {options}");
    let result = display.launch(&practice).finish().json();
    assert_eq!(result["won"], true, "{result}");
    let summary = bot.finish().json();
    assert_eq!(summary["stopped"], "game-over", "{summary}");
    assert!(!display.is_button_down());
    result
}

#[test]
fn it_wins_a_shooter_game() {
    assert_eq!(play("shooter", "--seed 1")["refused"], 0);
}

#[test]
fn it_wins_a_hard_sorting_level() {
    assert_eq!(play("sort", "--level 25")["score"], 700);
}
