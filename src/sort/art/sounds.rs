//! What each event sounds like, and the music under them.

use crate::practice::sound::{Sound, Tone, Wave, transposed};

const MIDDLE_C: f32 = 261.63;

fn note(semitones: f32, length: f32, gain: f32) -> Tone {
    Tone::note(transposed(MIDDLE_C, semitones), length, gain)
}

/// `steps` one after another, `pace` seconds apart.
fn run(steps: &[f32], pace: f32, length: f32, gain: f32) -> impl Iterator<Item = Tone> {
    steps
        .iter()
        .enumerate()
        .map(move |(index, &step)| note(step, length, gain).after(index as f32 * pace))
}

pub fn select() -> Sound {
    vec![note(12.0, 0.09, 0.25).sliding_to(3.0 * MIDDLE_C)]
}

/// A knock on glass, higher as the tube fills.
pub fn drop(slot: usize) -> Sound {
    let step = [0.0, 4.0, 7.0, 12.0][slot];
    vec![note(step, 0.14, 0.35), note(step + 31.0, 0.06, 0.08)]
}

pub fn invalid() -> Sound {
    run(&[-11.0, -13.0], 0.1, 0.12, 0.35).map(|tone| tone.shaped(Wave::Triangle)).collect()
}

pub fn finished_tube() -> Sound {
    run(&[19.0, 24.0, 28.0], 0.07, 0.35, 0.18).collect()
}

pub fn win() -> Sound {
    run(&[7.0, 12.0, 16.0, 19.0, 16.0, 24.0], 0.13, 0.8, 0.22)
        .map(|tone| tone.shaped(Wave::Triangle))
        .collect()
}

/// Four slow broken chords, each over its bass.
pub fn music() -> Sound {
    const BAR: f32 = 4.0;
    const CHORDS: [[f32; 5]; 4] = [
        [0.0, 7.0, 11.0, 16.0, 7.0],
        [-3.0, 4.0, 7.0, 12.0, 4.0],
        [-7.0, 0.0, 4.0, 9.0, 12.0],
        [-5.0, 2.0, 7.0, 11.0, 14.0],
    ];
    let bar = |(index, chord): (usize, &'static [f32; 5])| {
        let tones =
            run(chord, BAR / 8.0, BAR / 2.0, 0.05).chain([note(chord[0] - 12.0, BAR, 0.07)]);
        tones.map(move |tone| tone.after(tone.start + index as f32 * BAR))
    };
    CHORDS.iter().enumerate().flat_map(bar).collect()
}
