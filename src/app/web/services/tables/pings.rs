//! Pointing at the map, for everyone to see. It is no part of the game, and is not stored.

use std::time::{Duration, Instant};

use crate::{
    app::{
        Result,
        web::services::{lock::lock, visit::Visit},
    },
    fight::Point,
};

/// Someone who opens the table later than this is not shown it.
const LASTS: Duration = Duration::from_secs(5);

#[derive(Debug, Clone)]
pub struct Ping {
    pub at: Point,
    /// The name of whoever pointed.
    pub by: String,
    /// Counts the table's pings, so that a second on the same spot shows too.
    pub number: u64,
    time: Instant,
}

impl Visit {
    pub fn ping(&self, table: &str, at: Point, by: String) -> Result {
        let table = self.table(table)?;
        let mut last = lock(&table.ping);
        let number = last.as_ref().map_or(0, |ping| ping.number + 1);
        *last = Some(Ping { at, by, number, time: Instant::now() });
        table.changed.send_replace(());
        Ok(())
    }

    pub fn latest_ping(&self, table: &str) -> Result<Option<Ping>> {
        let table = self.table(table)?;
        Ok(lock(&table.ping).clone().filter(|ping| ping.time.elapsed() < LASTS))
    }
}
