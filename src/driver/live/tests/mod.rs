//! The threads against the mock game, on a desktop with faults.
//!
//! A run ends when the test has seen what it waits for, so a busy machine only makes it longer.

mod pressing;
mod recording;

use std::sync::MutexGuard;

use image::RgbaImage;

use super::*;
use crate::desktop::{
    Application, Area, Hotkeys, Pointer, PointerEvent, Position, Screen, WindowId, WindowStack,
};
use crate::driver::mock::{BOARD, MockGame, MockPlayer, PLAIN, Press, SCREEN, ms};
use crate::driver::{Command, NoEffectCause, Purpose, Session};
use crate::vision::{Point, Rect};

/// Far longer than any test needs.
const PATIENCE: Duration = Duration::from_secs(60);
/// A drag that is still under way when the run ends.
const ENDLESS_HOLD: Option<Duration> = Some(PATIENCE);
/// Left of and above the primary monitor.
const ORIGIN: Position = Position { x: -120, y: -80 };

const GAME_WINDOW: Option<WindowId> = Some(WindowId(1));

/// What happens to one capture.
enum CaptureMode {
    Works,
    Fails,
    Takes(Duration),
    Panics,
}

struct Machine {
    game: MockGame,
    clock: Clock,
    captures: u32,
    /// The fate of each capture, by its number and whether the button is down.
    fate: fn(u32, bool) -> CaptureMode,
    /// Captured pixels to a unit of the pointer.
    scale: u32,
    position: Position,
    is_pointer_stuck: bool,
    pointer_fails_in_a_drag: bool,
    is_escape_down: bool,
    key_fails: bool,
    /// What lies over the game's window, which fills the screen, from the bottom up.
    covers: Vec<(Rect, Option<WindowId>)>,
    is_user_button_down: bool,
    /// No device works, as behind the sign-in screen of Windows.
    is_locked: bool,
    /// Called when the bot has pressed or released.
    on_button: fn(&mut Machine, bool),
    /// How long the next release takes to reach the game.
    release_stall: Duration,
}

impl Machine {
    fn point(&self, Position { x, y }: Position) -> Point {
        let pixels = |units: i32| (units * self.scale as i32) as f32;
        Point::new(pixels(x - ORIGIN.x), pixels(y - ORIGIN.y))
    }
}

#[derive(Clone)]
struct MockDesktop(Arc<Mutex<Machine>>);

impl MockDesktop {
    fn new(configure: impl FnOnce(&mut Machine)) -> Self {
        let mut machine = Machine {
            game: MockGame::new(|_| PLAIN),
            clock: Clock::start(),
            captures: 0,
            fate: |_, _| CaptureMode::Works,
            scale: 1,
            position: Position::default(),
            is_pointer_stuck: false,
            pointer_fails_in_a_drag: false,
            is_escape_down: false,
            key_fails: false,
            covers: Vec::new(),
            is_user_button_down: false,
            is_locked: false,
            on_button: |_, _| (),
            release_stall: Duration::ZERO,
        };
        configure(&mut machine);
        Self(Arc::new(Mutex::new(machine)))
    }

    fn machine(&self) -> MutexGuard<'_, Machine> {
        let mut machine = lock(&self.0);
        let now = machine.clock.now();
        machine.game.advance_to(now);
        machine
    }

    fn config(&self, hold: Option<Duration>) -> RunConfig {
        let settings = Settings { hold, time_limit: Some(PATIENCE), ..Settings::default() };
        let (monitors, clock) = (self.clone().monitors().unwrap(), self.machine().clock);
        RunConfig { settings, monitors, dry_run: false, recorder: None, viewer: None, clock }
    }

    /// Plays, letting `meddle` look and interfere. It presses Esc by returning true.
    fn play(
        &self,
        player: impl Player + 'static,
        config: RunConfig,
        mut meddle: impl FnMut(&mut Machine, Progress) -> bool,
    ) -> (Summary, Vec<Notice>) {
        let (desktop, mut heard): (Arc<dyn Desktop>, _) = (Arc::new(self.clone()), Vec::new());
        let summary =
            play(&desktop, Box::new(player), config, &Halt::default(), &mut |progress, notices| {
                heard.extend(notices);
                let mut machine = self.machine();
                machine.is_escape_down |= meddle(&mut machine, progress);
            });
        assert!(!self.machine().game.is_button_down());
        (summary, heard)
    }

    fn play_until(&self, hold: Option<Duration>, done: fn(&Machine) -> bool) -> Summary {
        self.play(MockPlayer::default(), self.config(hold), |machine, _| done(machine)).0
    }

    fn presses(&self) -> Vec<Press> {
        self.machine().game.presses.clone()
    }
}

