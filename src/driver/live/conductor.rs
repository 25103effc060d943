//! The session's thread: turns messages into events, and commands into messages.

use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::capture::{CaptureJob, Captured};
use super::hand::{Deadline, Errand};
use super::{Halt, Message, Noticeboard, Plan, Stage, budget, lock};
use crate::desktop::{Mapping, WindowId, WindowMap, blank_frame};
use crate::driver::recording::{Crop, Decision, Recorder};
use crate::driver::{
    Activity, Command, Delivery, Event, Notice, Order, Player, Purpose, Session, Shot, Stop,
};

/// Games draw no faster, and need their share of the processor.
const FRAME_PERIOD: Duration = Duration::from_micros(16_667);
/// The longest sleep between two checks of the time limit.
const TICK: Duration = Duration::from_millis(50);
/// The wait after a capture that failed.
const RETRY_DELAY: Duration = Duration::from_millis(100);
/// A capture that has taken this long will never end.
const LONGEST_CAPTURE: Duration = Duration::from_secs(10);
/// The time between frames that no move waits for, while the recorder catches up.
const BACKLOG_PERIOD: Duration = Duration::from_millis(60);
/// The most cores that a search is assumed to keep busy.
const SEARCH_CORES: usize = 4;
/// A window that is in the way of this many gestures in a row is no passing tooltip.
const LASTING_COVER: u32 = 5;
const COVERED: &str = "another window, perhaps an invisible one, lies over the board; close it";

/// The ways to and from the other threads.
pub struct Links {
    pub inbox: Receiver<Message>,
    pub looks: Sender<CaptureJob>,
    pub hand: Sender<Errand>,
    pub recording: Option<RecordingLinks>,
    pub board: Arc<Mutex<Noticeboard>>,
}

/// The ways to the recorder, and to and from the player that crops frames for it.
pub struct RecordingLinks {
    pub recorder: Recorder,
    pub crops: Receiver<Crop>,
    /// Of the frame that the player is being shown.
    pub windows: Arc<Mutex<Option<WindowMap>>>,
}

pub fn conduct(player: &mut dyn Player, plan: Plan, links: Links, halt: &Halt) {
    let mut conductor = Conductor {
        samples: player.effort().usual as f32,
        session: Session::new(player, plan.settings.clone()),
        devices_unready: if plan.dry_run { 2 } else { 3 },
        last_look: Duration::ZERO,
        is_capturing: false,
        not_before: Duration::ZERO,
        under_way: None,
        window: None,
        covered_in_a_row: 0,
        plan,
        links,
        halt,
    };
    while !halt.is_requested() {
        let sleep = conductor.ask_for_frame().min(TICK);
        match conductor.links.inbox.recv_timeout(sleep) {
            Ok(message) => conductor.receive(message),
            Err(_) => conductor.tell(&Event::Tick),
        }
    }
}

struct Conductor<'a> {
    session: Session<'a>,
    plan: Plan,
    links: Links,
    halt: &'a Halt,
    samples: f32,
    /// Nothing starts until every device is open, the stop key above all.
    devices_unready: u32,
    last_look: Duration,
    is_capturing: bool,
    not_before: Duration,
    under_way: Option<UnderWay>,
    /// The window in which the board was found.
    window: Option<WindowId>,
    covered_in_a_row: u32,
}

/// The gesture that the hand is making.
struct UnderWay {
    asked: Duration,
    decided: Duration,
    deadline: Deadline,
}

