//! The steps between fights: XP, goods, clearing the board, a new scene and group rolls.

use super::{
    Arrival, Check, GroupRoll, RollCall, Situation,
    perform::{Performed, Performer},
};
use crate::{
    character::{Goods, Lot},
    fight::{
        Entrance, Presence, Who,
        log::{Holder, News, Trade},
    },
    text::{list, name},
};

impl Performer<'_, '_> {
    fn has_sheet(&self, who: Who) -> bool {
        self.holdings.is_none_or(|holdings| holdings.of(Holder::Fighter(who)).is_some())
    }

    /// Only those of the named who are heroes of the party get any.
    pub(super) fn award(&mut self, named: &[Who], xp: i32, reason: &str) -> Performed {
        let roster = self.resolver.roster;
        let in_party = named.iter().copied().filter(|&who| roster.is_hero(who));
        let (heroes, sheetless): (Vec<Who>, Vec<Who>) = in_party.partition(|&who| self.has_sheet(who));
        if heroes.is_empty() && sheetless.is_empty() {
            return Err("only the party's heroes get XP".into());
        }
        if heroes.is_empty() {
            let names = list(sheetless.iter().map(|&who| roster.name(who)), "and");
            return Err(format!("no sheet is stored for {names}, so there is nowhere for XP to go").into());
        }
        self.resolver.announce(News::Award { heroes, xp, reason: name::one_line(reason) });
        Ok(())
    }

    pub(super) fn trade(&mut self, trade: &Trade) -> Performed {
        let holdings = self.holdings.ok_or(NO_SHEETS)?;
        let held_by = |holder: Holder| {
            holdings.of(holder).ok_or_else(|| format!("{} has no sheet to keep things on", self.name_of(holder)))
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
        if self.holdings.is_some() && !self.is_secret && !goods.is_empty() {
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

    /// Takes the fallen off the board, and the gear of those who were foes to the stash.
    pub(super) fn clear_fallen(&mut self) {
        let fallen: Vec<Who> = self.resolver.scene().fallen().collect();
        if fallen.is_empty() {
            return;
        }
        self.resolver.announce(News::FallenCleared);
        let mut loose = Goods::default();
        for who in fallen {
            let holdings = self.holdings.filter(|_| self.resolver.roster.opposes_party(who));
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

    /// The party leaves everyone else behind, with its cover and its positions.
    pub(super) fn arrive(&mut self, arrival: &Arrival) -> Performed {
        if self.resolver.state.is_fighting {
            return Err("a fight is on; end it before the party moves on".into());
        }
        self.clear_fallen();
        let resolver = &mut self.resolver;
        let mut arrived = 0;
        for who in resolver.state.everyone() {
            let is_in_party = resolver.roster.party == Some(resolver.roster.side_of(who));
            if !is_in_party && resolver.state[who].presence != Presence::Left {
                resolver.remove(who, Presence::Left);
            }
            let fighter = &mut resolver.state[who];
            fighter.statuses.retain(|status| !status.condition().is_some_and(|it| it.is_of_the_place()));
            fighter.at = None;
            if fighter.presence == Presence::Left {
                continue;
            }
            let past_the_last = (arrived + 1_usize).saturating_sub(arrival.spots.len());
            fighter.at = arrival.spots.get(arrived).or(arrival.spots.last()).map(|spot| spot.in_line(past_the_last));
            arrived += 1;
            let entrance = Entrance { surprised: arrival.surprised, ..Entrance::default() };
            resolver.state.make_entrance(resolver.roster, who, entrance);
            resolver.gather(who);
        }
        resolver.state.round = 0;
        resolver.state.winner = None;
        *self.situation = Situation { scene: Some(arrival.scene.clone()), ..Situation::default() };
        resolver.announce(News::Arrival { name: arrival.name.clone(), place: arrival.place.clone() });
        Ok(())
    }

    /// He takes up a position beside his side, if the others have one.
    pub(super) fn come_back(&mut self, who: Who) -> Performed {
        let resolver = &mut self.resolver;
        if resolver.state[who].presence != Presence::Left {
            return Err(format!("{} has not left", resolver.roster.name(who)).into());
        }
        let mut placed: Vec<Who> =
            resolver.state.present().filter(|&other| resolver.state[other].at.is_some()).collect();
        placed.sort_by_key(|&other| !resolver.roster.are_foes(who, other));
        let beside = placed.last().and_then(|&other| resolver.state[other].at).map(|at| at.in_line(1));
        resolver.state[who].at = beside.map(|beside| resolver.state[who].at.unwrap_or(beside));
        resolver.come_back(who);
        Ok(resolver.state.check_room_for(0)?)
    }

    pub(super) fn ask_for_roll(&mut self, fighters: &[Who], check: &Check, tn: i32) -> Performed {
        let &first = fighters.first().ok_or("there is nobody to ask")?;
        let what = match check {
            Check::Save(stat) => format!("a {} Save", stat.short()),
            Check::Skill(id) => self.resolver.roster.profile(first).skill(id).map_or(&**id, |it| &it.name).to_owned(),
        };
        for &who in fighters {
            self.test(who, check)?;
        }
        self.resolver.announce(News::RollAsked { what: what.clone(), tn });
        self.situation.group_roll = Some(GroupRoll { check: check.clone(), tn, what, yet_to_roll: fighters.to_vec() });
        Ok(())
    }

    pub(super) fn make_asked_roll(&mut self, fighters: &[Who]) -> Performed {
        let mut asked = self.situation.group_roll.take().ok_or(NOT_ASKED)?;
        for &who in fighters {
            let place = asked.yet_to_roll.iter().position(|&other| other == who).ok_or(NOT_ASKED)?;
            asked.yet_to_roll.remove(place);
            self.roll(who, &RollCall::Check { check: asked.check.clone(), tn: asked.tn })?;
        }
        self.situation.group_roll = Some(asked).filter(|asked| !asked.yet_to_roll.is_empty());
        Ok(())
    }
}

pub(super) const NO_SHEETS: &str = "things change hands only in the app, which keeps the heroes' sheets";
const NOT_ASKED: &str = "that roll has been made already";
