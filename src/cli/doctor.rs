//! The `doctor` command.

use std::io::{IsTerminal, stdin};
use std::thread;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use anyhow::Result;
use serde_json::json;

use super::games::{DEFAULT_POLICY, Game};
use super::play::{UNKNOWN_GRID, WITHOUT_STOP_KEY, describe_monitor, open_desktop};
use super::reader_args::{ReaderArgs, ReaderOptions};
use super::{Output, Status};
use crate::desktop::{Camera, Desktop, Fault, Hotkey, Mapping, Pointer, Position, is_blank};
use crate::driver::live::KEY_PERIOD;
use crate::driver::{Player, Settings};
use crate::vision::{Frame, Point, Rect};

/// In the order in which they are looked for: the last takes any grid.
const GAMES: [Game; 4] = [Game::Blitz, Game::Shooter, Game::Sort, Game::Match3];
/// The side of a large grid, whose capture is timed.
const GRID_PIXELS: f32 = 660.0;
const TIMED_CAPTURES: usize = 9;
/// A capture slower than this misses some of a game's frames.
const SLOW_CAPTURE: Duration = Duration::from_millis(25);
/// Where the pointer is tried, as shares of a monitor: clear of the corners that desktops act on.
const TRIAL_SHARES: [f32; 2] = [0.2, 0.8];
const POINTER_LAG: Duration = Duration::from_millis(30);
/// How long the user has to press the stop key.
const KEY_WITHIN: Duration = Duration::from_secs(10);

/// Check that play can work on this machine; it moves the pointer, but never clicks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot doctor
  blitzbot doctor --calibration mine.toml  also try your own edition on the screen")]
pub struct Args {
    /// Ask for a press of the stop key [default: only in a terminal, and without --json]
    #[arg(long)]
    try_stop_key: bool,
    #[command(flatten)]
    reader_args: ReaderArgs,
}

/// What a check found, short of a failure.
struct Finding {
    detail: String,
    advice: Option<&'static str>,
}

impl From<String> for Finding {
    fn from(detail: String) -> Self {
        Self { detail, advice: None }
    }
}

/// Prints each check as it is made.
struct Chart {
    out: Output,
    status: Status,
}

impl Chart {
    fn add(&mut self, check: &str, outcome: Result<Finding, Fault>) -> Result<()> {
        let ok = outcome.is_ok();
        let (word, colour, detail, fix) = match outcome {
            Ok(Finding { detail, advice: None }) => ("ok", AnsiColor::Green, detail, None),
            Ok(Finding { detail, advice }) => ("note", AnsiColor::Yellow, detail, advice),
            Err(Fault { cause, fix }) => ("FAIL", AnsiColor::Red, cause, Some(fix)),
        };
        if !ok {
            self.status = Status::Failed;
        }
        let word = super::output::styled(format_args!("{word:<6}"), colour.on_default().bold());
        let advice = fix.map(|fix| format!("\n{:18}fix: {fix}", "")).unwrap_or_default();
        let text = format!("{word}{check:<12}{detail}{advice}");
        self.out.result(&json!({ "check": check, "ok": ok, "detail": detail, "fix": fix }), text)
    }

    /// Passes a value on, or prints the fault in its place.
    fn require<T>(&mut self, check: &str, outcome: Result<T, Fault>) -> Result<Option<T>> {
        outcome.map(Some).or_else(|fault| self.add(check, Err(fault)).map(|()| None))
    }
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    // The flags belong to Blitz; the other games have no editions.
    let (asked, none) = (args.reader_args.parse()?.with_saved(), ReaderOptions::default());
    let player = |game: &Game| {
        game.entry().player(if *game == Game::Blitz { &asked } else { &none }, DEFAULT_POLICY)
    };
    let mut players = GAMES.iter().map(player).collect::<Result<Vec<_>>>()?;
    let mut chart = Chart { out, status: Status::Done };
    if let Some(desktop) = chart.require("display", open_desktop())? {
        examine(desktop.as_ref(), &mut players, &mut chart)?;
        let asks = args.try_stop_key || (stdin().is_terminal() && !out.json);
        chart.add("stop key", check_stop_key(desktop.as_ref(), asks))?;
    }
    Ok(chart.status)
}

