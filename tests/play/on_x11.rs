//! The bot and the practice game as two processes that share only a display.

use std::fs;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use x11rb::protocol::xproto::{ConnectionExt, Rectangle};

use crate::common::{Cover, Display, Finished, Process, wait_for};

/// No press follows a frame by this long.
const STALE: Duration = Duration::from_millis(700);

/// A long game in a small window, which is cheap to draw.
fn open_game(display: &Display) -> Process {
    let game = display.launch("practice --seconds 600 --seed 1 --cell-px 31 --mute");
    display.window();
    game
}

fn window_area(display: &Display) -> Rectangle {
    let place = display.connection.get_geometry(display.window()).unwrap().reply().unwrap();
    Rectangle { x: place.x, y: place.y, width: place.width, height: place.height }
}

fn wait_for_press_in(display: &Display, Rectangle { x, y, width, height }: Rectangle) {
    wait_for("a press in the game", || {
        let (at_x, at_y) = display.pointer();
        let is_inside =
            (x..x + width as i16).contains(&at_x) && (y..y + height as i16).contains(&at_y);
        (is_inside && display.is_button_down()).then_some(())
    });
}

fn wait_for_press(display: &Display) {
    wait_for_press_in(display, window_area(display));
}

fn press_escape(display: &Display) {
    display.shell("xdotool key --delay 0 Escape");
}

#[track_caller]
fn assert_ended(display: &Display, bot: Process, stopped: &str, code: i32) -> Finished {
    let finished = bot.finish();
    assert_eq!((finished.json()["stopped"].as_str(), finished.code), (Some(stopped), Some(code)));
    assert!(!display.is_button_down());
    finished
}

fn count(line: &Value, field: &str) -> u64 {
    line[field].as_u64().unwrap()
}

/// The game's own account of one game, and the bot's.
fn play_one_game(display: &Display, bot: &mut Command, options: &str) -> (Value, Value) {
    let mut bot = Process::start(bot);
    bot.wait_for_message("Looking for a board");
    let game = display.launch(&format!("practice --json --cell-px 37 --mute {options}")).finish();
    press_escape(display);
    let summary = bot.finish();
    assert_eq!(summary.code, Some(0), "{summary:?}");
    (game.json(), summary.json())
}

/// At least 45 swaps in 25 s with at most 5% refused, in short form.
#[test]
fn it_plays_a_practice_game_briskly_and_cleanly() {
    let (display, mut games) = (Display::start(), Vec::new());
    // A busy machine can spoil any one game.
    let is_good = |seed| {
        let options = format!("--seconds 10 --seed {seed}");
        let (game, _) = play_one_game(&display, &mut display.command("play --json"), &options);
        let (moves, refused) = (count(&game, "moves"), count(&game, "refused"));
        games.push(game);
        moves >= 18 && refused * 20 <= moves + refused
    };
    assert!((1..=4).any(is_good), "{games:?}");
}

#[test]
fn a_recording_replays_to_the_decisions_made_live() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let mut bot = display.command("play --json --record");
    let (game, summary) = play_one_game(&display, bot.arg(folder.path()), "--seconds 10 --seed 2");
    let moves = count(&game, "moves");
    assert!(moves > 0 && count(&summary, "chosen") >= moves, "{summary} but {game}");

    let replay = Process::start(display.command("replay --json").arg(folder.path())).finish();
    let frames = replay.json_lines();
    assert!(frames.iter().all(|frame| frame["as_recorded"] == true), "{}", replay.stderr);
    assert!(frames.iter().filter(|frame| frame["swap"].is_object()).count() as u64 >= moves);

    let again = Process::start(display.command("play --record").arg(folder.path())).finish();
    assert!(again.code == Some(2) && again.stderr.contains("not empty"), "{again:?}");
}

#[test]
fn every_way_out_releases_the_button_in_mid_drag() {
    let display = Display::start();
    let _game = open_game(&display);
    for way in ["Esc", "INT", "TERM", "HUP", "QUIT", "TSTP"] {
        let bot = display.launch("play --json --drag-ms 5000");
        wait_for_press(&display);
        if way == "Esc" {
            press_escape(&display);
            assert_ended(&display, bot, "key", 0);
        } else {
            bot.signal(way);
            assert_ended(&display, bot, "signal", 130);
        }
    }
}

#[test]
fn it_follows_the_window_and_yields_to_the_user() {
    let display = Display::start();
    let _game = open_game(&display);
    let mut bot = display.launch("play --json");
    wait_for_press(&display);
    display.move_window(display.window(), 700, 500);
    wait_for_press(&display);
    // The bot may be moving the pointer at that instant, and undo one nudge unawares.
    display.shell("for x in 5 15 25; do xdotool mousemove $x 890; done");
    bot.wait_for_message("You have the mouse");
    wait_for_press(&display);
    press_escape(&display);
    assert_ended(&display, bot, "key", 0);
}

