//! What a browser keeps for the server.

use std::time::Duration;

use axum::http::HeaderMap;
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};

use super::{
    call::Call,
    origin::{is_over_tls, is_proxied},
};
use crate::app::web::services::App;

/// A year, so that a player is still known on the next evening of play.
const COOKIE_LIFE: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Clone, Copy)]
pub(super) enum Kept<'a> {
    /// The key that lets its holder in.
    Key,
    /// A player's key to the campaign with this id, while he is in another.
    KeyTo(&'a str),
    /// The campaign that the GM last looked at.
    Campaign,
}

impl Kept<'_> {
    /// Cookies do not tell ports apart, so the name does.
    fn name(self, app: &App) -> String {
        match self {
            Self::Key => format!("novus-{}", app.port),
            Self::KeyTo(campaign) => format!("novus-{}-to-{campaign}", app.port),
            Self::Campaign => format!("novus-{}-campaign", app.port),
        }
    }

    /// `headers` are those of the request that it answers.
    pub fn cookie(self, app: &App, headers: &HeaderMap, value: &str) -> Cookie<'static> {
        Cookie::build((self.name(app), value.to_owned()))
            .path("/")
            .max_age(COOKIE_LIFE.try_into().unwrap_or_default())
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(is_over_tls(app, headers))
            .build()
    }

    pub fn read(self, app: &App, headers: &HeaderMap) -> Option<String> {
        CookieJar::from_headers(headers).get(&self.name(app)).map(|cookie| cookie.value().to_owned())
    }
}

impl Call {
    /// The GM needs his key from the moment that he lets players in, so his browser is given it before he does.
    /// Whoever has come through a proxy is not at this computer, and is not given it.
    pub fn advance_gm_key(&self) -> Option<CookieJar> {
        let is_due = self.visit.visitor.key.is_none() && !is_proxied(&self.head.headers);
        is_due.then(|| self.key_cookie(&self.visit.app.gm_secret()))
    }

    /// Has the browser hold a key from now on.
    pub fn key_cookie(&self, secret: &str) -> CookieJar {
        CookieJar::new().add(Kept::Key.cookie(&self.visit.app, &self.head.headers, secret))
    }
}
