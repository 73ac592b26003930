//! How a request reaches its handler. Handlers are plain functions, run where they may block.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use axum::{
    extract::{FromRequestParts, RawPathParams, Request, State},
    http::{Method, StatusCode, header},
    response::Response,
    routing::{MethodFilter, MethodRouter, on},
};

use super::{
    call::Call,
    fields::Fields,
    rejection::{Rejection, drain},
};
use crate::app::{
    Error, Result,
    files::MB,
    web::services::{App, Role, Visit, Visitor},
};

/// Room for the largest character, once a form has encoded it.
const USUAL_BODY: u64 = 4 * MB;

type Handler = fn(&Call) -> Result<Response>;

/// Raises its flag when the connection that was waiting goes away.
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// How a route is served.
#[derive(Clone, Copy)]
pub struct Route {
    handler: Handler,
    largest: u64,
    is_gm_only: bool,
    simulates: bool,
}

pub const fn open(handler: Handler) -> Route {
    Route { handler, largest: USUAL_BODY, is_gm_only: false, simulates: false }
}

pub const fn gm(handler: Handler) -> Route {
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
        on(methods, move |State(app): State<Arc<App>>, request: Request| async move { self.serve(app, request).await })
    }

    async fn serve(self, app: Arc<App>, request: Request) -> std::result::Result<Response, Rejection> {
        let (mut head, body) = request.into_parts();
        let visitor = head.extensions.remove::<Visitor>().filter(|it| !self.is_gm_only || it.role == Role::Gm);
        let Some(visitor) = visitor else {
            drain(body).await;
            return Err(Rejection::new(StatusCode::FORBIDDEN, "that is for the GM"));
        };
        let too_large = || {
            Rejection::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("the request is over the limit of {} MB", self.largest / MB),
            )
        };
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
            visit: Visit::new(app, visitor),
            id: params.iter().flatten().map(|(_, value)| value.to_owned()).next().unwrap_or_default(),
            is_post: head.method == Method::POST,
            query: Fields::decode(head.uri.query().unwrap_or_default().as_bytes()),
            form: if is_form && head.method == Method::POST { Fields::decode(&body) } else { Fields::default() },
            body,
            abandoned: waiting.0.clone(),
        };
        let _turn = if self.simulates { turn.acquire_owned().await.ok() } else { None };
        let answer = tokio::task::spawn_blocking(move || (self.handler)(&call)).await;
        let answer =
            answer.unwrap_or_else(|_| Err(Error::Failed("something went wrong, and nothing was changed".into())));
        answer.map_err(Rejection::from)
    }
}
