//! Locking between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a lock guards in this program is still fit to read after a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
