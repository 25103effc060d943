//! A policy against the timed model.

use anyhow::{Context, Result};

use crate::blitz::game::Game;
use crate::blitz::policy::{SimTiming, Simulation};
use crate::blitz::timings::ticks_at_least;
use crate::blitz::{Behaviour, Timings, planner, policies};
use crate::cli::games::{Model, ModelOptions};
use crate::practice::Outcome;

pub fn model(options: &ModelOptions) -> Result<Model> {
    let name = options.policy.clone();
    policies::named(&name, &Behaviour::blitz()).with_context(|| super::no_such_policy(&name))?;
    // Rounded up, so that the bot is never quicker than asked.
    let pace = SimTiming {
        interval: ticks_at_least(options.interval),
        latency: ticks_at_least(options.latency),
        samples: options.samples.unwrap_or(planner::USUAL_SAMPLES),
    };
    Ok(Box::new(move |seed| {
        let mut policy = policies::named(&name, &Behaviour::blitz()).expect("the name is known");
        let simulation =
            Simulation::new(Game::new(seed, Timings::default()), pace).play(&mut *policy);
        let state = simulation.game().state();
        let (moves, refused) = (state.swaps_stood, simulation.refused());
        Outcome { score: state.score, moves, refused, won: false }
    }))
}
