//! What can be asked of a table, and how it reaches the fight.

use indexmap::IndexSet;

use super::seated::{Award, Seated, SheetChange};
use crate::{
    Combatant, Reply,
    app::{Error, Result, web::services::visit::Visit},
    play::{Command, Directive, Joining, SideChoice, Viewer},
};

/// The most characters that one player may have at a table.
const MOST_SEATS_EACH: usize = 8;

/// Something asked of a table.
pub enum Deed {
    Command(Command),
    /// A stored character joins. Only the GM may name a side.
    Seat {
        character: String,
        side: Option<String>,
    },
    Award(i32),
    /// Undoes until only so many steps stand.
    UndoTo(usize),
}

impl Deed {
    pub(super) fn is_undo_or_redo(&self) -> bool {
        match self {
            Self::Command(command) => command.is_undo_or_redo(),
            Self::UndoTo(_) => true,
            Self::Seat { .. } | Self::Award(_) => false,
        }
    }
}

impl From<Command> for Deed {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Directive> for Deed {
    fn from(directive: Directive) -> Self {
        Self::Command(Command::Direct(directive))
    }
}

impl Seated {
    pub(super) fn perform(&mut self, visit: &Visit, viewer: &Viewer, deed: Deed) -> Result<Reply> {
        let is_redo = matches!(deed, Deed::Command(Command::Redo(_)));
        let reply = match deed {
            Deed::Command(command) => self.fight.obey(command, viewer)?,
            Deed::Seat { character, side } => self.seat(visit, viewer, character, side)?,
            Deed::Award(xp) => self.award(viewer, xp)?,
            Deed::UndoTo(steps) => self.undo_to(viewer, steps)?,
        };
        if is_redo {
            self.restore_redone();
        }
        self.set_aside_undone();
        Ok(reply)
    }

    fn undo_to(&mut self, viewer: &Viewer, steps: usize) -> Result<Reply> {
        while self.fight.steps() > steps {
            self.fight.obey(Command::Undo(1), viewer)?;
        }
        Ok(Reply::default())
    }

    fn seat(&mut self, visit: &Visit, viewer: &Viewer, character: String, side: Option<String>) -> Result<Reply> {
        let stored = visit.stored(&character, None)?;
        if !visit.may_change(&stored.listed) {
            return Err(Error::Refused(format!("{} is not yours", stored.listed.name)));
        }
        if self.seats(&character) {
            return Err(Error::Refused(format!("{} is already at this table", stored.listed.name)));
        }
        let own_seats = self.characters_here().filter(|link| viewer.plays(link.who)).count();
        if !viewer.is_gm() && own_seats >= MOST_SEATS_EACH {
            return Err(Error::Refused(format!("a player has at most {MOST_SEATS_EACH} characters at one table")));
        }
        let side = side.filter(|_| viewer.is_gm()).map_or(SideChoice::Party, SideChoice::Named);
        let combatant = Combatant::from(&stored.character()?.sheet(&visit.rules));
        // The engine leaves all seating to the GM, so it is on his behalf that a player's character is let in.
        let reply = self.fight.obey(Command::Join(Joining { side, ..Joining::of(combatant) }), &Viewer::Gm)?;
        for &who in &reply.seated {
            self.link(who, character.clone());
        }
        Ok(if viewer.is_gm() { reply } else { Reply::default() })
    }

    fn award(&mut self, viewer: &Viewer, xp: i32) -> Result<Reply> {
        if !self.owes_xp() || !viewer.is_gm() {
            return Err(Error::Refused("XP are the GM's to give, once, when a fight has ended".into()));
        }
        // The GM can bring back a character who has since sat down again, and he is still paid once.
        let characters: IndexSet<String> = self.characters_here().map(|link| link.character.clone()).collect();
        let award = Award {
            fight: self.fight.fights_begun(),
            step: self.fight.steps(),
            xp,
            characters: characters.into_iter().collect(),
        };
        let reply = self.fight.obey(Command::Direct(Directive::AwardXp(xp)), viewer)?;
        self.sheet_changes.extend(award.changes(xp));
        self.links.awards.push(award);
        Ok(reply)
    }

    /// Takes back the links and awards of steps that no longer stand, and keeps them while a redo could want them.
    fn set_aside_undone(&mut self) {
        let links = &mut self.links;
        let seats = self.fight.roster.seats.len();
        for mut link in links.fighters.extract_if(.., |link| link.who.index() >= seats) {
            if let Some(after) = link.seated_with {
                let before = std::mem::replace(&mut link.written, after);
                self.sheet_changes.push((link.character.clone(), SheetChange::Figures { before, after }));
            }
            links.undone_fighters.push(link);
        }
        for award in links.awards.extract_if(.., |award| award.step >= self.fight.steps()) {
            self.sheet_changes.extend(award.changes(-award.xp));
            links.undone_awards.push(award);
        }
        if !self.fight.can_redo() {
            links.undone_fighters.clear();
            links.undone_awards.clear();
        }
    }

    fn restore_redone(&mut self) {
        let links = &mut self.links;
        let seats = self.fight.roster.seats.len();
        links.fighters.extend(links.undone_fighters.extract_if(.., |link| link.who.index() < seats));
        for award in links.undone_awards.extract_if(.., |award| award.step < self.fight.steps()) {
            self.sheet_changes.extend(award.changes(award.xp));
            links.awards.push(award);
        }
        links.awards.sort_by_key(|award| award.step);
    }
}

impl Award {
    /// So many XP, for each of its characters.
    fn changes(&self, xp: i32) -> impl Iterator<Item = (String, SheetChange)> {
        self.characters.iter().map(move |character| (character.clone(), SheetChange::Xp(xp)))
    }
}
