//! Capture through xcap.

use image::RgbaImage;
use xcap::{XCapError, XCapResult};

use crate::desktop::{Area, Fault, Monitor, Position, Screen};

/// Holds the monitors from the last listing, because looking one up is slow.
#[derive(Default)]
pub struct XcapScreen {
    sources: Vec<(u32, xcap::Monitor)>,
}

impl Screen for XcapScreen {
    fn monitors(&mut self) -> Result<Vec<Monitor>, Fault> {
        let sources = xcap::Monitor::all().map_err(fault)?;
        let monitors: Vec<_> =
            sources.iter().map(describe).collect::<Result<_, _>>().map_err(fault)?;
        self.sources = monitors.iter().map(|monitor| monitor.id).zip(sources).collect();
        Ok(monitors)
    }

    fn capture(&mut self, monitor: &Monitor, area: Area) -> Result<RgbaImage, Fault> {
        let source = self.sources.iter().find(|(id, _)| *id == monitor.id);
        let (_, source) = source.ok_or_else(|| fault(XCapError::new("no such monitor")))?;
        // xcap follows a monitor that has moved, and the pointer would not. On X11, RandR lists them.
        if !cfg!(target_os = "linux") && !describe(source).is_ok_and(|now| now == *monitor) {
            return Err(monitor.changed());
        }
        let image = capture(source, area).map_err(fault)?;
        // On macOS its buffer may have spare rows.
        let ((width, height), mut bytes) = (image.dimensions(), image.into_raw());
        bytes.truncate(4 * width as usize * height as usize);
        Ok(RgbaImage::from_raw(width, height, bytes).expect("every row is still there"))
    }

    fn method(&self) -> &'static str {
        "xcap"
    }
}

fn describe(source: &xcap::Monitor) -> XCapResult<Monitor> {
    Ok(Monitor {
        id: source.id()?,
        name: source.name()?,
        origin: Position { x: source.x()?, y: source.y()? },
        width: source.width()?,
        height: source.height()?,
    })
}

fn capture(source: &xcap::Monitor, Area { x, y, width, height }: Area) -> XCapResult<RgbaImage> {
    // With Xft.dpi set, xcap checks regions against the scaled size but reads real pixels.
    if cfg!(target_os = "linux") && source.scale_factor()? != 1.0 {
        return Ok(
            image::imageops::crop_imm(&source.capture_image()?, x, y, width, height).to_image()
        );
    }
    // Only the main thread has a pool of its own.
    #[cfg(target_os = "macos")]
    return objc2::rc::autoreleasepool(|_| source.capture_region(x, y, width, height));
    #[cfg(not(target_os = "macos"))]
    source.capture_region(x, y, width, height)
}

fn fault(error: XCapError) -> Fault {
    Fault::new(
        format!("cannot capture the screen: {error}"),
        "check that the display is on and unlocked",
    )
}
