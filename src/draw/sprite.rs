//! Pictures that are drawn once and copied many times.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use tiny_skia::Pixmap;

use crate::vision::{Point, Rect};

/// Red, green, blue and alpha, premultiplied.
type Pixel = [u8; 4];

/// The opacity that changes nothing, in the fixed point of [`scaled`].
const OPAQUE: u32 = 256;

/// A picture that knows which of its pixels need no blending.
pub struct Sprite {
    picture: Pixmap,
    runs: Vec<Run>,
}

/// Neighbouring pixels of one row that are visible.
struct Run {
    y: i32,
    columns: Range<i32>,
    opaque: bool,
}

impl Sprite {
    /// What `draw` paints on a clear canvas of at least this size. It is given the canvas's centre.
    pub fn new(width: f32, height: f32, draw: impl FnOnce(&mut Pixmap, Point)) -> Self {
        // Even sides put the centre on a pixel's corner, so sprites of all sizes line up.
        let half = |side: f32| (side / 2.0).ceil().max(1.0);
        let centre = Point::new(half(width), half(height));
        let mut picture = Pixmap::new(2 * centre.x as u32, 2 * centre.y as u32)
            .expect("a sprite is far smaller than a pixmap can be");
        draw(&mut picture, centre);
        Self { runs: runs(&picture), picture }
    }

    /// Draws it around `centre`, to the nearest pixel.
    pub fn blit(&self, canvas: &mut Pixmap, centre: Point) {
        self.blit_faded(canvas, centre, 1.0);
    }

    pub fn blit_faded(&self, canvas: &mut Pixmap, centre: Point, opacity: f32) {
        let everywhere = Rect::new(0.0, 0.0, canvas.width() as f32, canvas.height() as f32);
        self.blit_within(canvas, centre, opacity, everywhere);
    }

    /// Draws only the part that falls inside `clip`.
    pub fn blit_within(&self, canvas: &mut Pixmap, centre: Point, opacity: f32, clip: Rect) {
        let opacity = (opacity.min(1.0) * OPAQUE as f32) as u32;
        let (width, height) = (self.picture.width() as i32, self.picture.height() as i32);
        let left = (centre.x.round() as i32).saturating_sub(width / 2);
        let top = (centre.y.round() as i32).saturating_sub(height / 2);
        let stride = canvas.width() as i32;
        // The visible columns and rows, counted from the sprite's corner.
        let visible = |from: f32, to: f32, limit: i32, corner: i32| {
            (from as i32).max(0).saturating_sub(corner)
                ..(to as i32).min(limit).saturating_sub(corner)
        };
        let columns = visible(clip.x, clip.right(), stride, left);
        let rows = visible(clip.y, clip.bottom(), canvas.height() as i32, top);
        let source: &[Pixel] = self.picture.data().as_chunks().0;
        let target: &mut [Pixel] = canvas.data_mut().as_chunks_mut().0;
        for run in self.runs.iter().filter(|run| opacity > 0 && rows.contains(&run.y)) {
            let start = run.columns.start.max(columns.start);
            let end = run.columns.end.min(columns.end);
            if start >= end {
                continue;
            }
            let length = (end - start) as usize;
            let source = &source[(run.y * width + start) as usize..][..length];
            let target = &mut target[((top + run.y) * stride + left + start) as usize..][..length];
            if run.opaque && opacity == OPAQUE {
                target.copy_from_slice(source);
            } else {
                blend(source, target, opacity);
            }
        }
    }
}

/// Shorter opaque stretches are cheaper to blend with their neighbours than to copy apart.
const SHORTEST_COPY: usize = 12;

