//! Sounds as data, and their synthesis.

/// The shape of a tone's wave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Sine,
    Triangle,
    Noise,
}

/// One note that slides in pitch and dies away. Times are in seconds, and gain runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub start: f32,
    pub length: f32,
    pub from_hz: f32,
    pub to_hz: f32,
    pub gain: f32,
}

/// Tones played together.
pub type Sound = Vec<Tone>;
