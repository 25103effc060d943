//! From the pixels that a display server hands over to a picture.

use image::RgbaImage;

/// How a pixel is packed, with its lowest byte first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelFormat {
    /// Three or four.
    pub bytes: usize,
    /// How far down a pixel must shift to leave the top byte of its red, green or blue lowest.
    pub shifts: [u32; 3],
}

impl PixelFormat {
    /// Named by the order of the bytes in memory.
    pub const BGRX: Self = Self { bytes: 4, shifts: [16, 8, 0] };
    pub const RGBX: Self = Self { bytes: 4, shifts: [0, 8, 16] };

    /// The picture whose rows start every `stride` bytes, unless `pixels` is too short for it.
    pub fn unpack(self, pixels: &[u8], stride: usize, size: (u32, u32)) -> Option<RgbaImage> {
        let (width, height) = (size.0 as usize, size.1 as usize);
        let [red, green, blue] = self.shifts;
        // Whole-word arithmetic, which the compiler turns into vector instructions.
        let convert = |bytes| {
            let channel = |shift: u32| (u32::from_le_bytes(bytes) >> shift) & 0xff;
            (channel(red) | channel(green) << 8 | channel(blue) << 16 | 0xff << 24).to_le_bytes()
        };
        let mut rgba = Vec::with_capacity(width * height);
        for y in 0..height {
            let row = pixels.get(y * stride..)?.get(..width * self.bytes)?;
            match self.bytes {
                3 => rgba.extend(row.as_chunks().0.iter().map(|&[a, b, c]| convert([a, b, c, 0]))),
                _ => rgba.extend(row.as_chunks().0.iter().map(|&bytes| convert(bytes))),
            }
        }
        RgbaImage::from_raw(size.0, size.1, rgba.into_flattened())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_packing_gives_the_same_colour() {
        let deep = (0x12 << 22 | 0x34 << 12 | 0x56 << 2 | 0x0030_0c03_u32).to_le_bytes();
        let cases: [(_, &[u8]); 4] = [
            (PixelFormat::BGRX, &[0x56, 0x34, 0x12, 0]),
            (PixelFormat::RGBX, &[0x12, 0x34, 0x56, 0]),
            (PixelFormat { bytes: 3, ..PixelFormat::RGBX }, &[0x12, 0x34, 0x56]),
            (PixelFormat { bytes: 4, shifts: [22, 12, 2] }, &deep),
        ];
        for (format, pixel) in cases {
            assert_eq!(*format.unpack(pixel, 4, (1, 1)).unwrap(), [0x12, 0x34, 0x56, 0xff]);
        }
    }

    #[test]
    fn rows_start_at_the_stride_and_a_short_buffer_is_refused() {
        let pixels = [1, 1, 1, 0, 9, 9, 2, 2, 2, 0];
        let picture = PixelFormat::BGRX.unpack(&pixels, 6, (1, 2)).unwrap();
        assert_eq!(*picture, [1, 1, 1, 0xff, 2, 2, 2, 0xff]);
        assert_eq!(PixelFormat::BGRX.unpack(&pixels[..9], 6, (1, 2)), None);
    }
}
