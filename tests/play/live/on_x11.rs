//! The bot and the practice game as two processes that share only a display.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;

use x11rb::protocol::xproto::{ConnectionExt, MappingStatus, Rectangle};

use super::{Cover, Display, Wallpaper, assert_stopped, count};
use crate::common::{Finished, Process, wait_for};

/// A long game in a small window, which is cheap to draw.
fn open_game(display: &Display) -> Process {
    let game = display.launch("practice --json --seconds 600 --seed 1 --cell-px 31 --mute");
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

fn wait_for_presses(display: &Display, count: usize) {
    let total = display.presses() + count;
    wait_for("more presses", || (display.presses() >= total).then_some(()));
}

/// Does something while the bot is stopped with the button down, so well before its next press.
fn in_mid_drag<T>(display: &Display, bot: &Process, action: impl FnOnce() -> T) -> T {
    wait_for("the bot to stop in a drag", || {
        wait_for_press(display);
        bot.suspend();
        let is_down = display.is_button_down();
        if !is_down {
            bot.signal("CONT");
        }
        is_down.then_some(())
    });
    let result = action();
    bot.signal("CONT");
    result
}

fn press_escape(display: &Display) {
    display.shell("xdotool key --delay 0 Escape");
}

#[track_caller]
fn assert_ended(display: &Display, bot: Process, stopped: &str, code: i32) -> Finished {
    let finished = assert_stopped(bot, stopped, code);
    assert!(!display.is_button_down());
    finished
}

/// Asserts that `doctor` fails in that check and no other, for that cause.
#[track_caller]
fn assert_doctor_fails(display: &Display, check: &str, cause: &str) {
    let doctor = display.launch("doctor --json").finish();
    let failed: Vec<_> = doctor.json_lines().into_iter().filter(|it| it["ok"] == false).collect();
    let [failed] = &failed[..] else { panic!("{doctor:?}") };
    assert!(failed["check"] == check && failed.to_string().contains(cause), "{failed}");
    assert_eq!(doctor.code, Some(1));
}

fn wait_for_journal(folder: &Path, text: &str, times: usize) {
    wait_for(text, || {
        let journal = fs::read_to_string(folder.join("recording.jsonl")).ok()?;
        (journal.matches(text).count() >= times).then_some(())
    });
}

/// A swap on a board at rest is good however late it comes.
#[test]
fn the_game_accepts_every_drag_on_a_board_at_rest() {
    let display = Display::start();
    let game = open_game(&display);
    let bot = display.launch("play --json --policy still");
    wait_for_presses(&display, 7);
    press_escape(&display);
    assert_ended(&display, bot, "key", 0);
    display.close_window(display.window());
    let game = game.finish().json();
    assert!(count(&game, "moves") >= 6 && game["refused"] == 0, "{game}");
}

#[test]
fn a_recording_holds_only_the_board_and_replays_to_the_decisions_made_live() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let wallpaper = Wallpaper::open(&display);
    let bot = Process::start(display.command("play --json --record").arg(folder.path()));
    wait_for_journal(folder.path(), "search", 1);
    let game = open_game(&display);
    wait_for_presses(&display, 5);
    let Rectangle { x, y, width, height } = window_area(&display);
    let strip = Rectangle { x, y: y + height as i16 / 2, width, height: 5 };
    let thin_window = Cover::open(&display, strip, u32::from_be_bytes(Wallpaper::COLOUR));
    wait_for_presses(&display, 2);
    thin_window.close();
    display.move_window(display.window(), 700, 500);
    wait_for_presses(&display, 5);
    drop(game);
    let searches = fs::read_to_string(folder.path().join("recording.jsonl")).unwrap();
    wait_for_journal(folder.path(), "search", searches.matches("search").count() + 1);
    press_escape(&display);
    bot.finish();

    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(folder.path()), 0o700);
    for path in fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()) {
        assert_eq!(mode(&path), 0o600);
        if path.extension().unwrap() == "png" {
            let picture = image::open(&path).unwrap().into_rgb8();
            assert!(picture.width().max(picture.height()) < 9 * 31, "{path:?}");
        }
    }
    wallpaper.assert_absent_from(folder.path());

    let replay = Process::start(display.command("replay --json").arg(folder.path())).finish();
    let frames = replay.json_lines();
    assert!(frames.iter().all(|frame| frame["as_recorded"] == true), "{}", replay.stderr);
    assert!(frames.iter().filter(|frame| frame["swap"].is_object()).count() >= display.presses());

    let again = Process::start(display.command("play --record").arg(folder.path())).finish();
    assert!(again.code == Some(2) && again.stderr.contains("not empty"), "{again:?}");
}