fn examine(
    desktop: &dyn Desktop,
    players: &mut [Box<dyn Player>],
    chart: &mut Chart,
) -> Result<()> {
    let opened = desktop.screen().and_then(|mut screen| Ok((screen.monitors()?, screen)));
    let screen = chart.require("permission", opened)?;
    let mut pointer = chart.require("permission", desktop.pointer())?;
    if screen.is_some() && pointer.is_some() {
        chart.add("permission", Ok("the screen and the mouse may be used".to_owned().into()))?;
    }
    if let Some(device) = &mut pointer {
        let buttons = check_buttons(device.as_mut());
        // Moving the pointer with a button down would drag whatever lies under it.
        pointer = pointer.filter(|_| buttons.is_ok());
        chart.add("buttons", buttons)?;
    }
    let Some((monitors, screen)) = screen else { return Ok(()) };
    if monitors.is_empty() {
        chart.add("monitor", Err(Fault::new("the display has no monitor", "switch one on")))?;
    }
    let method = screen.method();
    let mut camera = Camera::new(screen, &monitors);
    for (number, monitor) in monitors.iter().enumerate() {
        let Position { x, y } = monitor.origin;
        chart.add(
            "monitor",
            Ok(format!("{} at {x},{y}", describe_monitor(number, monitor)).into()),
        )?;
        let Some((frame, mapping)) = chart.require("capture", camera.capture(number, None))? else {
            continue;
        };
        chart.add("capture", Ok(judge_picture(&frame, method)))?;
        chart.add("speed", time_capture(&mut camera, number))?;
        if pointer.is_some() {
            chart.add("pointer", try_pointer(desktop, &frame, mapping))?;
        }
        chart.add("board", look_for_board(desktop, players, &frame, mapping))?;
    }
    Ok(())
}

fn check_stop_key(desktop: &dyn Desktop, asks: bool) -> Result<Finding, Fault> {
    let mut key = desktop.hotkeys()?;
    let Some(name) = desktop.name_of(Hotkey::Stop) else {
        return Ok(Finding {
            detail: "this desktop offers none".into(),
            advice: Some(WITHOUT_STOP_KEY),
        });
    };
    if !asks {
        let advice = Some("run this in a terminal, or with --try-stop-key");
        return Ok(Finding {
            detail: format!("{name} can be watched for, but was not tried"),
            advice,
        });
    }
    let seconds = KEY_WITHIN.as_secs();
    super::output::note(format_args!(
        "Give the game the focus, and press {name} within {seconds} s."
    ));
    let start = Instant::now();
    while start.elapsed() < KEY_WITHIN {
        if key.poll()? == Some(Hotkey::Stop) {
            return Ok(format!("{name} was heard").into());
        }
        thread::sleep(KEY_PERIOD);
    }
    Err(Fault::new(
        format!("{name} was not heard in {seconds} s"),
        "if you pressed it: on Windows, give blitzbot the game's rights; on macOS, allow Input \
         Monitoring and switch off Secure Keyboard Entry; elsewhere, close what takes that key",
    ))
}

fn check_buttons(pointer: &mut dyn Pointer) -> Result<Finding, Fault> {
    let Some(held) = pointer.buttons_down()? else {
        let detail = "this desktop does not say which are held".into();
        return Ok(Finding { detail, advice: Some("let go of them while the bot plays") });
    };
    if held > 0 {
        return Err(Fault::new(
            "a mouse button is held down, and play waits while one is",
            "let go of it; if a killed program left it down, click, or on X11 run \
             `xdotool mouseup 1`",
        ));
    }
    let primary = pointer.primary_button()?;
    Ok(format!("none is held; play presses button {primary}, which is the primary one").into())
}

