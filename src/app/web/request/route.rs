//! How a request reaches its handler. Handlers are plain functions, run where they may block.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use axum::{
    body::{Body, Bytes},
    extract::{FromRequestParts, RawPathParams, Request, State},
    http::{Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
    routing::{MethodFilter, MethodRouter, on},
};
use http_body_util::LengthLimitError;

use super::{
    call::Call,
    campaign::Destination,
    fields::Fields,
    once::{ALREADY_DONE, Answers},
    rejection::{Rejection, drain},
};
use crate::app::{
    Result,
    files::{self, MB},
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
    takes_bytes: bool,
}

pub const fn open(handler: Handler) -> Route {
    Route { handler, largest: USUAL_BODY, is_gm_only: false, simulates: false, takes_bytes: false }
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

    /// A file that is sent to it need not be text, and stays in the call's body.
    pub const fn taking_bytes(self) -> Self {
        Self { takes_bytes: true, ..self }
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
        let body = self.read_body(&head, body).await?;
        let params = RawPathParams::from_request_parts(&mut head, &()).await.ok();
        let query = Fields::decode(head.uri.query().unwrap_or_default().as_bytes());
        let form = self.read_form(&head, &query, &body)?;
        let answers = head.extensions.remove::<Answers>().unwrap_or_default();
        let call = Call {
            visit: Visit::new(app, visitor)?.for_request(form.get("request"))?,
            id: params.iter().flatten().map(|(_, value)| value.to_owned()).next().unwrap_or_default(),
            is_post: head.method == Method::POST,
            query,
            form,
            body,
            largest: self.largest,
            head: Arc::new(head),
            abandoned: Arc::default(),
        };
        if let Some(request) = call.visit.request() {
            // An answer is of one page, so it is never given for another.
            let key = format!("{request} {}", call.head.uri.path());
            return Ok(answers.once(key, self.handle(call)).await);
        }
        let _waiting = Waiting(call.abandoned.clone());
        Ok(self.handle(call).await)
    }

    async fn read_body(self, head: &Parts, body: Body) -> std::result::Result<Bytes, Rejection> {
        let too_large = || {
            let reason = format!("the request is over the limit of {} MB", self.largest / MB);
            Rejection::new(StatusCode::PAYLOAD_TOO_LARGE, reason)
        };
        let announced = head.headers.get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse::<u64>().ok());
        if announced > Some(self.largest) {
            return Err(too_large());
        }
        axum::body::to_bytes(body, self.largest as usize).await.map_err(|error| {
            if error.into_inner().is::<LengthLimitError>() {
                too_large()
            } else {
                Rejection::new(StatusCode::REQUEST_TIMEOUT, "the request stopped before its end")
            }
        })
    }

    /// A form with a file sends that as the body and its other fields as the query. The file becomes the field `text`.
    fn read_form(self, head: &Parts, query: &Fields, body: &[u8]) -> Result<Fields> {
        let media_type = head.headers.get(header::CONTENT_TYPE).map(|it| it.as_bytes()).unwrap_or_default();
        if head.method != Method::POST {
            Ok(Fields::default())
        } else if query.has("file") {
            let mut form = query.clone();
            if !self.takes_bytes {
                let text = files::as_text(query.get("file").as_ref(), body)?;
                form.0.push(("text".into(), text.to_owned()));
            }
            Ok(form)
        } else if media_type.starts_with(b"application/x-www-form-urlencoded") {
            Ok(Fields::decode(body))
        } else {
            Ok(Fields::default())
        }
    }

    async fn handle(self, call: Call) -> Response {
        let turns = call.visit.app.simulations.clone();
        let _turn = if self.simulates { turns.acquire_owned().await.ok() } else { None };
        let handled = tokio::task::spawn_blocking(move || {
            if call.visit.is_done_already() {
                return Ok(ALREADY_DONE.into_response());
            }
            match call.destination()? {
                Destination::Here(call) => (self.handler)(&call),
                Destination::Elsewhere(response) => Ok(*response),
            }
        });
        match handled.await {
            Ok(answer) => answer.map_err(Rejection::from).into_response(),
            Err(_) => Rejection::unexpected().into_response(),
        }
    }
}
