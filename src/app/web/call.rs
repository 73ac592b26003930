//! A request as a handler sees it. Handlers are plain functions, run where they may block.

use std::{
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use axum::{
    Json,
    body::Bytes,
    extract::{FromRequestParts, RawPathParams, Request, State},
    http::{Method, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
    routing::{MethodFilter, MethodRouter, on},
};

use super::{
    App,
    guard::{Role, Visitor},
    pages,
};
use crate::{
    Rules,
    app::{Error, Result, files::MB},
};

/// Room for the largest character, once a form has encoded it.
pub(super) const USUAL_BODY: u64 = 4 * MB;

pub(super) type Answer = Result<Response>;
pub(super) type Handler = fn(&Call) -> Answer;

#[derive(Debug, Clone, Default)]
pub(super) struct Fields(pub Vec<(String, String)>);

impl Fields {
    fn read(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().take(5_000).collect())
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Empty if it was not sent.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).last().unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.get(name).trim().is_empty()
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name).trim().parse().ok()
    }

    /// The button that was pressed. Its value is a verb and up to three arguments, joined by `|`.
    pub fn order(&self) -> [&str; 4] {
        let mut parts = self.get("do").splitn(4, '|');
        std::array::from_fn(|_| parts.next().unwrap_or_default())
    }
}

/// Reads a part of an order, or a field.
pub(super) fn read<T: FromStr>(typed: &str) -> Result<T> {
    typed.trim().parse().map_err(|_| Error::Unreadable(format!("`{typed}` will not do there")))
}

#[derive(Clone)]
pub(super) struct Call {
    pub app: Arc<App>,
    pub rules: Rules,
    pub visitor: Visitor,
    /// The variable part of the path.
    pub id: String,
    pub is_post: bool,
    pub query: Fields,
    pub form: Fields,
    pub body: Bytes,
    abandoned: Arc<AtomicBool>,
}

impl Call {
    /// The same request, under the rules as they are now.
    pub fn afresh(&self) -> Self {
        Self { rules: self.app.rules(), ..self.clone() }
    }

    /// The same request, about something other than what its path names.
    pub fn about(&self, id: &str) -> Self {
        Self { id: id.into(), ..self.clone() }
    }

    pub fn is_gm(&self) -> bool {
        self.visitor.role == Role::Gm
    }

    pub fn player(&self) -> Option<&str> {
        if let Role::Player { id, .. } = &self.visitor.role { Some(id) } else { None }
    }

    pub fn gm_only(&self) -> Result {
        if self.is_gm() { Ok(()) } else { Err(Error::Forbidden("that is for the GM".into())) }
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

impl Error {
    pub(super) fn status(&self) -> StatusCode {
        match self {
            Self::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Unreadable(_) => StatusCode::BAD_REQUEST,
            Self::Missing(_) => StatusCode::NOT_FOUND,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::Conflict(_) => StatusCode::CONFLICT,
            Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

pub(super) fn failure(path: &str, status: StatusCode, why: &str) -> Response {
    match path.starts_with("/api/") {
        true => (status, Json(serde_json::json!({ "error": why }))).into_response(),
        false => (status, pages::failure(why)).into_response(),
    }
}

/// Reads a refused request's body, if it is small: closing a connection on unread data can lose the refusal.
pub(super) async fn drain(body: axum::body::Body) {
    axum::body::to_bytes(body, 64 << 10).await.unwrap_or_default();
}

pub(super) fn go(to: &str) -> Answer {
    Ok(Redirect::to(to).into_response())
}

/// A name folded to plain letters, fit for a header and for any file system.
pub(super) fn file_stem(name: &str) -> String {
    let plain: String =
        crate::text::Id::new(name).chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(80).collect();
    Some(plain.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("novus").to_owned()
}

pub(super) fn download(name: &str, extension: &str, content: impl Into<Bytes>) -> Answer {
    let name = file_stem(name);
    Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.{extension}\""))], content.into())
        .into_response())
}

/// Raises its flag when the connection that was waiting goes away.
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// How a route is served.
#[derive(Clone, Copy)]
pub(super) struct Route {
    handler: Handler,
    largest: u64,
    is_gm_only: bool,
    simulates: bool,
}

pub(super) const fn open(handler: Handler) -> Route {
    Route { handler, largest: USUAL_BODY, is_gm_only: false, simulates: false }
}

pub(super) const fn gm(handler: Handler) -> Route {
    Route { is_gm_only: true, ..open(handler) }
}

impl Route {
    pub const fn up_to(self, largest: u64) -> Self {
        Self { largest, ..self }
    }

    /// It waits for its turn to simulate without holding a thread.
    pub const fn simulating(self) -> Self {
        Self { simulates: true, ..self }
    }

    pub fn is_gm_only(self) -> bool {
        self.is_gm_only
    }

    pub fn on(self, methods: MethodFilter) -> MethodRouter<Arc<App>> {
        on(methods, move |State(app): State<Arc<App>>, request: Request| async move {
            let path = request.uri().path().to_owned();
            self.serve(app, request).await.unwrap_or_else(|(status, why)| failure(&path, status, &why))
        })
    }

    async fn serve(self, app: Arc<App>, request: Request) -> std::result::Result<Response, (StatusCode, String)> {
        let (mut head, body) = request.into_parts();
        let visitor = head.extensions.remove::<Visitor>().filter(|it| !self.is_gm_only || it.role == Role::Gm);
        let Some(visitor) = visitor else {
            drain(body).await;
            return Err((StatusCode::FORBIDDEN, "that is for the GM".to_owned()));
        };
        let too_large =
            || (StatusCode::PAYLOAD_TOO_LARGE, format!("the request is over the limit of {} MB", self.largest / MB));
        if head.headers.get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse::<u64>().ok())
            > Some(self.largest)
        {
            return Err(too_large());
        }
        let body = axum::body::to_bytes(body, self.largest as usize).await.map_err(|_| too_large())?;
        let params = RawPathParams::from_request_parts(&mut head, &()).await.ok();
        let is_form = head
            .headers
            .get(header::CONTENT_TYPE)
            .is_some_and(|it| it.as_bytes().starts_with(b"application/x-www-form-urlencoded"));
        let (waiting, turn) = (Waiting(Arc::default()), app.simulations.clone());
        let call = Call {
            rules: app.rules(),
            app,
            visitor,
            id: params.iter().flatten().map(|(_, value)| value.to_owned()).next().unwrap_or_default(),
            is_post: head.method == Method::POST,
            query: Fields::read(head.uri.query().unwrap_or_default().as_bytes()),
            form: if is_form && head.method == Method::POST { Fields::read(&body) } else { Fields::default() },
            body,
            abandoned: waiting.0.clone(),
        };
        let _turn = if self.simulates { turn.acquire_owned().await.ok() } else { None };
        let answer = tokio::task::spawn_blocking(move || (self.handler)(&call)).await;
        let answer =
            answer.unwrap_or_else(|_| Err(Error::Failed("something went wrong, and nothing was changed".into())));
        answer.map_err(|error| (error.status(), error.to_string()))
    }
}
