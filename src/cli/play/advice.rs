//! What to try when play does not work: only what fits the game and the system, the likeliest first.

use crate::cli::games::Game;
use crate::desktop::SwapGesture;
use crate::driver::NoEffectCause;

const ELEVATED: (bool, &str) =
    (cfg!(windows), "the game runs as administrator and blitzbot does not");

pub const LOST: &str = "\
The board was covered or closed, with no sign that the game had ended. Bring it into view and run this
again; --keep-playing waits for it however long it is gone.";

pub const UNKNOWN_GRID: &str = "to play it all the same, run `blitzbot play --game match3`";

pub const ONLY_OUR_SHOOTER: &str =
    "The bot reads only its own Bubble Shooter, the window of `blitzbot practice shooter`.";

pub fn no_effect(cause: NoEffectCause, game: Game, gesture: Option<SwapGesture>) -> String {
    let misread = (true, "the board is misread: --show draws what the bot sees");
    match cause {
        NoEffectCause::GesturesIgnored => listed(
            "The game ignored every move, even with the button held longer. Likely causes:",
            &[
                (gesture.is_some(), "it wants the other gesture: leave out --gesture"),
                (true, "it is paused or over, or the board is only a picture of a game"),
                ELEVATED,
                (
                    game == Game::Sort,
                    "it wants balls dragged, and the bot taps one tube and then another",
                ),
                (true, "an invisible window lies over it, or it needs one click to take the focus"),
                misread,
                (true, "it needs a still longer press: try --drag-ms 600"),
            ],
        ),
        NoEffectCause::MostlyRefused => listed(
            "The game refused most moves, so the bot is not seeing it as it is. Likely causes:",
            &[
                (
                    true,
                    "the board is a video of a game, or reaches the screen late, as over a remote desktop",
                ),
                (
                    game == Game::Blitz,
                    "it is taken for another edition: name it with --calibration",
                ),
                (true, "the game is slower than the bot: try --interval-ms 1000"),
                misread,
            ],
        ),
        NoEffectCause::PointerStuck => listed(
            "The pointer does not go where it is sent; `blitzbot doctor` tests it. Likely causes:",
            &[
                (cfg!(target_os = "macos"), "the terminal lacks the Accessibility permission"),
                ELEVATED,
                (true, "a virtual machine or a remote desktop overrides it"),
                (true, "another program has confined it"),
            ],
        ),
    }
}

/// A `blank` screen is one colour all over.
pub fn no_board(place: &str, game: Game, blank: bool) -> String {
    let is_blitz = game == Game::Blitz;
    listed(
        &format!("No board yet on {place}. Still looking. Things to try:"),
        &[
            (
                blank,
                "the capture is one colour all over: wake or unlock the screen, and run the game in a window",
            ),
            (is_blitz, "start a game, and bring all 8x8 cells into view"),
            (
                game == Game::Shooter,
                "start `blitzbot practice shooter`, the only shooter that the bot can read, and bring \
                 its whole play area into view",
            ),
            (
                game == Game::Sort,
                "start a level, and bring every tube into view, with no ball lifted",
            ),
            (
                game == Game::Match3,
                "start a game, bring its whole board into view, and let it come to rest",
            ),
            (
                game == Game::Match3,
                "make its window larger, or say where its cells are with --grid",
            ),
            (is_blitz, "for any other swap-three game, add --game match3"),
            (is_blitz, "for a bubble game, add --game shooter or --game sort"),
            (is_blitz, "for gems of another edition, run `blitzbot calibrate`"),
            (true, "switch off HDR and colour filters"),
            (true, "run `blitzbot doctor`, which checks capture and permissions"),
        ],
    )
}

fn listed(heading: &str, items: &[(bool, &str)]) -> String {
    let fitting = items.iter().filter(|(fits, _)| *fits);
    fitting.fold(heading.to_owned(), |text, (_, item)| format!("{text}\n  - {item}"))
}
