//! Sounds as data, and their synthesis.

use std::f32::consts::TAU;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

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

/// The samples a second that [`synthesise`] makes.
pub const SAMPLE_RATE: u32 = 44_100;

/// How long a tone takes to reach its gain, in seconds. A sudden start would click.
const ATTACK: f32 = 0.004;

impl Tone {
    /// A steady sine note at the start of its sound.
    pub const fn note(hz: f32, length: f32, gain: f32) -> Self {
        Self { wave: Wave::Sine, start: 0.0, length, from_hz: hz, to_hz: hz, gain }
    }

    pub const fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub const fn sliding_to(self, to_hz: f32) -> Self {
        Self { to_hz, ..self }
    }

    pub const fn shaped(self, wave: Wave) -> Self {
        Self { wave, ..self }
    }

    fn samples(self) -> impl Iterator<Item = f32> {
        let count = sample_count(self.length);
        let mut noise = Pcg32::seed_from_u64(0);
        let (mut phase, mut from, mut to) = (0.0, 0.0, 0.0);
        (0..count).map(move |index| {
            let share = index as f32 / count as f32;
            phase += (self.from_hz + (self.to_hz - self.from_hz) * share) / SAMPLE_RATE as f32;
            // Noise glides to a new random level once a cycle, so pitch turns a hiss into a rumble.
            if phase >= 1.0 {
                (phase, from, to) = (phase.fract(), to, noise.random_range(-1.0..1.0));
            }
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Noise => from + (to - from) * phase,
            };
            let envelope = (share * self.length / ATTACK).min(1.0) * (1.0 - share).powi(2);
            level * envelope * self.gain
        })
    }
}

/// The pitch `semitones` above `hz`.
pub fn transposed(hz: f32, semitones: f32) -> f32 {
    hz * (semitones / 12.0).exp2()
}

/// One channel of samples between -1 and 1, lasting until the last tone ends.
pub fn synthesise(sound: &[Tone]) -> Vec<f32> {
    let end = |tone: &Tone| sample_count(tone.start) + sample_count(tone.length);
    let mut mix = vec![0.0; sound.iter().map(end).max().unwrap_or(0)];
    for tone in sound {
        let span = &mut mix[sample_count(tone.start)..];
        span.iter_mut().zip(tone.samples()).for_each(|(sum, sample)| *sum += sample);
    }
    mix.into_iter().map(f32::tanh).collect()
}

fn sample_count(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_starts_on_time_and_has_its_pitch() {
        let samples = synthesise(&[Tone::note(440.0, 1.0, 0.5).after(0.5)]);
        let (before, note) = samples.split_at(sample_count(0.5));
        assert!(before.iter().all(|&sample| sample == 0.0));
        let cycles = note.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
        assert_eq!(cycles, 440);
    }

    #[test]
    fn a_loud_chord_neither_clips_nor_clicks() {
        for wave in [Wave::Sine, Wave::Triangle, Wave::Noise] {
            let samples = synthesise(&[Tone::note(300.0, 0.2, 1.0).shaped(wave); 5]);
            let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!((0.5..=1.0).contains(&peak), "{wave:?} peaks at {peak}");
            assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01);
        }
    }
}
