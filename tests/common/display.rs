//! An X server for one test, since the pointer is shared by all its clients.

use std::process::Command;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, KeyButMask, MapState, QueryPointerReply, Window,
};
use x11rb::rust_connection::RustConnection;

use super::{Process, blitzbot, wait_for};

pub struct Display {
    server: Process,
    name: String,
    pub connection: RustConnection,
    pub root: Window,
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
        Self { server, name, connection, root }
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
            reply.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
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
        self.server.signal("TERM");
        wait_for("Xvfb to end", || self.server.has_ended().then_some(()));
    }
}
