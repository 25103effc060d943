//! The hotkeys, from raw key events: they come whatever has the focus, and miss no brief tap.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt as _, Device, EventMask, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt as _, Keysym, Window};
use x11rb::rust_connection::RustConnection;

use super::{connect, display_failed, require_xinput};
use crate::desktop::{Fault, Hotkey, Hotkeys};

const ESCAPE: Keysym = 0xff1b;
const F8: Keysym = 0xffc5;

pub struct RawKeys {
    connection: RustConnection,
    /// More than one where Caps Lock has been made a second Esc.
    escapes: Vec<u32>,
}

impl RawKeys {
    pub fn open() -> Result<Self, Fault> {
        let (connection, screen) = connect()?;
        let root = connection.setup().roots[screen].root;
        require_xinput(&connection, "watch for Esc")?;
        listen(&connection, root).map_err(display_failed)?;
        let escapes = keycodes_of(&connection, ESCAPE).map_err(display_failed)?;
        if escapes.is_empty() {
            return Err(Fault::new(
                "no key on this keyboard is Esc, so nothing could stop play",
                "give a key that meaning, as with `xmodmap -e 'keycode 9 = Escape'`",
            ));
        }
        Ok(Self { connection, escapes })
    }

    /// The keymap may change at any time. If it has lost Esc, the keys that had it still stop play.
    fn hotkey_of(&mut self, keycode: u32) -> Result<Option<Hotkey>, ReplyError> {
        let current = keycodes_of(&self.connection, ESCAPE)?;
        if !current.is_empty() {
            self.escapes = current;
        }
        if self.escapes.contains(&keycode) {
            return Ok(Some(Hotkey::Stop));
        }
        Ok(keycodes_of(&self.connection, F8)?.contains(&keycode).then_some(Hotkey::Pause))
    }
}

impl Hotkeys for RawKeys {
    fn poll(&mut self) -> Result<Option<Hotkey>, Fault> {
        while let Some(event) = self.connection.poll_for_event().map_err(display_failed)? {
            if let Event::XinputRawKeyPress(key) = event
                && let Some(hotkey) = self.hotkey_of(key.detail).map_err(display_failed)?
            {
                return Ok(Some(hotkey));
            }
        }
        Ok(None)
    }
}

fn listen(connection: &RustConnection, root: Window) -> Result<(), ReplyError> {
    let presses =
        EventMask { deviceid: Device::ALL_MASTER.into(), mask: vec![XIEventMask::RAW_KEY_PRESS] };
    connection.xinput_xi_select_events(root, &[presses])?.check()
}

/// The keys that give a symbol, with or without a modifier.
fn keycodes_of(connection: &RustConnection, symbol: Keysym) -> Result<Vec<u32>, ReplyError> {
    let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
    let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    let giving = (u32::from(first)..).zip(keys).filter(|(_, symbols)| symbols.contains(&symbol));
    Ok(giving.map(|(keycode, _)| keycode).collect())
}
