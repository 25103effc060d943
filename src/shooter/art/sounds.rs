//! What each event sounds like.

use crate::practice::sound::{Sound, Tone, Wave, transposed};
use crate::shooter::game::Ending;

/// Semitones of a major pentatonic scale: any run up it is in tune.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0];

pub fn launch() -> Sound {
    vec![
        Tone::note(260.0, 0.16, 0.25).sliding_to(760.0),
        Tone::note(3000.0, 0.12, 0.06).shaped(Wave::Noise),
    ]
}

pub fn attach() -> Sound {
    vec![Tone::note(230.0, 0.09, 0.4).sliding_to(150.0).shaped(Wave::Triangle)]
}

/// A blip for each bubble, up the scale.
pub fn pop(bubbles: u32) -> Sound {
    let blip = |(step, index): (f32, u32)| {
        let hz = transposed(523.0, step);
        Tone::note(hz, 0.09, 0.3).sliding_to(hz * 1.6).after(index as f32 * 0.04)
    };
    SCALE.into_iter().zip(0..bubbles).map(blip).collect()
}

/// A falling whistle for each bubble.
pub fn drop(bubbles: u32) -> Sound {
    let whistle = |(step, index): (f32, u32)| {
        let hz = transposed(880.0, -step);
        Tone::note(hz, 0.4, 0.1).sliding_to(hz / 2.5).after(0.15 + index as f32 * 0.05)
    };
    SCALE.into_iter().zip(0..bubbles).map(whistle).collect()
}

pub fn advance() -> Sound {
    vec![
        Tone::note(160.0, 0.45, 0.4).shaped(Wave::Noise),
        Tone::note(90.0, 0.45, 0.3).sliding_to(60.0),
    ]
}

pub fn game_over(ending: Ending) -> Sound {
    let (steps, pace) = match ending {
        Ending::Won => ([0.0, 4.0, 7.0, 12.0], 0.11),
        Ending::Lost => ([-5.0, -6.0, -7.0, -12.0], 0.22),
    };
    let note = |(index, step)| {
        Tone::note(transposed(523.0, step), 0.6, 0.25)
            .after(index as f32 * pace)
            .shaped(Wave::Triangle)
    };
    steps.into_iter().enumerate().map(note).collect()
}
