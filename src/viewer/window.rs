//! The windows, on the main thread, while the bot works on another.

use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::{Context, Result};
use tiny_skia::Pixmap;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition, PhysicalSize, Position, Size};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{self, NamedKey};
use winit::window::{Window, WindowId, WindowLevel};

use super::hint_bars::HintBars;
use super::{Feed, Key, Link, Panel, Update, Windows, placement};
use crate::desktop::{Mapping, PixmapWindow};
use crate::driver::Activity;
use crate::sync::lock;
use crate::vision::{Point, Rect};

/// How often the feed is looked at, and the least time between two drawings of the panel.
const POLL: Duration = Duration::from_millis(15);
const FRAME: Duration = Duration::from_millis(50);
/// A board that is out of sight for this long may lie under the panel, which therefore closes.
const MAKE_WAY_AFTER: Duration = Duration::from_millis(1500);
const NO_ROOM: &str = "There is no room beside the board for the view. It opens once the game is smaller, or to one side.";

/// Shows what `work` feeds it until that ends. `stop` must end it, and is called however the
/// windows close. This must run on the main thread, and only once in a process.
pub fn run<T: Send>(
    windows: Windows,
    stop: impl Fn(),
    work: impl FnOnce(Link) -> T + Send,
) -> Result<T> {
    let mut builder = EventLoop::builder();
    // Only through Xwayland may a window choose its place.
    #[cfg(target_os = "linux")]
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    let events = builder.build().ok().context(
        "cannot open a window: there is no display (on Linux, set DISPLAY or WAYLAND_DISPLAY)",
    )?;
    let (feed, (keys, pressed)) = (Feed::default(), channel());
    let link = Link { feed: feed.clone(), keys: pressed };
    thread::scope(|scope| {
        let worker = scope.spawn(|| work(link));
        let mut app = App {
            windows,
            feed,
            keys,
            is_done: &|| worker.is_finished(),
            stop: &stop,
            panel: Panel::default(),
            window: None,
            placed_for: None,
            board_seen: Duration::ZERO,
            bars: HintBars::default(),
            latest: None,
            due: None,
            drawn: Instant::now(),
            failure: None,
        };
        let ran = events.run_app(&mut app).context("lost the window's display");
        let failure = app.failure.take();
        drop(app);
        let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        ran?;
        failure.map_or(Ok(result), Err)
    })
}

struct App<'a> {
    windows: Windows,
    feed: Feed,
    keys: Sender<Key>,
    is_done: &'a dyn Fn() -> bool,
    stop: &'a dyn Fn(),
    panel: Panel,
    window: Option<PixmapWindow>,
    /// The game that the panel was last put beside.
    placed_for: Option<(Rect, Mapping)>,
    board_seen: Duration,
    bars: HintBars,
    latest: Option<Update>,
    /// When to draw the panel, if it is out of date.
    due: Option<Instant>,
    drawn: Instant,
    failure: Option<anyhow::Error>,
}