fn judge_picture(frame: &Frame, method: &str) -> Finding {
    let (width, height) = frame.image.dimensions();
    let detail = format!("{width}x{height} pixels through {method}");
    if !is_blank(frame) {
        return detail.into();
    }
    let advice = Some("if the monitor shows more than that, unlock it, and leave full-screen mode");
    Finding { detail: detail + ", all of one colour", advice }
}

fn time_capture(camera: &mut Camera, monitor: usize) -> Result<Finding, Fault> {
    let mut times = Vec::new();
    for _ in 0..TIMED_CAPTURES {
        let start = Instant::now();
        camera.capture(monitor, Some(Rect::new(0.0, 0.0, GRID_PIXELS, GRID_PIXELS)))?;
        times.push(start.elapsed());
    }
    times.sort();
    let median = times[TIMED_CAPTURES / 2];
    let detail = format!("{median:.1?} to capture a grid of {GRID_PIXELS} px");
    let fix = "close busy programs, make the game's window smaller, and play on a local display";
    if median > Settings::default().oldest_frame {
        return Err(Fault::new(detail + ", too slow to act on", fix));
    }
    Ok(Finding { detail, advice: (median > SLOW_CAPTURE).then_some(fix) })
}

/// Sends the pointer to two captured pixels, and then back to where it was.
fn try_pointer(desktop: &dyn Desktop, frame: &Frame, mapping: Mapping) -> Result<Finding, Fault> {
    let mut pointer = desktop.pointer()?;
    let (home, bounds) = (pointer.position()?, frame.bounds());
    let (mut miss, mut reached) = (None, None);
    for share in TRIAL_SHARES {
        let target = mapping.position(Point::new(bounds.width * share, bounds.height * share));
        // Where its position is reported late, only the first move of a new one is not on trust.
        pointer = desktop.pointer()?;
        pointer.move_to(target)?;
        thread::sleep(POINTER_LAG);
        reached = pointer.position()?;
        miss = miss.or(reached.filter(|it| !it.is_near(target)).map(|reached| (target, reached)));
    }
    if let Some(home) = home {
        pointer.move_to(home)?;
    }
    match miss {
        None if reached.is_none() => Ok(Finding {
            detail: "takes moves, but this desktop does not say where it goes".into(),
            advice: Some("see that `blitzbot demo` makes its moves"),
        }),
        None => Ok(format!("goes where it is sent, at a scale of {}", mapping.scale).into()),
        Some((target, reached)) => Err(Fault::new(
            format!("sent to {},{}, it is at {},{}", target.x, target.y, reached.x, reached.y),
            "keep the mouse still; close what confines it; in a virtual machine, turn mouse \
             integration off",
        )),
    }
}

fn look_for_board(
    desktop: &dyn Desktop,
    players: &mut [Box<dyn Player>],
    frame: &Frame,
    mapping: Mapping,
) -> Result<Finding, Fault> {
    let mut games = players.iter_mut().zip(GAMES);
    let Some((found, game)) =
        games.find_map(|(it, game)| Some((it.find(frame).into_iter().next()?, game)))
    else {
        return Ok(Finding {
            detail: "none in view".into(),
            advice: Some("start a game, or `blitzbot practice`, and bring all its board into view"),
        });
    };
    let [x, y] = [found.board.x, found.board.y].map(|at| at.round() as i32);
    let detail = format!("{} at {x},{y}", found.description);
    let middle = mapping.position(found.region.centre());
    let mut stack = desktop.window_stack()?;
    let [Some(window)] = stack.windows_at(&[middle])?[..] else {
        let fix = "close the program that catches clicks there, such as a screenshot tool";
        return Err(Fault::new(detail + ", under an invisible window", fix));
    };
    stack.check_access(window)?;
    if game == Game::Match3 {
        let detail = format!("a grid that plain `play` does not know: {detail}");
        return Ok(Finding { detail, advice: Some(UNKNOWN_GRID) });
    }
    Ok(detail.into())
}
