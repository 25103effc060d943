//! The only code that presses the button. However it ends, the button is up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::{Clock, Halt, Message};
use crate::desktop::{Fault, Mapping, Pointer, PointerEvent, Position};
use crate::driver::{Delivery, Event, Order};

/// How often an idle hand checks whether the user has moved the mouse.
const WATCH_PERIOD: Duration = Duration::from_millis(15);
/// Some systems report a move late. These are the waits before each check, in milliseconds.
const ARRIVAL_WAITS_MS: [u64; 4] = [0, 2, 6, 16];

/// An order, with what it takes to carry it out.
pub struct Errand {
    pub order: Order,
    pub mapping: Mapping,
    /// Set if the board has gone since.
    pub revoked: Arc<AtomicBool>,
}

pub struct Hand<'a> {
    pointer: Box<dyn Pointer>,
    halt: &'a Halt,
    post: &'a Sender<Message>,
    clock: Clock,
    /// Where the pointer should be, if nobody else has moved it.
    left_at: Position,
    is_down: bool,
}

impl<'a> Hand<'a> {
    pub fn new(
        mut pointer: Box<dyn Pointer>,
        halt: &'a Halt,
        post: &'a Sender<Message>,
        clock: Clock,
    ) -> Result<Self, Fault> {
        let left_at = pointer.position()?;
        let _ = post.send(Message::Ready);
        Ok(Self { pointer, halt, post, clock, left_at, is_down: false })
    }

    pub fn serve(mut self, errands: &Receiver<Errand>) -> Result<(), Fault> {
        while !self.halt.is_requested() {
            match errands.recv_timeout(WATCH_PERIOD) {
                Ok(errand) => {
                    let delivery = self.make(&errand)?;
                    self.tell(Event::Delivered(delivery));
                }
                Err(RecvTimeoutError::Timeout) => _ = self.is_undisturbed()?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }

    fn make(&mut self, errand: &Errand) -> Result<Delivery, Fault> {
        let Order { gesture, stroke, expires, .. } = &errand.order;
        let (mut pressed, mut last) = (None, Duration::ZERO);
        for (time, step) in gesture.steps(*stroke) {
            // Each pause counts from the step before, so that a late step shortens no hold.
            let halted = self.halt.wait(time - std::mem::replace(&mut last, time)).is_some();
            let is_stale = pressed.is_none() && self.clock.now() > *expires;
            let is_revoked = !self.is_down && errand.revoked.load(Ordering::Relaxed);
            if halted || is_stale || is_revoked || !self.take_step(step, errand.mapping)? {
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

    /// Returns whether the pointer is still ours, and where it should be.
    fn take_step(&mut self, step: PointerEvent, mapping: Mapping) -> Result<bool, Fault> {
        match step {
            PointerEvent::Move(point) => {
                return Ok(self.is_undisturbed()? && self.go_to(mapping.position(point))?);
            }
            PointerEvent::Press => {
                // Set first: a press that reports failure may still have happened.
                self.is_down = true;
                self.pointer.set_button(true)?;
            }
            PointerEvent::Release => self.release()?,
        }
        Ok(true)
    }

    fn go_to(&mut self, target: Position) -> Result<bool, Fault> {
        self.pointer.move_to(target)?;
        for wait in ARRIVAL_WAITS_MS {
            if self.halt.wait(Duration::from_millis(wait)).is_some() {
                return Ok(false);
            }
            self.left_at = self.pointer.position()?;
            if self.left_at.is_near(target) {
                return Ok(true);
            }
        }
        self.tell(Event::PointerAstray);
        Ok(false)
    }

    fn is_undisturbed(&mut self) -> Result<bool, Fault> {
        let position = self.pointer.position()?;
        let undisturbed = position.is_near(self.left_at);
        if !undisturbed {
            self.left_at = position;
            self.tell(Event::MouseTaken);
        }
        Ok(undisturbed)
    }

    fn release(&mut self) -> Result<(), Fault> {
        if self.is_down {
            self.pointer.set_button(false)?;
            self.is_down = false;
        }
        Ok(())
    }

    fn tell(&self, event: Event) {
        let _ = self.post.send(Message::Happened(event));
    }
}

impl Drop for Hand<'_> {
    fn drop(&mut self) {
        // The failure that brought us here has been reported, and nothing more can be tried.
        let _ = self.release();
    }
}
