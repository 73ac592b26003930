//! A request that was not served, and why.

use axum::{
    Extension,
    body::Body,
    http::StatusCode,
    response::{IntoResponse, Response},
};

use crate::app::Error;

/// A rejected request's body is read up to so many bytes.
const MOST_DRAINED: usize = 64 * 1024;

/// It travels in its response's extensions, until the server gives it a body: a page, or JSON for the API.
#[derive(Debug, Clone)]
pub struct Rejection {
    pub status: StatusCode,
    pub reason: String,
    /// The field of the form that it is about.
    pub field: Option<String>,
}

impl Rejection {
    pub fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into(), field: None }
    }

    /// For a handler that panicked.
    pub(super) fn unexpected() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "something went wrong, and nothing was changed")
    }
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Error::Unreadable(_) => StatusCode::BAD_REQUEST,
            Error::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Error::Missing(_) | Error::TableClosed => StatusCode::NOT_FOUND,
            Error::Forbidden(_) => StatusCode::FORBIDDEN,
            Error::Conflict(_) => StatusCode::CONFLICT,
            Error::Failed(_) | Error::Damaged | Error::AlreadyServing(_) => StatusCode::INTERNAL_SERVER_ERROR,
            Error::Stopping => StatusCode::SERVICE_UNAVAILABLE,
            Error::InField { field, cause } => return Self { field: Some(field), ..Self::from(*cause) },
        };
        Self::new(status, error.to_string())
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        (self.status, Extension(self)).into_response()
    }
}

/// Reads a rejected request's body if it is small, since closing a connection on unread data can lose the response.
pub(super) async fn drain(body: Body) {
    // The request is rejected whether or not its body can be read.
    let _ = axum::body::to_bytes(body, MOST_DRAINED).await;
}
