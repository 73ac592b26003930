//! Live streams. Each stream makes its next message only when the last has been taken, so a slow reader skips
//! to the latest and holds nobody up.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::response::Response;
use futures_util::stream::unfold;
use tokio::{
    sync::{Semaphore, mpsc, watch},
    task::spawn_blocking,
};

use super::{
    call::Call,
    feed::{News, feed},
    pieces::Sent,
};
use crate::{
    Report, Rules, Simulation,
    app::{Error, Result, store::Key},
    simulate::Series,
};

/// Ever sharper estimates: how many fights each plays, and the time that it may take.
const ESTIMATES: [(u64, Duration); 3] =
    [(1_000, Duration::from_millis(120)), (10_000, Duration::from_secs(2)), (100_000, Duration::from_secs(10))];

type Render = fn(&Call) -> Result<String>;
/// Its last argument says whether this estimate is the last.
type RenderEstimate = fn(&Rules, &Report, bool) -> String;

/// One browser that follows a table, a sheet or the party.
struct Follower {
    call: Call,
    render: Render,
    changes: watch::Receiver<()>,
    keys: watch::Receiver<Vec<Key>>,
    last_drawn: String,
    /// None if each drawing is sent whole.
    sent: Option<Sent>,
}

impl Follower {
    /// Waits until it looks different to him. There is no next message once it or his key has gone.
    async fn next_message(&mut self) -> Option<News> {
        loop {
            tokio::select! {
                changed = self.changes.changed() => changed.ok()?,
                changed = self.keys.changed() => changed.ok()?,
            }
            let call = self.call.afresh();
            let render = self.render;
            let text = spawn_blocking(move || render(&call)).await.ok()?.ok()?;
            if !self.call.visit.app.still_admits(&self.call.visit.visitor) {
                return None;
            }
            if text != self.last_drawn {
                let message = self.sent.as_mut().map_or_else(|| text.clone(), |sent| sent.message_for(&text));
                self.last_drawn = text;
                return Some(News::Message(message));
            }
        }
    }
}

/// Follows the table of the path.
pub fn follow_table(call: &Call, render: Render) -> Result<Response> {
    start_following(call, call.visit.table(&call.id)?.changed.subscribe(), render, None)
}

/// The same, for a drawing in pieces.
pub fn follow_board(call: &Call, render: Render) -> Result<Response> {
    start_following(call, call.visit.table(&call.id)?.changed.subscribe(), render, Some(Sent::default()))
}

/// Follows the campaign's live table, which hears of every change to a character too.
pub fn follow_campaign(call: &Call, render: Render) -> Result<Response> {
    start_following(call, call.visit.table(call.visit.campaign.live_table())?.changed.subscribe(), render, None)
}

/// Sends what `render` shows: at once, and whenever that comes out differently after one of the `changes`. So a change
/// that a player may not see sends him nothing at all.
fn start_following(
    call: &Call,
    mut changes: watch::Receiver<()>,
    render: Render,
    sent: Option<Sent>,
) -> Result<Response> {
    changes.mark_changed();
    let keys = call.visit.app.watch_keys();
    let follower = Follower { call: call.clone(), render, changes, keys, last_drawn: String::new(), sent };

    let messages = unfold(follower, |mut follower| async move {
        let message = follower.next_message().await?;
        Some((message, follower))
    });
    Ok(feed(call, messages))
}

/// Sends ever sharper estimates, and stops simulating when nobody is listening.
pub fn follow_estimates(call: &Call, series: Series, render: RenderEstimate) -> Result<Response> {
    let (sender, receiver) = mpsc::channel(ESTIMATES.len() + 1);
    let turns = call.visit.app.simulations.clone();
    tokio::spawn(send_estimates(series, call.rules().clone(), render, turns, sender));
    Ok(feed_from(call, receiver))
}

fn feed_from(call: &Call, receiver: mpsc::Receiver<News>) -> Response {
    let messages = unfold(receiver, |mut receiver| async move {
        let message = receiver.recv().await?;
        Some((message, receiver))
    });
    feed(call, messages)
}

/// The browser that a piece of work is for.
#[derive(Clone)]
pub struct Listener(mpsc::Sender<News>);

impl Listener {
    pub fn is_there(&self) -> bool {
        !self.0.is_closed()
    }

    pub fn show(&self, drawing: String) -> Result {
        self.0.blocking_send(News::Message(drawing)).map_err(|_| Error::Missing("listener"))
    }
}

/// Sends what some slow work shows as it goes. If the work fails, the page stays as it was last drawn.
pub fn follow_work(call: &Call, work: fn(&Call, &Listener) -> Result) -> Result<Response> {
    let (sender, receiver) = mpsc::channel(2);
    let own_call = call.clone();
    spawn_blocking(move || {
        let listener = Listener(sender);
        work(&own_call, &listener).unwrap_or_default();
        listener.0.blocking_send(News::Done).unwrap_or_default();
    });
    Ok(feed_from(call, receiver))
}

/// Gives up with `None` as soon as the listener has gone.
async fn send_estimates(
    series: Series,
    rules: Rules,
    render: RenderEstimate,
    turns: Arc<Semaphore>,
    sender: mpsc::Sender<News>,
) -> Option<()> {
    let mut fights_before = 0;
    for (stage, (fights, time_allowed)) in ESTIMATES.into_iter().enumerate() {
        // The first estimate is too short to wait its turn.
        let _turn = if stage == 0 { None } else { turns.acquire().await.ok() };
        if sender.is_closed() {
            return None;
        }

        let series = series.clone();
        let listener = sender.clone();
        let start = Instant::now();
        let goes_on = move |_| !listener.is_closed() && start.elapsed() < time_allowed;
        let report = spawn_blocking(move || Simulation::new(fights).run_series(&series, goes_on)).await.ok()?;

        let is_last = stage + 1 == ESTIMATES.len();
        if is_last || report.fights() >= fights_before {
            sender.send(News::Message(render(&rules, &report, is_last))).await.ok()?;
        }
        fights_before = report.fights();
    }
    sender.send(News::Done).await.ok()
}
