//! A recording's pictures: now and then a whole one, and between those only what changed.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageResult, RgbImage, RgbaImage};

use crate::files;
use crate::vision::Frame;

pub const WHOLE: &str = "png";
pub const DELTA: &str = "delta";
/// The low bits of each channel, which hold only noise and would double the size.
const DROPPED_BITS: u32 = 2;
const STEP: u8 = 1 << DROPPED_BITS;
/// One picture in so many is whole, for people and other programs to look at.
const WHOLE_EVERY: u64 = 60;

/// Rounds a frame to the levels that a delta can hold.
pub fn quantised(mut frame: Frame) -> Frame {
    for pixel in frame.image.as_chunks_mut::<4>().0 {
        let [red, green, blue, _] = pixel.map(|level| level.saturating_add(STEP / 2) / STEP * STEP);
        *pixel = [red, green, blue, u8::MAX];
    }
    frame
}

/// The extension and the bytes of the file for picture `number`, counted from 1.
pub fn encode(
    picture: &RgbaImage,
    before: Option<&RgbaImage>,
    number: u64,
) -> ImageResult<(&'static str, Vec<u8>)> {
    let is_quantised = |it: &RgbaImage| {
        pixels(it).iter().fold(0, |bits, [red, green, blue, _]| bits | red | green | blue) % STEP
            == 0
    };
    let base = before.filter(|before| {
        number % WHOLE_EVERY != 1
            && before.dimensions() == picture.dimensions()
            && [before, picture].into_iter().all(is_quantised)
    });
    let (extension, channels): (_, Vec<[u8; 3]>) = match base {
        Some(base) => (DELTA, pixels(picture).iter().zip(pixels(base)).map(difference).collect()),
        None => (WHOLE, pixels(picture).iter().map(|&[r, g, b, _]| [r, g, b]).collect()),
    };
    let opaque = RgbImage::from_raw(picture.width(), picture.height(), channels.into_flattened());
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub);
    opaque.expect("each pixel has three channels").write_with_encoder(encoder)?;
    Ok((extension, png))
}

/// The picture in a file, which may be told as a change to the frame `before` it.
pub fn decode(path: &Path, before: Option<&Arc<Frame>>) -> Result<RgbaImage> {
    let mut picture = files::open_picture(path)?;
    if path.extension().is_some_and(|extension| extension == DELTA) {
        let base = before.filter(|it| it.image.dimensions() == picture.dimensions());
        let base = base.with_context(|| {
            format!("{} does not fit the frame before it; {}", path.display(), super::DAMAGED)
        })?;
        for (pixel, old) in picture.as_chunks_mut::<4>().0.iter_mut().zip(pixels(&base.image)) {
            let [red, green, blue, _] = *pixel;
            let steps = [red.wrapping_add(green), green, blue.wrapping_add(green)];
            (0..3).for_each(|at| pixel[at] = old[at].wrapping_add(steps[at] << DROPPED_BITS));
        }
    }
    Ok(picture)
}

/// In steps. Channels tend to change together, so red and blue are told relative to green.
fn difference((new, old): (&[u8; 4], &[u8; 4])) -> [u8; 3] {
    let [red, green, blue] = [0, 1, 2].map(|at| (new[at] / STEP).wrapping_sub(old[at] / STEP));
    [red.wrapping_sub(green), green, blue.wrapping_sub(green)]
}

fn pixels(picture: &RgbaImage) -> &[[u8; 4]] {
    picture.as_chunks().0
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn every_picture_comes_back_exactly_and_a_delta_needs_its_base() {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), rand_pcg::Pcg32::seed_from_u64(1));
        let mut noise = |side| {
            RgbaImage::from_fn(side, side, |_, _| {
                [rng.random(), rng.random(), rng.random(), 255].into()
            })
        };
        let [first, second, larger] = [9, 9, 12].map(|side| quantised(Frame::whole(noise(side))));
        let cases =
            [(first, WHOLE), (second, DELTA), (larger, WHOLE), (Frame::whole(noise(12)), WHOLE)];
        let mut before: Option<Arc<Frame>> = None;
        for ((frame, expected), number) in cases.into_iter().zip(1..) {
            let base = before.as_ref().map(|it| &it.image);
            let (extension, bytes) = encode(&frame.image, base, number).unwrap();
            let path = folder.path().join(format!("{number}.{extension}"));
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(
                (extension, &decode(&path, before.as_ref()).unwrap()),
                (expected, &frame.image)
            );
            assert_eq!(decode(&path, None).is_err(), extension == DELTA);
            before = Some(frame.into());
        }
    }
}
