//! `novus serve`

use std::path::Path;

use clap::Args;
use qrcode::{QrCode, render::unicode::Dense1x2};

use super::{
    Context,
    console::{say, warn},
};
use crate::app::{
    Error, Result,
    web::{self, Links, Options},
};

#[derive(Debug, Default, Args)]
pub(super) struct Serve {
    /// Default: 7210, or the next free port if that is taken
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let players on this network join, each with a key
    #[arg(long)]
    lan: bool,
    /// The address by which players reach it, such as a TLS proxy's
    #[arg(long, value_name = "URL", requires = "lan", value_parser = origin)]
    public_url: Option<String>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    #[arg(skip)]
    remembers_door: bool,
}

fn origin(typed: &str) -> std::result::Result<String, String> {
    let origin = web::plain_origin(typed.trim_end_matches('/'));
    let host = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
    let is_plain = host
        .is_some_and(|host| !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-.:[]".contains(c)));
    if is_plain {
        Ok(origin)
    } else {
        Err("give a scheme and a host with no path, such as https://novus.example.org".into())
    }
}

impl Serve {
    /// With no flags, but letting players in if the GM last did.
    pub fn as_last_time() -> Self {
        Self { remembers_door: true, ..Self::default() }
    }

    pub fn run(self, context: &Context) -> Result {
        let data = context
            .data
            .clone()
            .ok_or(Error::Unreadable("there is no home folder; name a data folder with --data".into()))?;
        let Self { port, lan, public_url, no_open, remembers_door } = self;
        let (packs, seed) = (context.packs.clone(), context.seed);
        let options = Options { data: data.clone(), port, lan, remembers_door, public_url, packs, seed };
        web::serve(options, |links| {
            let json = serde_json::json!({ "url": links.own, "invitation": links.invitation });
            context.show(&json, || announce(&links, &data))?;
            if !no_open {
                open_in_browser(&links.own);
            }
            Ok(())
        })
    }
}

fn announce(links: &Links, data: &Path) -> Result {
    say(format!("Novus is at {}\nIts data is in {}.", links.own, data.display()))?;
    say("Keep this window open while you play. To stop, press Quit Novus on the GM page, or Ctrl-C here.")?;
    let Some(invitation) = &links.invitation else { return Ok(()) };
    say("That link is the GM's; keep it to yourself.")?;
    if !links.is_on_a_network {
        return say("\nThis computer is not on a network. Once it is, the GM page has the players' link.");
    }
    let code = QrCode::new(invitation)
        .map(|code| code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
    say(format!("\nPlayers join at {invitation}\n{}", code.unwrap_or_default()))?;
    say("This is plain HTTP: use it on a network that you trust, or behind a TLS proxy (see --public-url).")
}

pub(super) fn open_in_browser(link: &str) {
    if open::that_detached(link).is_err() {
        warn("no browser could be opened; open the address yourself");
    }
}
