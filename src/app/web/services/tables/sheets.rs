//! Keeping a table and its characters' sheets in step, and storing both together.

use rusqlite::Connection;

use super::seated::{Seated, SheetChange};
use crate::{
    Rules, Sheet,
    app::{
        Result,
        store::{Characters, Fights},
        web::services::visit::Visit,
    },
    character::Current,
    fight::{Presence, Profile},
    play::{Adjustment, Command, Directive, Figure, Viewer},
};

impl Seated {
    /// Between fights the sheets are the truth, so a rest or an edit there comes to the table. Gives whether any did.
    pub(super) fn catch_up(&mut self, visit: &Visit) -> bool {
        let steps_before = self.fight.steps();
        for link in &mut self.links.fighters {
            if self.fight.scene().state[link.who].presence == Presence::Left {
                continue;
            }
            let stored = visit.app.store.read(|db| Characters(db).get(&link.character, None)?.character());
            let Ok(character) = stored else { continue };
            let sheet = character.sheet(&visit.rules);
            for adjustment in changes_on(&sheet, self.fight.roster.profile(link.who), link.written) {
                // What the table refuses, such as SP for the dead, stays on the sheet alone.
                let _ = self.fight.obey(Command::Direct(Directive::adjust(link.who, adjustment)), &Viewer::Gm);
            }
            link.written = self.fight.current(link.who);
        }
        self.fight.steps() > steps_before
    }

    /// Stores the fight and, outside the fighting, what it has done to the sheets: all or none.
    pub(super) fn store(&mut self, visit: &Visit, id: &str, request: Option<String>) -> Result {
        if self.is_at_rest() {
            self.note_changed_figures();
        }
        let sheet_changes = std::mem::take(&mut self.sheet_changes);
        let parts = self.fight.changes();
        let links = self.links_as_json();
        let id = id.to_owned();
        let rules = visit.rules.clone();
        visit.app.store.write(move |db| {
            for (character, change) in sheet_changes {
                write_sheet(db, &rules, &character, change)?;
            }
            if let Some(request) = request {
                Fights(db).note_applied(&id, &request)?;
            }
            Fights(db).save(&id, &parts, &links)
        })
    }

    pub(super) fn links_as_json(&self) -> String {
        serde_json::to_string(&self.links).unwrap_or_default()
    }

    fn note_changed_figures(&mut self) {
        for link in &mut self.links.fighters {
            let after = self.fight.current(link.who);
            let before = std::mem::replace(&mut link.written, after);
            if after != before {
                self.sheet_changes.push((link.character.clone(), SheetChange::Figures { before, after }));
            }
        }
    }
}

/// What has changed on a sheet since the table last wrote to it.
fn changes_on(sheet: &Sheet, seated: &Profile, written: Current) -> Vec<Adjustment> {
    let now = sheet.current;
    // Only the GM can put hits above a fighter's full number.
    let most_hits = seated.hits.max(written.hits.unwrap_or(0));
    let hits = now.hits.unwrap_or(sheet.hits.total().min(seated.hits)).min(most_hits);
    let spell_points = sheet.spell_points_now().min(seated.spell_points);
    let figures = [
        (Figure::Hits, hits, written.hits),
        (Figure::SpellPoints, spell_points, written.spell_points.map(i32::from)),
        (Figure::FatePoints, sheet.fate_points(), written.fate_points.map(i32::from)),
    ];
    let mut changes = Vec::new();
    for (figure, value, was) in figures {
        if Some(value) != was {
            changes.push(Adjustment::Set(figure, figure.bounds().clamp(value)));
        }
    }
    if now.focus != written.focus {
        changes.push(Adjustment::Focus(now.focus));
    }
    changes
}

/// A sheet that cannot be read or changed is left alone, and does not stop the game.
fn write_sheet(db: &Connection, rules: &Rules, id: &str, change: SheetChange) -> Result {
    let Ok(stored) = Characters(db).get(id, None) else { return Ok(()) };
    let Ok(old) = stored.character() else { return Ok(()) };
    let changed = match change {
        SheetChange::Figures { before, after } => old.after_play(rules, before, after),
        SheetChange::Xp(xp) => old.with_award(rules, xp),
    };
    if let Ok(new) = changed
        && new.text() != old.text()
    {
        let revision = stored.listed.revision;
        Characters(db).save(id, revision, Some(revision), new.text(), &new.sheet(rules), "Results from the table")?;
    }
    Ok(())
}