impl Conductor<'_> {
    /// Asks for a frame if one is due, and returns how long there is nothing more to do.
    fn ask_for_frame(&mut self) -> Duration {
        let now = self.plan.clock.now();
        if self.is_capturing && now - self.last_look > LONGEST_CAPTURE {
            let cause = "a capture has hung; check that the display is on and unlocked";
            self.halt.request(Stop::Error(cause.into()));
        }
        if self.is_capturing || self.devices_unready > 0 {
            return TICK;
        }
        let is_behind = self.links.recording.as_ref().is_some_and(|it| it.recorder.is_behind());
        let period = if is_behind { BACKLOG_PERIOD } else { FRAME_PERIOD };
        let look = self.session.next_look(self.last_look, period);
        let due = look.at.max(self.not_before);
        if due > now {
            return due - now;
        }
        (self.last_look, self.is_capturing) = (now, true);
        let window = self.window.filter(|_| !self.is_seeking_a_game(look.purpose));
        let _ = self.links.looks.send(CaptureJob { look, window });
        TICK
    }

    /// Only then may a board in another window be taken up.
    fn is_seeking_a_game(&self, purpose: Purpose) -> bool {
        purpose == Purpose::Search && self.session.progress().activity == Activity::Waiting
    }

    fn receive(&mut self, message: Message) {
        self.is_capturing &= !matches!(message, Message::Captured(_) | Message::Skipped(..));
        match message {
            Message::Ready => self.devices_unready -= 1,
            Message::Captured(Ok(captured)) => self.use_frame(captured),
            Message::Skipped(shot, fault) => {
                let notice = fault.map(|fault| Notice::MonitorSkipped(fault.to_string()));
                lock(&self.links.board).notices.extend(notice);
                let now = self.plan.clock.now();
                self.step(now, &Event::Frame(shot.clone()));
                self.record_frame(now, &shot, None);
            }
            Message::Captured(Err(fault)) => {
                self.not_before = self.plan.clock.now() + RETRY_DELAY;
                self.tell(&Event::CaptureFailed(fault.to_string()));
            }
            Message::Covered => {
                self.covered_in_a_row += 1;
                if self.covered_in_a_row == LASTING_COVER {
                    lock(&self.links.board).notices.push(Notice::Obstacle(COVERED.into()));
                }
            }
            Message::Happened(event) => self.tell(&event),
        }
    }

    fn use_frame(&mut self, Captured { shot, mapping, windows }: Captured) {
        let (arrived, was_seeking) = (self.plan.clock.now(), self.is_seeking_a_game(shot.purpose));
        if let Some(recording) = &self.links.recording {
            *lock(&recording.windows) = Some(windows.clone());
        }
        self.step(arrived, &Event::Frame(shot.clone()));
        if let Some((lock, found)) = self.session.lock().zip(self.session.found())
            && was_seeking
            && lock.monitor == shot.monitor
        {
            self.window = windows.main_window(found.board);
        }
        let read = self.plan.clock.now();
        let (capturing, reading) = (arrived - shot.taken, read - arrived);
        if shot.purpose == Purpose::Search {
            let cores = rayon::current_num_threads().min(SEARCH_CORES) as u32;
            self.session.charge_search(capturing + reading * cores);
            self.time(Stage::Search, capturing + reading);
        } else {
            self.time(Stage::Capture, capturing);
            self.time(Stage::Read, reading);
        }
        let decision = self.session.is_ready(read).then(|| self.decide(read, &shot, mapping));
        let was_withheld =
            self.plan.dry_run && decision.as_ref().is_some_and(|it| it.gesture.is_some());
        self.record_frame(arrived, &shot, decision);
        if was_withheld {
            self.tell(&Event::Delivered(Delivery::Withheld));
        }
    }

    fn record_frame(&self, arrived: Duration, shot: &Shot, decision: Option<Decision>) {
        let Some(RecordingLinks { recorder, crops, .. }) = &self.links.recording else { return };
        let picture = crops.try_iter().last().unwrap_or_else(|| {
            let watched = self.session.lock().filter(|_| shot.purpose == Purpose::Watch);
            let region = watched.and_then(|lock| lock.region.intersection(shot.frame.bounds()));
            Crop { frame: blank_frame(region), edition: None }
        });
        recorder.frame(arrived, shot, picture, decision, self.session.player().report());
        let failure = recorder.take_failure().map(Notice::RecordingStopped);
        lock(&self.links.board).notices.extend(failure);
    }

    fn decide(&mut self, now: Duration, shot: &Shot, mapping: Mapping) -> Decision {
        let samples = self.samples.round() as u32;
        let order = self.step(now, &Event::Turn { samples });
        let decided = self.plan.clock.now();
        let gesture = order.as_ref().map(|order| order.gesture.clone());
        if let Some(order) = order {
            let deadline = Arc::new(Mutex::new(Some(self.session.press_deadline())));
            let errand =
                Errand { order, mapping, window: self.window, deadline: Arc::clone(&deadline) };
            // In a dry run there is no hand to receive it.
            let _ = self.links.hand.send(errand);
            self.under_way = Some(UnderWay { asked: shot.taken, decided, deadline });
            self.samples =
                budget::refit(self.samples, decided - now, self.session.player().effort());
            self.time(Stage::Decide, decided - now);
        }
        Decision { at: now.into(), samples, gesture }
    }

    fn tell(&mut self, event: &Event) {
        let now = self.plan.clock.now();
        if let Event::Delivered(Delivery::Made { pressed, .. }) = *event
            && let Some(UnderWay { asked, decided, .. }) = self.under_way.take()
        {
            self.covered_in_a_row = 0;
            self.time(Stage::Press, pressed.saturating_sub(decided));
            self.time(Stage::AskToPress, pressed.saturating_sub(asked));
        }
        if let Some(recording) = &self.links.recording {
            recording.recorder.event(now, event);
        }
        self.step(now, event);
    }

    /// Carries out the commands, except for a gesture, which it returns.
    fn step(&mut self, now: Duration, event: &Event) -> Option<Order> {
        let commands = self.session.step(now, event);
        let mut board = lock(&self.links.board);
        board.progress = self.session.progress();
        let mut made = None;
        for command in commands {
            match (command, &self.under_way) {
                (Command::Make(order), _) => made = Some(order),
                (Command::Revoke, Some(gesture)) => *lock(&gesture.deadline) = None,
                (Command::Revoke, None) => {}
                (Command::Say(notice), _) => board.notices.push(notice),
                (Command::Stop(stop), _) => self.halt.request(stop),
            }
        }
        if let Some(gesture) = &self.under_way
            && let Some(deadline) = lock(&gesture.deadline).as_mut()
        {
            *deadline = self.session.press_deadline();
        }
        made
    }

    fn time(&self, stage: Stage, time: Duration) {
        lock(&self.links.board).timings.add(stage, time);
    }
}
