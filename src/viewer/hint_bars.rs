//! A hint on the game itself: thin windows that let clicks through. Being opaque, they need no
//! compositor.

use anyhow::{Context, Result};
use tiny_skia::{Color, Pixmap};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes, WindowLevel};

use super::placement;
use super::window::on_desktop;
use crate::desktop::{Mapping, PixmapWindow};
use crate::vision::Rect;
use crate::vision::colour::Pixel;

/// Warm colours and white would pass for the glow of a special.
pub const INK: Pixel = [24, 220, 200];

#[derive(Default)]
pub struct HintBars {
    /// Opened for the first hint.
    windows: Vec<PixmapWindow>,
    shown: Option<(Rect, Mapping)>,
}

impl HintBars {
    /// Puts the bars round some cells, or hides them.
    pub fn show(&mut self, events: &ActiveEventLoop, hint: Option<(Rect, Mapping)>) -> Result<()> {
        if std::mem::replace(&mut self.shown, hint) == hint {
            return Ok(());
        }
        let Some((cells, mapping)) = hint else {
            self.windows.iter().for_each(|bar| bar.window().set_visible(false));
            return Ok(());
        };
        for (index, rect) in placement::bars(cells).into_iter().enumerate() {
            if index == self.windows.len() {
                self.windows.push(PixmapWindow::open(events, attributes())?);
            }
            let (window, (position, size)) =
                (self.windows[index].window(), on_desktop(rect, mapping));
            window.set_outer_position(position);
            let _ = window.request_inner_size(size);
            // On X11 it holds for the window's present size only.
            window.set_cursor_hittest(false).context("cannot let clicks through a hint")?;
            window.set_visible(true);
        }
        self.paint()
    }

    pub fn paint(&mut self) -> Result<()> {
        let [red, green, blue] = INK;
        for bar in &mut self.windows {
            let size = bar.window().inner_size();
            let Some(mut picture) = Pixmap::new(size.width, size.height) else { continue };
            picture.fill(Color::from_rgba8(red, green, blue, u8::MAX));
            bar.present(&picture)?;
        }
        Ok(())
    }
}

fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("blitzbot: hint")
        .with_visible(false)
        .with_active(false)
        .with_decorations(false)
        .with_content_protected(true)
        .with_window_level(WindowLevel::AlwaysOnTop);
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_override_redirect(attributes, true);
    #[cfg(windows)]
    let attributes =
        winit::platform::windows::WindowAttributesExtWindows::with_skip_taskbar(attributes, true);
    attributes
}
