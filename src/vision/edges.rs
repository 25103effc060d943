//! Sudden changes of colour along a line of pixels.

use super::colour::Pixel;
use super::{Frame, Point};

/// The pixel under `point`, or the nearest that the frame has.
pub fn ink_at(frame: &Frame, point: Point) -> Pixel {
    let x = ((point.x - frame.left as f32) as u32).min(frame.image.width() - 1);
    let y = ((point.y - frame.top as f32) as u32).min(frame.image.height() - 1);
    let [red, green, blue, _] = frame.image[(x, y)].0;
    [red, green, blue]
}

/// The pixels of a frame, row by row.
pub fn rows(frame: &Frame) -> Vec<&[[u8; 4]]> {
    frame.image.as_chunks().0.chunks(frame.image.width().max(1) as usize).collect()
}

/// The greatest difference in red, green or blue.
#[inline]
pub fn contrast<const N: usize>(a: [u8; N], b: [u8; N]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// Where the colour changes fastest along `line`, by at least `faintest` over two pixels.
///
/// Places are in pixels from the line's start, so the centre of its first pixel is at 0.5.
pub fn crossings<const N: usize>(line: &[[u8; N]], faintest: u8) -> Vec<f32> {
    let mut places = Vec::new();
    let (mut before, mut peak) = (0, 0);
    for (index, (&left, &right)) in line.iter().zip(line.iter().skip(2)).enumerate() {
        let after = if left == right { 0 } else { contrast(left, right) };
        if peak >= faintest && peak >= before && peak > after {
            let [before, peak, after] = [before, peak, after].map(f32::from);
            places.push(
                index as f32 + 0.5 + (after - before) / (2.0 * (2.0 * peak - before - after)),
            );
        }
        (before, peak) = (peak, after);
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_placed_within_its_pixel() {
        let line = |reds: [u8; 8]| reds.map(|red| [red, 9, 9]);
        assert_eq!(crossings(&line([0, 0, 0, 90, 90, 90, 90, 90]), 20), [3.0]);
        assert_eq!(crossings(&line([90, 90, 90, 45, 0, 0, 0, 0]), 20), [3.5]);
        assert_eq!(crossings(&line([0, 8, 16, 24, 32, 40, 48, 56]), 20), [0.0; 0]);
    }
}
