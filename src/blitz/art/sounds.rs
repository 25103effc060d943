//! What each event sounds like.

use crate::blitz::game::Event;
use crate::practice::TICK;
use crate::practice::sound::{Sound, Tone, Wave, transposed};

const C5: f32 = 523.25;
/// Each further line of a move rings a step higher on this scale, in semitones.
const PENTATONIC: [f32; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0];

pub fn of(event: Event) -> Sound {
    match event {
        Event::SwapStarted(_) => vec![Tone::note(330.0, 0.07, 0.08).sliding_to(480.0)],
        Event::SwapBounced(_) => {
            vec![Tone::note(190.0, 0.2, 0.25).sliding_to(120.0).shaped(Wave::Triangle)]
        }
        Event::Line { earlier_lines, .. } => {
            let step = PENTATONIC[(earlier_lines as usize).min(PENTATONIC.len() - 1)];
            chime(&[step, step + 12.0], 0.0)
        }
        Event::Made { .. } => chime(&[7.0, 12.0, 16.0, 19.0], 0.04),
        Event::Explosion { .. } => {
            vec![noise(900.0, 90.0, 0.55, 0.45), Tone::note(110.0, 0.35, 0.4).sliding_to(40.0)]
        }
        Event::Crosshair { ticks, .. } | Event::Hypercube { ticks, .. } => {
            let length = (TICK * ticks).as_secs_f32();
            let hum = Tone::note(70.0, length, 0.2).sliding_to(280.0).shaped(Wave::Triangle);
            vec![hum, noise(7000.0, 2500.0, length, 0.12)]
        }
        Event::Shattered { .. } => vec![noise(9000.0, 4000.0, 0.12, 0.1)],
        Event::Coin { .. } | Event::TimeGem { .. } => chime(&[23.0, 28.0], 0.07),
        Event::Multiplier { .. } => chime(&[0.0, 7.0, 12.0, 19.0, 24.0], 0.06),
        Event::BlazingSpeed => [chime(&[0.0, 4.0, 7.0, 12.0], 0.09), rush()].concat(),
        Event::TimeUp => chime(&[7.0, 4.0, 0.0, -5.0], 0.16),
        Event::LastHurrah => chime(&[-5.0, 0.0, 4.0, 7.0, 12.0], 0.12),
        Event::Landed(_) => vec![Tone::note(1500.0, 0.03, 0.03).sliding_to(900.0)],
    }
}

pub fn go() -> Sound {
    chime(&[0.0, 12.0], 0.12)
}

/// One of the last seconds has gone.
pub fn countdown() -> Sound {
    vec![Tone::note(C5 * 2.0, 0.08, 0.15).shaped(Wave::Triangle)]
}

/// Bell notes, in semitones from [`C5`], that start `gap` seconds apart.
fn chime(notes: &[f32], gap: f32) -> Sound {
    let bell = |(index, &semitones): (usize, &f32)| {
        Tone::note(transposed(C5, semitones), 0.4, 0.13).after(index as f32 * gap)
    };
    notes.iter().enumerate().map(bell).collect()
}

fn rush() -> Sound {
    vec![noise(300.0, 5000.0, 0.9, 0.3)]
}

fn noise(from_hz: f32, to_hz: f32, length: f32, gain: f32) -> Tone {
    Tone::note(from_hz, length, gain).sliding_to(to_hz).shaped(Wave::Noise)
}
