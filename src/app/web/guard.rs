//! Who may come in, and from where.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

use super::{App, call};
use crate::app::store::Key;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; \
         base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Role {
    Gm,
    Player {
        id: String,
        name: String,
    },
    /// Has the invitation, and has yet to give a name.
    Guest,
}

/// Someone who has been let in, with the key that he showed; on loopback alone there is none.
#[derive(Debug, Clone)]
pub(super) struct Visitor {
    pub role: Role,
    pub key: Option<Key>,
}

impl Visitor {
    pub fn is_admitted(&self, keys: &[Key]) -> bool {
        self.key.as_ref().is_none_or(|key| keys.contains(key))
    }
}

impl App {
    /// Cookies do not tell ports apart, so the name does.
    fn cookie_name(&self) -> String {
        format!("novus-{}", self.port)
    }

    /// Sends the browser on, holding a key.
    pub(super) fn admit(&self, key: &Key, to: &str) -> Response {
        let secure = if self.address.starts_with("https:") { "; Secure" } else { "" };
        let cookie =
            format!("{}={}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax{secure}", self.cookie_name(), key.secret);
        ([(header::SET_COOKIE, cookie)], Redirect::to(to)).into_response()
    }

    fn key(&self, shown: &str) -> Option<Key> {
        // Every byte is compared, so that the time taken tells nothing.
        let fits = |key: &&Key| {
            key.secret.len() == shown.len()
                && key.secret.bytes().zip(shown.bytes()).fold(0, |odd, (a, b)| odd | (a ^ b)) == 0
        };
        self.keys.borrow().iter().find(fits).cloned()
    }

    /// A name that someone else controls could be pointed at this machine, so only addresses and our own will do.
    fn is_own_host(&self, host: &str) -> bool {
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        let address = name.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
        name.eq_ignore_ascii_case("localhost")
            || address.is_ok_and(|address| self.options.lan || address.is_loopback())
            || self
                .options
                .public_url
                .as_ref()
                .is_some_and(|url| url.split_once("://").is_some_and(|(_, own)| own.eq_ignore_ascii_case(host)))
    }
}

fn check(app: &App, request: &Request) -> Result<Visitor, Box<Response>> {
    let (path, header) =
        (request.uri().path(), |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or("?")));
    let refuse = |status, why: &str| Err(Box::new(call::failure(path, status, why)));
    let Some(host) = header("host").filter(|host| app.is_own_host(host)) else {
        return refuse(StatusCode::FORBIDDEN, "this server does not answer to that name");
    };
    let is_own = |origin: &str| {
        origin.split_once("://").is_some_and(|(_, from)| from == host)
            || Some(origin) == app.options.public_url.as_deref()
    };
    let is_link = request.method() == Method::GET && header("sec-fetch-dest") == Some("document");
    if !header("origin").is_none_or(is_own)
        || (header("sec-fetch-site").is_some_and(|site| site.ends_with("-site")) && !is_link)
    {
        return refuse(StatusCode::FORBIDDEN, "another site cannot use this server");
    }
    if !app.options.lan || path.starts_with("/assets/") {
        return Ok(Visitor { role: Role::Gm, key: None });
    }
    let cookies = request
        .headers()
        .get_all(header::COOKIE)
        .into_iter()
        .filter_map(|it| it.to_str().ok())
        .flat_map(|it| it.split(';'));
    let cookie = cookies
        .filter_map(|it| it.trim().split_once('='))
        .find(|(name, _)| *name == app.cookie_name())
        .map(|(_, value)| value);
    let held = header("authorization").and_then(|it| it.strip_prefix("Bearer ")).or(cookie).and_then(|it| app.key(it));
    let in_link =
        request.uri().query().and_then(|it| it.strip_prefix("key=")).filter(|_| ["/", "/join"].contains(&path));
    let key = match (in_link.and_then(|it| app.key(it)), held) {
        // Someone who scans the invitation again is still who he was.
        (Some(linked), Some(held)) if linked.role == "invitation" && held.role != "invitation" => {
            return Err(Box::new(app.admit(&held, "/")));
        }
        // The key moves to a cookie, and so out of the address bar.
        (Some(linked), _) => return Err(Box::new(app.admit(&linked, path))),
        (None, Some(held)) => held,
        (None, None) => {
            return refuse(
                StatusCode::UNAUTHORIZED,
                "you need a link from the GM to come in; an old one may have been revoked",
            );
        }
    };
    let role = match &*key.role {
        "gm" => Role::Gm,
        "player" => Role::Player { id: key.id.clone(), name: key.name.clone() },
        _ if ["/join", "/api/v1/join"].contains(&path) => Role::Guest,
        _ if path == "/" => return Err(Box::new(Redirect::to("/join").into_response())),
        _ => return refuse(StatusCode::UNAUTHORIZED, "an invitation is good only for joining"),
    };
    Ok(Visitor { role, key: Some(key) })
}

pub(super) async fn guard(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Response {
    let mut response = match check(&app, &request) {
        Ok(visitor) => {
            request.extensions_mut().insert(visitor);
            next.run(request).await
        }
        Err(response) => {
            call::drain(request.into_body()).await;
            *response
        }
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value))));
    response
}
