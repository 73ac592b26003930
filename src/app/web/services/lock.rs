//! Locking that outlives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing that is locked is left half changed by a panic, so a poisoned lock is still good.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
