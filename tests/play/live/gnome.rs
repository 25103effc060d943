//! A real GNOME with no screen, and a user at it.

use std::collections::HashMap;
use std::os::unix::net::UnixStream;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zbus::blocking::Connection;
use zbus::blocking::connection::Builder;
use zbus::zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Type, Value};

use super::wayland::Session;
use crate::common::{Process, wait_for};

const SETTINGS: &str = "\
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
[org/gnome/desktop/interface]
enable-animations=false
toolkit-accessibility=true
[org/gnome/desktop/session]
idle-delay=uint32 0
[org/gnome/mutter]
center-new-windows=true
experimental-features=['scale-monitor-framebuffer']
";
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
const REMOTE_DESKTOP: &str = "org.gnome.Mutter.RemoteDesktop";
const ACTION: &str = "org.a11y.atspi.Action";
const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";

/// Something on a bus: its owner and its path.
type Object = (String, OwnedObjectPath);

pub struct Gnome {
    bus: Connection,
    /// The user's keyboard and mouse.
    devices: Object,
    pub session: Session,
}

impl Gnome {
    /// With one monitor, of a size such as `1280x800`.
    pub fn start(size: &str, scale: f64) -> Self {
        let mut session = Session::new();
        let address = |name| format!("unix:path={}", session.path(name).display());
        let (system_bus, session_bus) = (address("system-bus"), address("bus"));
        session.variables.extend([
            ("XDG_CURRENT_DESKTOP", "GNOME".into()),
            ("WAYLAND_DISPLAY", "wayland-0".into()),
            ("GSETTINGS_BACKEND", "keyfile".into()),
            ("DBUS_SYSTEM_BUS_ADDRESS", system_bus.clone()),
            ("DBUS_SESSION_BUS_ADDRESS", session_bus.clone()),
        ]);
        session.write(".config/glib-2.0/settings/keyfile", SETTINGS);
        // WirePlumber 0.4 would exit for want of logind.
        session.write(".config/wireplumber/bluetooth.lua.d/90-enable-all.lua", "");
        for (program, arguments, socket) in [
            ("dbus-daemon", format!("--session --address {system_bus}"), "system-bus"),
            ("dbus-daemon", format!("--session --address {session_bus}"), "bus"),
            ("pipewire", String::new(), "pipewire-0"),
            ("wireplumber", String::new(), "pipewire-0"),
        ] {
            session.services.push(Process::start(&mut session.command(program, &arguments)));
            wait_for(program, || UnixStream::connect(session.path(socket)).ok());
        }
        let arguments = format!("--headless --wayland --virtual-monitor {size}");
        let mut shell = Process::start(&mut session.command("gnome-shell", &arguments));
        shell.wait_for_message("GNOME Shell started");
        session.variables.extend(x11_variables(&session, &shell));
        session.services.push(shell);

        let bus = Builder::address(session_bus.as_str()).unwrap().build().unwrap();
        let devices = call(&bus, &named(REMOTE_DESKTOP), REMOTE_DESKTOP, "CreateSession", &());
        let gnome = Self { devices: (REMOTE_DESKTOP.into(), devices.unwrap()), bus, session };
        gnome.use_devices("Start", &());
        gnome.set_scale(scale);
        let leave_overview = ("org.gnome.Shell", "OverviewActive", Value::from(false));
        call::<()>(&gnome.bus, &named("org.gnome.Shell"), PROPERTIES, "Set", &leave_overview)
            .unwrap();
        gnome.move_mouse(200.0, 200.0);
        gnome
    }

    /// Whether it is recent enough to have GlobalShortcuts, libei and restore tokens.
    pub fn has_shortcuts(&self) -> bool {
        let version =
            text_property(&self.bus, &named("org.gnome.Shell"), "org.gnome.Shell", "ShellVersion");
        version.unwrap().as_str() >= "48"
    }

    pub fn move_mouse(&self, right: f64, down: f64) {
        self.use_devices("NotifyPointerMotionRelative", &(right, down));
    }

    pub fn press_key(&self, keysym: u32) {
        for is_down in [true, false] {
            self.use_devices("NotifyKeyboardKeysym", &(keysym, is_down));
        }
    }

    /// Waits for a switch or a button of a dialog, and operates it.
    pub fn operate(&self, name: &str) {
        let bus = self.accessibility_bus();
        let is_operable = |control: &&Object| {
            let action: Option<String> = call(&bus, control, ACTION, "GetName", &0);
            matches!(action.as_deref(), Some("click" | "toggle"))
        };
        let act = |control: &Object| call(&bus, control, ACTION, "DoAction", &0) == Some(true);
        wait_for(name, || controls(&bus, name).iter().filter(is_operable).any(act).then_some(()));
    }

