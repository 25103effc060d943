//! Which window each part of a frame belongs to.

use image::{Rgba, RgbaImage, imageops};

use super::{Fault, Mapping, WindowId, WindowStack};
use crate::vision::{Frame, Point, Rect};

/// What stands in for pixels that are not the game's. No game takes it for a piece or a backdrop.
const BLANK: Rgba<u8> = Rgba([128, 128, 128, 255]);

/// A frame that shows nothing of `region`, or else of one pixel.
pub fn blank_frame(region: Option<Rect>) -> Frame {
    let Rect { x, y, width, height } =
        region.map_or(Rect::new(0.0, 0.0, 1.0, 1.0), Rect::rounded_out);
    let image = RgbaImage::from_pixel(width as u32, height as u32, BLANK);
    Frame { image, left: x as u32, top: y as u32 }
}

/// The windows at the corners of square tiles that cover a frame.
#[derive(Clone)]
pub struct WindowMap {
    tile: u32,
    columns: usize,
    /// Row by row.
    corners: Vec<(Point, Option<WindowId>)>,
    /// Of the windows that reach into the frame, lowest first.
    outlines: Vec<Outline>,
}

/// The part of a frame within a window's edges.
#[derive(Clone, Copy)]
struct Outline {
    window: WindowId,
    rect: Rect,
    /// Whether a press in its middle stops at it or above it. An overlay that lets clicks through
    /// is as a rule transparent.
    is_solid: bool,
}

impl WindowMap {
    /// Asks the system about `bounds`, in tiles of `tile` captured pixels a side.
    pub fn sample(
        stack: &mut dyn WindowStack,
        mapping: Mapping,
        bounds: Rect,
        tile: u32,
    ) -> Result<Self, Fault> {
        let edges = |start: f32, length: f32| -> Vec<f32> {
            let tiles = (length as u32).div_ceil(tile);
            (0..=tiles).map(|index| start + ((index * tile) as f32).min(length - 1.0)).collect()
        };
        let (xs, ys) = (edges(bounds.x, bounds.width), edges(bounds.y, bounds.height));
        let points: Vec<_> =
            ys.iter().flat_map(|&y| xs.iter().map(move |&x| Point::new(x, y))).collect();
        let positions: Vec<_> = points.iter().map(|&point| mapping.position(point)).collect();
        let windows = stack.windows_at(&positions)?;
        let outlines = Self::outlines(stack, mapping, bounds)?;
        let corners = points.into_iter().zip(windows).collect();
        Ok(Self { tile, columns: xs.len(), corners, outlines })
    }

    fn outlines(
        stack: &mut dyn WindowStack,
        mapping: Mapping,
        bounds: Rect,
    ) -> Result<Vec<Outline>, Fault> {
        let in_frame =
            |(window, corners)| Some((window, mapping.rect(corners).intersection(bounds)?));
        let (windows, rects): (Vec<_>, Vec<_>) =
            stack.outlines()?.into_iter().filter_map(in_frame).unzip();
        let middles: Vec<_> = rects.iter().map(|rect| mapping.position(rect.centre())).collect();
        let outlines =
            stack.windows_at(&middles)?.into_iter().enumerate().map(|(index, pressed)| {
                let is_solid = pressed.is_some_and(|pressed| windows[index..].contains(&pressed));
                Outline { window: windows[index], rect: rects[index], is_solid }
            });
        Ok(outlines.collect())
    }

    /// The window under most of `region`.
    pub fn main_window(&self, region: Rect) -> Option<WindowId> {
        // A region smaller than a tile might hold no corner.
        let region =
            region.grown((self.tile as f32 - region.width.min(region.height)).max(0.0) / 2.0);
        let inside = self.corners.iter().filter(|(point, _)| region.contains(*point));
        let mut windows: Vec<_> = inside.filter_map(|&(_, window)| window).collect();
        windows.sort();
        windows.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
    }

    /// Blanks the sampled frame except where it shows `only` that window, or else any visible one.
    ///
    /// Outlines are followed exactly where the system gives them, and else to a tile.
    pub fn mask(&self, frame: &mut Frame, only: Option<WindowId>) {
        let is_wanted = |window| only.is_none_or(|only| only == window);
        let mut upward = self.outlines.iter().skip_while(|outline| Some(outline.window) != only);
        let outline = upward.next().map(|own| own.rect);
        for cover in upward.filter(|outline| outline.is_solid) {
            let Frame { image, left, top } = blank_frame(Some(cover.rect));
            let (x, y) =
                (i64::from(left) - i64::from(frame.left), i64::from(top) - i64::from(frame.top));
            imageops::replace(&mut frame.image, &image, x, y);
        }
        let is_within = |x, y| {
            let middle = Point::new((frame.left + x) as f32 + 0.5, (frame.top + y) as f32 + 0.5);
            outline.is_none_or(|outline| outline.contains(middle))
        };
        let (width, height) = frame.image.dimensions();
        for (row, top) in (0..height).step_by(self.tile as usize).enumerate() {
            for (column, left) in (0..width).step_by(self.tile as usize).enumerate() {
                let first = row * self.columns + column;
                let corners = [0, 1, self.columns, self.columns + 1].map(|step| first + step);
                let shows = corners.iter().any(|&at| self.corners[at].1.is_some_and(is_wanted));
                let (right, bottom) = (width.min(left + self.tile), height.min(top + self.tile));
                if shows && is_within(left, top) && is_within(right - 1, bottom - 1) {
                    continue;
                }
                for y in top..bottom {
                    for x in (left..right).filter(|&x| !(shows && is_within(x, y))) {
                        frame.image.put_pixel(x, y, BLANK);
                    }
                }
            }
        }
    }
}
