//! The windows beside and over a game, and what is kept of it.

use std::fs;

use x11rb::protocol::xproto::{ConnectionExt, Window};

use super::{Display, assert_stopped, count};
use crate::common::{Process, wait_for};

const GAME: &str = "practice --json --seconds 600 --seed 1 --cell-px 31 --mute";

/// The left, top, right and bottom of a window, unless it has gone.
fn edges(display: &Display, window: Window) -> Option<[i16; 4]> {
    let at = display.connection.get_geometry(window).unwrap().reply().ok()?;
    Some([at.x, at.y, at.x + at.width as i16, at.y + at.height as i16])
}

fn window_over(display: &Display, game: Window) -> Window {
    wait_for("another window", || Some(display.window()).filter(|&window| window != game))
}

#[test]
fn the_view_opens_beside_the_game_and_closing_it_stops_play_which_the_history_keeps() {
    let (display, data) = (Display::start(), tempfile::tempdir().unwrap());
    let launch =
        |arguments| Process::start(display.command(arguments).env("XDG_DATA_HOME", data.path()));
    let _game = display.launch(GAME);
    let game = display.window();
    for arguments in ["play --json --show", "play --json --show --no-history"] {
        let (presses, mut bot) = (display.presses(), launch(arguments));
        let view = window_over(&display, game);
        let [view_edges, game_edges] = [view, game].map(|window| edges(&display, window).unwrap());
        assert!(view_edges[0] >= game_edges[2] || view_edges[2] <= game_edges[0], "{view_edges:?}");
        wait_for("some moves", || (display.presses() >= presses + 8).then_some(()));
        display.shell("xdotool key F8");
        bot.wait_for_message("Paused. F8 resumes.");
        display.close_window(view);
        let summary = assert_stopped(bot, "key", 0).json();
        assert!(count(&summary, "score") > 0 && !display.is_button_down(), "{summary}");
        let history = launch("history --json").finish().json_lines();
        assert_eq!((count(&history[1], "games"), &history[0]["edition"]), (1, &"practice".into()));
    }
}

#[test]
fn the_view_makes_way_for_a_game_that_is_moved_under_it() {
    let display = Display::start();
    let _game = display.launch(GAME);
    let (game, bot) = (display.window(), display.launch("play --json --show --keep-playing"));
    let view = window_over(&display, game);
    let [left, top, ..] = edges(&display, view).unwrap();
    display.move_window(game, left.into(), top.into());
    wait_for("the view to close", || edges(&display, view).is_none().then_some(()));
    let presses = display.presses();
    wait_for("more moves", || (display.presses() >= presses + 2).then_some(()));
    display.shell("xdotool key Escape");
    assert_stopped(bot, "key", 0);
}

#[test]
fn a_hint_lies_on_the_game_lets_presses_through_and_replays_with_its_review() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let _game = display.launch(GAME);
    let (game, home, recording) = (display.window(), display.pointer(), folder.path().join("game"));
    let mut bot = Process::start(display.command("play --json --hint --record").arg(&recording));
    bot.wait_for_message("Drag the");
    let bars = wait_for("four bars", || {
        let windows =
            display.connection.query_tree(display.root).unwrap().reply().unwrap().children;
        let is_thin = |[left, top, right, bottom]: &[i16; 4]| (right - left).min(bottom - top) == 2;
        let bars = windows.into_iter().filter_map(|window| edges(&display, window)).filter(is_thin);
        Some(Vec::from_iter(bars)).filter(|bars| bars.len() == 4 && display.window() != game)
    });
    for [left, top, right, bottom] in &bars {
        let (root, x, y) = (display.root, (left + right) / 2, (top + bottom) / 2);
        let under = display.connection.translate_coordinates(root, root, x, y).unwrap().reply();
        assert_eq!(under.unwrap().child, game);
    }
    assert_eq!((display.pointer(), display.presses()), (home, 0));

    let [left, top] = [0, 1].map(|edge| bars.iter().map(|bar| bar[edge]).min().unwrap() + 16);
    let [right, bottom] = [2, 3].map(|edge| bars.iter().map(|bar| bar[edge]).max().unwrap() - 16);
    display.shell(&format!(
        "xdotool mousemove {left} {top} mousedown 1 mousemove {right} {bottom} mouseup 1"
    ));
    wait_for("the next hint", || (bot.stderr().matches("Drag the").count() > 1).then_some(()));
    display.shell("xdotool key Escape");
    let review = &assert_stopped(bot, "key", 0).json()["review"];
    assert_eq!((count(review, "judged"), count(review, "best"), display.presses()), (1, 1, 1));

    let replay = |arguments: &str| {
        Process::start(display.command(arguments).arg(&recording).current_dir(&folder))
    };
    assert!(replay("replay").finish().stdout.contains("best swap 1 of 1 times"));
    assert_eq!(replay("replay --gif game.gif --clip 0,60").finish().code, Some(0));
    assert!(fs::read(folder.path().join("game.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(replay("replay --gif none.gif --clip 900,901").finish().stderr.contains("no frame"));
    assert_eq!(replay("replay --show").finish().code, Some(0));
}
