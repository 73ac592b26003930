//! Responses that are neither pages nor JSON.

use axum::{
    body::Bytes,
    http::header,
    response::{IntoResponse, Redirect, Response},
};

use crate::app::words::file_stem;

pub fn redirect(to: &str) -> Response {
    Redirect::to(to).into_response()
}

/// A file for the browser to save. Its name keeps only what is safe in a header.
pub fn download(name: &str, extension: &str, content: impl Into<Bytes>) -> Response {
    let disposition = format!("attachment; filename=\"{}.{extension}\"", file_stem(name));
    ([(header::CONTENT_DISPOSITION, disposition)], content.into()).into_response()
}
