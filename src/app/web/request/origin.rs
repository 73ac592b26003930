//! The name by which a request has come, and the page that sent it.

use std::net::IpAddr;

use axum::http::{HeaderMap, Method, uri::Authority};

use crate::app::web::services::App;

/// A header that is not text is still there, so it must not pass for one that is missing.
pub(super) fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

/// Someone else could point a name of his own at this computer. His pages would hold no key, so any name will do where
/// keys are needed. Otherwise only those will that cannot be his.
pub(super) fn is_by_own_name(app: &App, headers: &HeaderMap) -> bool {
    let Some(authority) = header(headers, "host").and_then(|host| host.parse::<Authority>().ok()) else { return false };
    let name = authority.host();
    let is_loopback = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
    app.door.needs_keys() || is_loopback || name.eq_ignore_ascii_case("localhost")
}

/// Whether another site's page has made the request. A plain link from one does not count.
pub(super) fn is_from_another_site(app: &App, method: &Method, headers: &HeaderMap) -> bool {
    let is_own_origin = header(headers, "origin").is_none_or(|origin| {
        let is_same_host = ["http", "https"].iter().any(|scheme| is_host_of(origin, scheme, headers));
        is_same_host || Some(origin) == app.options.public_url.as_deref()
    });
    let is_from_elsewhere = matches!(header(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
    let is_link = method == Method::GET && header(headers, "sec-fetch-dest") == Some("document");
    !is_own_origin || (is_from_elsewhere && !is_link)
}

pub(super) fn is_proxied(headers: &HeaderMap) -> bool {
    headers.keys().any(|name| name == "forwarded" || name.as_str().starts_with("x-forwarded-"))
}

/// Whether it has come through a TLS proxy. The GM's own requests do not, even when the players' do.
pub(super) fn is_over_tls(app: &App, headers: &HeaderMap) -> bool {
    let is_by_public_url = app.options.public_url.as_ref().is_some_and(|url| is_host_of(url, "https", headers));
    is_by_public_url || header(headers, "x-forwarded-proto") == Some("https")
}

/// Whether the request's host, under a scheme, is this origin.
fn is_host_of(origin: &str, scheme: &str, headers: &HeaderMap) -> bool {
    header(headers, "host").is_some_and(|host| plain_origin(&format!("{scheme}://{host}")) == origin)
}

/// An origin as a browser writes it: in lower case, and without its scheme's usual port.
pub fn plain_origin(origin: &str) -> String {
    let origin = origin.to_lowercase();
    let usual_port = if origin.starts_with("https:") { ":443" } else { ":80" };
    origin.strip_suffix(usual_port).unwrap_or(&origin).to_owned()
}
