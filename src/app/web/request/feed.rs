//! How a stream's messages reach a listener: over a WebSocket if he asks for one, and otherwise as server-sent events.
//!
//! Pages ask for a WebSocket, since a browser has only six plain connections to a server for all of its windows.

use std::{convert::Infallible, pin::pin, time::Duration};

use axum::{
    body::Bytes,
    extract::{
        FromRequestParts, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{FutureExt, Stream, StreamExt};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout_at};

use super::{LONGEST_SILENCE, call::Call};

/// A quiet stream says that it is alive this often, so that a script can tell it from a dead line.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A listener has nothing to say but that he is going.
const LARGEST_FROM_LISTENER: usize = 1024;

pub(super) enum News {
    Message(String),
    Alive,
    /// There will be no more.
    Done,
}

impl News {
    fn event(self) -> Event {
        match self {
            Self::Message(text) => Event::default().data(text.replace('\r', "")),
            Self::Alive => Event::default().event("alive").data("1"),
            Self::Done => Event::default().event("done").data("1"),
        }
    }

    /// Its first line is the name that the event would have.
    fn frame(self) -> Message {
        match self {
            Self::Message(text) => Message::text(format!("message\n{text}")),
            Self::Alive => Message::text("alive\n"),
            Self::Done => Message::text("done\n"),
        }
    }
}

pub(super) fn feed(call: &Call, news: impl Stream<Item = News> + Send + 'static) -> Response {
    // It only reads the request's head, so it never has to wait.
    let upgrade = WebSocketUpgrade::from_request_parts(&mut (*call.head).clone(), &()).now_or_never();
    if let Some(Ok(upgrade)) = upgrade {
        let limited = upgrade
            .read_buffer_size(LARGEST_FROM_LISTENER)
            .max_frame_size(LARGEST_FROM_LISTENER)
            .max_message_size(LARGEST_FROM_LISTENER);
        return limited.on_upgrade(|socket| send_until_closed(socket, news));
    }
    let events = news.map(|news| Ok::<_, Infallible>(news.event()));
    Sse::new(events).keep_alive(KeepAlive::new().interval(HEARTBEAT).event(News::Alive.event())).into_response()
}

/// A browser answers each ping by itself, so one that has been silent for long has vanished.
async fn send_until_closed(mut socket: WebSocket, news: impl Stream<Item = News>) {
    let mut news = pin!(news);
    let mut beats = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut given_up_at = Instant::now() + LONGEST_SILENCE;
    loop {
        let frames = tokio::select! {
            next = news.next() => match next {
                Some(next) => vec![next.frame()],
                None => return,
            },
            _ = beats.tick() => vec![News::Alive.frame(), Message::Ping(Bytes::new())],
            heard = timeout_at(given_up_at, socket.recv()) => match heard {
                Ok(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => {
                    given_up_at = Instant::now() + LONGEST_SILENCE;
                    continue;
                }
                _ => return,
            },
        };
        for frame in frames {
            let Ok(Ok(())) = timeout_at(given_up_at, socket.send(frame)).await else { return };
        }
    }
}
