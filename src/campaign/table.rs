//! A fight, kept in step with the files of those who sit at it.

use serde::{Deserialize, Serialize};

use super::{
    Chapter, HeroFile, Recorded,
    ledgers::{Ledger, Ledgers, Unshown},
};
use crate::{
    character::{Character, Goods},
    fight::{
        Presence, Profile, Refused, Who,
        log::{Holder, SheetEdit},
    },
    play::{Booking, Command, Directive, Fight, Reply, Setting, Viewer},
    rules::Rules,
};

/// A fighter who is someone that the app has stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Link {
    pub who: Who,
    pub character: String,
}

#[derive(Debug)]
pub(crate) struct Table {
    pub(super) fight: Fight,
    /// One whose joining has been undone stays here, for a redo, until his seat is taken.
    pub(super) links: Vec<Link>,
    pub(super) ledgers: Ledgers,
    /// The number of the chapter that it is in, if it is a campaign's live table.
    pub(super) chapter: Option<i64>,
    /// The chapter that has just ended, until it is taken for storing.
    pub(super) ended: Option<Chapter>,
    pub(super) recorded: Recorded,
}

/// All that is to be stored with a table's new steps.
pub(crate) struct Unstored {
    /// By id.
    pub heroes: Vec<(String, HeroFile)>,
    pub stash: Option<Goods>,
    pub ended: Option<Chapter>,
    pub recorded: Recorded,
}

