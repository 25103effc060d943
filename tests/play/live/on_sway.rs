//! Against a real sway, with no screen.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;

use super::wayland::Session;
use super::{assert_plays_to_the_end, assert_stopped};
use crate::common::{Process, wait_for};

const NOBODY: u32 = 65_534;

/// `output` is the monitor's configuration.
fn start_sway(output: &str) -> Session {
    let mut session = Session::new();
    let config = format!(
        "output HEADLESS-1 {output}
        default_floating_border none
        for_window [title=.] floating enable
        xwayland force
        exec sh -c 'xhost +si:localuser:root >&2 && echo \"ready $WAYLAND_DISPLAY $SWAYSOCK $DISPLAY\"'"
    );
    session.write("config", &config);
    let mut command = session.command("sway", "--config");
    command.arg(session.path("config"));
    command.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]);
    // It refuses to run as root.
    if session.home.path().metadata().unwrap().uid() == 0 {
        chown(&session.home, Some(NOBODY), Some(NOBODY)).unwrap();
        command.uid(NOBODY).gid(NOBODY);
    }
    let mut sway = Process::start(&mut command);
    let ready = wait_for("sway", || {
        assert!(!sway.has_ended(), "{}", sway.stderr());
        Some(sway.stdout()).filter(|said| said.ends_with('\n'))
    });
    let values = ready.split_whitespace().skip(1).map(str::to_owned);
    session.variables.extend(["WAYLAND_DISPLAY", "SWAYSOCK", "DISPLAY"].into_iter().zip(values));
    session.services.push(sway);
    session
}

/// Whether it succeeds.
fn run(sway: &Session, program: &str, arguments: &str) -> bool {
    Process::start(&mut sway.command(program, arguments)).finish().code == Some(0)
}

fn press_key(sway: &Session, key: &str) {
    assert!(run(sway, "wtype", &format!("-k {key}")));
}

#[test]
fn drags_reach_wayland_and_x11_windows_at_any_scaling_and_rotation() {
    for (output, is_x11) in [
        ("resolution 1200x900 scale 1.5 position 300 200", false),
        ("resolution 1600x1200 scale 2", true),
        ("resolution 720x960 transform 90", false),
    ] {
        let sway = start_sway(output);
        let mut bot = sway.launch("play --json --policy still --calibration practice");
        bot.wait_for_message("Looking for a board. Esc stops");
        sway.assert_takes_drags(is_x11);
    }
}

#[test]
fn the_user_pauses_it_and_every_way_out_releases_the_button_and_the_key() {
    let sway = start_sway("resolution 960x720");
    let game = sway.open_game();
    let mut bot = sway.launch("play --json --drag-ms 5000");
    game.wait_for_press();
    // It moves the pointer as a second mouse would.
    assert!(run(&sway, env!("CARGO_BIN_EXE_blitzbot"), "doctor"));
    bot.wait_for_message("You have the mouse");
    assert!(run(&sway, "swaymsg", "reload"));
    game.wait_for_press();
    press_key(&sway, "F8");
    bot.wait_for_message("Paused. F8 resumes.");
    press_key(&sway, "Escape");
    assert_stopped(bot, "key", 0);
    game.wait_for_release();

    let bot = sway.launch("play --json --drag-ms 5000");
    game.wait_for_press();
    bot.signal("INT");
    assert_stopped(bot, "signal", 130);
    game.wait_for_release();
    assert!(!run(&sway, "swaymsg", "-- unbindsym --inhibited Escape"));
    assert!(!run(&sway, "swaymsg", "-- unbindsym --inhibited --no-repeat F8"));
}

#[test]
fn with_no_stop_key_it_says_how_to_stop_and_a_still_screen_is_no_failure() {
    let mut sway = start_sway("resolution 960x720");
    sway.variables.remove("SWAYSOCK");
    let idle = assert_stopped(sway.launch("play --json --seconds 6"), "seconds", 1);
    assert!(idle.stderr.contains("offers no stop key: to stop, move the mouse"), "{idle:?}");
    assert!(idle.stderr.contains("No board was seen on monitor 0 (HEADLESS-1"), "{idle:?}");
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn it_plays_a_whole_game() {
    let sway = start_sway("resolution 1280x800");
    let mut bot = sway.launch("play --json");
    bot.wait_for_message("Looking for a board");
    assert_plays_to_the_end(bot, sway.launch("practice --json --seed 1 --mute"));
}
