//! The Windows build, under Wine on an X server. `scripts/test-desktops` builds it and sets Wine up.

use std::process::Command;

use super::{Display, assert_plays_to_the_end, assert_stopped};
use crate::common::{Process, wait_for};

const PROGRAM: &str = "target/wine/build/x86_64-pc-windows-gnu/debug/blitzbot.exe";

struct Wine(Display);

impl Wine {
    fn launch(&self, arguments: &str) -> Process {
        let mut command = Command::new("wine");
        command.arg(PROGRAM).args(arguments.split(' '));
        Process::start(command.env("DISPLAY", &self.0.name).env_remove("WAYLAND_DISPLAY"))
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // Its services keep to the display on which they started.
        let _ = Command::new("wineserver").arg("--wait").status();
    }
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn it_plays_a_whole_game() {
    let wine = Wine(Display::start());
    let mut bot = wine.launch("play --json");
    bot.wait_for_message("Looking for a board");
    assert_plays_to_the_end(bot, wine.launch("practice --json --seed 1 --mute"));
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn the_briefest_esc_and_ctrl_c_each_leave_the_button_up() {
    let wine = Wine(Display::start());
    let _manager = wine.0.manage_windows();
    let _game = wine.launch("practice --json --seconds 600 --seed 1 --mute");
    for (stopped, code) in [("key", 0), ("signal", 130)] {
        let mut bot = wine.launch("play --json --show --drag-ms 5000");
        let is_button_down = || wine.launch("doctor").finish().stdout.contains("is held down");
        wait_for("a press", || is_button_down().then_some(()));
        match stopped {
            "key" => {
                wine.0.shell("xdotool key F8");
                bot.wait_for_message("Paused. F8 resumes.");
                wine.0.shell("xdotool key --delay 0 Escape");
            }
            _ => bot.signal("INT"),
        }
        assert_stopped(bot, stopped, code);
        assert!(!is_button_down());
    }
}

#[test]
#[ignore = "needs scripts/test-desktops"]
fn a_pattern_is_expanded() {
    let read = Wine(Display::start()).launch("read --json fixtures/still-*.png").finish();
    assert!(read.code == Some(0) && read.json_lines().len() > 1, "{read:?}");
}
