//! Reads a number or a clock in a known font: all of it, or nothing.

mod font;
mod strip;

use serde::Deserialize;

use super::{Frame, Rect};
use font::DIGIT_HEIGHT;
pub use font::Font;
use strip::{Digit, Strip};

/// The most from one digit to the next, in advances: side by side, and across a comma or a colon.
const ADJACENT: f32 = 1.2;
const SEPARATED: f32 = 1.7;
/// How far a number may lie from where its anchor puts it. A lost digit moves it by 0.5 or more.
const ASTRAY: f32 = 0.35;
/// More ink than this beside a number may be a digit that was not recognised.
const STRAY_INK: f32 = 0.04;

/// Where a number lies in its area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Anchor {
    #[default]
    Centre,
    /// The middle of its last digit is one advance from the right edge.
    Right,
}

/// Where a line of text lies, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct TextLine {
    pub area: Rect,
    pub digit_height: f32,
    /// The greatest distance of a digit from its glyph: 1 less their correlation.
    pub tolerance: f32,
}

impl Font {
    /// The whole number in a line.
    pub fn read_number(&self, frame: &Frame, line: TextLine, anchor: Anchor) -> Option<u64> {
        let strip = Strip::sample(frame, line)?;
        let (digits, advance) = (strip.digits(self), self.advance * DIGIT_HEIGHT as f32);
        let (first, last, width) = (*digits.first()?, *digits.last()?, strip.width as f32);
        let astray = match anchor {
            Anchor::Centre => (first.x + last.x - width) / 2.0,
            Anchor::Right => last.x + advance - width,
        };
        let is_joined = self.gaps(&digits).rev().zip(1..).all(|(gap, digits_after)| {
            gap <= if digits_after % 3 == 0 { SEPARATED } else { ADJACENT }
        });
        let (near, far) = (0.7 * advance, 1.7 * advance);
        let is_alone = [first.x - far..first.x - near, last.x + near..last.x + far]
            .into_iter()
            .all(|beside| strip.ink_in(beside) < STRAY_INK);
        let is_padded = first.value == 0 && digits.len() > 1;
        let is_whole = is_joined && is_alone && !is_padded && astray.abs() <= ASTRAY * advance;
        value_of(&digits).filter(|_| is_whole)
    }

    /// The number after the `x` of a multiplier that is centred in a line.
    pub fn read_multiplier(&self, frame: &Frame, line: TextLine) -> Option<u32> {
        let strip = Strip::sample(frame, line)?;
        let (digits, advance) = (strip.digits(self), self.advance * DIGIT_HEIGHT as f32);
        let astray = (digits.first()?.x - advance + digits.last()?.x - strip.width as f32) / 2.0;
        let is_whole =
            self.gaps(&digits).all(|gap| gap <= ADJACENT) && astray.abs() <= ASTRAY * advance;
        u32::try_from(value_of(&digits)?).ok().filter(|&number| is_whole && number > 0)
    }

    /// The seconds on the one clock of the form `m:ss` that lies anywhere in a line.
    pub fn read_clock(&self, frame: &Frame, line: TextLine) -> Option<u32> {
        let digits = Strip::sample(frame, line)?.digits(self);
        let runs = digits.chunk_by(|&a, &b| self.gaps(&[a, b]).all(|gap| gap <= SEPARATED));
        let seconds_of = |run: &[Digit]| {
            let has_colon = |(gap, digits_after)| (gap > ADJACENT) == (digits_after == 2);
            let is_a_clock =
                matches!(run.len(), 3 | 4) && self.gaps(run).rev().zip(1..).all(has_colon);
            let shown = value_of(run).filter(|shown| is_a_clock && shown % 100 < 60)? as u32;
            Some(shown / 100 * 60 + shown % 100)
        };
        let mut clocks = runs.filter_map(seconds_of);
        clocks.next().filter(|_| clocks.next().is_none())
    }

    /// From each digit to the next, in advances.
    fn gaps(&self, digits: &[Digit]) -> impl DoubleEndedIterator<Item = f32> {
        digits.windows(2).map(|pair| (pair[1].x - pair[0].x) / DIGIT_HEIGHT as f32 / self.advance)
    }
}

fn value_of(digits: &[Digit]) -> Option<u64> {
    digits.iter().try_fold(0u64, |sum, digit| sum.checked_mul(10)?.checked_add(digit.value.into()))
}
