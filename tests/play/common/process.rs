//! A child process that cannot outlive its test.

use std::fs;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::wait_for;

pub struct Process {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

/// What a process left behind.
#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal killed it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        command.stdin(Stdio::null());
        command.stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap());
        let child = command.spawn().unwrap_or_else(|error| {
            panic!(
                "cannot start {command:?}: {error}; scripts/setup --tests installs what tests need"
            )
        });
        Self { child, stdout, stderr }
    }

    /// What it has printed so far.
    pub fn stdout(&self) -> String {
        fs::read_to_string(&self.stdout).unwrap()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap()
    }

    /// Waits until it has put `text` on standard error.
    #[track_caller]
    pub fn wait_for_message(&mut self, text: &str) {
        wait_for(text, || {
            let (has_ended, said) = (self.has_ended(), self.stderr());
            assert!(!has_ended || said.contains(text), "it ended without saying {text:?}: {said}");
            said.contains(text).then_some(())
        });
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Sends a signal, named as for `kill`.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Stops every thread of it, until it is sent `CONT`.
    #[cfg(target_os = "linux")]
    pub fn suspend(&self) {
        self.signal("STOP");
        wait_for("a process to stop", || {
            let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
            let state = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("stat")).ok();
            threads.flatten().filter_map(state).all(|state| state.contains(") T ")).then_some(())
        });
    }

    #[track_caller]
    pub fn finish(mut self) -> Finished {
        let status = wait_for("a process to end", || self.child.try_wait().unwrap());
        Finished { code: status.code(), stdout: self.stdout(), stderr: self.stderr() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Finished {
    /// Each line of its output.
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Its one line of output.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not one JSON line: {self:?}"))
    }
}
