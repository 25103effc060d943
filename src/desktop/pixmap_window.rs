//! A window that shows a picture.

use std::num::NonZero;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use softbuffer::{SoftBufferError, Surface};
use tiny_skia::Pixmap;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

pub struct PixmapWindow(Surface<Rc<Window>, Rc<Window>>);

impl PixmapWindow {
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let window = Rc::new(events.create_window(attributes).context("cannot open a window")?);
        let context = softbuffer::Context::new(window.clone()).map_err(undrawable)?;
        // Softbuffer has one pixel format, and says only that the screen's is another.
        Surface::new(&context, window).map(Self).map_err(|error| {
            anyhow!(
                "cannot draw in the window: it needs a colour depth of 24 bits, not 16 or 30 \
                 ({error}); set the screen to 24 bits, or make a GIF with `demo --gif` or `replay --gif`"
            )
        })
    }

    pub fn window(&self) -> &Window {
        self.0.window()
    }

    pub fn present(&mut self, picture: &Pixmap) -> Result<()> {
        let side = |pixels| NonZero::new(pixels).unwrap_or(NonZero::<u32>::MIN);
        self.0.resize(side(picture.width()), side(picture.height())).map_err(undrawable)?;
        let mut buffer = self.0.buffer_mut().map_err(undrawable)?;
        for (shown, &rgba) in buffer.iter_mut().zip(picture.data().as_chunks().0) {
            // Whole-word arithmetic, which the compiler turns into vector instructions.
            let pixel = u32::from_le_bytes(rgba);
            *shown = (pixel & 0xff) << 16 | pixel & 0xff00 | (pixel >> 16) & 0xff;
        }
        buffer.present().map_err(undrawable)
    }
}

/// Softbuffer's errors cannot cross threads, as anyhow's must.
fn undrawable(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
