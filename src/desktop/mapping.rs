//! The one place where captured pixels and pointer positions meet.

use super::Monitor;
use crate::vision::{Point, Rect};

/// A place on the whole desktop, in the pointer's units: points on macOS, logical pixels on
/// Wayland, and pixels elsewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    /// Whether the two differ by no more than rounding or a knock on the desk.
    pub fn is_near(self, other: Self) -> bool {
        const TOLERANCE: u32 = 2;
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)) <= TOLERANCE
    }
}

/// Part of a monitor, in the pointer's units from its corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    pub fn whole(monitor: &Monitor) -> Self {
        Self { x: 0, y: 0, width: monitor.width, height: monitor.height }
    }
}

/// How the captured pixels of one monitor lie on the desktop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    origin: Position,
    /// The monitor, in the pointer's units from its corner.
    bounds: Rect,
    /// Captured pixels to a unit. It is measured, since systems misreport it.
    pub scale: f32,
}

impl Mapping {
    /// For a monitor whose whole picture is `captured_width` pixels wide.
    pub fn measure(monitor: &Monitor, captured_width: u32) -> Self {
        let bounds = Rect::new(0.0, 0.0, monitor.width as f32, monitor.height as f32);
        Self { origin: monitor.origin, bounds, scale: captured_width as f32 / bounds.width }
    }

    /// Where the pointer must be to touch a captured point.
    pub fn position(self, point: Point) -> Position {
        let units = |pixels: f32| (pixels / self.scale).floor() as i32;
        Position { x: self.origin.x + units(point.x), y: self.origin.y + units(point.y) }
    }

    /// The captured pixels between two corners on the desktop.
    pub fn rect(self, corners: [Position; 2]) -> Rect {
        let [(left, top), (right, bottom)] = corners.map(|Position { x, y }| {
            ((x - self.origin.x) as f32 * self.scale, (y - self.origin.y) as f32 * self.scale)
        });
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The whole monitor, in captured pixels.
    #[cfg(feature = "live")]
    pub fn screen(self) -> Rect {
        Rect::new(0.0, 0.0, self.bounds.width * self.scale, self.bounds.height * self.scale)
    }

    /// What to capture to see as much of `region` as is on the monitor.
    pub fn area(self, region: Rect) -> Option<Area> {
        let [x, y, width, height] =
            [region.x, region.y, region.width, region.height].map(|pixels| pixels / self.scale);
        let part = Rect::new(x, y, width, height).rounded_out().intersection(self.bounds)?;
        let [x, y, width, height] = [part.x, part.y, part.width, part.height].map(|n| n as u32);
        Some(Area { x, y, width, height })
    }

    /// The captured pixels in a length of `units`.
    pub fn pixels(self, units: u32) -> u32 {
        (units as f32 * self.scale).round() as u32
    }
}

/// A coordinate as Windows takes it: in 65,536ths of a desktop that spans `length` from `start`.
///
/// It aims at the middle of the pixel, so that rounding on the way back cannot miss.
#[cfg(any(test, all(windows, feature = "live")))]
pub fn normalised(coordinate: i32, start: i32, length: i32) -> i32 {
    const STEPS: f64 = 65_536.0;
    ((f64::from(coordinate - start) + 0.5) * STEPS / f64::from(length)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mapping((x, y): (i32, i32), (width, height): (u32, u32), captured_width: u32) -> Mapping {
        let origin = Position { x, y };
        Mapping::measure(
            &Monitor { id: 0, name: String::new(), origin, width, height },
            captured_width,
        )
    }

    #[test]
    fn a_pixel_maps_to_the_pointer_on_every_platform() {
        let cases = [
            ("X11 at any Xft.dpi", mapping((0, 0), (1920, 1080), 1920), (301, 201)),
            ("X11, second monitor", mapping((1367, 0), (1920, 1080), 1920), (1668, 201)),
            (
                "Windows, left of the primary",
                mapping((-2560, -360), (2560, 1440), 2560),
                (-2259, -159),
            ),
            ("Retina", mapping((0, 0), (1440, 900), 2880), (150, 100)),
            ("Retina, above the primary", mapping((-200, -900), (1440, 900), 2880), (-50, -800)),
        ];
        for (name, mapping, (x, y)) in cases {
            assert_eq!(mapping.position(Point::new(301.5, 201.5)), Position { x, y }, "{name}");
        }
    }

    #[test]
    fn a_region_is_captured_whole_and_never_beyond_the_monitor() {
        let retina = mapping((0, 0), (1440, 900), 2880);
        let area = |x, y| retina.area(Rect::new(x, y, 100.0, 100.0));
        assert_eq!(area(101.0, 50.0), Some(Area { x: 50, y: 25, width: 51, height: 50 }));
        assert_eq!(area(-20.0, 1760.0), Some(Area { x: 0, y: 880, width: 40, height: 20 }));
        assert_eq!(area(2880.0, 0.0), None);
    }

    #[test]
    fn every_pixel_of_a_windows_desktop_survives_normalising() {
        let (start, length) = (-3840, 9600);
        for x in start..start + length {
            assert_eq!(start + normalised(x, start, length) * length / 65_536, x);
        }
    }
}