    /// Waits for a button of the shell's, and gives its middle.
    pub fn find(&self, name: &str) -> (f64, f64) {
        let bus = self.accessibility_bus();
        let (x, y, width, height): (i32, i32, i32, i32) = wait_for(name, || {
            call(
                &bus,
                controls(&bus, name).first()?,
                "org.a11y.atspi.Component",
                "GetExtents",
                &0_u32,
            )
        });
        (f64::from(x + width / 2), f64::from(y + height / 2))
    }

    pub fn press_at(&self, (x, y): (f64, f64)) {
        // By way of the left edge and the top one, clear of the hot corner.
        for (right, down) in [(-9999.0, 0.0), (x, 0.0), (0.0, -9999.0), (0.0, y)] {
            self.move_mouse(right, down);
        }
        self.use_devices("NotifyPointerButton", &(0x110, true));
    }

    fn accessibility_bus(&self) -> Connection {
        let launcher = ("org.a11y.Bus".into(), "/org/a11y/bus".try_into().unwrap());
        let address: String =
            call(&self.bus, &launcher, "org.a11y.Bus", "GetAddress", &()).unwrap();
        Builder::address(address.as_str()).unwrap().build().unwrap()
    }

    fn use_devices(&self, method: &str, body: &(impl Serialize + DynamicType)) {
        call::<()>(&self.bus, &self.devices, &format!("{REMOTE_DESKTOP}.Session"), method, body)
            .unwrap();
    }

    fn set_scale(&self, scale: f64) {
        const CONFIG: &str = "org.gnome.Mutter.DisplayConfig";
        const TEMPORARY: u32 = 1;
        type Details = HashMap<String, OwnedValue>;
        type Identity = (String, String, String, String);
        type Mode = (String, i32, i32, f64, f64, Vec<f64>, Details);
        type Placed = (i32, i32, f64, u32, bool, Vec<Identity>, Details);
        type State = (u32, Vec<(Identity, Vec<Mode>, Details)>, Vec<Placed>, Details);
        let (serial, monitors, ..): State =
            call(&self.bus, &named(CONFIG), CONFIG, "GetCurrentState", &()).unwrap();
        let ((connector, ..), modes, _) = &monitors[0];
        let placed =
            vec![(0, 0, scale, 0_u32, true, vec![(connector, &modes[0].0, Details::new())])];
        let config = (serial, TEMPORARY, placed, Details::new());
        call::<()>(&self.bus, &named(CONFIG), CONFIG, "ApplyMonitorsConfig", &config).unwrap();
    }
}

fn x11_variables(session: &Session, shell: &Process) -> [(&'static str, String); 2] {
    let log = shell.stdout() + &shell.stderr();
    let display = log.split_once("Using public X11 display ").unwrap().1.split(',').next().unwrap();
    let files = session.home.path().read_dir().unwrap();
    let mut paths = files.map(|file| file.unwrap().path().display().to_string());
    [
        ("DISPLAY", display.into()),
        ("XAUTHORITY", paths.find(|path| path.contains("Xwaylandauth")).unwrap()),
    ]
}

fn named(name: &str) -> Object {
    (name.into(), format!("/{}", name.replace('.', "/")).try_into().unwrap())
}

fn call<T: DeserializeOwned + Type>(
    bus: &Connection,
    (owner, path): &Object,
    interface: &str,
    method: &str,
    body: &(impl Serialize + DynamicType),
) -> Option<T> {
    bus.call_method(Some(owner.as_str()), path, Some(interface), method, body)
        .ok()?
        .body()
        .deserialize()
        .ok()
}

fn text_property(bus: &Connection, object: &Object, interface: &str, name: &str) -> Option<String> {
    call::<OwnedValue>(bus, object, PROPERTIES, "Get", &(interface, name))?.try_into().ok()
}

/// All in any window whose name ends so, in any letter case.
fn controls(bus: &Connection, name: &str) -> Vec<Object> {
    let root = "/org/a11y/atspi/accessible/root".try_into().unwrap();
    let (mut unseen, mut found) = (vec![("org.a11y.atspi.Registry".into(), root)], Vec::new());
    while let Some(object) = unseen.pop() {
        unseen.extend(
            call::<Vec<Object>>(bus, &object, ACCESSIBLE, "GetChildren", &()).into_iter().flatten(),
        );
        if text_property(bus, &object, ACCESSIBLE, "Name")
            .is_some_and(|it| it.to_lowercase().ends_with(&name.to_lowercase()))
        {
            found.push(object);
        }
    }
    found
}
