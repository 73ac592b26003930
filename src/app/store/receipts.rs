//! The requests from pages that have changed something.
//!
//! These are forgotten in time. A table keeps its own for good, since the API promises that of its commands.

use rusqlite::Connection;

use super::{rows, run};
use crate::app::Result;

pub(in crate::app) struct Receipts<'a>(pub &'a Connection);

impl Receipts<'_> {
    pub fn has(&self, request: &str) -> Result<bool> {
        Ok(!rows(self.0, "SELECT 1 FROM receipts WHERE request = ?1", [request], |_| Ok(()))?.is_empty())
    }

    pub fn note(&self, request: &str) -> Result {
        run(self.0, "INSERT OR IGNORE INTO receipts (request) VALUES (?1)", [request]).map(drop)
    }

    /// A browser gives a request up long before its receipt goes.
    pub fn forget_old(&self) -> Result {
        run(self.0, "DELETE FROM receipts WHERE saved < datetime('now', '-30 days')", []).map(drop)
    }
}
