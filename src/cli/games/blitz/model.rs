//! A policy against the timed model.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::blitz::game::{Game, Timings};
use crate::blitz::policy::{SimTiming, Simulation};
use crate::blitz::{Behaviour, planner, policies};
use crate::cli::games::{Model, ModelOptions};
use crate::practice::{Outcome, TICK};

pub fn model(options: &ModelOptions) -> Result<Model> {
    let name = options.policy.clone();
    policies::named(&name, &Behaviour::blitz()).with_context(|| super::no_such_policy(&name))?;
    let pace = SimTiming {
        interval: ticks(options.interval),
        latency: ticks(options.latency),
        samples: options.samples.unwrap_or(planner::USUAL_SAMPLES),
    };
    Ok(Box::new(move |seed| {
        let mut policy = policies::named(&name, &Behaviour::blitz()).expect("the name is known");
        let simulation =
            Simulation::new(Game::new(seed, Timings::default()), pace).play(&mut *policy);
        let state = simulation.game().state();
        Outcome {
            score: state.score,
            moves: state.swaps_stood,
            refused: simulation.refused(),
            won: false,
        }
    }))
}

/// Rounded up, so that the bot is never quicker than asked.
fn ticks(time: Duration) -> u32 {
    time.as_millis().div_ceil(TICK.as_millis()) as u32
}
