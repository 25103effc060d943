//! Shows a scene in a window, in real time.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event::{ElementState, MouseButton, WindowEvent};
use winit::event_loop::{self, ActiveEventLoop, EventLoop};
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes, WindowId};

use super::speaker::Speaker;
use super::{Scene, SceneHost};
use crate::desktop::{Application, PixmapWindow, PointerEvent};
use crate::vision::Point;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The game catches up after a stall this long at most; it sleeps through a suspended laptop.
const LONGEST_STALL: Duration = Duration::from_secs(1);
/// The share of a monitor to which a window too large for it shrinks, leaving room for a title bar.
const MONITOR_SHARE: f64 = 0.92;
const SMALLEST: PhysicalSize<u32> = PhysicalSize::new(120, 120);

/// Shows `scene` until the user closes the window or `watch` breaks, and returns how it then stood.
///
/// With `follows_scaling` the window is as much larger than the scene as the desktop scales its
/// text. `watch` is called once a frame with the time played. This must run on the main thread, and only
/// once in a process.
pub fn show(
    scene: Box<dyn Scene>,
    mute: bool,
    follows_scaling: bool,
    watch: impl FnMut(&dyn Scene, Duration) -> Result<ControlFlow<()>>,
) -> Result<SceneHost> {
    let events = EventLoop::new().ok().context(
        "cannot open a window: there is no display (on Linux, set DISPLAY or WAYLAND_DISPLAY); \
         `blitzbot demo --gif demo.gif` needs none",
    )?;
    let mut app = App {
        speaker: (!mute).then(|| Speaker::open(scene.music())),
        host: SceneHost::new(scene),
        window: None,
        follows_scaling,
        played: Duration::ZERO,
        last_advance: Instant::now(),
        next_frame: Instant::now(),
        watch,
        failure: None,
    };
    events.run_app(&mut app).context("lost the window's display")?;
    app.failure.map_or(Ok(app.host), Err)
}

struct App<Watch> {
    host: SceneHost,
    speaker: Option<Speaker>,
    window: Option<PixmapWindow>,
    follows_scaling: bool,
    played: Duration,
    last_advance: Instant,
    next_frame: Instant,
    watch: Watch,
    failure: Option<anyhow::Error>,
}

impl<Watch: FnMut(&dyn Scene, Duration) -> Result<ControlFlow<()>>> App<Watch> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let attributes = attributes(self.host.scene(), monitor, self.follows_scaling);
        let window = PixmapWindow::open(events, attributes)?;
        self.resize(window.window().inner_size());
        self.window = Some(window);
        self.last_advance = Instant::now();
        Ok(())
    }

    fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) {
        // A minimised window has no size, and not every window manager honours the least one.
        let size = (width.max(SMALLEST.width), height.max(SMALLEST.height));
        if size != self.host.scene().size() {
            self.host.scene_mut().resize(size.0, size.1);
        }
    }

    fn catch_up(&mut self) {
        let now = Instant::now();
        self.played += (now - self.last_advance).min(LONGEST_STALL);
        self.last_advance = now;
        self.host.advance_to(self.played);
    }

    fn pointer(&mut self, event: PointerEvent) {
        self.catch_up();
        self.host.pointer(event);
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<()> {
        self.catch_up();
        let sounds = self.host.scene_mut().take_sounds();
        if let Some(speaker) = &self.speaker {
            sounds.into_iter().for_each(|sound| speaker.play(sound));
        }
        if let Some(window) = &mut self.window {
            window.present(self.host.picture())?;
        }
        if (self.watch)(self.host.scene(), self.played)?.is_break() {
            events.exit();
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure = Some(error);
            events.exit();
        }
    }
}

impl<Watch: FnMut(&dyn Scene, Duration) -> Result<ControlFlow<()>>> ApplicationHandler
    for App<Watch>
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open(events);
        self.stop_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::ScaleFactorChanged { mut inner_size_writer, .. }
                if !self.follows_scaling =>
            {
                // It fails only once this event is over.
                let _ = inner_size_writer.request_inner_size(self.host.scene().size().into());
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer(PointerEvent::Move(Point::new(position.x as f32, position.y as f32)));
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.pointer(match state {
                    ElementState::Pressed => PointerEvent::Press,
                    ElementState::Released => PointerEvent::Release,
                });
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if Instant::now() >= self.next_frame && !events.exiting() {
            let shown = self.frame(events);
            self.stop_on_error(events, shown);
            self.next_frame = (self.next_frame + FRAME).max(Instant::now());
        }
        events.set_control_flow(event_loop::ControlFlow::WaitUntil(self.next_frame));
    }
}

/// A window in the middle of `monitor`, of the scene's size or as much less as it takes to fit.
fn attributes(
    scene: &dyn Scene,
    monitor: Option<MonitorHandle>,
    follows_scaling: bool,
) -> WindowAttributes {
    let scaling =
        monitor.as_ref().filter(|_| follows_scaling).map_or(1.0, MonitorHandle::scale_factor);
    let wanted = LogicalSize::<f64>::from(scene.size()).to_physical::<f64>(scaling);
    let window = Window::default_attributes()
        .with_title(scene.title())
        .with_min_inner_size(SMALLEST)
        .with_inner_size(wanted);
    let Some(monitor) = monitor else { return window };
    let (corner, room) = (monitor.position().cast::<f64>(), monitor.size().cast::<f64>());
    let fit = (room.width / wanted.width).min(room.height / wanted.height);
    let scale = if fit >= 1.0 { 1.0 } else { fit * MONITOR_SHARE };
    let size = PhysicalSize::new(wanted.width * scale, wanted.height * scale);
    // Wayland opens a window at a scale of 1, whatever the monitor's.
    let inner: Size =
        if follows_scaling { size.to_logical::<f64>(scaling).into() } else { size.into() };
    window.with_inner_size(inner).with_position(PhysicalPosition::new(
        corner.x + (room.width - size.width) / 2.0,
        corner.y + (room.height - size.height) / 2.0,
    ))
}
