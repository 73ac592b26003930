//! XP, by the table of awards.

use super::Table;
use crate::{
    character::NextLevel,
    fight::{Refused, Who, log::News},
    play::{Directive, Reply},
    rules::{Activity, Rules, Time, Unit},
    text::{Id, list},
};

/// The one award that a negative one can come off.
const BASE_AWARD: &str = "adventure";
const FIGHT_WON: &str = "encounter-won";
const FIGHT_LOST: &str = "encounter-lost";

/// Long enough for what lasts a few rounds to wear off, and for weapons to be picked up.
const BREATHER: Time = Time(Unit::Minute.rounds());

/// Some rows of the table, and whatever the GM adds to them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Awards {
    pub ids: Vec<Id>,
    pub extra: i32,
}

impl Awards {
    /// It is never negative.
    pub fn xp(&self, rules: &Rules) -> i32 {
        let (mut base, mut others) = (0, self.extra.max(0));
        for award in self.ids.iter().filter_map(|id| rules.book().awards.get(id)) {
            if award.xp < 0 || *award.id == *BASE_AWARD {
                base += award.xp;
            } else {
                others += award.xp;
            }
        }
        base.max(0) + others
    }

    pub fn is_for_a_fight(&self) -> bool {
        self.ids.iter().any(|id| [FIGHT_WON, FIGHT_LOST].contains(&&**id))
    }

    pub fn reason(&self, rules: &Rules) -> String {
        let awards = self.ids.iter().filter_map(|id| rules.book().awards.get(id));
        list(awards.map(|award| award.name.to_lowercase()), "and")
    }
}

impl Table {
    /// The award for the fight that has just ended, unless it has been given.
    pub fn award_due(&self) -> Option<Awards> {
        let fight = &self.fight;
        let has_a_survivor = self.heroes().any(|who| fight.settled_scene().state[who].is_present());
        if fight.is_fighting() || fight.round() == 0 || !has_a_survivor {
            return None;
        }
        let is_award = |news: &News| matches!(news, News::Award { is_for_fight: true, .. } | News::OldAward { .. });
        let last = fight.news().rfind(|news| is_award(news) || matches!(news, News::Ended { .. }));
        if last.is_some_and(is_award) {
            return None;
        }
        let has_won = fight.settled_scene().state.winner == fight.roster.party;
        Some(Awards { ids: vec![Id::new(if has_won { FIGHT_WON } else { FIGHT_LOST })], extra: 0 })
    }

    /// None for a fighter who has no file.
    pub fn next_level(&self, who: Who) -> Option<NextLevel> {
        self.ledgers.of(&self.links, who).map(|ledger| ledger.next_level)
    }

    /// Gives each living hero the XP for the fight that has just ended.
    pub fn award_for_fight(&mut self, xp: i32) -> Result<Reply, Refused> {
        let due = self.award_due().ok_or("the XP for that fight have been given already")?;
        let rules = self.fight.rules();
        let reason = if xp == due.xp(rules) { due.reason(rules) } else { String::new() };
        let heroes = self.fight.settled_scene().state.present().collect();
        self.direct(Directive::Award { heroes, xp, reason, is_for_fight: true })
    }

    /// Gives the usual XP for a fight that the GM is moving on from, if he has not seen to them.
    pub(super) fn award_if_due(&mut self) -> Result<(), Refused> {
        let Some(due) = self.award_due() else { return Ok(()) };
        self.award_for_fight(due.xp(self.fight.rules())).map(drop)
    }

    /// Gives the XP, if they are due, and takes the fallen off the board. A little time passes, unless someone bleeds.
    pub fn wrap_up(&mut self, xp: Option<i32>) -> Result<Reply, Refused> {
        self.as_one_step(|table| {
            if let Some(xp) = xp.filter(|_| table.award_due().is_some()) {
                table.award_for_fight(xp)?;
            }
            let reply = table.direct(Directive::Clear)?;
            if table.fight.settled_scene().can_pass_time().is_ok() {
                table.direct(Directive::PassTime { time: BREATHER, activity: Activity::Active, except: Vec::new() })?;
            }
            Ok(reply)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failing_for_good_comes_off_the_base_award_only() {
        let rules = Rules::built_in().unwrap();
        let xp = |ids: &[&str]| Awards { ids: ids.iter().map(|id| Id::new(id)).collect(), extra: 0 }.xp(&rules);
        assert_eq!(xp(&["adventure", "adventure-lost", "session"]), 30 - 20 + 50);
        assert_eq!(xp(&["adventure-lost", "session"]), 50);
        assert_eq!(xp(&["adventure-lost"]), 0);
    }
}