impl Desktop for MockDesktop {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        Ok(Box::new(self.clone()))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        Ok(Box::new(self.clone()))
    }

    fn hotkeys(&self) -> Result<Box<dyn Hotkeys>, Fault> {
        if self.machine().key_fails {
            Err(fault("no keyboard"))
        } else {
            Ok(Box::new(self.clone()))
        }
    }

    fn window_stack(&self) -> Result<Box<dyn WindowStack>, Fault> {
        Ok(Box::new(self.clone()))
    }
}

impl WindowStack for MockDesktop {
    fn windows_at(&mut self, positions: &[Position]) -> Result<Vec<Option<WindowId>>, Fault> {
        let machine = self.machine();
        let window_at = |&position| {
            let point = machine.point(position);
            let cover = machine.covers.iter().rfind(|(area, _)| area.contains(point));
            cover.map_or(GAME_WINDOW, |&(_, window)| window)
        };
        Ok(positions.iter().map(window_at).collect())
    }
}

fn fault(cause: &str) -> Fault {
    Fault::new(cause, "mend it")
}

impl Screen for MockDesktop {
    fn monitors(&mut self) -> Result<Vec<Monitor>, Fault> {
        let scale = self.machine().scale;
        let (width, height) = (SCREEN.width as u32 / scale, SCREEN.height as u32 / scale);
        Ok(vec![Monitor { id: 1, name: "mock".into(), origin: ORIGIN, width, height }])
    }

    fn capture(&mut self, _: &Monitor, area: Area) -> Result<RgbaImage, Fault> {
        let mut machine = self.machine();
        machine.captures += 1;
        if machine.is_locked {
            return Err(fault("locked"));
        }
        let [x, y, width, height] =
            [area.x, area.y, area.width, area.height].map(|units| (units * machine.scale) as f32);
        let image = machine.game.frame(Some(Rect::new(x, y, width, height))).image;
        let fate = (machine.fate)(machine.captures, machine.game.is_button_down());
        drop(machine);
        match fate {
            CaptureMode::Works => {}
            CaptureMode::Fails => return Err(fault("no picture")),
            CaptureMode::Takes(time) => thread::sleep(time),
            CaptureMode::Panics => panic!("the mock screen gave up"),
        }
        Ok(image)
    }

    fn method(&self) -> &'static str {
        "mock"
    }
}

impl Pointer for MockDesktop {
    fn position(&mut self) -> Result<Option<Position>, Fault> {
        let machine = self.machine();
        Ok((!machine.is_locked).then_some(machine.position))
    }

    fn move_to(&mut self, position: Position) -> Result<(), Fault> {
        let mut machine = self.machine();
        if machine.pointer_fails_in_a_drag && machine.game.is_button_down() {
            return Err(fault("no mouse"));
        }
        if !machine.is_pointer_stuck {
            machine.position = position;
            let point = machine.point(position);
            machine.game.pointer(PointerEvent::Move(point));
        }
        Ok(())
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        if !down {
            let stall = std::mem::take(&mut self.machine().release_stall);
            thread::sleep(stall);
        }
        let mut machine = self.machine();
        if machine.is_locked {
            return Err(fault("locked"));
        }
        machine.game.pointer(if down { PointerEvent::Press } else { PointerEvent::Release });
        (machine.on_button)(&mut machine, down);
        Ok(())
    }

