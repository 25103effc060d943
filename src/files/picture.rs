//! Decodes a picture, once its header has shown that it is worth the memory.

use std::io::{BufRead, Seek};

use anyhow::{Context, Result, anyhow, ensure};
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage,
};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE};

/// The formats that are read and written, for messages.
pub const FORMATS: &str = "PNG, JPEG, BMP, GIF, WebP or TIFF";

/// The largest picture at 16 bits a channel.
const MAX_DECODED_BYTES: u64 = 8 * MAX_PICTURE_PIXELS;

/// The picture as a viewer shows it: upright, and black where it is transparent.
pub fn decode(mut source: impl BufRead + Seek) -> Result<RgbaImage> {
    let mut reader = ImageReader::new(&mut source).with_guessed_format()?;
    let format = reader.format().filter(ImageFormat::reading_enabled).with_context(|| {
        format!("it is not a picture of a known kind; save the screenshot as {FORMATS}")
    })?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODED_BYTES + MAX_PICTURE_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(undecodable)?;
    check_size(&decoder)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let decoded = if format == ImageFormat::Jpeg {
        drop(decoder);
        source.rewind()?;
        strict_jpeg(source).map_err(damaged)?
    } else {
        DynamicImage::from_decoder(decoder).map_err(undecodable)?
    };
    let mut picture = DynamicImage::from(flattened(decoded.into_rgba8()));
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

fn check_size(decoder: &impl ImageDecoder) -> Result<()> {
    let (width, height) = decoder.dimensions();
    ensure!(width.min(height) > 0, "it has no pixels; save it again");
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_PICTURE_PIXELS,
        "at {width}x{height} it is over the limit of {MAX_PICTURE_PIXELS} pixels; crop it to the game"
    );
    ensure!(
        width.max(height) <= MAX_PICTURE_SIDE,
        "at {width}x{height} it is over the limit of {MAX_PICTURE_SIDE} pixels a side; \
         crop it to the game"
    );
    ensure!(
        decoder.total_bytes() <= MAX_DECODED_BYTES,
        "its pixels are over the limit of {} MiB; save it with 8 or 16 bits a channel",
        MAX_DECODED_BYTES >> 20
    );
    Ok(())
}

/// `image` runs this decoder leniently, and so fills what is missing or damaged with grey.
fn strict_jpeg(source: impl BufRead + Seek) -> Result<DynamicImage> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    // A quirk among the headers harms no pixel.
    let mut decoder = JpegDecoder::new_with_options(source, options.set_strict_mode(false));
    decoder.decode_headers()?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    let (pixels, info) = (decoder.decode()?, decoder.info());
    let picture =
        info.and_then(|info| RgbImage::from_raw(info.width.into(), info.height.into(), pixels));
    Ok(picture.context("its pixels do not fill it")?.into())
}

/// Lays a picture on black, so that what was erased is neither read nor saved again. Opacity counts
/// against the picture's highest, since some captures leave alpha at 0 everywhere.
fn flattened(mut picture: RgbaImage) -> RgbaImage {
    let pixels = picture.as_chunks_mut::<4>().0;
    let opaque = pixels.iter().fold(0, |highest, pixel| pixel[3].max(highest));
    for [colour @ .., alpha] in pixels {
        if *alpha < opaque {
            *colour = colour
                .map(|level| (u16::from(level) * u16::from(*alpha) / u16::from(opaque)) as u8);
        }
        *alpha = u8::MAX;
    }
    picture
}

fn undecodable(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Unsupported(_) | ImageError::Limits(_) => {
            anyhow!("it cannot be decoded ({error}); save it as a PNG of ordinary size")
        }
        _ => damaged(error),
    }
}

fn damaged(cause: impl ToString) -> anyhow::Error {
    anyhow!("it is damaged or cut short ({}); save or copy it again", cause.to_string().trim())
}
