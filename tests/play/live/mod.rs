//! The bot and a game as two processes that share only a desktop, which each test starts for itself.

mod bubbles;
mod cover;
mod display;
mod gnome;
mod match3;
mod on_gnome;
mod on_sway;
mod on_wine;
mod on_x11;
mod viewer;
mod wayland;

use serde_json::Value;

use crate::common::{Finished, Process};
use cover::{Cover, Wallpaper};
use display::Display;

fn count(line: &Value, field: &str) -> u64 {
    line[field].as_u64().unwrap()
}

#[track_caller]
fn assert_stopped(bot: Process, stopped: &str, code: i32) -> Finished {
    let finished = bot.finish();
    let ending = (finished.json()["stopped"].clone(), finished.code);
    assert_eq!(ending, (stopped.into(), Some(code)), "{finished:?}");
    finished
}

/// Waits for the end of a practice game, which must have accepted 95% of the drags.
#[track_caller]
fn assert_plays_to_the_end(bot: Process, game: Process) {
    let game = game.finish().json();
    let bot = assert_stopped(bot, "game-over", 0).json();
    println!("{game}\n{bot}");
    assert!(count(&game, "moves") >= (19 * count(&game, "refused")).max(40), "{game}");
}
