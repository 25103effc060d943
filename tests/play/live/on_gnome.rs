//! Against a real GNOME, through its portal and its dialogs.

use super::gnome::Gnome;
use super::{assert_plays_to_the_end, assert_stopped};
use crate::common::Process;

const INTERACTION: &str = "Allow remote interaction";
const ESCAPE: u32 = 0xff1b;
const F8: u32 = 0xffc5;
const CONSENT: [&str; 2] = [INTERACTION, "Share"];

/// Starts the program, and operates these controls in the portal's dialog.
fn launch(gnome: &Gnome, arguments: &str, controls: &[&str]) -> Process {
    let is_first =
        !gnome.session.path(".local/share/applications/rs.blitzbot.Blitzbot.desktop").exists();
    let mut bot = gnome.session.launch(arguments);
    if is_first && gnome.has_shortcuts() {
        gnome.operate("Add");
    }
    bot.wait_for_message("share the monitor");
    controls.iter().for_each(|name| gnome.operate(name));
    bot
}

/// A later run, which has no dialog where the portal gave a restore token.
fn launch_again(gnome: &Gnome, arguments: &str) -> Process {
    if gnome.has_shortcuts() {
        gnome.session.launch(arguments)
    } else {
        launch(gnome, arguments, &CONSENT)
    }
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn a_refusal_names_the_switch_and_is_not_remembered() {
    let gnome = Gnome::start("1024x768", 1.0);
    let declined = launch(&gnome, "play", &["Cancel"]).finish();
    assert!(declined.code == Some(2) && declined.stderr.contains("was not shared"), "{declined:?}");
    let left_off = assert_stopped(launch(&gnome, "play --json", &["Share"]), "error", 1);
    assert!(left_off.stderr.contains("left off, so the mouse cannot be used; run"), "{left_off:?}");
    let doctor = launch(&gnome, "doctor", &CONSENT).finish();
    assert!(
        doctor.code == Some(0) && doctor.stdout.contains("goes where it is sent"),
        "{doctor:?}"
    );
    let idle = assert_stopped(launch_again(&gnome, "play --json --seconds 15"), "seconds", 1);
    let way_to_stop = if gnome.has_shortcuts() { "Esc stops" } else { "offers no stop key" };
    assert!(idle.stderr.contains(way_to_stop), "{idle:?}");
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn drags_reach_wayland_and_x11_windows_at_any_scaling() {
    for (size, scale) in [("1024x768", 1.0), ("1440x900", 1.5), ("1680x1200", 2.0)] {
        let gnome = Gnome::start(size, scale);
        let mut bot = launch(&gnome, "play --json --policy still --keep-playing", &CONSENT);
        bot.wait_for_message("Looking for a board");
        for is_x11 in [false, true] {
            gnome.session.assert_takes_drags(is_x11);
        }
        bot.signal("INT");
        let bot = assert_stopped(bot, "signal", 130);
        assert!(!bot.stderr.contains("You have the mouse"), "{bot:?}");
    }
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn the_user_pauses_it_and_stops_it_with_the_button_up() {
    let gnome = Gnome::start("1024x768", 1.0);
    let mut bot = launch(&gnome, "play --json --drag-ms 5000", &CONSENT);
    bot.wait_for_message("Looking for a board");
    let stop_sharing = gnome.find("Stop Screen Sharing");
    let game = gnome.session.open_game();
    game.wait_for_press();
    if gnome.has_shortcuts() {
        gnome.press_key(F8);
        bot.wait_for_message("Paused. F8 resumes.");
        gnome.press_key(ESCAPE);
        assert_stopped(bot, "key", 0);
        game.wait_for_release();
        bot = launch_again(&gnome, "play --json --drag-ms 5000");
        game.wait_for_press();
    }
    gnome.move_mouse(9.0, 9.0);
    bot.wait_for_message("You have the mouse");
    game.wait_for_release();
    game.wait_for_press();
    gnome.move_mouse(9.0, 9.0);
    game.wait_for_release();
    gnome.press_at(stop_sharing);
    assert_stopped(bot, "key", 0);
    game.wait_for_release();
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn it_plays_a_whole_game() {
    let gnome = Gnome::start("1024x768", 1.0);
    let mut bot = launch(&gnome, "play --json", &CONSENT);
    bot.wait_for_message("Looking for a board");
    assert_plays_to_the_end(bot, gnome.session.launch("practice --json --seed 1 --mute"));
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn the_demo_asks_once_and_plays_its_own_window() {
    let gnome = Gnome::start("1024x768", 1.0);
    let demo = launch(&gnome, "demo --json --seconds 10 --seed 1 --mute", &CONSENT).finish();
    let [bot, game] = &demo.json_lines()[..] else { panic!("{demo:?}") };
    assert!(bot["stopped"] == "game-over" && super::count(game, "moves") > 0, "{demo:?}");
}
