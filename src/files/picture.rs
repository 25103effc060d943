//! Decodes a picture, once its header has shown that it is worth the memory.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::{MAX_PICTURE_SIDE, whole};

/// The formats that are read and written, for messages.
pub const FORMATS: &str = "PNG, JPEG, BMP, GIF, WebP or TIFF";

/// Room for the largest picture at 16 bits a channel, and for a decoder's own copy of it.
const DECODER_BYTES: u64 = 2 * 8 * (MAX_PICTURE_SIDE as u64).pow(2);

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    if let Ok((width, height)) = decoder.as_ref().map(ImageDecoder::dimensions) {
        ensure!(
            width.max(height) <= MAX_PICTURE_SIDE,
            "at {width}x{height} it is over the limit of {MAX_PICTURE_SIDE} pixels a side; \
             crop it to the game"
        );
        ensure!(width.min(height) > 0, "it has no pixels; save it again");
    }
    ensure!(whole::is_whole(bytes, format), "it is cut short; save or copy it again");
    decoder.and_then(upright).map_err(|error| match error {
        ImageError::Unsupported(_) | ImageError::Limits(_) => {
            anyhow!("it cannot be decoded ({error}); save it as a PNG of ordinary size")
        }
        _ => anyhow!("it is damaged or cut short ({error}); save or copy it again"),
    })
}

fn upright(mut decoder: impl ImageDecoder) -> Result<RgbaImage, ImageError> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(DECODER_BYTES);
    decoder.set_limits(limits)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
