//! The loop on a simulated clock, against an application in memory.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{
    Capture, CaptureRequest, Command, Delivery, Event, FrameReport, Notice, Order, Player,
    Progress, Purpose, Session, Settings, Stop,
};
use crate::desktop::{Application, Gesture, PointerEvent, SwapGesture};
use crate::vision::{Frame, Point};

/// The imagined machine, and the terms of play.
#[derive(Clone, Debug)]
pub struct Options {
    /// The time between frames. One more is timed for each moment when a gesture may start.
    pub frame_period: Duration,
    /// The age of the picture on which a drag was chosen when that drag reaches the game.
    pub latency: Duration,
    /// Timing to use in place of the game's own.
    pub interval: Option<Duration>,
    pub hold: Option<Duration>,
    /// How swaps are made, if not as the game turns out to want.
    pub gesture: Option<SwapGesture>,
    /// The share of frames that never arrive, from 0 to below 1.
    pub dropped_frames: f64,
    pub time_limit: Duration,
    /// The search budget, if not the player's usual one.
    pub samples: Option<u32>,
    /// Fixes the player's rollouts and the frames dropped.
    pub seed: u64,
    /// Whether to render the whole screen where the board would do, for an observer's sake.
    pub whole_frames: bool,
    /// Whether to wait for the board however long it is gone.
    pub keep_playing: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            frame_period: Duration::from_millis(30),
            latency: Duration::from_millis(50),
            interval: None,
            hold: None,
            gesture: None,
            dropped_frames: 0.0,
            time_limit: Duration::from_secs(600),
            samples: None,
            seed: 0,
            whole_frames: false,
            keep_playing: false,
        }
    }
}

/// One frame, once the player has read it and perhaps chosen a move on it.
pub struct Snapshot<'a> {
    pub taken: Duration,
    pub frame: &'a Frame,
    /// For its marks, report and tally.
    pub player: &'a dyn Player,
    /// As it was when the frame was taken.
    pub cursor: Cursor,
}

/// The state of the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cursor {
    /// `None` until it has first moved.
    pub position: Option<Point>,
    pub pressed: bool,
}

/// How a simulated run ended.
#[derive(Clone, Debug)]
pub struct RunResult {
    pub stop: Stop,
    pub time: Duration,
    pub progress: Progress,
    pub notices: Vec<Notice>,
    pub last_gesture: Option<Gesture>,
    /// Of the last frame.
    pub report: FrameReport,
}

/// Plays until the application is over or the session stops.
pub fn play(app: &mut dyn Application, player: &mut dyn Player, options: &Options) -> RunResult {
    play_observed(app, player, options, &mut |_| {})
}

/// As [`play`], showing every frame to `observer`.
pub fn play_observed(
    app: &mut dyn Application,
    player: &mut dyn Player,
    options: &Options,
    observer: &mut dyn FnMut(Snapshot),
) -> RunResult {
    let defaults = Settings::default();
    let settings = Settings {
        interval: options.interval,
        hold: options.hold,
        gesture: options.gesture,
        longest_lead: options.latency,
        oldest_frame: defaults.oldest_frame + options.latency,
        time_limit: Some(options.time_limit),
        keep_playing: options.keep_playing,
        seed: options.seed,
        ..defaults
    };
    let mut world = World {
        app,
        session: Session::new(player, settings),
        options,
        luck: Pcg32::seed_from_u64(options.seed),
        now: Duration::ZERO,
        last_request: Duration::ZERO,
        in_transit: VecDeque::new(),
        steps: VecDeque::new(),
        first_press: Duration::ZERO,
        cursor: Cursor::default(),
        notices: Vec::new(),
        last_gesture: None,
        stop: None,
    };
    let stop = loop {
        world.advance(observer);
        if let Some(stop) = world.stop.take() {
            break stop;
        }
    };
    if world.cursor.pressed {
        world.app.pointer(PointerEvent::Release);
    }
    let World { now: time, session, notices, last_gesture, .. } = world;
    RunResult {
        stop,
        time,
        progress: session.progress(),
        notices,
        last_gesture,
        report: session.report(),
    }
}

