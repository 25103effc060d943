//! The session's thread: turns messages into events, and commands into messages.

use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::budget::SearchBudget;
use super::capture::{CaptureJob, Captured};
use super::pointer_worker::{Deadline, GestureJob};
use super::{Halt, LatencyPhase, Message, RunConfig, SharedStatus, lock};
use crate::desktop::{Mapping, WindowId, WindowMap, blank_frame};
use crate::driver::recording::{Crop, Decision, Recorder};
use crate::driver::{
    Activity, Capture, Command, Delivery, Event, Notice, Order, Player, Purpose, Session, Stop,
};

/// Games draw no faster, and need their share of the processor.
const FRAME_PERIOD: Duration = Duration::from_micros(16_667);
/// Half as many frames play as well, and take half the room.
const RECORDING_PERIOD: Duration = Duration::from_micros(33_333);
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
    pub requests: Sender<CaptureJob>,
    pub pointer_worker: Sender<GestureJob>,
    pub recording: Option<RecordingLinks>,
    pub board: Arc<Mutex<SharedStatus>>,
}

/// The ways to the recorder, and to and from the player that crops frames for it.
pub struct RecordingLinks {
    pub recorder: Recorder,
    pub crops: Receiver<Crop>,
    /// Of the frame that the player is being shown.
    pub windows: Arc<Mutex<Option<WindowMap>>>,
}

pub fn run(player: &mut dyn Player, config: RunConfig, links: Links, halt: &Halt) {
    let mut session_thread = SessionThread {
        session: Session::new(player, config.settings.clone()),
        devices_unready: if config.dry_run { 2 } else { 3 },
        last_request: Duration::ZERO,
        is_capturing: false,
        not_before: Duration::ZERO,
        under_way: None,
        window: None,
        covered_in_a_row: 0,
        budget: SearchBudget::default(),
        config,
        links,
        halt,
    };
    while !halt.is_requested() {
        let sleep = session_thread.ask_for_frame().min(TICK);
        match session_thread.links.inbox.recv_timeout(sleep) {
            Ok(message) => session_thread.receive(message),
            Err(_) => session_thread.tell(&Event::Tick),
        }
    }
}

struct SessionThread<'a> {
    session: Session<'a>,
    budget: SearchBudget,
    config: RunConfig,
    links: Links,
    halt: &'a Halt,
    /// Nothing starts until every device is open, the stop key above all.
    devices_unready: u32,
    last_request: Duration,
    is_capturing: bool,
    not_before: Duration,
    under_way: Option<UnderWay>,
    /// The window in which the board was found.
    window: Option<WindowId>,
    covered_in_a_row: u32,
}

/// The gesture that the pointer is making.
struct UnderWay {
    asked: Duration,
    decided: Duration,
    deadline: Deadline,
}

