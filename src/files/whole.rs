//! Tells whether a picture file reaches its end, without decoding it.
//!
//! The JPEG decoder fills what is missing with grey, and the others find out only after seconds of
//! work on a large picture.

use image::ImageFormat;

pub fn is_whole(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Png => png_end(bytes).is_some(),
        ImageFormat::Jpeg => jpeg_end(bytes).is_some(),
        ImageFormat::Gif => gif_end(bytes).is_some(),
        ImageFormat::WebP => webp_end(bytes).is_some(),
        // These have no closing mark; their decoders miss the pixels.
        _ => true,
    }
}

// Each of the following returns what comes after the picture, if the picture ends.

fn png_end(bytes: &[u8]) -> Option<&[u8]> {
    const SIGNATURE: usize = 8;
    const CHECKSUM: usize = 4;
    let mut rest = bytes.get(SIGNATURE..)?;
    loop {
        let (length, chunk) = rest.split_first_chunk()?;
        let (name, data) = chunk.split_first_chunk()?;
        rest = data.get(u32::from_be_bytes(*length) as usize..)?.get(CHECKSUM..)?;
        if name == b"IEND" {
            return Some(rest);
        }
    }
}

/// Segments are skipped by their lengths, since a thumbnail inside one has an end of its own.
fn jpeg_end(mut rest: &[u8]) -> Option<&[u8]> {
    const MARK: u8 = 0xff;
    const END: u8 = 0xd9;
    loop {
        rest = &rest[rest.iter().position(|&byte| byte == MARK)? + 1..];
        match *rest.first()? {
            END => return Some(&rest[1..]),
            // An escaped byte, padding, a restart or the start: none has a length.
            0x00 | 0x01 | MARK | 0xd0..=0xd8 => {}
            _ => {
                rest = rest.get(1 + usize::from(u16::from_be_bytes(*rest[1..].first_chunk()?))..)?
            }
        }
    }
}

fn gif_end(bytes: &[u8]) -> Option<&[u8]> {
    let palette = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut rest = bytes.get(13 + palette(*bytes.get(10)?)..)?;
    loop {
        let header = match rest.first()? {
            b'!' => 2,
            b',' => 11 + palette(*rest.get(9)?),
            _ => return Some(&rest[1..]),
        };
        rest = rest.get(header..)?;
        while let block @ 1.. = *rest.first()? {
            rest = rest.get(1 + usize::from(block)..)?;
        }
        rest = &rest[1..];
    }
}

fn webp_end(bytes: &[u8]) -> Option<&[u8]> {
    let (length, rest) = bytes.strip_prefix(b"RIFF")?.split_first_chunk()?;
    rest.get(u32::from_le_bytes(*length) as usize..)
}
