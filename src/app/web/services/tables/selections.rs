//! What each person has picked out on his screen. It is no part of the game, and is not stored.

use crate::{
    app::{
        Result,
        web::services::{lock::lock, visit::Visit},
    },
    magic::Request,
    play::Hint,
};

/// Fighters are known by their tokens, so one who has since lost his seat is not taken for another.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Those whom the GM's controls are for.
    pub fighters: Vec<String>,
    pub target: Option<ForOccasion<String>>,
    /// A spell that he is putting together.
    pub spell: Option<ForOccasion<Request>>,
    pub hint: Option<ForOccasion<Hint>>,
}

/// Something that was chosen for one fighter at one moment, which the token `occasion` stands for.
#[derive(Debug, Clone)]
pub struct ForOccasion<T> {
    pub occasion: String,
    pub chosen: T,
}

impl Visit {
    pub fn selection(&self, table: &str) -> Result<Selection> {
        let table = self.table(table)?;
        let selections = lock(&table.selections);
        Ok(selections.get(&self.player().map(str::to_owned)).cloned().unwrap_or_default())
    }

    pub fn select(&self, table: &str, selection: Selection) -> Result {
        let table = self.table(table)?;
        lock(&table.selections).insert(self.player().map(str::to_owned), selection);
        table.changed.send_replace(());
        Ok(())
    }
}
