//! Who may come in, and from where.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::cookie::CookieJar;

use super::{
    cookies::Kept,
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

/// A header that is not text is still there, so it must not pass for one that is missing.
fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or("?"))
}

/// Sends the browser on, holding a key.
pub fn admit(app: &App, key: &Key, to: &str) -> Response {
    (CookieJar::new().add(Kept::Key.cookie(app, &key.secret)), Redirect::to(to)).into_response()
}

/// Someone who scans an invitation again is still who he was. A player who scans another campaign's goes to that one,
/// and his browser sets his key to the first aside, until he scans its invitation again.
fn follow_invitation(app: &App, request: &Request, invitation: &Key, held: Option<Key>) -> Response {
    let mut cookies = CookieJar::new();
    match held.filter(|held| held.role != KeyRole::Invitation) {
        Some(held) if held.role == KeyRole::Gm || held.campaign == invitation.campaign => {
            return admit(app, &held, "/");
        }
        Some(held) => cookies = cookies.add(Kept::KeyTo(&held.campaign).cookie(app, &held.secret)),
        None => {}
    }
    let set_aside = Kept::KeyTo(&invitation.campaign).read(app, request.headers()).and_then(|secret| app.key(&secret));
    let response = match set_aside {
        Some(own) => admit(app, &own, "/"),
        None => admit(app, invitation, request.uri().path()),
    };
    (cookies, response).into_response()
}

/// A name that someone else controls could be pointed at this machine, so only addresses and our own will do.
fn is_own_host(app: &App, host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    let public_host = app.options.public_url.as_ref().and_then(|url| url.split_once("://")).map(|(_, host)| host);
    name.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|address| app.options.lan || address.is_loopback())
        || public_host.is_some_and(|own| own.eq_ignore_ascii_case(host))
}

/// Refuses a request that another site's page has made. A plain link from one is let through.
fn check_origin(app: &App, request: &Request) -> Result<(), TurnedAway> {
    let Some(host) = header(request, "host").filter(|host| is_own_host(app, host)) else {
        return refuse(StatusCode::FORBIDDEN, "this server does not answer to that name");
    };
    let is_own_origin = header(request, "origin").is_none_or(|origin| {
        let is_same_host = origin.split_once("://").is_some_and(|(_, from)| from == host);
        is_same_host || Some(origin) == app.options.public_url.as_deref()
    });
    let is_from_elsewhere = matches!(header(request, "sec-fetch-site"), Some("cross-site" | "same-site"));
    let is_link = request.method() == Method::GET && header(request, "sec-fetch-dest") == Some("document");
    if !is_own_origin || (is_from_elsewhere && !is_link) {
        return refuse(StatusCode::FORBIDDEN, "another site cannot use this server");
    }
    Ok(())
}

/// The secret that a program sends as a bearer token, or a browser as a cookie.
fn held_secret(app: &App, request: &Request) -> Option<String> {
    let as_bearer = header(request, "authorization").and_then(|value| value.strip_prefix("Bearer "));
    as_bearer.map(str::to_owned).or_else(|| Kept::Key.read(app, request.headers()))
}

/// The key in the GM's link or in the invitation.
fn linked_key(app: &App, request: &Request) -> Option<Key> {
    let secret = request.uri().query()?.strip_prefix("key=")?;
    app.key(secret).filter(|_| matches!(request.uri().path(), "/" | "/join"))
}

fn check(app: &App, request: &Request) -> Result<Visitor, TurnedAway> {
    check_origin(app, request)?;
    let path = request.uri().path();
    if !app.options.lan || path.starts_with("/assets/") {
        return Ok(Visitor { role: Role::Gm, key: None });
    }
    let secret = held_secret(app, request);
    let key = match (linked_key(app, request), secret.as_ref().and_then(|secret| app.key(secret))) {
        (Some(linked), held) if linked.role == KeyRole::Invitation => {
            return Err(Box::new(follow_invitation(app, request, &linked, held)));
        }
        // The key moves to a cookie, and so out of the address bar.
        (Some(linked), _) => return Err(Box::new(admit(app, &linked, path))),
        (None, Some(held)) => held,
        (None, None) if secret.is_some() && app.store.is_damaged() => {
            let reason = "the database has been damaged, and this link may have been lost with it. \
                The GM's new one is in the window where novus was started";
            return refuse(StatusCode::UNAUTHORIZED, reason);
        }
        (None, None) if secret.is_some() => {
            return refuse(StatusCode::UNAUTHORIZED, "your link has been revoked, so ask the GM for a new one");
        }
        (None, None) => {
            let reason = "you need a link from the GM to come in; an old one may have been revoked";
            return refuse(StatusCode::UNAUTHORIZED, reason);
        }
    };
    let role = match (key.role, path) {
        (KeyRole::Gm, _) => Role::Gm,
        (KeyRole::Player, _) => Role::Player { id: key.id.clone() },
        (KeyRole::Invitation, "/join" | "/api/v1/join") => Role::Guest,
        (KeyRole::Invitation, "/") => return Err(Box::new(Redirect::to("/join").into_response())),
        (KeyRole::Invitation, _) => return refuse(StatusCode::UNAUTHORIZED, "an invitation is good only for joining"),
    };
    Ok(Visitor { role, key: Some(key) })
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
