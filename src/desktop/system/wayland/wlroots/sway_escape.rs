//! The stop key on sway: a binding that lasts as long as play.

use std::thread;

use swayipc::{Connection, Event, EventType, Fallible, WorkspaceChange};

use crate::desktop::system::wayland::Flag;
use crate::desktop::{Fault, StopKey};

/// The key undoes its own binding, so that a bot that was killed swallows it only once.
const BIND: &str =
    "mode default bindsym --inhibited Escape exec swaymsg unbindsym --inhibited Escape";
const UNBIND: &str = "mode default unbindsym --inhibited Escape";

pub struct Escape {
    pressed: Flag,
    watcher: thread::JoinHandle<Fallible<()>>,
}

impl Escape {
    pub fn bind() -> Result<Self, Fault> {
        Self::try_bind().map_err(fault)
    }

    fn try_bind() -> Fallible<Self> {
        let events = Connection::new()?.subscribe([EventType::Binding, EventType::Workspace])?;
        run(BIND)?;
        let pressed = Flag::default();
        let on_press = pressed.clone();
        let watcher = thread::spawn(move || {
            for event in events {
                match event? {
                    Event::Binding(it) if BIND.ends_with(&it.binding.command) => on_press.set(),
                    Event::Workspace(it) if it.change == WorkspaceChange::Reload => run(BIND)?,
                    _ => {}
                }
            }
            Ok(())
        });
        Ok(Self { pressed, watcher })
    }
}

impl StopKey for Escape {
    fn was_pressed(&mut self) -> Result<bool, Fault> {
        if self.watcher.is_finished() {
            Err(fault("the display no longer answers"))
        } else {
            Ok(self.pressed.is_set())
        }
    }
}

impl Drop for Escape {
    fn drop(&mut self) {
        // It fails if the key has done this already.
        let _ = run(UNBIND);
    }
}

fn run(command: &str) -> Fallible<()> {
    Connection::new()?.run_command(command)?.into_iter().collect()
}

fn fault(cause: impl std::fmt::Display) -> Fault {
    Fault::new(
        format!("cannot watch for Esc through sway: {cause}"),
        "check that SWAYSOCK names the running sway",
    )
}