impl Table {
    /// The files of those who are linked are yet to be given, with [`Self::open_ledger`].
    pub fn new(fight: Fight, links: Vec<Link>, chapter: Option<i64>) -> Self {
        Self { fight, links, ledgers: Ledgers::default(), chapter, ended: None, recorded: Recorded::default() }
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// For storing the fight and for its settings. A command has to go through [`Self::obey`], or no file hears of it.
    pub fn fight_mut(&mut self) -> &mut Fight {
        &mut self.fight
    }

    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn stash(&self) -> &Goods {
        &self.ledgers.stash
    }

    /// The file of a fighter who has one.
    pub fn character(&self, who: Who) -> Option<&Character> {
        self.ledgers.of(&self.links, who).map(|ledger| &ledger.character)
    }

    /// The links of those who are on the board.
    pub fn seated(&self) -> impl Iterator<Item = &Link> {
        let fighters = &self.fight.settled_scene().state.fighters;
        self.links.iter().filter(|link| fighters.get(link.who.index()).is_some_and(|it| it.presence != Presence::Left))
    }

    pub fn use_rules(&mut self, rules: &Rules) {
        if !self.fight.rules().is_same_as(rules) {
            self.fight.use_rules(rules);
            for ledger in self.ledgers.heroes.values_mut() {
                ledger.use_rules(rules);
            }
        }
    }

    /// Gives a hero's file as it now is.
    pub fn open_ledger(&mut self, id: &str, file: HeroFile) {
        self.ledgers.heroes.insert(id.into(), Ledger::new(file, self.fight.rules()));
    }

    /// Says whether a character is the GM's own.
    pub fn mark_npc(&mut self, id: &str, is_npc: bool) {
        if is_npc {
            self.ledgers.npcs.insert(id.into());
        } else {
            self.ledgers.npcs.remove(id);
        }
    }

    /// A further table with none of the campaign's own people at it has no part in the stash or the journal.
    pub fn is_for_practice(&self) -> bool {
        self.chapter.is_none() && self.links.is_empty()
    }

    fn show_holdings_to_fight(&mut self) {
        self.fight.keep_books(self.ledgers.holdings(&self.links, !self.is_for_practice()));
    }

    pub fn open_stash(&mut self, stash: Goods) {
        self.ledgers.stash = stash;
    }

    /// Tells the table of an edit that has been made on a hero's sheet, as a step that can be undone.
    pub fn log_edit(&mut self, id: &str, revision: i64, before: &Character, after: &Character) -> Result<(), Refused> {
        let Some(who) = self.seated().find(|link| link.character == id).map(|link| link.who) else { return Ok(()) };
        let changes = before.edits_to(after, self.fight.rules());
        if changes.is_empty() {
            return Ok(());
        }
        let edit = SheetEdit { revision, changes, before: before.text().into(), after: after.text().into() };
        let sheet = Profile::of_character(&after.sheet(self.fight.rules()));
        self.step(|fight| fight.take_in(who, &sheet, Some(edit), fight.is_at_rest()))
    }

    /// Makes each fighter as his file has him. New weapons and skills wait for the end of a fight, and for as long as
    /// something can be redone, which a new step would lose.
    pub fn catch_up(&mut self) -> Result<(), Refused> {
        self.catch_up_with(self.fight.is_at_rest() && !self.fight.can_redo())?;
        // The next line that is typed may name something that a hero has only just got.
        self.show_holdings_to_fight();
        Ok(())
    }

    pub(super) fn catch_up_with(&mut self, may_refit: bool) -> Result<(), Refused> {
        let is_ahead = |link: &&Link| match self.ledgers.heroes.get(&link.character).map(|ledger| ledger.unshown) {
            None | Some(Unshown::Nothing) => false,
            Some(Unshown::Build) => may_refit,
            Some(Unshown::Anything) => true,
        };
        for Link { who, character } in self.seated().filter(is_ahead).cloned().collect::<Vec<_>>() {
            self.take_in(who, may_refit)?;
            self.ledgers.heroes[&character].unshown = if may_refit { Unshown::Nothing } else { Unshown::Build };
        }
        Ok(())
    }

    pub(super) fn take_in(&mut self, who: Who, may_refit: bool) -> Result<(), Refused> {
        let Some(character) = self.character(who) else { return Ok(()) };
        let sheet = Profile::of_character(&character.sheet(self.fight.rules()));
        self.step(|fight| fight.take_in(who, &sheet, None, may_refit))
    }

    /// Carries out a command if this viewer may give it, with all that it does to the files and the stash.
    /// If it is refused and the table then [has something unstored](Self::has_unstored), it is half done, and the
    /// table has to be read afresh.
    pub fn obey(&mut self, command: Command, viewer: &Viewer) -> Result<Reply, Refused> {
        let is_at_rest = self.fight.is_at_rest();
        match &command {
            Command::Go | Command::Next | Command::Join(_) if is_at_rest && viewer.is_gm() => {
                // Someone may join before the last fight is wrapped up, and its award has to be there still.
                if !matches!(command, Command::Join(_)) || self.award_due().is_none() {
                    self.begin_chapter_if_due();
                }
                self.catch_up_with(true)?;
            }
            Command::Direct(Directive::Trade(trade)) | Command::Secretly(Directive::Trade(trade)) => {
                self.check_trade(trade)?;
            }
            _ => {}
        }
        if command.is_undo_or_redo() && viewer.is_gm() {
            // It may cross a step that brought in what happened elsewhere, which is still true.
            self.ledgers.heroes.values_mut().for_each(|ledger| ledger.unshown = Unshown::Anything);
        }
        let reply = match command {
            Command::Join(joining) => self.join(joining, None, viewer)?,
            command => self.step(|fight| fight.obey(command, viewer))?,
        };
        self.catch_up()?;
        Ok(reply)
    }

    /// Lets `change` take steps or undo them, and then sees to the files and the journal.
    pub(super) fn step<T>(&mut self, change: impl FnOnce(&mut Fight) -> Result<T, Refused>) -> Result<T, Refused> {
        let steps = self.fight.steps();
        self.show_holdings_to_fight();
        let result = change(&mut self.fight);
        for booking in self.fight.take_bookings() {
            // A new trade has been checked, so this is an undo or a redo, which would otherwise make things from nothing.
            if let Some((holder, lacking)) = self.ledgers.shortfall(&self.links, &booking) {
                let holder = match holder {
                    Holder::Stash => "the stash",
                    Holder::Fighter(who) => self.character(who).map_or("he", Character::name),
                };
                return Err(format!("that needs {lacking}, which {holder} no longer has; bring that back first").into());
            }
            // A file that cannot take a booking is left as it is, and does not stop the game.
            let _ = self.ledgers.write(&self.links, &booking, self.fight.rules());
        }
        if !self.is_for_practice() {
            self.recorded.note(&self.fight, steps);
        }
        result
    }

    /// Has all that `deeds` does undone as one.
    pub(super) fn as_one_step<T>(&mut self, deeds: impl FnOnce(&mut Self) -> Result<T, Refused>) -> Result<T, Refused> {
        let first = self.fight.steps();
        let result = deeds(self)?;
        self.fight.join_steps_from(first);
        Ok(result)
    }

    /// From now on, and for those who are here already.
    pub fn withhold_foes(&mut self) -> Result<(), Refused> {
        self.fight.withholds_foes = true;
        self.set_for_foes(Setting::Withheld(true))
    }

    pub fn set_for_foes(&mut self, setting: Setting) -> Result<(), Refused> {
        self.obey(Command::Set(self.fight.foes(), setting), &Viewer::Gm).map(drop)
    }

    /// Something that the GM does.
    pub(super) fn direct(&mut self, directive: Directive) -> Result<Reply, Refused> {
        self.obey(Command::Direct(directive), &Viewer::Gm)
    }

    /// Writes a booking that no step has made, for a table that an earlier version left part way through a fight.
    pub fn book(&mut self, booking: &Booking) {
        // As for any other booking, a file that cannot take it is left as it is.
        let _ = self.ledgers.write(&self.links, booking, self.fight.rules());
    }

    pub fn has_unstored(&self) -> bool {
        let has_changed_a_file = self.ledgers.heroes.values().any(|ledger| ledger.is_unstored);
        self.fight.has_unstored_steps() || has_changed_a_file || self.ended.is_some()
    }

    pub fn take_unstored(&mut self) -> Unstored {
        let mut heroes = Vec::new();
        for (id, ledger) in &mut self.ledgers.heroes {
            if std::mem::take(&mut ledger.is_unstored) {
                heroes.push((id.clone(), ledger.file()));
            }
        }
        Unstored {
            heroes,
            stash: std::mem::take(&mut self.ledgers.is_stash_unstored).then(|| self.ledgers.stash.clone()),
            ended: self.ended.take(),
            recorded: std::mem::take(&mut self.recorded),
        }
    }
}
