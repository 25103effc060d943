//! Gathers what comes of a run: games for the history, and a person's swaps for the review.

use std::time::Duration;

use super::Args;
use crate::cli::history::store::{self, Entry};
use crate::cli::output;
use crate::cli::review::Review;
use crate::driver::live::Summary;
use crate::driver::{Activity, GameResult, Notice, Stop};

/// The policy of a game that was played with hints.
const PERSON: &str = "person";

pub struct Results {
    pub review: Review,
    edition: String,
    /// `None` if no history is kept.
    policy: Option<String>,
}

impl Results {
    pub fn new(args: &Args) -> Self {
        let policy = if args.hint { PERSON } else { &args.policy };
        let policy = (!args.no_history && !args.dry_run).then(|| policy.to_owned());
        Self { review: Review::default(), edition: args.game.to_string(), policy }
    }

    pub fn note(&mut self, notice: &Notice, time: Duration) {
        match notice {
            Notice::Found { edition: Some(edition), .. } => self.edition.clone_from(edition),
            Notice::Judged(judgement) => self.review.add(judgement, time),
            Notice::Result(result) => self.keep(*result),
            _ => {}
        }
    }

    /// Keeps the game that was still in hand.
    pub fn finish(&self, Summary { progress, stop, .. }: &Summary) {
        if let Some(game) = progress.game.filter(|_| progress.activity != Activity::Waiting) {
            self.keep(GameResult { is_finished: *stop == Stop::GameOver, ..game });
        }
    }

    fn keep(&self, result: GameResult) {
        let Some(policy) = self.policy.clone().filter(|_| result.counts.moves > 0) else { return };
        let entry = Entry::new(self.edition.clone(), policy, result);
        if let Err(error) = store::path().and_then(|path| store::append(&path, &entry)) {
            output::note(format_args!(
                "The game is not in the history: {error:#}; --no-history skips it."
            ));
        }
    }
}
