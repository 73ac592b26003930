//! Whether other devices may connect, and the GM's orders to the server.

use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use tokio::sync::{mpsc, oneshot};

use super::{
    app::{App, Options},
    lock::lock,
    visit::{Role, Visit, Visitor},
};
use crate::app::{Error, Result, files};

const LEFT_OPEN: &str = "Novus lets players in when it starts. The switch for that is on the GM page.\n";

/// Who can connect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    ThisComputer,
    Network,
}

pub enum Order {
    Listen { reach: Reach, done: oneshot::Sender<Result> },
    Quit,
}

pub struct Door {
    is_open: AtomicBool,
    /// It stays set when the door is shut again, since a phone or a tunnel may still be connected.
    needs_keys: AtomicBool,
    /// Locked until the order has been carried out, so that two cannot cross.
    orders: Mutex<mpsc::Sender<Order>>,
}

impl Options {
    /// Who can connect at the start.
    pub fn reach(&self) -> Reach {
        let was_left_open = self.left_open_mark().is_some_and(|mark| mark.exists());
        if self.lan || was_left_open { Reach::Network } else { Reach::ThisComputer }
    }

    fn left_open_mark(&self) -> Option<PathBuf> {
        self.remembers_door.then(|| self.data.join("players-let-in.txt"))
    }
}

impl Door {
    pub(super) fn new(reach: Reach, orders: mpsc::Sender<Order>) -> Self {
        let is_open = reach == Reach::Network;
        Self { is_open: is_open.into(), needs_keys: is_open.into(), orders: orders.into() }
    }

    pub fn is_open(&self) -> bool {
        self.is_open.load(SeqCst)
    }

    pub fn needs_keys(&self) -> bool {
        self.needs_keys.load(SeqCst)
    }

    /// `mark` is the file by which the next start knows, if it is to.
    fn set(&self, reach: Reach, mark: Option<&Path>) -> Result {
        let orders = lock(&self.orders);
        let opens = reach == Reach::Network;
        // Nobody may get in between the opening of the port and the asking for keys.
        self.needs_keys.fetch_or(opens, SeqCst);
        let (done, outcome) = oneshot::channel();
        orders.blocking_send(Order::Listen { reach, done }).map_err(|_| Error::Stopping)?;
        outcome.blocking_recv().map_err(|_| Error::Stopping)??;
        self.is_open.store(opens, SeqCst);
        if let Some(Err(error)) = mark.map(|mark| remember(mark, reach)) {
            tracing::warn!(%error, "the next start will not know whether to let players in");
        }
        Ok(())
    }
}

fn remember(mark: &Path, reach: Reach) -> Result {
    match reach {
        Reach::Network => files::write(mark, LEFT_OPEN),
        Reach::ThisComputer if mark.exists() => std::fs::remove_file(mark).map_err(|error| files::fault(mark, error)),
        Reach::ThisComputer => Ok(()),
    }
}

impl App {
    /// Whether someone who was let in would be now.
    pub fn still_admits(&self, visitor: &Visitor) -> bool {
        let has_good_key = match &visitor.key {
            Some(key) => self.keys.borrow().contains(key),
            None => !self.door.needs_keys(),
        };
        has_good_key && (visitor.role == Role::Gm || self.door.is_open())
    }
}

impl Visit {
    /// Lets players in, or shuts them out. Their keys stay good for the next time.
    pub fn set_reach(&self, reach: Reach) -> Result {
        self.gm_only()?;
        let outcome = self.app.door.set(reach, self.app.options.left_open_mark().as_deref());
        // Streams watch the keys, and each then finds out whether it may go on.
        self.app.keys.send_modify(|_| {});
        outcome.inspect(|()| self.note_receipt())
    }

    /// Stops the server.
    pub fn quit(&self) -> Result {
        self.gm_only()?;
        self.note_receipt();
        lock(&self.app.door.orders).blocking_send(Order::Quit).map_err(|_| Error::Stopping)
    }

    /// With a receipt, a browser that missed the answer cannot give the same order to the next server. A damaged
    /// database takes none, and the order stands even so.
    fn note_receipt(&self) {
        self.write(|_| Ok(())).unwrap_or_default();
    }
}
