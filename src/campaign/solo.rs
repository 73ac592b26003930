//! A character on his own between games, so that his sheet follows the same rules as the table.

use std::collections::BTreeSet;

use super::{HeroFile, Link, Table};
use crate::{
    character::Character,
    dice::Dice,
    fight::{Action, Cast, Combatant, Encounter, Member, Plan, Refused, Side, Targets, Who},
    magic::Request,
    play::{Command, Directive, Fight, Matter, Reply, RollCall, Setting, Standing, Viewer},
    rules::{Activity, Rules, Time},
};

const HERO: Who = Who(0);

/// What a character can do from his sheet.
pub(crate) enum Solo {
    Cast(Box<Request>),
    Rest(Time, Activity),
    RegainFocus,
}

impl Solo {
    /// Plays it out, and gives the character as it leaves him, with what happened.
    pub fn play(&self, character: &Character, rules: &Rules, dice: Dice) -> Result<(Character, Reply), Refused> {
        let sheet = character.sheet(rules);
        if sheet.is_dead() {
            return Err(format!("{} is dead; only the GM can change that, by setting his hits", sheet.name).into());
        }
        let side = Side { members: vec![Member::of(Combatant::from(&sheet))], ..Side::default() };
        let fight = Fight::new(&Encounter::of_sides(rules, "", vec![side]), dice).starting_at(self.time_of_day(rules));
        let mut table = Table::new(fight, vec![Link { who: HERO, character: String::new() }], None);
        table.open_ledger("", HeroFile { character: character.clone(), undone_edits: BTreeSet::new() });
        // A sheet has no way to ask a question.
        for matter in [Matter::Boons, Matter::Fate] {
            table.fight.obey(Command::set(HERO, Setting::Standing(matter, Standing::Never)), &Viewer::Gm)?;
        }
        let reply = table.direct(self.directive(&table.fight)?)?;
        Ok((table.character(HERO).unwrap_or(character).clone(), reply))
    }

    /// A sheet has no clock, so a night's sleep is what begins a new day.
    fn time_of_day(&self, rules: &Rules) -> Time {
        match *self {
            Self::Rest(time, Activity::Sleeping) if time >= rules.book().combat.rest => Time(Time::DAY.0 - 1),
            _ => Time(0),
        }
    }

    fn directive(&self, fight: &Fight) -> Result<Directive, Refused> {
        Ok(match self {
            Self::Cast(request) => {
                let casting = fight.scene().casting(HERO, request)?;
                let cast = Cast { casting, targets: Targets::new(), at: None, fast: false, range: None };
                Directive::Declare(HERO, Plan::of(Action::Cast(cast)))
            }
            &Self::Rest(time, activity) => Directive::PassTime { time, activity, except: Vec::new() },
            Self::RegainFocus => Directive::CallRoll(vec![HERO], RollCall::RegainFocus),
        })
    }
}
