//! Frames in captured pixels, from a screen that is addressed in the pointer's units.

use super::{Area, Fault, Mapping, Monitor, Screen};
use crate::vision::{Frame, Rect};

/// A screen, and what has been learned of its monitors.
pub struct Camera {
    screen: Box<dyn Screen>,
    monitors: Vec<(Monitor, Option<Mapping>)>,
}

impl Camera {
    pub fn new(screen: Box<dyn Screen>, monitors: &[Monitor]) -> Self {
        Self { screen, monitors: monitors.iter().map(|monitor| (monitor.clone(), None)).collect() }
    }

    /// Captures `region` of the monitor at `index`, or all of it where that cannot be trusted.
    pub fn capture(
        &mut self,
        index: usize,
        region: Option<Rect>,
    ) -> Result<(Frame, Mapping), Fault> {
        // A failure leaves no mapping, so that the next capture measures the monitor afresh.
        let (monitor, known) = &mut self.monitors[index];
        let part = known.take().and_then(|mapping| Some((mapping, mapping.area(region?)?)));
        if let Some((mapping, area)) = part {
            let image = self.screen.capture(monitor, area)?;
            if image.width().abs_diff(mapping.pixels(area.width)) <= 1 {
                *known = Some(mapping);
                let (left, top) = (mapping.pixels(area.x), mapping.pixels(area.y));
                return Ok((Frame { image, left, top }, mapping));
            }
        }
        *monitor = as_it_is_now(self.screen.as_mut(), monitor)?;
        let image = self.screen.capture(monitor, Area::whole(monitor))?;
        if image.is_empty() {
            return Err(Fault::new(format!("{} gave no picture", monitor.name), "switch it on"));
        }
        let mapping = *known.insert(Mapping::measure(monitor, image.width()));
        Ok((Frame::whole(image), mapping))
    }
}

fn as_it_is_now(screen: &mut dyn Screen, monitor: &Monitor) -> Result<Monitor, Fault> {
    let monitors = screen.monitors()?;
    let same_id = monitors.iter().find(|current| current.id == monitor.id);
    let found = same_id.or_else(|| monitors.iter().find(|current| current.name == monitor.name));
    found.cloned().ok_or_else(|| {
        Fault::new(format!("monitor {} has been disconnected", monitor.name), "start again")
    })
}

/// Whether a frame is one colour all over, as a capture that was denied often is.
pub fn is_blank(frame: &Frame) -> bool {
    let mut colours = frame.image.pixels().map(|pixel| &pixel.0[..3]);
    colours.next().is_none_or(|first| colours.all(|colour| colour == first))
}
