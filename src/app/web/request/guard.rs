//! Who may come in, and from where.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::cookie::CookieJar;

use super::{
    cookies::Kept,
    fields::Fields,
    origin::{header, is_by_own_name, is_from_another_site},
    rejection::{Rejection, drain},
};
use crate::app::{
    store::{Key, KeyRole},
    web::services::{App, Role, Visitor},
};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; \
         manifest-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The response that a request gets in place of the one that it asked for.
type TurnedAway = Box<Response>;

fn refuse<T>(status: StatusCode, reason: &str) -> Result<T, TurnedAway> {
    Err(Box::new(Rejection::new(status, reason).into_response()))
}

/// Sends the browser on, holding a key.
fn admit(app: &App, request: &Request, key: &Key, to: &str) -> Response {
    (CookieJar::new().add(Kept::Key.cookie(app, request.headers(), &key.secret)), Redirect::to(to)).into_response()
}

/// Someone who scans an invitation again is still who he was. A player who scans another campaign's goes to that one,
/// and his browser sets his key to the first aside, until he scans its invitation again.
fn follow_invitation(app: &App, request: &Request, invitation: &Key, held: Option<Key>) -> Response {
    let mut cookies = CookieJar::new();
    match held.filter(|held| held.role != KeyRole::Invitation) {
        Some(held) if held.role == KeyRole::Gm || held.campaign == invitation.campaign => {
            return admit(app, request, &held, "/");
        }
        Some(held) => cookies = cookies.add(Kept::KeyTo(&held.campaign).cookie(app, request.headers(), &held.secret)),
        None => {}
    }
    let set_aside = Kept::KeyTo(&invitation.campaign).read(app, request.headers()).and_then(|secret| app.key(&secret));
    let response = match set_aside {
        Some(own) => admit(app, request, &own, "/"),
        None => admit(app, request, invitation, request.uri().path()),
    };
    (cookies, response).into_response()
}

/// The secret that a program sends as a bearer token, or a browser as a cookie.
fn held_secret(app: &App, request: &Request) -> Option<String> {
    let credentials = header(request.headers(), "authorization").and_then(|value| value.split_once(' '));
    let as_bearer = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    as_bearer.map(|(_, secret)| secret.trim().to_owned()).or_else(|| Kept::Key.read(app, request.headers()))
}

/// The key in someone's own link or in the invitation. Chat apps add to a link, or take in a full stop.
fn linked_key(app: &App, request: &Request) -> Option<Key> {
    let query = Fields::decode(request.uri().query()?.as_bytes());
    let secret = query.get("key").split(|sign: char| !sign.is_ascii_alphanumeric()).next()?;
    app.key(secret).filter(|_| matches!(request.uri().path(), "/" | "/join"))
}

fn check(app: &App, request: &Request) -> Result<Visitor, TurnedAway> {
    if !is_by_own_name(app, request.headers()) {
        return refuse(StatusCode::FORBIDDEN, "this server does not answer to that name");
    }
    if is_from_another_site(app, request.method(), request.headers()) {
        return refuse(StatusCode::FORBIDDEN, "another site cannot use this server");
    }
    let path = request.uri().path();
    let linked = linked_key(app, request);
    // The GM's link gives his browser the key even while none is needed, since he may yet let players in.
    let is_gms_link = linked.as_ref().is_some_and(|key| key.role == KeyRole::Gm);
    let is_asked_for_key = app.door.needs_keys() || is_gms_link;
    if !is_asked_for_key || path.starts_with("/assets/") {
        return Ok(Visitor { role: Role::Gm, key: None });
    }
    let secret = held_secret(app, request);
    let key = match (linked, secret.as_ref().and_then(|secret| app.key(secret))) {
        (Some(linked), held) if linked.role == KeyRole::Invitation => {
            return Err(Box::new(follow_invitation(app, request, &linked, held)));
        }
        // The key moves to a cookie, and so out of the address bar.
        (Some(linked), _) => return Err(Box::new(admit(app, request, &linked, path))),
        (None, Some(held)) => held,
        (None, None) if secret.is_some() && app.store.is_damaged() => {
            let reason = "the database has been damaged, and this link may have been lost with it. \
                The GM gets a new one by double-clicking novus again";
            return refuse(StatusCode::UNAUTHORIZED, reason);
        }
        (None, None) if secret.is_some() => {
            return refuse(StatusCode::UNAUTHORIZED, "your link has been revoked, so ask the GM for a new one");
        }
        (None, None) => {
            let reason = "you need a link from the GM to come in; an old one may have been revoked. \
                If you are the GM, double-click novus again: it opens your own page";
            return refuse(StatusCode::UNAUTHORIZED, reason);
        }
    };
    let role = match (key.role, path) {
        (KeyRole::Gm, _) => Role::Gm,
        (KeyRole::Player, _) => Role::Player { id: key.id.clone() },
        (KeyRole::Invitation, "/join" | "/join/stream" | "/api/v1/join") => Role::Guest,
        (KeyRole::Invitation, "/") => return Err(Box::new(Redirect::to("/join").into_response())),
        (KeyRole::Invitation, _) => return refuse(StatusCode::UNAUTHORIZED, "an invitation is good only for joining"),
    };
    let visitor = Visitor { role, key: Some(key) };
    if !app.still_admits(&visitor) {
        return refuse(StatusCode::FORBIDDEN, "the GM is not letting players in just now");
    }
    Ok(visitor)
}

pub async fn guard(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Response {
    match check(&app, &request) {
        Ok(visitor) => {
            request.extensions_mut().insert(visitor);
            next.run(request).await
        }
        Err(response) => {
            drain(request.into_body()).await;
            *response
        }
    }
}

pub async fn add_security_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().entry(HeaderName::from_static(name)).or_insert(HeaderValue::from_static(value));
    }
    response
}
