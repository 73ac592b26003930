//! The tables that the server holds in memory, and telling those who follow them of a change.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use tokio::sync::watch;

use super::{pings::Ping, seated::Seated, selections::Selection};
use crate::app::web::services::{lock::lock, visit::Visit};

pub struct OpenTable {
    pub(super) campaign: String,
    /// None until it is read from the store, and again after a change that could not be stored.
    pub(super) seated: Mutex<Option<Seated>>,
    /// The ids of the characters who sit at it. They are kept apart, so that nobody waits for the table to ask.
    pub(super) characters: Mutex<Vec<String>>,
    /// By the id of each player, and by none for the GM.
    pub(super) selections: Mutex<HashMap<Option<String>, Selection>>,
    pub(super) ping: Mutex<Option<Ping>>,
    pub changed: watch::Sender<()>,
}

#[derive(Default)]
pub struct OpenTables {
    /// Every table that has been asked for, by its id.
    pub(super) by_id: Mutex<HashMap<String, Arc<OpenTable>>>,
}

impl OpenTable {
    pub(super) fn new(campaign: &str) -> Self {
        let changed = watch::Sender::default();
        Self {
            campaign: campaign.into(),
            seated: Mutex::default(),
            characters: Mutex::default(),
            selections: Mutex::default(),
            ping: Mutex::default(),
            changed,
        }
    }
}

impl OpenTables {
    /// Has every stream look again.
    pub fn wake(&self) {
        self.wake_those(|_, _| true);
    }

    fn wake_those(&self, is_affected: impl Fn(&str, &OpenTable) -> bool) {
        for (_, table) in lock(&self.by_id).iter().filter(|(id, table)| is_affected(id, table)) {
            table.changed.send_replace(());
        }
    }

    /// Changes what is stored behind the tables' backs, and has each read itself again.
    pub fn while_closed<T>(&self, change: impl FnOnce() -> T) -> T {
        let tables = lock(&self.by_id);
        let mut closed: Vec<_> = tables.values().map(|table| lock(&table.seated)).collect();
        closed.iter_mut().for_each(|seated| **seated = None);
        let result = change();
        tables.values().for_each(|table| table.changed.send_replace(()));
        result
    }
}

impl Visit {
    /// Wakes each table that a character sits at, and the live table, by which sheets and the party are followed.
    /// The caller must hold no table.
    pub(in crate::app::web::services) fn tell_of_change_to(&self, character: &str) {
        let tables = &self.app.tables;
        let seats_him = |table: &OpenTable| lock(&table.characters).iter().any(|id| id == character);
        tables.wake_those(|id, table| id == self.campaign.live_table() || seats_him(table));
    }

    /// Wakes every table of the campaign.
    pub(in crate::app::web::services) fn wake_tables(&self) {
        self.app.tables.wake_those(|_, table| table.campaign == self.campaign.id());
    }

    pub(in crate::app::web::services) fn wake_live_table(&self) {
        self.app.tables.wake_those(|id, _| id == self.campaign.live_table());
    }
}