#[test]
fn every_way_out_releases_the_button_in_mid_drag() {
    let display = Display::start();
    let _game = open_game(&display);
    let ways = "Esc INT TERM HUP QUIT TSTP TTIN TTOU USR1 USR2 ALRM VTALRM PROF XCPU IO PWR SYS \
                TRAP ABRT RTMIN RTMAX";
    for way in ways.split(' ') {
        let bot = display.launch("play --json --drag-ms 5000 --calibration practice");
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
fn a_stalled_display_is_waited_for_until_the_button_is_up() {
    let display = Display::start();
    let _game = open_game(&display);
    let mut bot = display.launch("play --json --drag-ms 5000");
    in_mid_drag(&display, &bot, || {
        display.server.suspend();
        bot.signal("INT");
    });
    bot.wait_for_message("The display does not answer");
    display.server.signal("CONT");
    assert_ended(&display, bot, "signal", 130);
}

#[test]
fn esc_stops_play_wherever_the_keymap_has_it_and_play_needs_one() {
    let display = Display::start();
    let _game = open_game(&display);
    let bot = display.launch("play --json");
    wait_for_press(&display);
    display.shell("xmodmap -e 'keycode 9 = grave' -e 'keycode 66 = Escape'; xdotool key 66");
    assert_ended(&display, bot, "key", 0);

    display.shell("xmodmap -e 'keycode 66 = grave Escape'");
    let bot = display.launch("play --json");
    wait_for_press(&display);
    display.shell("xdotool key 50+66");
    assert_ended(&display, bot, "key", 0);

    display.shell("xmodmap -e 'keycode 66 = grave'");
    let presses = display.presses();
    let refusal = assert_ended(&display, display.launch("play --json"), "error", 1);
    assert!(refusal.stderr.contains("no key on this keyboard is Esc"), "{refusal:?}");
    assert_eq!(display.presses(), presses);
    assert_doctor_fails(&display, "stop key", "Esc");
}

#[test]
fn it_presses_the_primary_button_however_and_whenever_the_buttons_are_mapped() {
    let display = Display::start();
    let map_buttons = |first_three: [u8; 3]| {
        let mut map = display.connection.get_pointer_mapping().unwrap().reply().unwrap().map;
        map[..3].copy_from_slice(&first_three);
        wait_for("the buttons to be up", || {
            let reply = display.connection.set_pointer_mapping(&map).unwrap().reply().unwrap();
            (reply.status == MappingStatus::SUCCESS).then_some(())
        });
    };
    map_buttons([0, 2, 3]);
    assert_doctor_fails(&display, "buttons", "no mouse button is mapped");
    map_buttons([3, 2, 1]);
    assert!(display.launch("doctor").finish().stdout.contains("play presses button 3"));
    let _game = open_game(&display);
    let bot = display.launch("play --json");
    wait_for_press(&display);
    map_buttons([2, 1, 3]);
    wait_for_press(&display);
    press_escape(&display);
    assert_ended(&display, bot, "key", 0);
}

#[test]
fn the_doctor_names_a_held_button_and_drags_nothing_with_it() {
    let display = Display::start();
    for button in [1, 8] {
        display.shell(&format!("xdotool mousedown {button}"));
        assert_doctor_fails(&display, "buttons", "held down");
        assert!(!display.launch("doctor").finish().stdout.contains("goes where it is sent"));
        display.shell(&format!("xdotool mouseup {button}"));
    }
}

#[test]
fn the_doctor_passes_the_stop_key_only_if_it_hears_it() {
    let display = Display::start();
    let mut doctor = display.launch("doctor --try-stop-key");
    doctor.wait_for_message("press Esc");
    press_escape(&display);
    let heard = doctor.finish();
    assert!(heard.code == Some(0) && heard.stdout.contains("Esc was heard"), "{heard:?}");
    let unheard = display.launch("doctor --try-stop-key").finish();
    assert!(unheard.code == Some(1) && unheard.stdout.contains("Esc was not heard"), "{unheard:?}");
}

#[test]
fn a_missing_xtest_is_named() {
    let display = Display::with("-screen 0 640x480x24 -extension XTEST");
    let refusal = assert_ended(&display, display.launch("play --json"), "error", 1);
    assert!(refusal.stderr.contains("lacks the XTEST extension"), "{refusal:?}");
    assert_doctor_fails(&display, "permission", "lacks the XTEST extension");
}

#[test]
fn a_monitor_that_cannot_be_captured_is_named_and_does_not_block_another() {
    let display = Display::start();
    display.shell(
        "xrandr --setmonitor A 900/1x900/1+1000+0 screen --setmonitor B 1000/1x900/1+0+0 none",
    );
    assert_doctor_fails(&display, "capture", "monitor A: it lies outside the X screen");
    let mut bot = display.launch("play --json");
    bot.wait_for_message("Passing over a monitor: cannot capture monitor A");
    bot.wait_for_message("No board yet");
    let _game = open_game(&display);
    display.move_window(display.window(), 100, 100);
    wait_for_press(&display);
    press_escape(&display);
    assert_ended(&display, bot, "key", 0);
}

#[test]
fn an_invisible_window_is_never_pressed_with_or_without_a_window_manager() {
    for is_managed in [false, true] {
        let display = Display::start();
        let _manager = is_managed.then(|| display.manage_windows());
        let _game = open_game(&display);
        let mut bot = display.launch("play --json --keep-playing");
        let cover = in_mid_drag(&display, &bot, || {
            if is_managed {
                display.wait_for_manager();
            }
            Cover::invisible(&display, window_area(&display))
        });
        bot.wait_for_message("The board is lost");
        assert_doctor_fails(&display, "board", "under an invisible window");
        assert_eq!(cover.presses(), 0);
        cover.close();
        wait_for_press(&display);
        display.move_window(display.window(), 20, 30);
        wait_for_press(&display);
        press_escape(&display);
        assert_ended(&display, bot, "key", 0);
    }
}

#[test]
fn the_practice_game_says_why_it_cannot_open_at_16_or_30_bits() {
    for depth in [16, 30] {
        let display = Display::with(&format!("-screen 0 800x600x{depth}"));
        let game = display.launch("practice --mute").finish();
        assert!(game.code == Some(2) && game.stderr.contains("depth of 24 bits"), "{game:?}");
    }
}

#[test]
fn it_follows_the_window_and_yields_to_the_user() {
    let display = Display::start();
    let _game = open_game(&display);
    let mut bot = display.launch("play --json --drag-ms 200");
    wait_for_press(&display);
    display.move_window(display.window(), 700, 500);
    // A press of another button stands for the user: the bot could undo a move unawares.
    in_mid_drag(&display, &bot, || display.shell("xdotool mousedown 3"));
    bot.wait_for_message("You have the mouse");
    display.shell("xdotool mouseup 3");
    wait_for_press(&display);
    press_escape(&display);
    assert_ended(&display, bot, "key", 0);
}

#[test]
fn a_dry_run_leaves_the_pointer_alone_and_outlives_a_closed_output() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let _game = open_game(&display);
    let home = display.pointer();
    let mut command = display.command("play --dry-run --record");
    command.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut bot = command.spawn().unwrap();
    drop((bot.stdout.take(), bot.stderr.take()));
    wait_for_journal(folder.path(), "withheld", 3);
    press_escape(&display);
    assert_eq!(bot.wait().unwrap().code(), Some(0));
    assert_eq!((display.pointer(), display.presses()), (home, 0));
}

#[test]
fn a_time_limit_that_passes_with_no_board_is_a_failure() {
    let display = Display::start();
    assert_ended(&display, display.launch("play --json --seconds 0.1"), "seconds", 1);
}

#[test]
fn what_takes_the_place_of_a_closed_game_is_never_pressed() {
    let display = Display::start();
    let game = open_game(&display);
    let (bot, game_area) = (display.launch("play --json"), window_area(&display));
    let cover = in_mid_drag(&display, &bot, || {
        drop(game);
        Cover::open(&display, game_area, 0xd8d8d8)
    });
    assert_ended(&display, bot, "board-lost", 1);
    assert_eq!(cover.presses(), 0);
}

#[test]
fn a_window_that_covers_the_game_is_never_pressed_and_does_not_end_it() {
    let display = Display::start();
    let _game = open_game(&display);
    let bot = display.launch("play --json");
    let cover =
        in_mid_drag(&display, &bot, || Cover::open(&display, window_area(&display), 0xd8d8d8));
    assert_ended(&display, bot, "board-lost", 1);
    assert_eq!(cover.presses(), 0);
}

#[test]
fn a_game_that_is_played_to_its_end_is_over() {
    let display = Display::start();
    let mut bot = display.launch("play --json");
    bot.wait_for_message("Looking for a board");
    let game = display.launch("practice --json --seconds 15 --seed 1 --cell-px 31 --mute").finish();
    assert!(count(&game.json(), "moves") > 0, "{game:?}");
    let summary = assert_ended(&display, bot, "game-over", 0).json();
    assert!(count(&summary, "chosen") >= count(&summary, "moves").max(1), "{summary}");
}

#[test]
fn of_two_boards_it_names_the_one_that_it_chose() {
    let display = Display::start();
    let _left = open_game(&display);
    let first = display.window();
    display.move_window(first, 0, 0);
    let _right = open_game(&display);
    wait_for("the second window", || (display.window() != first).then_some(()));
    // Each board is in view and at rest once a run that is given its half of the screen finds it.
    display.shell(
        "xrandr --setmonitor A 420/1x900/1+0+0 screen --setmonitor B 860/1x900/1+420+0 none",
    );
    for monitor in 0..2 {
        let mut bot = display.launch(&format!("play --dry-run --monitor {monitor}"));
        bot.wait_for_message("Found: practice grid");
    }
    display.shell("xrandr --delmonitor A --delmonitor B");
    let mut bot = display.launch("play --dry-run");
    bot.wait_for_message("on monitor 0");
    assert!(bot.stderr().contains("2 boards are in view. Chose: practice grid"));
}

#[test]
fn a_recording_that_a_kill_cuts_off_replays() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let _game = open_game(&display);
    let bot = Process::start(display.command("play --dry-run --record").arg(folder.path()));
    wait_for_journal(folder.path(), "withheld", 1);
    drop(bot);
    fs::write(folder.path().join(".tmpAb12Cd"), b"\x89PNG\r\n\x1a\n\0\0").unwrap();
    let replay = Process::start(display.command("replay").arg(folder.path())).finish();
    assert!(
        replay.stdout.contains("drag from") && replay.stderr.contains("cut short"),
        "{replay:?}"
    );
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
    for (options, method) in [("", "MIT-SHM"), (" -extension MIT-SHM", "xcap")] {
        let display = Display::with(&format!("-screen 0 1280x900x24{options}"));
        display.shell("echo 'Xft.dpi: 192' | xrdb -nocpp -load");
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

/// The practice game cannot open there, so a picture of a board stands in for it.
#[test]
fn a_board_on_a_screen_of_30_bits_is_found_and_pressed() {
    let display = Display::with("-screen 0 1280x900x30");
    let picture = image::open("fixtures/still-0.png").unwrap().into_rgb8();
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    let board = Cover::open(&display, Rectangle { x: 100, y: 50, width, height }, 0);
    let deepen = |&image::Rgb(channels): &image::Rgb<u8>| {
        channels.iter().fold(0, |pixel, &channel| pixel << 10 | u32::from(channel) << 2)
    };
    board.draw(width, 30, &picture.pixels().map(deepen).collect::<Vec<_>>());
    let bot = display.launch("play --json");
    wait_for("a press on the board", || (board.presses() > 0).then_some(()));
    press_escape(&display);
    assert_ended(&display, bot, "key", 0);
    assert!(display.launch("doctor").finish().stdout.contains("MIT-SHM"));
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
    assert_eq!((wallpaper.presses(), display.pointer()), (0, home));

    let wrong = display.launch("play --monitor 7").finish();
    assert!(wrong.code == Some(2) && wrong.stderr.contains("only monitor 0"), "{wrong:?}");
}
