//! Plays sounds on the default audio device, if there is one.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, Source};

use super::sound::{SAMPLE_RATE, Sound, Tone, synthesise};

/// Opens the device and synthesises on a thread of its own, so that neither costs a frame.
pub struct Speaker(Sender<Sound>);

impl Speaker {
    pub fn open(music: Option<Sound>) -> Self {
        let (sender, sounds) = mpsc::channel();
        thread::spawn(move || play_all(music, sounds));
        Self(sender)
    }

    pub fn play(&self, sound: Sound) {
        // With no device the thread has ended, and the game goes on in silence.
        let _ = self.0.send(sound);
    }
}

fn play_all(music: Option<Sound>, sounds: Receiver<Sound>) -> Option<()> {
    // ALSA would otherwise print a page of complaints where there is no device.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let mut device = builder.with_error_callback(|_| ()).open_sink_or_fallback().ok()?;
    device.log_on_drop(false);
    if let Some(music) = music {
        device.mixer().add(source(&music).repeat_infinite());
    }
    sounds.iter().for_each(|sound| device.mixer().add(source(&sound)));
    Some(())
}

fn source(sound: &[Tone]) -> SamplesBuffer {
    const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).unwrap();
    SamplesBuffer::new(NonZero::<u16>::MIN, RATE, synthesise(sound))
}