    fn buttons_down(&mut self) -> Result<Option<u32>, Fault> {
        let machine = self.machine();
        Ok(Some(u32::from(machine.game.is_button_down()) + u32::from(machine.is_user_button_down)))
    }

    fn is_taken(&mut self) -> Result<bool, Fault> {
        Ok(self.machine().is_locked)
    }
}

impl Hotkeys for MockDesktop {
    fn poll(&mut self) -> Result<Option<Hotkey>, Fault> {
        Ok(self.machine().is_escape_down.then_some(Hotkey::Stop))
    }
}

fn three_moves(machine: &Machine) -> bool {
    machine.game.accepted() >= 3
}

#[test]
fn a_screen_that_locks_in_mid_drag_is_waited_for_and_the_button_then_comes_up() {
    /// Longer than captures may fail, or a board be gone.
    const LOCKED_FOR: Duration = Duration::from_secs(6);
    let desktop = MockDesktop::new(|machine| {
        machine.on_button = |machine, _| {
            machine.is_locked = true;
            machine.on_button = |_, _| ();
        };
    });
    let mut locked_at = None;
    let (summary, heard) =
        desktop.play(MockPlayer::default(), desktop.config(None), |machine, _| {
            let now = machine.clock.now();
            if machine.is_locked && now > *locked_at.get_or_insert(now) + LOCKED_FOR {
                machine.is_locked = false;
            }
            three_moves(machine)
        });
    assert!(locked_at.is_some() && heard.contains(&Notice::Paused), "{heard:?}");
    assert_eq!(summary.stop, Stop::Key);
}

fn never(_: &Machine) -> bool {
    false
}

#[track_caller]
fn assert_error(summary: &Summary, expected: &str) {
    let is_expected = matches!(&summary.stop, Stop::Error(cause) if cause.contains(expected));
    assert!(is_expected, "{:?}", summary.stop);
}

#[test]
fn presses_land_on_the_board_at_any_scale_and_every_stage_is_timed() {
    for scale in [1, 2] {
        let desktop = MockDesktop::new(|machine| machine.scale = scale);
        let summary = desktop.play_until(None, three_moves);
        assert_eq!((summary.stop, summary.latencies.0.keys().count()), (Stop::Key, 6));
        assert!(desktop.presses().iter().all(|press| BOARD.contains(press.place)));
    }
}

#[test]
fn a_dry_run_chooses_and_never_moves_the_pointer() {
    let desktop = MockDesktop::new(|_| ());
    let config = RunConfig { dry_run: true, ..desktop.config(None) };
    let (summary, _) =
        desktop.play(MockPlayer::default(), config, |_, progress| progress.chosen >= 3);
    assert_eq!((summary.stop, desktop.presses()), (Stop::Key, vec![]));
    assert_eq!(desktop.machine().position, Position::default());
}

#[test]
fn esc_ends_a_drag_while_a_capture_hangs() {
    let desktop = MockDesktop::new(|machine| {
        machine.fate =
            |_, dragging| if dragging { CaptureMode::Takes(PATIENCE) } else { CaptureMode::Works };
    });
    let summary = desktop.play_until(ENDLESS_HOLD, |machine| machine.game.is_button_down());
    assert_eq!((summary.stop, desktop.presses().len()), (Stop::Key, 1));
    assert!(summary.time < PATIENCE / 2);
}

#[test]
fn a_panic_in_capture_or_in_the_player_ends_a_drag() {
    let desktop = MockDesktop::new(|machine| {
        machine.fate =
            |_, dragging| if dragging { CaptureMode::Panics } else { CaptureMode::Works };
    });
    assert_error(&desktop.play_until(ENDLESS_HOLD, never), "capture thread crashed");
    assert_eq!(desktop.presses().len(), 1);

    let (desktop, mut player) = (MockDesktop::new(|_| ()), MockPlayer::default());
    player.panics_on_drag = true;
    let (summary, _) = desktop.play(player, desktop.config(ENDLESS_HOLD), |_, _| false);
    assert_error(&summary, "session thread crashed");
}

