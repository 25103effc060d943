//! The shapes of ten digits, and their form as text.

/// A glyph in samples. Its digit is in the middle.
pub const WIDTH: usize = 12;
pub const HEIGHT: usize = 16;
/// The height of that digit.
pub const DIGIT_HEIGHT: usize = 14;
/// From no ink to full ink.
const LEVELS: &[u8; 5] = b" .:+#";

/// Ink, row by row.
pub type Glyph = [f32; WIDTH * HEIGHT];

#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    /// From one digit to the next, in heights of a digit.
    pub advance: f32,
    /// The digits 0 to 9 side by side, with a `|` between them.
    rows: Vec<String>,
    glyphs: Vec<Glyph>,
}

impl Font {
    /// `None` unless `rows` draw ten glyphs.
    pub fn new(advance: f32, rows: Vec<String>) -> Option<Self> {
        let mut inks = vec![Vec::new(); 10];
        for row in &rows {
            for (digit, part) in row.split('|').enumerate() {
                for letter in Some(part).filter(|part| part.len() == WIDTH)?.bytes() {
                    let level = LEVELS.iter().position(|&level| level == letter)?;
                    inks.get_mut(digit)?.push(level as f32);
                }
            }
        }
        let glyphs = inks.into_iter().map(|ink| normalised(ink.try_into().ok()?, 0.01));
        Some(Self { advance, glyphs: glyphs.collect::<Option<_>>()?, rows })
    }

    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// For each digit, 1 less its correlation with a window that has been [`normalised`].
    pub fn distances(&self, window: &Glyph) -> [f32; 10] {
        std::array::from_fn(|digit| {
            // A sum for each column, which the compiler can work out side by side.
            let mut sums = [0.0; WIDTH];
            let [seen, known] = [window, &self.glyphs[digit]].map(|it| it.as_chunks::<WIDTH>().0);
            for (seen, known) in seen.iter().zip(known) {
                (0..WIDTH).for_each(|x| sums[x] += seen[x] * known[x]);
            }
            1.0 - sums.iter().sum::<f32>()
        })
    }
}

/// With a mean of 0 and a length of 1, unless its standard deviation is `flat` or less.
pub fn normalised(mut glyph: Glyph, flat: f32) -> Option<Glyph> {
    let count = glyph.len() as f32;
    let mean = glyph.iter().sum::<f32>() / count;
    glyph.iter_mut().for_each(|ink| *ink -= mean);
    let length = glyph.iter().map(|ink| ink * ink).sum::<f32>().sqrt();
    (length > flat * count.sqrt()).then(|| glyph.map(|ink| ink / length))
}
