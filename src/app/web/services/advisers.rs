//! Whose turn it is for advice. One request is worked on at a time, and it leaves a core for the tables.

use std::{
    collections::HashMap,
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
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

/// A player's id; none for the GM.
type Asker = Option<String>;

#[derive(Default)]
pub(super) struct Advisers {
    turn: sync::Mutex<()>,
    /// Those whom a spare turn gives way to.
    waiting: AtomicUsize,
    /// A request is cancelled when its sender is dropped.
    requests: Mutex<HashMap<(Asker, Errand), watch::Sender<()>>>,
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
        self.advisers.waiting.fetch_add(1, Relaxed);
        let turn = self.wait_for_turn();
        self.advisers.waiting.fetch_sub(1, Relaxed);
        let _turn = turn?;
        let done = work(self.adviser(time_allowed, || false));
        self.check_still_wanted().and(Ok(done))
    }

    /// The same, for work that can wait. It is dropped whenever someone comes for an ordinary turn, and begun again.
    pub fn take_spare_turn<T>(&self, time_allowed: Duration, work: impl Fn(Adviser) -> T) -> Result<T> {
        loop {
            let _turn = self.wait_for_turn()?;
            let gave_way = Arc::new(AtomicBool::new(false));
            let (advisers, gives_way) = (self.advisers.clone(), gave_way.clone());
            let done = work(self.adviser(time_allowed, move || {
                gives_way.fetch_or(advisers.waiting.load(Relaxed) > 0, Relaxed);
                gives_way.load(Relaxed)
            }));
            if !gave_way.load(Relaxed) {
                return self.check_still_wanted().and(Ok(done));
            }
        }
    }

    fn check_still_wanted(&self) -> Result {
        if self.is_cancelled() { Err(cancelled()) } else { Ok(()) }
    }

    fn wait_for_turn(&self) -> Result<sync::MutexGuard<'_, ()>> {
        let mut standing = self.standing.clone();
        let turn = Handle::current().block_on(async {
            tokio::select! {
                turn = self.advisers.turn.lock() => Ok(turn),
                _ = standing.changed() => Err(cancelled()),
            }
        });
        self.check_still_wanted().and(turn)
    }

    fn adviser(&self, time_allowed: Duration, is_in_the_way: impl Fn() -> bool + Send + Sync + 'static) -> Adviser {
        let (request, started) = (self.clone(), Instant::now());
        let should_stop = move || is_in_the_way() || started.elapsed() > time_allowed || request.is_cancelled();
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN);
        Adviser::new(&self.rules).seed(self.seed).threads(threads).until(should_stop)
    }
}

fn cancelled() -> Error {
    Error::Conflict("that was stopped, since you have asked for something else".into())
}
