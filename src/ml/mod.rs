//! The one small neural network, with its optimiser and the form of its weights in a file.

mod adam;
mod classifier;
mod network;
pub mod weights_file;

pub use adam::Adam;
pub use classifier::Example;
pub use network::{Network, add_scaled};

/// Turns logits into probabilities that add up to 1.
pub fn softmax(logits: &mut [f32]) {
    /// A logit that trails by more than this is not worth an exponential.
    const HOPELESS: f32 = -16.0;
    let top = logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top });
    let weight = |lead: f32| if lead > HOPELESS { lead.exp() } else { 0.0 };
    logits.iter_mut().for_each(|logit| *logit = weight(*logit - top));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}
