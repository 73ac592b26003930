//! The steps that hand out XP and goods.

use super::perform::{Performed, Performer};
use crate::{
    character::{Goods, Lot},
    fight::{
        Presence, Who,
        log::{Holder, News, Trade},
    },
    text::{list, name},
};

pub(super) const NO_SHEETS: &str = "things change hands only in the app, which keeps the heroes' sheets";

impl Performer<'_, '_> {
    fn has_sheet(&self, who: Who) -> bool {
        self.holdings.is_none_or(|holdings| holdings.of(Holder::Fighter(who)).is_some())
    }

    /// Only those of the named who are heroes of the party get any.
    pub(super) fn award(&mut self, named: &[Who], xp: i32, reason: &str, is_for_fight: bool) -> Performed {
        let roster = self.resolver.roster;
        let is_npc = |who: &Who| self.holdings.is_some_and(|holdings| holdings.npcs.contains(who));
        let in_party = named.iter().copied().filter(|who| roster.is_hero(*who) && !is_npc(who));
        let (heroes, sheetless): (Vec<Who>, Vec<Who>) = in_party.partition(|&who| self.has_sheet(who));
        if heroes.is_empty() && sheetless.is_empty() {
            return Err("only the party's heroes get XP".into());
        }
        if heroes.is_empty() {
            let names = list(sheetless.iter().map(|&who| roster.name(who)), "and");
            return Err(format!("no sheet is stored for {names}, so there is nowhere for XP to go").into());
        }
        self.resolver.announce(News::Award { heroes, xp, reason: name::one_line(reason), is_for_fight });
        Ok(())
    }

    pub(super) fn trade(&mut self, trade: &Trade) -> Performed {
        let holdings = self.holdings.ok_or(NO_SHEETS)?;
        let held_by = |holder: Holder| {
            holdings.of(holder).ok_or_else(|| match holder {
                Holder::Stash => "a table with none of the campaign's characters has no stash".into(),
                Holder::Fighter(_) => format!("{} has no sheet to keep things on", self.name_of(holder)),
            })
        };
        for (holder, goods) in trade.losses() {
            let lacking = goods.beyond(held_by(holder)?);
            if !lacking.is_empty() {
                return Err(format!("{} is short by {lacking}", self.name_of(holder)).into());
            }
        }
        for (holder, _) in trade.gains() {
            held_by(holder)?;
        }
        self.resolver.announce(News::Trade(trade.clone().into()));
        Ok(())
    }

    fn has_stash(&self) -> bool {
        self.holdings.is_some_and(|holdings| holdings.of(Holder::Stash).is_some())
    }

    fn name_of(&self, holder: Holder) -> &str {
        match holder {
            Holder::Stash => "the stash",
            Holder::Fighter(who) => self.resolver.roster.name(who),
        }
    }

    /// Rolls on the treasure table. What is rolled in the open goes to the stash, if there is one.
    pub(super) fn roll_treasure(&mut self, level: i32) -> Performed {
        let treasure =
            self.rules.roll_treasure(level, self.resolver.decider.dice).map_err(|error| error.to_string())?;
        let goods = Goods::of_treasure(self.rules, &treasure);
        self.resolver.announce(News::Treasure(treasure));
        if self.has_stash() && !self.is_secret && !goods.is_empty() {
            self.trade(&Trade::Find { finder: Holder::Stash, goods })?;
        }
        Ok(())
    }

    pub(super) fn take_treasure(&mut self, goods: &Goods, level: Option<i32>) -> Performed {
        if std::mem::replace(&mut self.situation.is_treasure_taken, true) {
            return Err("the party has this scene's treasure already".into());
        }
        if !goods.is_empty() {
            self.trade(&Trade::Find { finder: Holder::Stash, goods: goods.clone() })?;
        }
        level.map_or(Ok(()), |level| self.roll_treasure(level))
    }

    /// Takes the fallen off the board. The foes' gear goes to the stash, if anyone is on his feet to take it.
    pub(super) fn clear_fallen(&mut self) {
        let fallen: Vec<Who> = self.resolver.scene().fallen().collect();
        if fallen.is_empty() {
            return;
        }
        self.resolver.announce(News::FallenCleared);
        let can_loot = self.has_stash() && self.resolver.scene().does_party_hold_the_field();
        let mut loose = Goods::default();
        for who in fallen {
            let leaves_gear =
                self.resolver.roster.opposes_party(who) && self.resolver.state[who].presence != Presence::Fled;
            let holdings = self.holdings.filter(|_| can_loot && leaves_gear);
            match holdings.map(|holdings| holdings.of(Holder::Fighter(who))) {
                Some(Some(goods)) => self.loot(Some(who), goods.clone()),
                Some(None) => loose.extend(self.gear_of(who)),
                None => {}
            }
            self.resolver.remove(who, Presence::Left);
        }
        self.loot(None, loose);
    }

    fn loot(&mut self, from: Option<Who>, goods: Goods) {
        if !goods.is_empty() {
            self.resolver.announce(News::Trade(Trade::Loot { from, goods }.into()));
        }
    }

    /// The weapons, ammunition and armor of a fighter who has no sheet.
    fn gear_of(&self, who: Who) -> Vec<Lot> {
        let (profile, fighter) = (self.resolver.roster.profile(who), &self.resolver.state[who]);
        let creature = profile.creature.as_ref().and_then(|id| self.rules.book().creatures.get(id));
        let mut gear = Vec::new();
        for (place, supply) in profile.arsenal.supplies.iter().enumerate().filter(|(_, supply)| !supply.daily) {
            // A creature's weapon goes by the id of its attack.
            let weapon = creature.and_then(|creature| creature.attacks.get(&supply.id)?.weapon.as_ref());
            let lot = Lot::of_id(self.rules, weapon.unwrap_or(&supply.id));
            gear.extend(lot.map(|lot| lot.with_count(fighter.owns(profile, place).max(0).unsigned_abs())));
        }
        let armor = creature.iter().flat_map(|creature| &creature.wears);
        gear.extend(armor.filter_map(|id| Lot::of_id(self.rules, id).ok()));
        gear
    }
}
