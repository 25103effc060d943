//! A policy against the model of an edition.

use anyhow::{Context, Result, ensure};

use crate::blitz::game::Game;
use crate::blitz::policy::{SimTiming, Simulation, UntimedGame};
use crate::blitz::timings::ticks_at_least;
use crate::blitz::{Behaviour, Ending, Timings, planner, policies};
use crate::cli::games::{Model, ModelOptions};
use crate::cli::reader_args::ReaderOptions;
use crate::practice::Outcome;

pub const USUAL_MOST_MOVES: u32 = 5000;

pub fn model(options: &ModelOptions) -> Result<Model> {
    let (name, edition) = (options.policy.clone(), options.reader.editions.first());
    let behaviour = edition.map_or(Behaviour::blitz(), |edition| edition.behaviour);
    let goal = options.reader.goal.unwrap_or(behaviour.goal());
    policies::named(&name, &behaviour, goal).with_context(|| super::no_such_policy(&name))?;
    super::check_goal(&options.reader, &name)?;
    let policy = move || policies::named(&name, &behaviour, goal).expect("the name is known");
    let samples = options.samples.unwrap_or(planner::USUAL_SAMPLES);
    let most_moves = options.most_moves.unwrap_or(USUAL_MOST_MOVES);
    let is_timed = behaviour.ending != Ending::NoSwaps;
    ensure!(is_timed || options.skew.is_none(), "this game has no clock; leave out --skew");
    match behaviour.ending {
        Ending::NoSwaps => Ok(Box::new(move |seed| {
            let UntimedGame { score, moves, is_alive } =
                UntimedGame::play(&behaviour.ruleset(), &mut *policy(), seed, most_moves, samples);
            Outcome { score, moves, refused: 0, won: is_alive }
        })),
        _ => {
            let real = skewed(timed_behaviour(&options.reader)?, options)?;
            let is_endless = behaviour.ending == Ending::Rounds;
            ensure!(
                is_endless || options.most_moves.is_none(),
                "this game has a clock; leave out --max-moves"
            );
            // Rounded up, so that the bot is never quicker than asked.
            let [interval, latency] = [options.interval, options.latency].map(ticks_at_least);
            let pace = SimTiming { interval, latency, samples };
            Ok(Box::new(move |seed| {
                let simulation = Simulation::new(Game::of_edition(seed, &real), pace)
                    .telling(&behaviour)
                    .with_most_moves(if is_endless { most_moves } else { u32::MAX })
                    .play(&mut *policy());
                let state = simulation.game().state();
                let (moves, refused) = (state.swaps_stood, simulation.refused());
                Outcome { score: state.score, moves, refused, won: false }
            }))
        }
    }
}

/// That of the edition asked for, if the timed model can play it.
pub fn timed_behaviour(options: &ReaderOptions) -> Result<Behaviour> {
    let Some(edition) = options.editions.first() else { return Ok(Behaviour::blitz()) };
    let behaviour = edition.behaviour;
    ensure!(
        behaviour.ending == Ending::Rounds
            || behaviour.ending == Ending::Clock && behaviour.spawner,
        "there is no model of {} with a clock; choose blitz-flash or html5",
        edition.full_name()
    );
    Ok(behaviour)
}

/// How the game really behaves, when the bot is told `behaviour`.
pub fn skewed(behaviour: Behaviour, options: &ModelOptions) -> Result<Behaviour> {
    let Some((key, factor)) = &options.skew else { return Ok(behaviour) };
    let is_usable =
        |it: &Timings| it.out_of_range().is_none() && (*it != behaviour.timings || *factor == 1.0);
    let timings = behaviour.timings.skewed(key, *factor).filter(is_usable);
    let timings = timings.with_context(|| {
        format!("--skew cannot multiply {key:?} by {factor}; name a key of [behaviour.timings] that is not 0, such as swap, shrink or gravity")
    })?;
    Ok(Behaviour { timings, ..behaviour })
}