impl App<'_> {
    fn advance(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let update = lock(&self.feed.0).take();
        if let Some(update) = update {
            let Update { report, mapping, .. } = &update;
            if self.windows.hint_bars {
                let cells =
                    report.board.as_ref().and(report.commentary.as_ref()).and_then(|it| it.outline);
                self.bars.show(events, cells.zip(*mapping))?;
            }
            if !matches!(report.progress.activity, Activity::Searching | Activity::Waiting) {
                self.board_seen = report.taken;
            }
            match (mapping, &report.board) {
                _ if !self.windows.panel => {}
                (Some(_), _) if report.taken > self.board_seen + MAKE_WAY_AFTER => {
                    (self.window, self.placed_for) = (None, None);
                }
                (Some(mapping), Some((lock, _))) => self.place(events, lock.extent, *mapping)?,
                (None, _) if self.window.is_none() => {
                    let size = LogicalSize::new(Panel::DESIGN.width, Panel::DESIGN.height);
                    self.window =
                        Some(PixmapWindow::open(events, attributes().with_inner_size(size))?);
                }
                _ => {}
            }
            (self.latest, self.due) = (Some(update), Some(self.drawn + FRAME));
        }
        if self.due.take_if(|due| *due <= Instant::now()).is_some() {
            self.draw()?;
        }
        Ok(())
    }

    /// Opens the panel beside a game, and again if the game moves. Otherwise the user may move it.
    fn place(&mut self, events: &ActiveEventLoop, game: Rect, mapping: Mapping) -> Result<()> {
        let has_stayed = self.placed_for.is_some_and(|(known, known_mapping)| {
            known_mapping == mapping && known.grown(game.height / 20.0).holds(game)
        });
        if has_stayed {
            return Ok(());
        }
        self.placed_for = Some((game, mapping));
        let Some((place, scale)) = placement::beside(game, mapping.screen(), mapping.scale) else {
            (self.windows.explain)(NO_ROOM);
            self.window = None;
            return Ok(());
        };
        let (position, size) =
            on_desktop(Rect { height: Panel::DESIGN.height * scale, ..place }, mapping);
        if let Some(open) = &self.window {
            open.window().set_outer_position(position);
            let _ = open.window().request_inner_size(size);
            return Ok(());
        }
        let attributes = attributes()
            .with_position(position)
            .with_inner_size(size)
            .with_active(false)
            // Or each press on a large game window would bury it.
            .with_window_level(WindowLevel::AlwaysOnTop);
        self.window = Some(PixmapWindow::open(events, attributes)?);
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        self.drawn = Instant::now();
        let Some((window, update)) = self.window.as_mut().zip(self.latest.as_ref()) else {
            return Ok(());
        };
        let size = window.window().inner_size();
        let Some(mut canvas) = Pixmap::new(size.width, size.height) else { return Ok(()) };
        self.panel.draw(&mut canvas, &update.report, update.caption.as_deref());
        window.present(&canvas)
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure = Some(error);
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let is_panel = self.window.as_ref().is_some_and(|panel| panel.window().id() == id);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed if is_panel => events.exit(),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) if is_panel => {
                self.due = Some(self.drawn + FRAME);
            }
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => {
                let painted = self.bars.paint();
                self.stop_on_error(events, painted);
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: keyboard::Key::Named(name), state, .. },
                is_synthetic: false,
                ..
            } if state.is_pressed() => {
                // Live play listens for no key here.
                let _ = match name {
                    NamedKey::Space => self.keys.send(Key::Pause),
                    NamedKey::ArrowRight => self.keys.send(Key::NextFrame),
                    NamedKey::ArrowDown => self.keys.send(Key::NextMove),
                    NamedKey::Escape => return events.exit(),
                    _ => return,
                };
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if (self.is_done)() || events.exiting() {
            return events.exit();
        }
        let advanced = self.advance(events);
        self.stop_on_error(events, advanced);
        events.set_control_flow(ControlFlow::wait_duration(POLL));
    }
}

impl Drop for App<'_> {
    fn drop(&mut self) {
        (self.stop)();
    }
}

fn attributes() -> winit::window::WindowAttributes {
    Window::default_attributes().with_title("blitzbot: view")
}

/// A rectangle of captured pixels, as a window's place and size.
pub fn on_desktop(rect: Rect, mapping: Mapping) -> (Position, Size) {
    let corner = mapping.position(Point::new(rect.x.round(), rect.y.round()));
    let [width, height] =
        [rect.width, rect.height].map(|side| (side / mapping.scale).round().max(1.0));
    if cfg!(target_os = "macos") {
        (LogicalPosition::new(corner.x, corner.y).into(), LogicalSize::new(width, height).into())
    } else {
        (PhysicalPosition::new(corner.x, corner.y).into(), PhysicalSize::new(width, height).into())
    }
}
