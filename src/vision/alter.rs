//! What happens to a picture between a game and its capture: zoom, tint and compression.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{ImageFormat, RgbImage, RgbaImage};

use super::colour::Rgb;

/// `picture` at `factor` times its size.
pub fn zoomed(picture: &RgbaImage, factor: f32) -> RgbaImage {
    let scale = |side: u32| (side as f32 * factor).round() as u32;
    resized(picture, scale(picture.width()), scale(picture.height()), FilterType::Triangle)
}

/// `picture` at another size.
pub fn resized(picture: &RgbaImage, width: u32, height: u32, filter: FilterType) -> RgbaImage {
    // Through `DynamicImage`, whose code is optimised even in a debug build.
    image::DynamicImage::from(picture.clone()).resize_exact(width, height, filter).into_rgba8()
}

/// Raises each channel to the power `gamma`, multiplies it by its gain, and clips it.
pub fn tint(picture: &mut RgbaImage, gains: Rgb, gamma: f32) {
    let curves: [[u8; 256]; 3] = gains.map(|gain| {
        std::array::from_fn(|value| ((value as f32 / 255.0).powf(gamma) * gain * 255.0 + 0.5) as u8)
    });
    for pixel in picture.as_chunks_mut::<4>().0 {
        for (value, curve) in pixel.iter_mut().zip(&curves) {
            *value = curve[usize::from(*value)];
        }
    }
}

/// `picture` after a trip through JPEG at `quality`, with colour at half resolution as most
/// encoders keep it.
pub fn compressed(picture: &RgbaImage, quality: u8) -> RgbaImage {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality)
        .encode_image(&with_coarse_colour(picture))
        .and_then(|()| image::load_from_memory_with_format(&bytes, ImageFormat::Jpeg))
        .expect("a picture of a screen's size fits in a JPEG")
        .into_rgba8()
}

/// Each block of 2x2 pixels shares one colour, while each pixel keeps its own luma.
fn with_coarse_colour(picture: &RgbaImage) -> RgbImage {
    let luma = |[red, green, blue]: [i32; 3]| (77 * red + 150 * green + 29 * blue) / 256;
    let (width, height) = picture.dimensions();
    let at = |x: u32, y: u32| {
        let [red, green, blue, _] = picture[(x.min(width - 1), y.min(height - 1))].0;
        [red, green, blue].map(i32::from)
    };
    RgbImage::from_fn(width, height, |x, y| {
        let block = [at(x & !1, y & !1), at(x | 1, y & !1), at(x & !1, y | 1), at(x | 1, y | 1)];
        let mean = [0, 1, 2].map(|channel| block.iter().map(|at| at[channel]).sum::<i32>() / 4);
        let detail = luma(at(x, y)) - luma(mean);
        mean.map(|value| (value + detail).clamp(0, 255) as u8).into()
    })
}
