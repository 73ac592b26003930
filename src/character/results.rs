//! Writing the results of play into a hero's file, and taking one edit back from among them.

use toml_edit::DocumentMut;

use super::{Character, Current, current::Unhurt, document::Section};
use crate::rules::Rules;

/// The keys that change in play. The rest of a file is how the hero is built.
const PLAYED_KEYS: [&str; 4] = ["current", "equipment", "xp", "notes"];

fn as_document(current: &Current) -> Result<DocumentMut, String> {
    toml_edit::ser::to_document(current).map_err(|error| error.to_string())
}

impl Character {
    /// The character with the change from `before` to `after` made to him, and the rest left alone.
    pub(crate) fn after_play(&self, unhurt: Unhurt, before: &Current, after: &Current) -> Result<Self, String> {
        self.with_current(&self.ledger.current.changed(before, after, unhurt))
    }

    /// Only the keys that differ are written, so that the others keep their comments.
    pub(super) fn with_current(&self, current: &Current) -> Result<Self, String> {
        if *current == self.ledger.current {
            return Ok(self.clone());
        }
        let (old, new) = (as_document(&self.ledger.current)?, as_document(current)?);
        let usual = as_document(&Current::default())?;
        let written = |document: &DocumentMut, key: &str| document.get(key).map(ToString::to_string);
        self.edited(|root| {
            let mut table = root.table("current", false)?;
            for (key, _) in new.iter().chain(old.iter()).filter(|(key, _)| written(&old, key) != written(&new, key)) {
                let value = new.get(key).filter(|_| written(&new, key) != written(&usual, key));
                table.set(key, value.and_then(|item| item.clone().into_value().ok()));
            }
            Some(())
        })
    }

    /// The XP that he has. One who tracks none has what his levels took.
    pub(crate) fn xp(&self, rules: &Rules) -> i64 {
        self.ledger.xp.as_ref().map_or_else(|| self.xp_spent(rules), |xp| xp.value.into())
    }

    /// The XP that his levels took.
    pub(crate) fn xp_spent(&self, rules: &Rules) -> i64 {
        let earned = self.ledger.levels.iter().skip(1).filter(|level| !level.granted).count() as i64;
        earned * i64::from(rules.book().character.xp_per_level)
    }

    pub(crate) fn with_award(&self, rules: &Rules, xp: i64) -> Result<Self, String> {
        self.with_values([("xp", (self.xp(rules) + xp).clamp(0, u32::MAX.into()).to_string())])
    }

    /// The character with an edit that led `from` one text `to` another made to him, and all that has happened since
    /// kept. Swapping the two takes the edit back. What he has bought follows only if nothing has been bought since.
    pub(crate) fn with_edit(&self, rules: &Rules, from: &Self, to: &Self) -> Result<Self, String> {
        if self.build_text() == from.build_text() {
            to.with_play_between(rules, from, self)
        } else {
            self.with_play_between(rules, from, to)
        }
    }

    pub(super) fn build_text(&self) -> Option<String> {
        let mut document: DocumentMut = self.text().parse().ok()?;
        let mut root = Section::root(&mut document);
        PLAYED_KEYS.into_iter().for_each(|key| root.set(key, None));
        Some(document.to_string())
    }

    fn with_play_between(&self, rules: &Rules, before: &Self, after: &Self) -> Result<Self, String> {
        let (old_goods, new_goods) = (before.goods(rules), after.goods(rules));
        let mut character = self.with_exchange(rules, &old_goods.beyond(&new_goods), &new_goods.beyond(&old_goods))?;
        if before.ledger.current != after.ledger.current {
            let unhurt = character.sheet(rules).unhurt();
            character = character.after_play(unhurt, &before.ledger.current, &after.ledger.current)?;
        }
        if before.value("xp") != after.value("xp") {
            character = character.with_award(rules, after.xp(rules) - before.xp(rules))?;
        }
        if before.ledger.notes != after.ledger.notes {
            character = character.with_values([("notes", after.ledger.notes.clone())])?;
        }
        Ok(character)
    }
}