impl SessionThread<'_> {
    /// Asks for a frame if one is due, and returns how long there is nothing more to do.
    fn ask_for_frame(&mut self) -> Duration {
        let now = self.config.clock.now();
        if self.is_capturing && now - self.last_request > LONGEST_CAPTURE {
            let cause = "a capture has hung; check that the display is on and unlocked";
            self.halt.request(Stop::Error(cause.into()));
        }
        if self.is_capturing || self.devices_unready > 0 {
            return TICK;
        }
        let period = match &self.links.recording {
            Some(recording) if recording.recorder.is_behind(now) => BACKLOG_PERIOD,
            Some(_) => RECORDING_PERIOD,
            None => FRAME_PERIOD,
        };
        let request = self.session.next_request(self.last_request, period);
        let due = request.at.max(self.not_before);
        if due > now {
            return due - now;
        }
        (self.last_request, self.is_capturing) = (now, true);
        let window = self.window.filter(|_| !self.is_seeking_a_game(request.purpose));
        let _ = self.links.requests.send(CaptureJob { request, window });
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
            Message::Skipped(capture, fault) => {
                let notice = fault.map(|fault| Notice::MonitorSkipped(fault.to_string()));
                lock(&self.links.board).notices.extend(notice);
                let now = self.config.clock.now();
                self.step(now, &Event::Frame(capture.clone()));
                self.record_frame(now, &capture, None);
            }
            Message::Captured(Err(fault)) => {
                self.not_before = self.config.clock.now() + RETRY_DELAY;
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

    fn use_frame(&mut self, Captured { capture, mapping, windows }: Captured) {
        let (arrived, was_seeking) =
            (self.config.clock.now(), self.is_seeking_a_game(capture.purpose));
        if let Some(recording) = &self.links.recording {
            *lock(&recording.windows) = Some(windows.clone());
        }
        self.step(arrived, &Event::Frame(capture.clone()));
        if let Some(lock) = self.session.lock()
            && was_seeking
            && lock.monitor == capture.monitor
        {
            self.window = windows.main_window(lock.board);
        }
        let read = self.config.clock.now();
        let (capturing, reading) = (arrived - capture.taken, read - arrived);
        if capture.purpose == Purpose::Search {
            let cores = rayon::current_num_threads().min(SEARCH_CORES) as u32;
            self.session.charge_search(capturing + reading * cores);
            self.time(LatencyPhase::Search, capturing + reading);
            if self.session.lock().is_none() && !self.session.progress().saw_board {
                lock(&self.links.board).notices.push(Notice::Fruitless(capture.clone()));
            }
        } else {
            self.time(LatencyPhase::Capture, capturing);
            self.time(LatencyPhase::Read, reading);
        }
        let takes_a_turn = self.session.is_ready(read) && !self.config.settings.coaches;
        let decision = takes_a_turn.then(|| self.decide(read, &capture, mapping));
        let was_withheld =
            self.config.dry_run && decision.as_ref().is_some_and(|it| it.gesture.is_some());
        self.record_frame(arrived, &capture, decision);
        if was_withheld {
            let chosen = self.session.player().commentary().map(Notice::Chose);
            lock(&self.links.board).notices.extend(chosen);
            self.tell(&Event::Delivered(Delivery::Withheld));
        }
        if let Some(hud) = self.session.read_hud(&capture) {
            self.tell(&hud);
        }
        if let Some(viewer) = &mut self.config.viewer {
            viewer(self.session.report(), mapping);
        }
    }

    fn record_frame(&self, arrived: Duration, capture: &Capture, decision: Option<Decision>) {
        let Some(RecordingLinks { recorder, crops, .. }) = &self.links.recording else { return };
        let picture = crops.try_iter().last().unwrap_or_else(|| {
            let watched = self.session.lock().filter(|_| capture.purpose == Purpose::Watch);
            let region = watched.and_then(|lock| lock.region.intersection(capture.frame.bounds()));
            Crop { frame: blank_frame(region).into(), edition: None }
        });
        recorder.frame(arrived, capture, picture, decision, self.session.player().report());
        let failure = recorder.take_failure().map(Notice::RecordingStopped);
        lock(&self.links.board).notices.extend(failure);
    }

    fn decide(&mut self, now: Duration, capture: &Capture, mapping: Mapping) -> Decision {
        let usual = self.session.player().samples();
        let samples = self.budget.samples(usual);
        let order = self.step(now, &Event::Turn { samples });
        let decided = self.config.clock.now();
        self.budget.review(usual, decided - now, self.session.player().decision_limit());
        let gesture = order.as_ref().map(|order| order.gesture.clone());
        if let Some(order) = order {
            let deadline = Arc::new(Mutex::new(Some(self.session.press_deadline())));
            let job =
                GestureJob { order, mapping, window: self.window, deadline: Arc::clone(&deadline) };
            // In a dry run there is no pointer thread to receive it.
            let _ = self.links.pointer_worker.send(job);
            self.under_way = Some(UnderWay { asked: capture.taken, decided, deadline });

            self.time(LatencyPhase::Decide, decided - now);
        }
        Decision { at: now.into(), samples, gesture }
    }

    fn tell(&mut self, event: &Event) {
        let now = self.config.clock.now();
        if let Event::Delivered(Delivery::Made { pressed, .. }) = *event
            && let Some(UnderWay { asked, decided, .. }) = self.under_way.take()
        {
            self.covered_in_a_row = 0;
            self.time(LatencyPhase::Press, pressed.saturating_sub(decided));
            self.time(LatencyPhase::AskToPress, pressed.saturating_sub(asked));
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

    fn time(&self, phase: LatencyPhase, time: Duration) {
        lock(&self.links.board).latencies.add(phase, time);
    }
}
