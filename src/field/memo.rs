//! Answers that are kept, since a simulation puts its fighters in the same places again and again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Point;

/// It starts afresh after so many, which bounds its memory.
const MOST_KEPT: usize = 20_000;

/// Two points, and a fingerprint of whatever else the answer depends on.
pub(super) type Question = ([u64; 2], [u64; 2], u64);

pub(super) fn question(from: Point, to: Point, fingerprint: u64) -> Question {
    (from.bits(), to.bits(), fingerprint)
}

/// A copy starts empty, so that threads do not wait for each other.
#[derive(Debug)]
pub(super) struct Memo<T>(Mutex<FxHashMap<Question, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Clone> Memo<T> {
    #[inline]
    pub fn recall(&self, question: Question, work_out: impl FnOnce() -> T) -> T {
        if let Some(known) = self.answers().get(&question) {
            return known.clone();
        }
        let answer = work_out();
        let mut answers = self.answers();
        if answers.len() >= MOST_KEPT {
            answers.clear();
        }
        answers.insert(question, answer.clone());
        answer
    }

    #[inline]
    fn answers(&self) -> MutexGuard<'_, FxHashMap<Question, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
