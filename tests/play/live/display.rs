//! An X server for one test, since the pointer is shared by all its clients.

use std::cell::RefCell;
use std::process::Command;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, Device, XIEventMask};
use x11rb::protocol::xproto::{
    Atom, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, KeyButMask, MapState,
    QueryPointerReply, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use crate::common::{Process, blitzbot, wait_for};

pub struct Display {
    pub server: Process,
    pub name: String,
    pub connection: RustConnection,
    pub root: Window,
    events: RefCell<Vec<Event>>,
}

impl Display {
    /// A screen of 1280x900 pixels.
    pub fn start() -> Self {
        Self::with("-screen 0 1280x900x24")
    }

    /// With these arguments for Xvfb.
    pub fn with(arguments: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"]).args(arguments.split(' '));
        let server = Process::start(&mut xvfb);
        let name = wait_for("Xvfb", || Some(format!(":{}", server.stdout().strip_suffix('\n')?)));
        let (connection, screen) = x11rb::connect(Some(&name)).unwrap();
        let root = connection.setup().roots[screen].root;
        connection.xinput_xi_query_version(2, 1).unwrap().reply().unwrap();
        let mask = vec![XIEventMask::RAW_BUTTON_PRESS];
        let presses = xinput::EventMask { deviceid: Device::ALL_MASTER.into(), mask };
        connection.xinput_xi_select_events(root, &[presses]).unwrap().check().unwrap();
        Self { server, name, connection, root, events: RefCell::default() }
    }

    /// Starts a window manager, which puts each later window in a frame.
    pub fn manage_windows(&self) -> Process {
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "echo ready"]).env("DISPLAY", &self.name);
        let manager = Process::start(&mut openbox);
        wait_for("openbox", || manager.stdout().contains("ready").then_some(()));
        manager
    }

    /// Waits until the window manager has dealt with every event so far. It holds each press back,
    /// and then hands it to whichever window is there by then.
    pub fn wait_for_manager(&self) {
        let (connection, root) = (&self.connection, self.root);
        let window = connection.generate_id().unwrap();
        let (class, style) = (WindowClass::INPUT_OUTPUT, Default::default());
        connection.create_window(0, window, root, 0, 0, 1, 1, 0, class, 0, &style).unwrap();
        let question = self.atom("_NET_REQUEST_FRAME_EXTENTS");
        let message = ClientMessageEvent::new(32, window, question, [0; 5]);
        connection.send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT, message).unwrap();
        let answer = self.atom("_NET_FRAME_EXTENTS");
        wait_for("the window manager's answer", || {
            let properties = connection.list_properties(window).unwrap().reply().unwrap();
            properties.atoms.contains(&answer).then_some(())
        });
    }

    fn atom(&self, name: &str) -> Atom {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// The program on this display. `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = blitzbot(arguments);
        command.env("DISPLAY", &self.name);
        command
    }

    pub fn launch(&self, arguments: &str) -> Process {
        Process::start(&mut self.command(arguments))
    }

    /// Runs a shell command, such as `xdotool key Escape`, on this display.
    #[track_caller]
    pub fn shell(&self, script: &str) {
        let run =
            Process::start(Command::new("sh").args(["-c", script]).env("DISPLAY", &self.name));
        let finished = run.finish();
        assert_eq!(finished.code, Some(0), "{script}: {}", finished.stderr);
    }

    /// Waits for a window to show, and returns the topmost.
    pub fn window(&self) -> Window {
        let is_shown = |&window: &Window| {
            let reply = self.connection.get_window_attributes(window).unwrap().reply();
            let size = self.connection.get_geometry(window).unwrap().reply();
            // A window manager keeps some of one pixel for itself.
            reply.is_ok_and(|it| {
                it.map_state == MapState::VIEWABLE && it.class == WindowClass::INPUT_OUTPUT
            }) && size.is_ok_and(|size| size.width > 1)
        };
        wait_for("a window", || {
            let tree = self.connection.query_tree(self.root).unwrap().reply().unwrap();
            tree.children.into_iter().rfind(is_shown)
        })
    }

    pub fn move_window(&self, window: Window, x: i32, y: i32) {
        let place = ConfigureWindowAux::new().x(x).y(y);
        self.connection.configure_window(window, &place).unwrap().check().unwrap();
    }

    /// Asks a window to close, as its close button does.
    pub fn close_window(&self, window: Window) {
        let request = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, self.atom("WM_PROTOCOLS"), request);
        let sent = self.connection.send_event(false, window, EventMask::NO_EVENT, message);
        sent.unwrap().check().unwrap();
    }

    /// How many presses there have been, of any button and on any window.
    pub fn presses(&self) -> usize {
        self.count_events(|event| matches!(event, Event::XinputRawButtonPress(_)))
    }

    pub fn count_events(&self, is_counted: impl Fn(&Event) -> bool) -> usize {
        // A round trip, so that every earlier event has arrived.
        self.connection.get_input_focus().unwrap().reply().unwrap();
        let mut events = self.events.borrow_mut();
        events.extend(std::iter::from_fn(|| self.connection.poll_for_event().unwrap()));
        events.iter().filter(|event| is_counted(event)).count()
    }

    pub fn pointer(&self) -> (i16, i16) {
        let pointer = self.query_pointer();
        (pointer.root_x, pointer.root_y)
    }

    pub fn is_button_down(&self) -> bool {
        self.query_pointer().mask.contains(KeyButMask::BUTTON1)
    }

    fn query_pointer(&self) -> QueryPointerReply {
        self.connection.query_pointer(self.root).unwrap().reply().unwrap()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked rather than killed, the server removes its socket.
        self.server.signal("CONT");
        self.server.signal("TERM");
        wait_for("Xvfb to end", || self.server.has_ended().then_some(()));
    }
}
