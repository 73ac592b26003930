//! The state that every request shares.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use tokio::sync::{Semaphore, mpsc, watch};

use super::{
    advice::Kept,
    advisers::Advisers,
    campaigns::Campaign,
    door::{Door, Order},
    editing::Desk,
    lock::lock,
    returning::Claim,
    tables::open::OpenTables,
};
use crate::{
    Dice, Pack, Rules,
    app::{
        Result,
        kept_backups::KeptBackups,
        packs::Shelf,
        store::{Key, Store},
    },
};

/// So many simulations run at once. The rest wait, so that the tables keep a core.
const MOST_SIMULATIONS: usize = 2;

/// What `novus serve` was asked for.
pub struct Options {
    /// The data folder.
    pub data: PathBuf,
    /// None for the usual port, or any free one if that is taken.
    pub port: Option<u16>,
    /// Whether other devices may connect from the start. Everyone then needs a key.
    pub lan: bool,
    /// Whether they may if they could when the GM last stopped it.
    pub remembers_door: bool,
    /// The address by which a proxy serves the app.
    pub public_url: Option<String>,
    /// The packs named on the command line, which lie over those in the data folder.
    pub packs: Vec<Pack>,
    pub seed: Option<u64>,
}

/// What the data folder holds.
pub struct Storage {
    store: Store,
    shelf: Shelf,
    rules: Rules,
}

impl Storage {
    /// Fails if another server has the folder, or if its database or a pack from the command line cannot be read.
    pub fn open(options: &Options) -> Result<Self> {
        let store = Store::open(&options.data, KeptBackups(&options.data).has_daily())?;
        let mut shelf = Shelf::read(&options.data)?;
        let rules = shelf.rules(&options.packs)?;
        Ok(Self { store, shelf, rules })
    }
}

/// A running server's state.
pub struct App {
    pub options: Options,
    pub port: u16,
    pub door: Door,
    pub store: Store,
    pub tables: OpenTables,
    /// A simulation holds a permit while it runs.
    pub simulations: Arc<Semaphore>,
    pub(super) advisers: Arc<Advisers>,
    pub(super) kept: Mutex<Kept>,
    pub(super) desk: Mutex<Desk>,
    /// The keys in force. Streams watch them, so that each closes when its own is revoked.
    pub(super) keys: watch::Sender<Vec<Key>>,
    /// Oldest first.
    pub(super) claims: Mutex<Vec<Claim>>,
    /// Locked for the whole of a change to the packs, so that two changes cannot cross.
    pub(super) shelf: Mutex<Shelf>,
    /// What the shelf comes to. It has a lock of its own, so that requests do not wait for such a change.
    rules: Mutex<Rules>,
    /// Oldest first, each with its own rules. It is read again after any change to them or to the packs.
    pub(super) campaigns: Mutex<Vec<Arc<Campaign>>>,
    /// Why the last automatic backup failed, if it did.
    pub(super) backup_fault: Mutex<Option<String>>,
}

impl App {
    pub fn new(options: Options, storage: Storage, port: u16, orders: mpsc::Sender<Order>) -> Self {
        Self {
            door: Door::new(options.reach(), orders),
            options,
            port,
            store: storage.store,
            tables: OpenTables::default(),
            simulations: Arc::new(Semaphore::new(MOST_SIMULATIONS)),
            advisers: Arc::default(),
            kept: Mutex::default(),
            desk: Mutex::default(),
            keys: watch::Sender::default(),
            claims: Mutex::default(),
            shelf: Mutex::new(storage.shelf),
            campaigns: Mutex::new(vec![Campaign::unread(&storage.rules).into()]),
            rules: Mutex::new(storage.rules),
            backup_fault: Mutex::default(),
        }
    }

    /// The rules with every pack that is on. A campaign may leave some out.
    pub fn rules(&self) -> Rules {
        lock(&self.rules).clone()
    }

    pub(super) fn set_rules(&self, rules: Rules) {
        *lock(&self.rules) = rules;
    }

    pub fn dice(&self) -> Dice {
        self.options.seed.map_or_else(Dice::random, Dice::seeded)
    }
}
