//! Doing a page's request once, however often it is sent.
//!
//! A browser that hears nothing cannot tell whether its request or the answer was lost, so it sends the request again
//! with the same id. The copy gets the first one's answer, which is kept here for a while. After that, or after a
//! restart, the request's receipt in the database still tells that it has been done.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::{
    body::Bytes,
    http::{StatusCode, response::Parts},
    response::{IntoResponse, Response},
};
use indexmap::IndexMap;

use super::{call::Call, rejection::Rejection};
use crate::app::Result;

const MOST_ANSWERS: usize = 1_000;
const MOST_BYTES: usize = 8 << 20;

/// The answer to a copy that comes while the first is being worked on.
const STILL_WORKING: StatusCode = StatusCode::ACCEPTED;
/// The answer to a copy of a request that has been done, when the first answer is no longer known.
pub(super) const ALREADY_DONE: StatusCode = StatusCode::RESET_CONTENT;

/// Says whether the request with the path's id has been done, for a browser whose tab closed before the answer came.
pub fn receipt(call: &Call) -> Result<Response> {
    let is_done = call.visit.clone().for_request(&call.id)?.is_done_already();
    Ok(axum::Json(is_done).into_response())
}

type Answer = (Parts, Bytes);

/// The latest requests by their ids, oldest first. One that is being worked on has no answer yet.
#[derive(Clone, Default)]
pub struct Answers(Arc<Mutex<IndexMap<String, Option<Answer>>>>);

impl Answers {
    fn lock(&self) -> MutexGuard<'_, IndexMap<String, Option<Answer>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does the work, unless this request has come before.
    pub(super) async fn once(self, request: String, work: impl Future<Output = Response> + Send + 'static) -> Response {
        if let Some(response) = self.begin(&request) {
            return response;
        }
        // It is a task of its own, so that it is finished and remembered even if the connection drops.
        let task = tokio::spawn(async move {
            let (head, body) = work.await.into_parts();
            let answer = (head, axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default());
            self.finish(request, &answer);
            answer.into_response()
        });
        task.await.unwrap_or_else(|_| Rejection::unexpected().into_response())
    }

    /// Gives the response to a copy, or else notes that work on the request has begun.
    fn begin(&self, request: &str) -> Option<Response> {
        let mut answers = self.lock();
        match answers.get(request) {
            Some(Some(answer)) => Some(answer.clone().into_response()),
            Some(None) => Some(STILL_WORKING.into_response()),
            None => {
                answers.insert(request.to_owned(), None);
                None
            }
        }
    }

    fn finish(&self, request: String, answer: &Answer) {
        let mut answers = self.lock();
        answers.shift_remove(&request);
        // A fault of the server's own may pass, so the request can be tried again.
        if !answer.0.status.is_server_error() {
            answers.insert(request, Some(answer.clone()));
        }
        let mut count = answers.len();
        let mut bytes: usize = answers.values().flatten().map(|(_, body)| body.len()).sum();
        answers.retain(|_, answer| match answer {
            Some((_, body)) if count > MOST_ANSWERS || bytes > MOST_BYTES => {
                count -= 1;
                bytes -= body.len();
                false
            }
            _ => true,
        });
    }
}
