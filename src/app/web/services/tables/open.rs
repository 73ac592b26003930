//! The tables that the server holds in memory.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use tokio::sync::watch;

use super::seated::Seated;
use crate::app::web::services::lock::lock;

#[derive(Default)]
pub struct OpenTable {
    /// None until it is read from the store, and again after a change that could not be stored.
    pub(super) seated: Mutex<Option<Seated>>,
    pub changed: watch::Sender<()>,
}

/// Every table that has been asked for, by its id.
#[derive(Default)]
pub struct OpenTables(pub(super) Mutex<HashMap<String, Arc<OpenTable>>>);

impl OpenTables {
    /// Has every stream look at its table again.
    pub fn wake(&self) {
        lock(&self.0).values().for_each(|table| table.changed.send_replace(()));
    }

    /// Changes what is stored behind the tables' backs, and has each read itself again.
    pub fn while_closed<T>(&self, change: impl FnOnce() -> T) -> T {
        let tables = lock(&self.0);
        let mut closed: Vec<_> = tables.values().map(|table| lock(&table.seated)).collect();
        closed.iter_mut().for_each(|seated| **seated = None);
        let result = change();
        tables.values().for_each(|table| table.changed.send_replace(()));
        result
    }
}