fn runs(picture: &Pixmap) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let class = |pixel: &Pixel| (pixel[3] == 0, pixel[3] == u8::MAX);
    for (row, y) in picture.data().as_chunks().0.chunks(picture.width() as usize).zip(0..) {
        let mut x = 0;
        for stretch in row.chunk_by(|a, b| class(a) == class(b)) {
            let (clear, opaque) = class(&stretch[0]);
            let opaque = opaque && stretch.len() >= SHORTEST_COPY;
            let columns = x..x + stretch.len() as i32;
            x = columns.end;
            match runs.last_mut() {
                _ if clear => {}
                Some(last)
                    if (last.y, last.columns.end, last.opaque) == (y, columns.start, opaque) =>
                {
                    last.columns.end = columns.end;
                }
                _ => runs.push(Run { y, columns, opaque }),
            }
        }
    }
    runs
}

fn blend(source: &[Pixel], target: &mut [Pixel], opacity: u32) {
    for (over, under) in source.iter().zip(target) {
        let over = scaled(u32::from_le_bytes(*over), opacity);
        let showing = scaled(u32::from_le_bytes(*under), OPAQUE - (over >> 24));
        *under = over.wrapping_add(showing).to_le_bytes();
    }
}

/// Multiplies all four channels by `factor` / 256, two at a time.
#[inline(always)]
fn scaled(pixel: u32, factor: u32) -> u32 {
    const ALTERNATE: u32 = 0x00ff_00ff;
    let even = (pixel & ALTERNATE).wrapping_mul(factor) >> 8;
    let odd = (pixel >> 8 & ALTERNATE).wrapping_mul(factor);
    even & ALTERNATE | odd & !ALTERNATE
}

/// Sprites that are each drawn when first asked for. Replace it when the scale changes.
pub struct Sprites<Key>(HashMap<Key, Sprite>);

impl<Key> Default for Sprites<Key> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<Key: Eq + Hash> Sprites<Key> {
    pub fn get(&mut self, key: Key, draw: impl FnOnce() -> Sprite) -> &Sprite {
        self.0.entry(key).or_insert_with(draw)
    }

    /// Forgets them all once there are more than `most`, for keys that never stop coming.
    pub fn limit(&mut self, most: usize) {
        if self.0.len() > most {
            self.0.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use tiny_skia::{Color, PixmapPaint, Transform};

    use super::*;
    use crate::draw::{Shape, WHITE, radial};

    fn disc() -> Sprite {
        Sprite::new(40.0, 40.0, |canvas, centre| {
            let stops = [(0.0, WHITE, 1.0), (0.6, [250, 40, 90], 1.0), (1.0, [0, 90, 255], 0.0)];
            Shape::circle(centre, 20.0).fill(canvas, &radial(centre, 20.0, &stops));
        })
    }

    fn ground() -> Pixmap {
        let mut canvas = Pixmap::new(50, 30).unwrap();
        canvas.fill(Color::from_rgba8(30, 200, 120, 255));
        canvas
    }

    #[test]
    fn a_blit_agrees_with_the_library_over_every_edge() {
        let sprite = disc();
        for (x, y) in [(25, 15), (-5, 3), (60, 40), (45, -10), (-500, 10), (500, 29), (10, 900)] {
            for opacity in [1.0, 0.4, 0.0] {
                let (mut ours, mut theirs) = (ground(), ground());
                sprite.blit_faded(&mut ours, Point::new(x as f32, y as f32), opacity);
                let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
                let picture = sprite.picture.as_ref();
                theirs.draw_pixmap(x - 20, y - 20, picture, &paint, Transform::identity(), None);
                let errors = ours.data().iter().zip(theirs.data()).map(|(a, b)| a.abs_diff(*b));
                assert!(errors.max() <= Some(3), "at ({x},{y}) with opacity {opacity}");
                assert!(ours.pixels().iter().all(|pixel| pixel.is_opaque()));
            }
        }
    }

    #[test]
    fn a_clip_keeps_the_rest_of_the_canvas() {
        let (mut canvas, clip) = (ground(), Rect::new(20.0, 10.0, 8.0, 6.0));
        disc().blit_within(&mut canvas, Point::new(25.0, 15.0), 1.0, clip);
        let changed = canvas.pixels().iter().filter(|&&pixel| pixel != ground().pixels()[0]);
        assert_eq!(changed.count(), 8 * 6);
    }
}
