//! Turns pictures into an animated GIF as they come.

use std::collections::BTreeSet;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use image::RgbaImage;

/// The least time between two pictures that is worth their size.
pub const GIF_PERIOD: Duration = Duration::from_millis(55);
/// The unit of a GIF's delays.
const CENTISECOND: Duration = Duration::from_millis(10);
/// A pixel is drawn again once a channel is off by more than this.
const TOLERANCE: u8 = 9;
/// It takes its neighbour's colour if that is off by no more than this, since runs pack well.
const RUN_TOLERANCE: u8 = 9;
/// So many equal pixels in a row are a flat area.
const FLAT: usize = 8;
/// The quantiser learns its palette from one pixel in so many.
const SAMPLING: i32 = 10;

/// Steps to which channels may be rounded, finest first. Each keeps black, white and [`TOLERANCE`].
const STEPS: [u8; 5] = [1, 3, 5, 15, 17];
/// The opaque colours that a palette holds.
const COLOURS: usize = 255;

type Pixel = [u8; 4];

/// A looping GIF in which each frame holds only the pixels that changed, in a palette of their own.
pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    /// What the frames so far add up to.
    shown: RgbaImage,
    /// The last frame and its time. Its delay is known only when the next one comes.
    waiting: Option<(gif::Frame<'static>, Duration)>,
}

impl GifWriter {
    pub fn new(width: u16, height: u16) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, shown: RgbaImage::new(width.into(), height.into()), waiting: None })
    }

    /// Shows `picture`, which is opaque and of the film's size, from `time` on.
    pub fn add(&mut self, picture: &RgbaImage, time: Duration) -> Result<(), EncodingError> {
        self.write_waiting(time)?;
        self.waiting = Some((self.changes(picture), time));
        Ok(())
    }

    /// The file, whose last picture stays until `end`.
    pub fn finish(mut self, end: Duration) -> Result<Vec<u8>, EncodingError> {
        self.write_waiting(end)?;
        self.encoder.into_inner()
    }

    fn write_waiting(&mut self, until: Duration) -> Result<(), EncodingError> {
        let Some((frame, since)) = self.waiting.take() else { return Ok(()) };
        let count = |time: Duration| time.div_duration_f64(CENTISECOND).round();
        self.encoder
            .write_frame(&gif::Frame { delay: (count(until) - count(since)) as u16, ..frame })
    }

    fn changes(&mut self, picture: &RgbaImage) -> gif::Frame<'static> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let (shown, wanted) = (self.shown.as_chunks_mut().0, picture.as_chunks().0);
        let is_stale = |&place: &usize| error(shown[place], wanted[place]) > TOLERANCE;
        let stale: Vec<_> = (0..wanted.len()).filter(is_stale).collect();
        let quantised = quantise(stale.iter().map(|&place| wanted[place]), width);
        let palette = quantised.palette.as_deref().unwrap_or_default().as_chunks().0;
        let colour = |index: u8| {
            let [red, green, blue] = palette[usize::from(index)];
            [red, green, blue, u8::MAX]
        };
        let clear = quantised.transparent.unwrap_or(0);
        let (mut indices, mut run) = (vec![clear; wanted.len()], clear);
        for (&place, &nearest) in stale.iter().zip(quantised.buffer.iter()) {
            // A flat area would show any error as a band.
            let is_flat =
                wanted.get(place..place + FLAT).is_some_and(|it| it == [wanted[place]; FLAT]);
            if run == clear || is_flat || error(colour(run), wanted[place]) > RUN_TOLERANCE {
                run = nearest;
            }
            if run != clear
                && error(colour(run), wanted[place]) < error(shown[place], wanted[place])
            {
                (indices[place], shown[place]) = (run, colour(run));
            }
        }
        let (height, buffer) = (height as u16, indices.into());
        gif::Frame { height, buffer, dispose: DisposalMethod::Keep, ..quantised }
    }
}

/// A frame `width` wide that starts with `pixels`.
fn quantise(pixels: impl ExactSizeIterator<Item = Pixel>, width: usize) -> gif::Frame<'static> {
    // The clear rows added here earn the palette its transparent entry.
    let rows = pixels.len() / width * 33 / 32 + 2;
    let mut packed: Vec<_> = pixels.collect();
    // The quantiser keeps few colours exactly, but bounds no error among many.
    if let Some(step) = STEPS.into_iter().find(|&step| fit_a_palette(&packed, step)) {
        packed.iter_mut().for_each(|pixel| *pixel = rounded(*pixel, step));
    }
    packed.resize(rows * width, Pixel::default());
    gif::Frame::from_rgba_speed(width as u16, rows as u16, packed.as_flattened_mut(), SAMPLING)
}

fn fit_a_palette(pixels: &[Pixel], step: u8) -> bool {
    let mut colours = BTreeSet::new();
    pixels.iter().all(|&pixel| !colours.insert(rounded(pixel, step)) || colours.len() <= COLOURS)
}

fn rounded(pixel: Pixel, step: u8) -> Pixel {
    pixel.map(|channel| channel.saturating_add(step / 2) / step * step)
}

fn error(shown: Pixel, wanted: Pixel) -> u8 {
    shown.into_iter().zip(wanted).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::codecs::gif::GifDecoder;
    use image::{AnimationDecoder, Rgba};

    use super::*;

    #[test]
    fn a_film_plays_back_its_pictures_at_their_times() {
        let with_bar_at = |left: u32| {
            RgbaImage::from_fn(120, 90, |x, y| match (left..left + 20).contains(&x) {
                true => Rgba([250, 250, y as u8, 255]),
                false => Rgba([x as u8, y as u8, 0, 255]),
            })
        };
        let pictures = [0, 50, 50, 90].map(with_bar_at);
        let mut gif_writer = GifWriter::new(120, 90).unwrap();
        for (picture, time) in pictures.iter().zip([0, 66, 133, 200]) {
            gif_writer.add(picture, Duration::from_millis(time)).unwrap();
        }
        let file = Cursor::new(gif_writer.finish(Duration::from_secs(1)).unwrap());
        let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
        let delays: Vec<_> = frames.iter().map(|frame| frame.delay().numer_denom_ms().0).collect();
        assert_eq!(delays, [70, 60, 70, 800]);
        let errors = frames.iter().zip(&pictures).map(|(frame, picture)| {
            frame.buffer().iter().zip(picture.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
        });
        let errors: Vec<_> = errors.collect();
        assert!(errors.iter().all(|&error| error <= 9), "{errors:?}");
    }
}
