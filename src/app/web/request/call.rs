//! A request as a handler sees it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use axum::{body::Bytes, http::request::Parts};

use super::fields::Fields;
use crate::{
    Rules,
    app::{Error, Result, web::services::Visit},
};

#[derive(Clone)]
pub struct Call {
    pub visit: Visit,
    /// The variable part of the path.
    pub id: String,
    pub is_post: bool,
    pub query: Fields,
    pub form: Fields,
    pub body: Bytes,
    /// The most bytes that its route takes in a body.
    pub largest: u64,
    pub(super) head: Arc<Parts>,
    pub(super) abandoned: Arc<AtomicBool>,
}

impl Call {
    /// The same request, under the rules as they are now.
    pub fn afresh(&self) -> Self {
        Self { visit: self.visit.afresh(), ..self.clone() }
    }

    pub fn rules(&self) -> &Rules {
        &self.visit.rules
    }

    pub fn is_gm(&self) -> bool {
        self.visit.is_gm()
    }

    /// Whether anyone is still waiting for the answer.
    pub fn is_awaited(&self) -> bool {
        !self.abandoned.load(Relaxed)
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        let body: &[u8] = if self.body.is_empty() { b"{}" } else { &self.body };
        serde_json::from_slice(body).map_err(|error| Error::Unreadable(format!("the request cannot be read: {error}")))
    }
}
