//! What tests of the built program share: processes that end with them.

mod process;

pub use process::{Finished, Process};

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

/// Far longer than anything takes, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(400);

/// The program, with no display. `arguments` are split at spaces.
pub fn blitzbot(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blitzbot"));
    command.args(arguments.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_SESSION_TYPE");
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.env("BLITZBOT_CONFIG_DIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Polls until `probe` gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(5));
    }
}
