//! `novus serve`

use clap::Args;
use qrcode::{QrCode, render::unicode::Dense1x2};

use super::{Context, console::say};
use crate::app::{
    Error, Result,
    web::{self, Links, Options},
};

#[derive(Debug, Default, Args)]
pub(super) struct Serve {
    /// Default: 7210, or any free port if that is taken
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
}

fn origin(typed: &str) -> std::result::Result<String, String> {
    let origin = typed.trim_end_matches('/').to_lowercase();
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
    pub fn run(self, context: &Context) -> Result {
        let data = context
            .data
            .clone()
            .ok_or(Error::Unreadable("there is no home folder; name a data folder with --data".into()))?;
        let Self { port, lan, public_url, no_open } = self;
        let options =
            Options { data: data.clone(), port, lan, public_url, packs: context.packs.clone(), seed: context.seed };
        web::serve(options, |Links { own, invitation }| {
            context.show(&serde_json::json!({ "url": own, "invitation": invitation }), || {
                say(format!("Novus is at {own}\nIts data is in {}. Ctrl-C stops it.", data.display()))?;
                let Some(link) = &invitation else { return Ok(()) };
                let code = QrCode::new(link)
                    .map(|code| code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
                say(format!(
                    "That link is the GM's; keep it to yourself.\n\nPlayers join at {link}\n{}",
                    code.unwrap_or_default()
                ))?;
                say("This is plain HTTP: use it on a network that you trust, or behind a TLS proxy (see --public-url).")
            })?;
            if !no_open && open::that_detached(&own).is_err() {
                super::console::warn("no browser could be opened; open the address yourself");
            }
            Ok(())
        })
    }
}
