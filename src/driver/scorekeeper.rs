//! What came of each game of a run.

use std::fmt;
use std::time::Duration;

use indicatif::HumanCount;
use serde::{Deserialize, Serialize};

/// A score that is unreadable so many times in a row, beside a board in view, is out of date.
const MOST_UNREAD: u32 = 30;

/// The numbers that a game shows beside its board, where they can be read beyond doubt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hud {
    pub score: Option<u64>,
    /// The seconds left.
    pub clock: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multiplier: Option<u32>,
    /// The seconds saved for the next round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank: Option<u32>,
}

impl fmt::Display for Hud {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let score = self.score.map(|score| format!("score {}", HumanCount(score)));
        let clock = self.clock.map(|clock| format!("{}:{:02} left", clock / 60, clock % 60));
        f.write_str(&Vec::from_iter(score.into_iter().chain(clock)).join(", "))
    }
}

/// What a player has done, in a game or in a whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub moves: u32,
    /// `None` where there are none to make, or they are not followed.
    pub specials: Option<u32>,
}

/// One game, so far or in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameResult {
    pub hud: Hud,
    /// `None` unless the game was seen to be won or lost.
    pub won: Option<bool>,
    /// Whether its end was seen.
    pub is_finished: bool,
    pub counts: Counts,
    /// From the first sight of the board to the last move, without pauses.
    pub time: Duration,
}

impl GameResult {
    pub fn moves_a_minute(&self) -> Option<f64> {
        (!self.time.is_zero())
            .then(|| 60.0 * f64::from(self.counts.moves) / self.time.as_secs_f64())
    }
}

#[derive(Default)]
pub struct Scorekeeper {
    /// Of the open game, or else of the last.
    result: Option<GameResult>,
    open: Option<OpenGame>,
    /// Of the run.
    totals: Counts,
}

#[derive(Clone, Copy, Default)]
struct OpenGame {
    /// The run's totals before it.
    before: Counts,
    updated: Duration,
    played: Duration,
    unread: u32,
    /// Whether the last score read was far below the one before it.
    has_score_fallen: bool,
}

impl Scorekeeper {
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Takes in the run's totals at some time in a game, which it opens if need be.
    pub fn update(&mut self, totals: Counts, time: Duration, is_paused: bool) {
        if self.open.is_none() {
            self.begin(time);
        }
        self.totals = totals;
        let Some((game, result)) = self.open.as_mut().zip(self.result.as_mut()) else { return };
        let passed = time.saturating_sub(std::mem::replace(&mut game.updated, time));
        game.played += if is_paused { Duration::ZERO } else { passed };
        let moves = totals.moves.saturating_sub(game.before.moves);
        if moves > result.counts.moves {
            result.time = game.played;
        }
        let specials_before = game.before.specials.unwrap_or(0);
        let specials = totals.specials.map(|made| made.saturating_sub(specials_before));
        result.counts = Counts { moves, specials };
    }

    /// Returns the open game, closed, if the score shows that another has taken its place.
    pub fn see_hud(&mut self, hud: Hud, is_board_in_view: bool) -> Option<GameResult> {
        let (game, result) = self.open.as_mut().zip(self.result.as_mut())?;
        result.hud.clock = hud.clock;
        let Some(score) = hud.score else {
            game.unread += u32::from(is_board_in_view);
            result.hud.score.take_if(|_| game.unread >= MOST_UNREAD);
            return None;
        };
        let has_fallen = result.hud.score.is_some_and(|known| score < known / 2);
        let had_fallen = std::mem::replace(&mut game.has_score_fallen, has_fallen);
        if !has_fallen {
            (result.hud.score, game.unread) = (Some(score), 0);
        }
        (has_fallen && had_fallen).then(|| self.close(false, None))?
    }

    /// The result of the game that was open, if one was.
    pub fn close(&mut self, is_finished: bool, won: Option<bool>) -> Option<GameResult> {
        self.open.take()?;
        self.result = self.result.map(|result| GameResult { is_finished, won, ..result });
        self.result
    }

    fn begin(&mut self, time: Duration) {
        self.open = Some(OpenGame { before: self.totals, updated: time, ..OpenGame::default() });
        self.result = Some(GameResult::default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(keeper: &mut Scorekeeper, seconds: u64, moves: u32, is_paused: bool) {
        let totals = Counts { moves, specials: Some(moves / 2) };
        keeper.update(totals, Duration::from_secs(seconds), is_paused);
    }

    fn see(keeper: &mut Scorekeeper, score: Option<u64>, is_in_view: bool) -> Option<GameResult> {
        keeper.see_hud(Hud { score, ..Hud::default() }, is_in_view)
    }

    #[test]
    fn each_game_has_its_own_counts_and_a_pause_costs_no_pace() {
        let mut keeper = Scorekeeper::default();
        after(&mut keeper, 5, 0, false);
        after(&mut keeper, 10, 8, false);
        keeper.close(true, None);
        for (seconds, moves, is_paused) in
            [(20, 8, false), (90, 8, true), (120, 48, false), (130, 48, false)]
        {
            after(&mut keeper, seconds, moves, is_paused);
        }
        let second = keeper.close(true, None).unwrap();
        assert_eq!(second.counts, Counts { moves: 40, specials: Some(20) });
        assert_eq!((second.moves_a_minute(), keeper.close(true, None)), (Some(80.0), None));
    }

    #[test]
    fn a_score_outlasts_its_board_but_not_play_that_goes_on_without_it() {
        for (is_in_view, kept) in [(false, Some(900)), (true, None)] {
            let mut keeper = Scorekeeper::default();
            after(&mut keeper, 0, 0, false);
            see(&mut keeper, Some(900), true);
            (0..MOST_UNREAD).for_each(|_| _ = see(&mut keeper, None, is_in_view));
            assert_eq!(keeper.result().unwrap().hud.score, kept);
        }
    }

    #[test]
    fn a_score_that_starts_again_is_another_game() {
        let mut keeper = Scorekeeper::default();
        after(&mut keeper, 0, 0, false);
        let ended = [900, 0, 950, 0, 0].map(|score| see(&mut keeper, Some(score), true)?.hud.score);
        assert_eq!(ended, [None, None, None, None, Some(950)]);
    }
}
