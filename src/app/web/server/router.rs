//! Putting the pages and the API behind the guard.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use tower_http::timeout::RequestBodyTimeoutLayer;

use crate::app::web::{
    api, pages,
    request::{Answers, LONGEST_SILENCE, Rejection, add_security_headers, guard},
    services::App,
};

pub(super) fn router(app: &Arc<App>) -> Router {
    let wrong_method =
        async || Rejection::new(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method");
    pages::routes()
        .merge(api::routes())
        .fallback(async || Rejection::new(StatusCode::NOT_FOUND, "there is no such page"))
        .method_not_allowed_fallback(wrong_method)
        .layer(Extension(Answers::default()))
        .layer(middleware::from_fn_with_state(app.clone(), guard))
        .layer(middleware::from_fn_with_state(app.clone(), explain_rejection))
        .layer(middleware::map_response(add_security_headers))
        .layer(RequestBodyTimeoutLayer::new(LONGEST_SILENCE))
        .with_state(app.clone())
}

/// Gives a rejection its body: JSON for a caller of the API, and a page for anyone else.
async fn explain_rejection(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let method = request.method().clone();
    // The query is left out, since it may hold a key.
    let path = request.uri().path().to_owned();
    let mut response = next.run(request).await;
    let Some(rejection) = response.extensions_mut().remove::<Rejection>() else { return response };
    let is_our_fault = rejection.status.is_server_error();
    if is_our_fault {
        tracing::error!(%method, ?path, reason = ?rejection.reason, "a request failed");
    }
    let mut explained = if path.starts_with("/api/") {
        (rejection.status, Json(api::Failure { error: rejection.reason })).into_response()
    } else {
        pages::failure(rejection, is_our_fault && app.store.is_damaged())
    };
    if explained.status() == StatusCode::UNAUTHORIZED {
        explained.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer realm=\"novus\""));
    }
    explained
}
