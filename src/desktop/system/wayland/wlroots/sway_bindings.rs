//! The hotkeys on sway: bindings that last as long as play.

use std::thread;

use swayipc::{Connection, Event, EventType, Fallible, WorkspaceChange};

use crate::desktop::system::wayland::KeyFlags;
use crate::desktop::{Fault, Hotkey, Hotkeys};

/// Esc undoes its own binding, so that a bot that was killed swallows it only once.
const BIND_STOP: &str =
    "mode default bindsym --inhibited Escape exec swaymsg unbindsym --inhibited Escape";
const BIND_PAUSE: &str = "mode default bindsym --inhibited --no-repeat F8 nop pause blitzbot";
const UNBIND: [&str; 2] = [
    "mode default unbindsym --inhibited Escape",
    "mode default unbindsym --inhibited --no-repeat F8",
];

pub struct Bindings {
    pressed: KeyFlags,
    watcher: thread::JoinHandle<Fallible<()>>,
}

impl Bindings {
    pub fn bind() -> Result<Self, Fault> {
        Self::try_bind().map_err(fault)
    }

    fn try_bind() -> Fallible<Self> {
        let events = Connection::new()?.subscribe([EventType::Binding, EventType::Workspace])?;
        let bind = || [BIND_STOP, BIND_PAUSE].into_iter().try_for_each(run);
        bind()?;
        let pressed = KeyFlags::default();
        let KeyFlags { stop, pause } = pressed.clone();
        let watcher = thread::spawn(move || {
            for event in events {
                match event? {
                    Event::Binding(it) if BIND_STOP.ends_with(&it.binding.command) => stop.set(),
                    Event::Binding(it) if BIND_PAUSE.ends_with(&it.binding.command) => pause.set(),
                    Event::Workspace(it) if it.change == WorkspaceChange::Reload => bind()?,
                    _ => {}
                }
            }
            Ok(())
        });
        Ok(Self { pressed, watcher })
    }
}

impl Hotkeys for Bindings {
    fn poll(&mut self) -> Result<Option<Hotkey>, Fault> {
        if self.watcher.is_finished() {
            Err(fault("the display no longer answers"))
        } else {
            self.pressed.poll()
        }
    }
}

impl Drop for Bindings {
    fn drop(&mut self) {
        // It fails if the key has done this already.
        let _ = UNBIND.map(run);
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
