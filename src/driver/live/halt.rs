//! The one switch that ends a live run.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::lock;
use crate::driver::Stop;

/// Any thread may throw it, and it wakes all who wait on it. The first reason given stands.
#[derive(Clone, Default)]
pub struct Halt(Arc<(Mutex<Option<Stop>>, Condvar)>);

impl Halt {
    pub fn request(&self, stop: Stop) {
        let (reason, thrown) = &*self.0;
        lock(reason).get_or_insert(stop);
        thrown.notify_all();
    }

    pub fn is_requested(&self) -> bool {
        lock(&self.0.0).is_some()
    }

    /// Sleeps for `time`, or until the run is halted.
    pub fn wait(&self, time: Duration) -> Option<Stop> {
        let (reason, thrown) = &*self.0;
        let woken = thrown.wait_timeout_while(lock(reason), time, |reason| reason.is_none());
        woken.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}