#[test]
fn a_dry_run_leaves_the_pointer_alone_and_outlives_a_closed_output() {
    let display = Display::start();
    let _game = open_game(&display);
    let home = display.pointer();
    display.launch("play --dry-run").wait_for_message("Found");
    let summary =
        assert_ended(&display, display.launch("play --json --dry-run --seconds 8"), "seconds", 0);
    assert!(count(&summary.json(), "chosen") > 0);
    assert_eq!(display.pointer(), home);

    let mut command = display.command("play --dry-run --seconds 1.5");
    let mut bot = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop((bot.stdout.take(), bot.stderr.take()));
    assert!(matches!(bot.wait().unwrap().code(), Some(0 | 1)));
}

#[test]
fn what_takes_the_place_of_a_closed_game_is_never_pressed() {
    let display = Display::start();
    let game = open_game(&display);
    let (bot, game_area) = (display.launch("play --json"), window_area(&display));
    wait_for_press(&display);
    let cover = Cover::open(&display, game_area, 0xd8d8d8);
    drop(game);
    thread::sleep(STALE);
    cover.take_presses();
    assert_ended(&display, bot, "game-over", 0);
    assert_eq!(cover.take_presses(), 0);
}

#[test]
fn of_two_boards_it_names_the_one_that_it_chose() {
    let display = Display::start();
    let _left = open_game(&display);
    let first = display.window();
    display.move_window(first, 0, 0);
    let _right = open_game(&display);
    wait_for("both boards to be in view", || {
        let mut bot = display.launch("play --dry-run");
        bot.wait_for_message("on monitor 0");
        bot.stderr().contains("2 boards are in view. Chose: practice grid").then_some(())
    });
}

#[test]
fn a_recording_that_a_kill_cuts_off_replays() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let _game = open_game(&display);
    let bot = Process::start(display.command("play --dry-run --record").arg(folder.path()));
    wait_for("a recorded drag", || {
        let journal = fs::read_to_string(folder.path().join("recording.jsonl")).ok()?;
        journal.contains("withheld").then_some(())
    });
    drop(bot);
    let replay = Process::start(display.command("replay").arg(folder.path())).finish();
    assert!(replay.stdout.contains("drag from"), "{replay:?}");
    assert!(replay.stderr.contains("all as they were chosen live"), "{replay:?}");
}

#[test]
fn the_demo_plays_its_own_window_with_the_mouse() {
    let display = Display::start();
    let home = display.pointer();
    let demo = display.launch("demo --json --seconds 10 --seed 1 --cell-px 31 --mute").finish();
    let [bot, game] = &demo.json_lines()[..] else { panic!("{demo:?}") };
    assert!(demo.code == Some(0) && bot["stopped"] == "game-over", "{demo:?}");
    assert!(count(game, "moves") > 0 && display.pointer() != home, "{demo:?}");
}

#[test]
fn scaled_text_a_second_monitor_and_either_way_of_capture_all_hit_the_game() {
    for (server, method) in
        [("x24", "MIT-SHM"), ("x30", "MIT-SHM"), ("x24 -extension MIT-SHM", "xcap")]
    {
        let display = Display::with(&format!("-screen 0 1280x900{server}"));
        display.shell("echo 'Xft.dpi: 192' | xrdb -nocpp -load");
        if server == "x30" {
            assert!(display.launch("doctor").finish().stdout.contains(method));
            continue;
        }
        if method == "MIT-SHM" {
            display.shell("xrandr --setmonitor A 601/1x900/1+0+0 screen --setmonitor B 679/1x800/1+601+100 none");
        }
        let _game = open_game(&display);
        display.move_window(display.window(), 700, 500);
        let bot = display.launch("play --json");
        wait_for_press(&display);
        press_escape(&display);
        assert_ended(&display, bot, "key", 0);
        let doctor = display.launch("doctor").finish();
        assert!(doctor.code == Some(0) && doctor.stdout.contains(method), "{doctor:?}");
    }
}

#[test]
fn a_display_that_goes_away_is_named() {
    let display = Display::start();
    let _game = open_game(&display);
    let bot = display.launch("play --json");
    wait_for_press(&display);
    drop(display);
    let finished = bot.finish();
    assert_eq!((finished.json()["stopped"].as_str(), finished.code), (Some("error"), Some(1)));
    assert!(finished.stderr.contains("display") && !finished.stderr.contains("panicked"));
}

#[test]
fn with_no_board_it_says_where_it_looked_and_the_doctor_never_clicks() {
    let display = Display::start();
    let wallpaper =
        Cover::open(&display, Rectangle { x: 0, y: 0, width: 1280, height: 900 }, 0x305070);
    wallpaper.fill(Rectangle { x: 0, y: 860, width: 1280, height: 40 }, 0x101010);
    let home = display.pointer();
    let doctor = display.launch("doctor --json").finish();
    assert!(doctor.code == Some(0) && doctor.json_lines().iter().all(|check| check["ok"] == true));

    let mut bot = display.launch("play --json");
    bot.wait_for_message("No board yet on monitor 0");
    press_escape(&display);
    assert_ended(&display, bot, "key", 0);
    assert_eq!((wallpaper.take_presses(), display.pointer()), (0, home));

    let wrong = display.launch("play --monitor 7").finish();
    assert!(wrong.code == Some(2) && wrong.stderr.contains("only monitor 0"), "{wrong:?}");
}
