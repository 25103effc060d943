//! Colours as bytes, for speed, and as fractions, for arithmetic.

/// Red, green and blue, from 0 to 255.
pub type Pixel = [u8; 3];
/// Red, green and blue, from 0 to 1.
pub type Rgb = [f32; 3];

pub fn to_rgb(pixel: Pixel) -> Rgb {
    pixel.map(|level| f32::from(level) / 255.0)
}

pub fn to_pixel(rgb: Rgb) -> Pixel {
    rgb.map(|value| (value * 255.0).round() as u8)
}

/// The strongest channel, which is high for white and for every vivid colour.
#[inline]
pub fn brightness([red, green, blue]: Pixel) -> u8 {
    red.max(green).max(blue)
}

/// The weakest channel, which is high only for white.
#[inline]
pub fn whiteness([red, green, blue]: Pixel) -> u8 {
    red.min(green).min(blue)
}

/// How far apart two colours are, where black and full red are 1 apart.
pub fn distance(a: Pixel, b: Pixel) -> f32 {
    super::stats::squared_distance(&to_rgb(a), &to_rgb(b)).sqrt()
}

/// The median of each channel.
pub fn median(pixels: impl IntoIterator<Item = Pixel>) -> Pixel {
    let mut pixels = Vec::from_iter(pixels);
    let middle = pixels.len() / 2;
    std::array::from_fn(|channel| match pixels.is_empty() {
        true => 0,
        false => pixels.select_nth_unstable_by_key(middle, |pixel| pixel[channel]).1[channel],
    })
}
