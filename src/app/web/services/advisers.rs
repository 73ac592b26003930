//! Whose turn it is for advice. One request is worked on at a time, and it leaves a core for the tables.

use std::{
    collections::HashMap,
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use tokio::{
    runtime::Handle,
    sync::{self, watch},
};

use super::{lock::lock, visit::Visit};
use crate::{
    Adviser, Rules,
    app::{Error, Result},
};

/// What advice is wanted for. A player has one request of each kind: a new one cancels the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Errand {
    /// For a page that is open.
    Page,
    /// To buy things for a character. It makes his pages' advice out of date, and so cancels that.
    Spending,
    Api,
}

#[derive(Default)]
pub(super) struct Advisers {
    turn: sync::Mutex<()>,
    waiting: AtomicUsize,
    /// By player; none for the GM. A request is cancelled when its sender is dropped.
    requests: Mutex<HashMap<(Option<String>, Errand), watch::Sender<()>>>,
}

/// One visitor's request for advice. It may take several turns.
#[derive(Clone)]
pub struct Request {
    advisers: Arc<Advisers>,
    rules: Rules,
    seed: u64,
    standing: watch::Receiver<()>,
    is_awaited: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Visit {
    /// It is given up as soon as `is_awaited` says no.
    pub fn request_advice(&self, errand: Errand, is_awaited: impl Fn() -> bool + Send + Sync + 'static) -> Request {
        let player = self.player().map(str::to_owned);
        let mut requests = lock(&self.app.advisers.requests);
        if errand == Errand::Spending {
            requests.remove(&(player.clone(), Errand::Page));
        }
        if !self.is_gm() {
            requests.remove(&(player.clone(), errand));
        }
        Request {
            advisers: self.app.advisers.clone(),
            rules: self.rules.clone(),
            // With one seed, advice does not change when a page is loaded again.
            seed: 0,
            standing: requests.entry((player, errand)).or_default().subscribe(),
            is_awaited: Arc::new(is_awaited),
        }
    }
}

impl Request {
    pub fn under(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn is_cancelled(&self) -> bool {
        self.standing.has_changed().is_err() || !(self.is_awaited)()
    }

    /// Waits for its turn, and then does some work with an adviser who stops when the time is up.
    pub fn take_turn<T>(&self, time_allowed: Duration, work: impl FnOnce(Adviser) -> T) -> Result<T> {
        self.work(time_allowed, false, work)
    }

    /// The same, for work that is also cut short as soon as anyone else is waiting.
    pub fn take_spare_turn<T>(&self, time_allowed: Duration, work: impl FnOnce(Adviser) -> T) -> Result<T> {
        self.work(time_allowed, true, work)
    }

    fn work<T>(&self, time_allowed: Duration, gives_way: bool, work: impl FnOnce(Adviser) -> T) -> Result<T> {
        let cancelled = || Error::Conflict("that was stopped, since you have asked for something else".into());
        let mut standing = self.standing.clone();
        self.advisers.waiting.fetch_add(1, Relaxed);
        let turn = Handle::current().block_on(async {
            tokio::select! {
                turn = self.advisers.turn.lock() => Some(turn),
                _ = standing.changed() => None,
            }
        });
        self.advisers.waiting.fetch_sub(1, Relaxed);
        let _turn = turn.filter(|_| !self.is_cancelled()).ok_or_else(cancelled)?;

        let (request, started) = (self.clone(), Instant::now());
        let should_stop = move || {
            let is_in_the_way = gives_way && request.advisers.waiting.load(Relaxed) > 0;
            is_in_the_way || started.elapsed() > time_allowed || request.is_cancelled()
        };
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN);
        let done = work(Adviser::new(&self.rules).seed(self.seed).threads(threads).until(should_stop));
        if self.is_cancelled() { Err(cancelled()) } else { Ok(done) }
    }
}
