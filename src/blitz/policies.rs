//! The policies by name.

use super::planner::{Planner, Weights};
use super::policy::{Baseline, Peer, Policy, Program, Timing};
use super::{Behaviour, Goal};

/// What [`named`] knows.
pub const NAMES: [&str; 8] =
    ["planner", "still", "greedy", "settle", "peer-a", "peer-b", "peer-c", "peer-d"];

/// The policy of that name for an edition, if [`NAMES`] has it. Only the planner heeds the goal.
pub fn named(name: &str, behaviour: &Behaviour, goal: Goal) -> Option<Box<dyn Policy>> {
    Some(match name {
        "still" => Box::new(Baseline(Timing::WhenStill)),
        "greedy" => Box::new(Baseline(Timing::AtOnce)),
        "planner" => {
            Box::new(Planner::new(Weights::built_in(behaviour), *behaviour).with_goal(goal))
        }
        "settle" if !behaviour.spawner => Box::new(Baseline(Timing::AtOnce)),
        "settle" => Box::new(Baseline(Timing::StillAfterSpawn)),
        "peer-a" => Box::new(Peer::new(Program::SwapPerRow)),
        "peer-b" => Box::new(Peer::new(Program::LargestClears)),
        "peer-c" => Box::new(Peer::new(Program::Priorities)),
        "peer-d" => Box::new(Peer::new(Program::TwoPlies)),
        _ => return None,
    })
}
