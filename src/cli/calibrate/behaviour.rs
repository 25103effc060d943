//! The flags that say how an edition plays, which no screenshot shows.

use anyhow::Result;

use crate::blitz::{Behaviour, Bonus, Specials};
use crate::cli::reader_args;
use crate::desktop::SwapGesture;

#[derive(clap::Args)]
pub struct BehaviourArgs {
    /// Start from the behaviour of this edition [default: that of FILE, or a slow and safe one]
    #[arg(long, value_name = "NAME|FILE")]
    like: Option<String>,
    /// The game takes swaps while other gems fall
    #[arg(long)]
    swaps_during_falls: bool,
    /// The least time between the starts of two swaps
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=60_000))]
    interval_ms: Option<u32>,
    /// How long the button stays down in a drag
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=5_000))]
    drag_ms: Option<u32>,
    /// How a swap is made [default: found by trying]
    #[arg(long, value_enum)]
    gesture: Option<SwapGesture>,
    /// The gems that raise the score: none, multipliers or time-gems
    #[arg(long, value_name = "GEMS", value_parser = parse_bonus)]
    bonus: Option<Bonus>,
}

fn parse_bonus(text: &str) -> Result<Bonus, toml::de::Error> {
    toml::Value::from(text).try_into()
}

impl BehaviourArgs {
    /// What the flags say, on top of the behaviour in the file that is replaced, or else of
    /// a slow and safe one with the `specials` that were seen.
    pub fn behaviour(&self, earlier: Option<Behaviour>, specials: Specials) -> Result<Behaviour> {
        let like = self.like.as_deref().map(reader_args::editions).transpose()?;
        let mut behaviour = like
            .map(|(editions, _)| editions[0].behaviour)
            .or(earlier)
            .unwrap_or(Behaviour { specials, ..Behaviour::default() });
        behaviour.swaps_during_falls |= self.swaps_during_falls;
        behaviour.interval_ms = self.interval_ms.unwrap_or(behaviour.interval_ms);
        behaviour.drag_ms = self.drag_ms.unwrap_or(behaviour.drag_ms);
        behaviour.gesture = self.gesture.or(behaviour.gesture);
        behaviour.bonus = self.bonus.unwrap_or(behaviour.bonus);
        Ok(behaviour)
    }
}
