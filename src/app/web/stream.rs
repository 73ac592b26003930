//! Server-sent events. Each stream makes its next message only when the last has been taken, so a slow reader skips
//! to the latest and holds nobody up.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use axum::response::{
    IntoResponse, Sse,
    sse::{Event, KeepAlive},
};
use tokio::sync::mpsc;

use super::call::{Answer, Call};
use crate::{Encounter, Report, Simulation, app::Result};

/// Each estimate's fights, and the time that it may take.
const ESTIMATES: [(u64, Duration); 3] =
    [(1_000, Duration::from_millis(120)), (10_000, Duration::from_secs(2)), (100_000, Duration::from_secs(10))];

fn message(text: &str) -> Event {
    Event::default().data(text.replace('\r', ""))
}

/// Sends the table of the path as `render` shows it: at once, and whenever that comes out differently. So a change
/// that a player may not see sends him nothing at all.
pub(super) fn follow_table(call: &Call, render: fn(&Call) -> Result<String>) -> Answer {
    let (mut changed, keys) = (call.table()?.changed.subscribe(), call.app.keys.subscribe());
    changed.mark_changed();
    let next = move |(call, mut changed, mut keys, last): (
        Call,
        tokio::sync::watch::Receiver<()>,
        tokio::sync::watch::Receiver<Vec<_>>,
        String,
    )| async move {
        loop {
            tokio::select! {
                open = changed.changed() => open.ok()?,
                open = keys.changed() => open.ok()?,
            }
            let asker = Call::afresh(&call);
            let text = tokio::task::spawn_blocking(move || render(&asker)).await.ok()?.ok()?;
            if !call.visitor.is_admitted(&keys.borrow()) {
                return None;
            } else if text != last {
                return Some((Ok::<_, Infallible>(message(&text)), (call, changed, keys, text)));
            }
        }
    };
    let messages = futures_util::stream::unfold((call.clone(), changed, keys, String::new()), next);
    // A named event, since a script cannot see a comment and has to tell a quiet table from a dead line.
    Ok(Sse::new(messages).keep_alive(KeepAlive::new().event(Event::default().event("alive").data("1"))).into_response())
}

/// Sends ever sharper estimates, and stops simulating when nobody is listening.
pub(super) fn follow_estimates(call: &Call, encounter: Encounter, render: fn(&Report, bool) -> String) -> Answer {
    let ((sender, receiver), turns) = (mpsc::channel(ESTIMATES.len() + 1), call.app.simulations.clone());
    tokio::spawn(async move {
        let mut fights_so_far = 0;
        for (stage, (fights, time)) in ESTIMATES.into_iter().enumerate() {
            // The first is too short to wait its turn for.
            let _turn = if stage > 0 { turns.acquire().await.ok() } else { None };
            let (encounter, listener, start) = (encounter.clone(), sender.clone(), Instant::now());
            let run = move || {
                Simulation::new(fights).run_while(&encounter, |_| !listener.is_closed() && start.elapsed() < time)
            };
            if sender.is_closed() {
                return;
            }
            let Ok(report) = tokio::task::spawn_blocking(run).await else { return };
            let is_last = stage + 1 == ESTIMATES.len();
            if report.fights() >= std::mem::replace(&mut fights_so_far, report.fights()) || is_last {
                sender.try_send(message(&render(&report, is_last))).unwrap_or_default();
            }
        }
        sender.try_send(Event::default().event("done").data("1")).unwrap_or_default();
    });
    let next = |mut receiver: mpsc::Receiver<Event>| async move {
        Some((Ok::<_, Infallible>(receiver.recv().await?), receiver))
    };
    Ok(Sse::new(futures_util::stream::unfold(receiver, next)).into_response())
}