struct World<'a> {
    app: &'a mut dyn Application,
    session: Session<'a>,
    options: &'a Options,
    luck: Pcg32,
    now: Duration,
    last_request: Duration,
    /// Frames taken, each with the time at which it arrives.
    in_transit: VecDeque<(Duration, Capture, Cursor)>,
    /// What remains of the gesture under way.
    steps: VecDeque<(Duration, PointerEvent)>,
    first_press: Duration,
    cursor: Cursor,
    notices: Vec<Notice>,
    last_gesture: Option<Gesture>,
    stop: Option<Stop>,
}

/// What can happen next. At one instant they happen in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Happening {
    PointerStep,
    Arrival,
    CaptureRequest,
}

impl World<'_> {
    fn advance(&mut self, observer: &mut dyn FnMut(Snapshot)) {
        let request = self.session.next_request(self.last_request, self.options.frame_period);
        // What follows a search depends on its result.
        let searching =
            self.in_transit.iter().any(|(_, capture, _)| capture.purpose == Purpose::Search);
        let upcoming = [
            self.steps.front().map(|step| (step.0, Happening::PointerStep)),
            self.in_transit.front().map(|frame| (frame.0, Happening::Arrival)),
            (!searching).then_some((request.at.max(self.now), Happening::CaptureRequest)),
        ];
        let (time, happening) = upcoming.into_iter().flatten().min().expect("a frame is due");
        self.now = self.now.max(time);
        self.app.advance_to(self.now);
        match happening {
            _ if self.app.is_over() => self.stop = Some(Stop::GameOver),
            Happening::PointerStep => self.move_pointer(),
            Happening::Arrival => self.hand_over_frame(observer),
            Happening::CaptureRequest => self.take_frame(request),
        }
    }

    fn take_frame(&mut self, CaptureRequest { purpose, monitor, region, .. }: CaptureRequest) {
        self.last_request = self.now;
        if purpose == Purpose::Watch && self.luck.random_bool(self.options.dropped_frames) {
            return self.step(&Event::Tick);
        }
        let frame = Arc::new(self.app.frame(region.filter(|_| !self.options.whole_frames)));
        // The rest of the latency passes between the press and the drag's movement.
        let arrives = self.now + self.options.latency - self.session.stroke().lead;
        let capture = Capture { purpose, monitor, frame, taken: self.now };
        self.in_transit.push_back((arrives, capture, self.cursor));
    }

    fn hand_over_frame(&mut self, observer: &mut dyn FnMut(Snapshot)) {
        let Some((_, capture, cursor)) = self.in_transit.pop_front() else { return };
        self.step(&Event::Frame(capture.clone()));
        let samples = self.options.samples.unwrap_or(self.session.player().samples());
        self.step(&Event::Turn { samples });
        if let Some(hud) = self.session.read_hud(&capture) {
            self.step(&hud);
        }
        let player = self.session.player();
        observer(Snapshot { taken: capture.taken, frame: &capture.frame, player, cursor });
    }

    fn move_pointer(&mut self) {
        let Some((_, step)) = self.steps.pop_front() else { return };
        match step {
            PointerEvent::Move(point) => self.cursor.position = Some(point),
            PointerEvent::Press | PointerEvent::Release => self.cursor.pressed ^= true,
        }
        self.app.pointer(step);
        if self.steps.is_empty() {
            let delivery = Delivery::Made { pressed: self.first_press, released: self.now };
            self.step(&Event::Delivered(delivery));
        }
    }

    fn step(&mut self, event: &Event) {
        for command in self.session.step(self.now, event) {
            match command {
                Command::Make(order) => self.begin(order),
                Command::Revoke => self.revoke(),
                Command::Say(notice) => self.notices.push(notice),
                Command::Stop(stop) => _ = self.stop.get_or_insert(stop),
            }
        }
    }

    fn begin(&mut self, order: Order) {
        let steps = order.gesture.steps(order.stroke);
        self.steps = steps.into_iter().map(|(delay, step)| (self.now + delay, step)).collect();
        (self.first_press, self.last_gesture) = (self.now, Some(order.gesture));
    }

    fn revoke(&mut self) {
        if self.steps.iter().any(|step| step.1 == PointerEvent::Press) {
            self.steps.clear();
            if std::mem::take(&mut self.cursor.pressed) {
                self.app.pointer(PointerEvent::Release);
            }
            self.step(&Event::Delivered(Delivery::Interrupted));
        }
    }
}
