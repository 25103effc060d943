//! A Wayland session for one test, with a home of its own.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{Process, wait_for};

/// A long game in a small window, which is cheap to draw.
pub const SMALL_GAME: &str = "practice --json --seconds 600 --seed 1 --cell-px 36 --mute";

pub struct Session {
    pub services: Vec<Process>,
    pub variables: BTreeMap<&'static str, String>,
    pub home: TempDir,
}

impl Session {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::set_permissions(&home, fs::Permissions::from_mode(0o700)).unwrap();
        let folder = home.path().display().to_string();
        let variables = BTreeMap::from([
            ("PATH", std::env::var("PATH").unwrap()),
            ("HOME", folder.clone()),
            ("XDG_RUNTIME_DIR", folder),
            ("XDG_SESSION_TYPE", "wayland".into()),
        ]);
        Self { services: Vec::new(), variables, home }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// A program that knows of no session but this one. `arguments` are split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).env_clear().envs(&self.variables);
        command
    }

    pub fn blitzbot(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_blitzbot"), arguments)
    }

    pub fn launch(&self, arguments: &str) -> Process {
        Process::start(&mut self.blitzbot(arguments))
    }

    /// A practice game that logs what the compositor tells it.
    pub fn open_game(&self) -> WatchedGame {
        WatchedGame(Process::start(self.blitzbot(SMALL_GAME).env("WAYLAND_DEBUG", "client")))
    }

    /// Asserts that a short game, in a Wayland window or an X11 one, takes every drag. A swap on a
    /// board at rest is good however late it comes.
    #[track_caller]
    pub fn assert_takes_drags(&self, is_x11: bool) {
        let mut command = self.blitzbot(&SMALL_GAME.replace("600", "12"));
        if is_x11 {
            command.env_remove("WAYLAND_DISPLAY");
        }
        let game = Process::start(&mut command).finish();
        assert!(super::count(&game.json(), "moves") > 0 && game.json()["refused"] == 0, "{game:?}");
    }
}

pub struct WatchedGame(Process);

impl WatchedGame {
    /// Whether each event of the primary button so far was a press.
    fn button_events(&self) -> Vec<bool> {
        let log = self.0.stderr();
        let events =
            log.lines().filter(|line| line.contains(".button(") && line.contains(" 272, "));
        events.map(|line| line.ends_with("1)")).collect()
    }

    pub fn presses(&self) -> usize {
        self.button_events().into_iter().filter(|&is_press| is_press).count()
    }

    pub fn wait_for_press(&self) {
        let before = self.presses();
        wait_for("a press", || (self.presses() > before).then_some(()));
    }

    pub fn wait_for_release(&self) {
        wait_for("a release", || (self.button_events().last() == Some(&false)).then_some(()));
    }
}
