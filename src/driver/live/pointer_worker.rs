//! The only code that presses the button. However it ends, the button is up.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Clock, Halt, Message, lock};
use crate::desktop::{
    Desktop, Fault, Mapping, Pointer, PointerEvent, Position, WindowId, WindowStack,
};
use crate::driver::{Delivery, Event, Order};

/// How often an idle worker checks whether the user has taken the mouse.
const WATCH_PERIOD: Duration = Duration::from_millis(15);
/// Some systems report a move or a release late. These are the waits before each check, in ms.
const ARRIVAL_WAITS_MS: [u64; 4] = [0, 2, 6, 16];

/// Until when a gesture may press, or `None` once it has been revoked.
pub type Deadline = Arc<Mutex<Option<Duration>>>;

/// An order, with what it takes to carry it out.
pub struct GestureJob {
    pub order: Order,
    pub mapping: Mapping,
    /// The only window that may be pressed.
    pub window: Option<WindowId>,
    pub deadline: Deadline,
}

pub struct PointerWorker<'a> {
    pointer: Box<dyn Pointer>,
    stack: Box<dyn WindowStack>,
    halt: &'a Halt,
    post: &'a Sender<Message>,
    clock: Clock,
    /// Where the pointer should be, if nobody else has moved it.
    left_at: Option<Position>,
    is_down: &'a AtomicBool,
}

impl<'a> PointerWorker<'a> {
    pub fn new(
        desktop: &dyn Desktop,
        halt: &'a Halt,
        post: &'a Sender<Message>,
        clock: Clock,
        is_down: &'a AtomicBool,
    ) -> Result<Self, Fault> {
        let (mut pointer, stack) = (desktop.pointer()?, desktop.window_stack()?);
        let left_at = pointer.position()?;
        let _ = post.send(Message::Ready);
        Ok(Self { pointer, stack, halt, post, clock, left_at, is_down })
    }

    pub fn serve(mut self, jobs: &Receiver<GestureJob>) -> Result<(), Fault> {
        while !self.halt.is_requested() {
            match jobs.recv_timeout(WATCH_PERIOD) {
                Ok(job) => {
                    let delivery = self.make(&job)?;
                    self.tell(Event::Delivered(delivery));
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.release()?;
                    self.is_undisturbed()?;
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }

    fn make(&mut self, job: &GestureJob) -> Result<Delivery, Fault> {
        let Order { gesture, stroke, .. } = &job.order;
        let (mut pressed, mut last) = (None, Duration::ZERO);
        for (time, step) in gesture.steps(*stroke) {
            // Each pause counts from the step before, so that a late step shortens no hold.
            let halted = self.halt.wait(time - std::mem::replace(&mut last, time)).is_some();
            if halted || !self.take_step(step, job)? {
                self.release()?;
                return Ok(pressed.map_or(Delivery::Withheld, |_| Delivery::Interrupted));
            }
            if step == PointerEvent::Press {
                pressed.get_or_insert(self.clock.now());
            }
        }
        let released = self.clock.now();
        Ok(pressed.map_or(Delivery::Withheld, |pressed| Delivery::Made { pressed, released }))
    }

    /// Returns whether the gesture may go on.
    fn take_step(&mut self, step: PointerEvent, job: &GestureJob) -> Result<bool, Fault> {
        match step {
            PointerEvent::Move(point) => {
                // A drag that has begun is finished: it presses nothing more.
                let is_allowed =
                    self.is_undisturbed()? && (self.is_down.load(SeqCst) || self.may_press(job)?);
                return Ok(is_allowed && self.go_to(job.mapping.position(point))?);
            }
            PointerEvent::Press => {
                if !(self.is_undisturbed()? && self.may_press(job)?) {
                    return Ok(false);
                }
                // Set first: a press that reports failure may still have happened.
                self.is_down.store(true, SeqCst);
                if let Err(fault) = self.pointer.set_button(true) {
                    return self.excuse(fault).map(|()| false);
                }
            }
            PointerEvent::Release => self.release()?,
        }
        Ok(true)
    }

    /// Whether all of a gesture lies in the game's window, and a recent frame has shown it clear.
    fn may_press(&mut self, job: &GestureJob) -> Result<bool, Fault> {
        let points = job.order.gesture.points().into_iter();
        let positions: Vec<_> = points.map(|point| job.mapping.position(point)).collect();
        let is_game = |window: Option<WindowId>| window.is_some() && window == job.window;
        let is_uncovered = self.stack.windows_at(&positions)?.into_iter().all(is_game);
        if !is_uncovered {
            let _ = self.post.send(Message::Covered);
        }
        // Last, since the display may have taken any time to answer.
        let is_fresh = lock(&job.deadline).is_some_and(|deadline| self.clock.now() <= deadline);
        Ok(is_uncovered && is_fresh && !self.halt.is_requested())
    }

    fn go_to(&mut self, target: Position) -> Result<bool, Fault> {
        if let Err(fault) = self.pointer.move_to(target) {
            return self.excuse(fault).map(|()| false);
        }
        for wait in ARRIVAL_WAITS_MS {
            if self.halt.wait(Duration::from_millis(wait)).is_some() {
                return Ok(false);
            }
            self.left_at = self.pointer.position()?;
            if self.left_at.is_none_or(|position| position.is_near(target)) {
                return Ok(true);
            }
        }
        self.tell(Event::PointerAstray);
        Ok(false)
    }

    fn is_undisturbed(&mut self) -> Result<bool, Fault> {
        let position = self.pointer.position()?;
        let has_stayed = match (position, self.left_at) {
            (Some(position), Some(left_at)) => position.is_near(left_at),
            (position, left_at) => position == left_at,
        };
        let undisturbed = !self.pointer.is_taken()?
            && has_stayed
            && self.pointer.buttons_down()? <= Some(self.is_down.load(SeqCst).into());
        if !undisturbed {
            self.left_at = position;
            self.tell(Event::MouseTaken);
        }
        Ok(undisturbed)
    }

    fn release(&mut self) -> Result<(), Fault> {
        if !self.is_down.load(SeqCst) {
            return Ok(());
        }
        if let Err(fault) = self.pointer.set_button(false) {
            return self.excuse(fault);
        }
        self.is_down.store(false, SeqCst);
        // Until the system has it up, our button would pass for the user's.
        for wait in ARRIVAL_WAITS_MS.map(Duration::from_millis) {
            if self.halt.wait(wait).is_some() || self.pointer.buttons_down()? <= Some(0) {
                break;
            }
        }
        Ok(())
    }

    /// A locked screen refuses input. That is no failure, and a release is tried again later.
    fn excuse(&mut self, fault: Fault) -> Result<(), Fault> {
        if self.pointer.is_taken() != Ok(true) {
            return Err(fault);
        }
        self.tell(Event::MouseTaken);
        Ok(())
    }

    fn tell(&self, event: Event) {
        let _ = self.post.send(Message::Happened(event));
    }
}

impl Drop for PointerWorker<'_> {
    fn drop(&mut self) {
        // The failure that brought us here has been reported, and nothing more can be tried.
        let _ = self.release();
    }
}
