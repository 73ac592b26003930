//! `novus` with no command, which is how a double-click starts it.

use std::{
    io::{IsTerminal, stdin},
    time::Duration,
};

use super::{
    Context,
    console::{say, tame},
    serve::{Serve, open_in_browser},
};
use crate::app::{Error, Result, files, web};

/// Another server may hold the folder while it starts or stops, and has no link to give just then.
const MOST_TRIES: usize = 100;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(200);

/// Serves, or else opens the server that is running already.
pub(super) fn start(context: &Context) -> Result {
    for _ in 1..MOST_TRIES {
        let data = match Serve::as_last_time().run(context) {
            // One that is running could not take the packs or the seed.
            Err(Error::AlreadyServing(data)) if context.packs.is_empty() && context.seed.is_none() => data,
            served => return served,
        };
        std::thread::sleep(PAUSE_BETWEEN_TRIES);
        if let Some(link) = web::link_to_running(&data) {
            let json = serde_json::json!({ "url": link, "invitation": null });
            context.show(&json, || say(format!("Novus is already running, at {link}")))?;
            open_in_browser(&link);
            return Ok(());
        }
    }
    Serve::as_last_time().run(context)
}

/// Windows closes a program's window as it ends, and a Linux desktop gives it none, so the error would never be seen.
pub(super) fn keep_on_screen(error: &Error) {
    // The error has been printed, so there is nothing more to try if these fail.
    if stdin().is_terminal() {
        let _ = say("Novus has stopped. Press Enter to close this.");
        let _ = stdin().read_line(&mut String::new());
    } else if let Some(folders) = directories::BaseDirs::new() {
        let note = folders.cache_dir().join("novus-error.txt");
        let _ = std::fs::create_dir_all(folders.cache_dir());
        if files::write(&note, format!("Novus has stopped.\n\n{}\n", tame(error))).is_ok() {
            let _ = open::that_detached(note);
        }
    }
}