#[test]
fn a_panic_in_the_watcher_ends_a_drag() {
    let desktop = MockDesktop::new(|_| ());
    let crash = |machine: &Machine| machine.game.is_button_down() && panic!("the watcher gave up");
    assert!(catch_unwind(AssertUnwindSafe(|| desktop.play_until(ENDLESS_HOLD, crash))).is_err());
    assert!(desktop.presses()[0].released.is_some());
}

#[test]
fn a_pointer_that_fails_in_a_drag_is_released() {
    let desktop = MockDesktop::new(|machine| machine.pointer_fails_in_a_drag = true);
    assert_error(&desktop.play_until(None, never), "no mouse");
    assert_eq!(desktop.presses().len(), 1);
}

#[test]
fn a_release_that_stalls_is_waited_for() {
    let desktop = MockDesktop::new(|machine| machine.release_stall = IDLE_DEVICE_WAIT + ms(500));
    let summary = desktop.play_until(ENDLESS_HOLD, |machine| machine.game.is_button_down());
    assert_eq!(summary.stop, Stop::Key);
}

#[test]
fn a_pointer_that_stays_put_is_never_pressed() {
    let desktop = MockDesktop::new(|machine| machine.is_pointer_stuck = true);
    assert_eq!(desktop.play_until(None, never).stop, Stop::NoEffect(NoEffectCause::PointerStuck));
    assert_eq!(desktop.presses(), []);
}

#[test]
fn nothing_is_pressed_without_a_stop_key() {
    let desktop = MockDesktop::new(|machine| machine.key_fails = true);
    assert_error(&desktop.play_until(None, never), "no keyboard");
    assert_eq!(desktop.presses(), []);
}

#[test]
fn one_capture_that_fails_or_takes_long_does_no_harm() {
    let desktop = MockDesktop::new(|machine| {
        machine.fate = |number, _| match number {
            2 => CaptureMode::Fails,
            4 => CaptureMode::Takes(ms(1500)),
            _ => CaptureMode::Works,
        };
    });
    assert_eq!(desktop.play_until(None, three_moves).stop, Stop::Key);
}

#[test]
fn frames_that_all_come_a_little_late_are_played_on() {
    // The limit on a frame's age is met on a simulated clock, which no load can upset.
    let mut player = MockPlayer::default();
    let mut session = Session::new(&mut player, Settings::default());
    let frame = Arc::new(MockGame::new(|_| PLAIN).frame(None));
    let capture = Capture { purpose: Purpose::Search, monitor: 0, frame, taken: ms(0) };
    session.step(ms(300), &Event::Frame(capture));
    assert!(matches!(session.step(ms(300), &Event::Turn { samples: 1 })[..], [Command::Make(_)]));

    let desktop = MockDesktop::new(|machine| machine.fate = |_, _| CaptureMode::Takes(ms(300)));
    let mut config = desktop.config(None);
    config.settings.oldest_frame = PATIENCE;
    let (summary, _) =
        desktop.play(MockPlayer::default(), config, |machine, _| three_moves(machine));
    assert_eq!(summary.stop, Stop::Key);
}

#[test]
fn captures_that_fail_for_good_end_the_run() {
    let desktop = MockDesktop::new(|machine| {
        machine.fate = |number, _| if number > 3 { CaptureMode::Fails } else { CaptureMode::Works };
    });
    assert_error(&desktop.play_until(None, never), "no picture");
}

#[test]
fn frames_that_are_all_too_late_are_never_acted_on() {
    let desktop = MockDesktop::new(|machine| machine.fate = |_, _| CaptureMode::Takes(ms(500)));
    assert_error(&desktop.play_until(None, never), "too late to act on");
    assert_eq!(desktop.presses(), []);
}
