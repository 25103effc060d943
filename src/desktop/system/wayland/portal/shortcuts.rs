//! The hotkeys, through the GlobalShortcuts portal.

use std::{fs, thread};

use ashpd::desktop::global_shortcuts::{GlobalShortcuts, NewShortcut};
use futures_lite::StreamExt;
use futures_lite::future::block_on;

use crate::desktop::system::wayland::KeyFlags;

const APP_ID: &str = "rs.blitzbot.Blitzbot";
/// It only gives the desktop's dialogs and settings a name to show, and launches nothing.
const DESKTOP_ENTRY: &str =
    "[Desktop Entry]\nType=Application\nName=blitzbot\nExec=true\nNoDisplay=true\n";
const ASKS: &str =
    "The desktop may ask whether Esc can stop blitzbot, and F8 pause it. Choose Add.";

const STOP: &str = "stop";
const PAUSE: &str = "pause";

/// What the keys are called: the user may have chosen others than Esc and F8, or none.
#[derive(Default)]
pub struct Shortcuts {
    pub stop: Option<String>,
    pub pause: Option<String>,
}

impl Shortcuts {
    /// `None` if the desktop has no such portal, or the user declines.
    pub async fn bind(explain: fn(&str), pressed: KeyFlags) -> Option<Self> {
        let portal = GlobalShortcuts::new().await.ok()?;
        // GNOME binds keys only for a program that it can name. Other desktops may not need one.
        if install_desktop_entry().is_some() {
            explain(ASKS);
        }
        let _ = ashpd::register_host_app(APP_ID.parse().ok()?).await;
        let session = portal.create_session(Default::default()).await.ok()?;
        let mut presses = portal.receive_activated().await.ok()?;
        let wanted = [
            NewShortcut::new(STOP, "Stop playing").preferred_trigger("Escape"),
            NewShortcut::new(PAUSE, "Pause or resume").preferred_trigger("F8"),
        ];
        // GNOME 48 reports a failure even on success, so the list decides.
        portal.bind_shortcuts(&session, &wanted, None, Default::default()).await.ok()?;
        let bound =
            portal.list_shortcuts(&session, Default::default()).await.ok()?.response().ok()?;
        thread::spawn(move || {
            while let Some(press) = block_on(presses.next()) {
                if press.shortcut_id() == PAUSE { pressed.pause.set() } else { pressed.stop.set() }
            }
            pressed.stop.set();
        });
        let [stop, pause] = [STOP, PAUSE].map(|id| {
            key_name(bound.shortcuts().iter().find(|it| it.id() == id)?.trigger_description())
        });
        Some(Self { stop, pause })
    }
}

/// `None` if it was there already, or cannot be written.
fn install_desktop_entry() -> Option<()> {
    let folder = dirs::data_dir()?.join("applications");
    let path = Some(folder.join(format!("{APP_ID}.desktop"))).filter(|path| !path.exists())?;
    fs::create_dir_all(folder).and_then(|()| fs::write(path, DESKTOP_ENTRY)).ok()
}

/// From a description such as "Press Escape". An empty one means that no key is bound.
fn key_name(description: &str) -> Option<String> {
    let name = description.trim_start_matches("Press ").replace("Escape", "Esc");
    (!name.is_empty()).then_some(name)
}
