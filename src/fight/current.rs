//! A fighter as a hero's file has him, and the other way round.

use super::{
    Decider, Fighter, Presence, Profile, Resolver, Roster, Scene, Status, StatusKind, Who, ailments::Ailments,
    log::Override,
};
use crate::{
    character::{Current, LastingEffect, MOST_EFFECTS, Supply, Unhurt, Wound, Wounds, small},
    magic::Mana,
    rules::{CORE, Condition, Stat, Time},
    text::name,
};

/// The most that a file may say of one wound, as the most that blows could do.
const WORST_WOUND: Wound = Wound { blows: 100, damage: 1_000_000 };

impl Condition {
    /// Whether it comes of where he stands or of the fight there, and so is left behind with the place.
    pub fn is_of_the_place(self) -> bool {
        let has_given_up = matches!(self, Self::Fleeing | Self::Surrendered);
        has_given_up
            || matches!(self, Self::Surprised | Self::Unaware | Self::Behind | Self::HalfCover | Self::FullCover)
    }
}

impl Status {
    /// None for what only the table keeps. A secret is among those, since a player can read his own file.
    fn as_effect(&self, clock: i32) -> Option<LastingEffect> {
        if self.secret || self.from > clock || self.condition().is_some_and(Condition::is_of_the_place) {
            return None;
        }
        let left = self.until.map(|until| Time::of(i64::from(until) - i64::from(clock) + 1));
        let lasting = LastingEffect { left, ..LastingEffect::default() };
        Some(match self.kind.clone() {
            StatusKind::Condition { condition, .. } => LastingEffect { condition: Some(condition), ..lasting },
            StatusKind::Anointed { damage, blows } => LastingEffect { anointed: Some(damage), blows, ..lasting },
            StatusKind::Modifier { to, by, label, source, origin, magical, skill, next_roll_only } => LastingEffect {
                name: label.into(),
                to: Some(to),
                by: by.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
                source,
                origin: if origin == CORE { String::new() } else { origin.into() },
                magical,
                skill,
                next_roll_only,
                ..lasting
            },
        })
    }

    pub fn of_effect(effect: &LastingEffect, clock: i32) -> Option<Self> {
        let kind = match (effect.condition, effect.to, effect.anointed) {
            (Some(condition), ..) => StatusKind::Condition { condition, by: None },
            (_, Some(to), _) => StatusKind::Modifier {
                to,
                by: effect.by.into(),
                label: name::tidy(&effect.name).into(),
                source: effect.source.clone(),
                origin: if effect.origin.is_empty() { CORE } else { &effect.origin }.into(),
                magical: effect.magical,
                skill: effect.skill.clone(),
                next_roll_only: effect.next_roll_only,
            },
            (.., damage) => StatusKind::Anointed { damage: damage?, blows: effect.blows.map(|blows| blows.max(1)) },
        };
        Some(Self::new(kind, clock, effect.left.map(|left| clock.saturating_add(left.0.max(1) - 1))))
    }
}

impl Supply {
    /// Whether it is so many uses a day, and not things that he carries.
    fn is_rationed(&self) -> bool {
        self.daily && self.count != i32::MAX
    }
}

impl Ailments {
    /// As a file has them, with what no file holds left as it is.
    fn taking_on(&self, current: &Current) -> Self {
        let Wounds { head, arm, off_arm, leg } = current.wounds;
        let wounds = [head, arm, off_arm, leg].map(|wound| Wound {
            blows: wound.blows.clamp(0, WORST_WOUND.blows),
            damage: wound.damage.clamp(0, WORST_WOUND.damage),
        });
        let drained = std::array::from_fn(|index| {
            let known = current.stat_damage.get(&Stat::ALL[index]).copied().map_or(0, i32::from);
            known + self.secretly_drained[index]
        });
        let withered = Stat::IN_HITS.iter().map(|&stat| drained[stat as usize]).sum();
        Self {
            burns: current.burns.into(),
            venom: current.venom.into(),
            wounds,
            drained,
            withered: if drained == self.drained { self.withered } else { withered },
            rested: current.rested.map_or(0, |time| time.0),
            bedridden: current.bedridden.map_or(0, |time| time.0),
            tended: current.tended.into(),
            cast_today: current.cast_today.clone(),
            ..*self
        }
    }
}

impl Fighter {
    /// A fighter as he would be with nothing the matter, whatever he sat down with.
    pub fn unhurt(roster: &Roster, who: Who) -> Self {
        let profile = roster.profile(who);
        let mut fighter = Self::new(profile, None, 0);
        fighter.take_on(profile, &Current { focus: profile.current.focus, ..Current::default() }, 0);
        fighter.hits = profile.hits;
        fighter.refresh(roster, 0);
        fighter
    }

    /// How many of a supply are his, counting any that lie on the ground.
    pub fn owns(&self, profile: &Profile, supply: usize) -> i32 {
        let is_of_supply = |(arm, _): &&(u8, _)| profile.arsenal.arms[usize::from(*arm)].supply == supply;
        self.stocks[supply].left + self.dropped.iter().filter(is_of_supply).count() as i32
    }

    /// Takes on all that a file says but the hits, which have consequences.
    pub(super) fn take_on(&mut self, profile: &Profile, current: &Current, clock: i32) {
        let points = current.spell_points.map_or(profile.spell_points, |left| profile.spell_points.min(left.into()));
        self.mana = Mana::with_part(points, current.spell_point_part);
        self.focus = current.focus;
        self.bleeding = current.bleeding.into();
        self.ailments = self.ailments.taking_on(current).into();
        for (stock, supply) in self.stocks.iter_mut().zip(&profile.arsenal.supplies) {
            if supply.is_rationed() {
                let used = current.used_today.get(&supply.id).copied().map_or(0, i32::from);
                stock.left = (supply.count - used).max(0);
            }
        }
        self.take_on_effects(&current.effects, clock);
    }

    /// A status that is already as the file has it is kept, since it also knows who caused it.
    fn take_on_effects(&mut self, effects: &[LastingEffect], clock: i32) {
        let mut lacking: Vec<Status> = effects.iter().filter_map(|effect| Status::of_effect(effect, clock)).collect();
        lacking.retain(|status| status.as_effect(clock).is_some());
        self.statuses.retain(|status| {
            let Some(effect) = status.as_effect(clock) else { return true };
            let place = lacking.iter().position(|wanted| wanted.as_effect(clock).as_ref() == Some(&effect));
            place.map(|place| lacking.remove(place)).is_some()
        });
        self.statuses.extend(lacking);
    }

    /// Makes what he owns of each supply that he carries what `sheet` says.
    fn restock(&mut self, profile: &Profile, sheet: &Profile) {
        for (place, supply) in profile.arsenal.supplies.iter().enumerate().filter(|(_, supply)| !supply.daily) {
            let wanted = sheet.arsenal.supplies.iter().find(|other| other.is_same_as(supply)).map_or(0, |it| it.count);
            let lying = self.owns(profile, place) - self.stocks[place].left;
            self.stocks[place].left = (wanted - lying).max(0);
            if wanted < lying {
                self.dropped.retain(|(arm, _)| profile.arsenal.arms[usize::from(*arm)].supply != place);
                self.stocks[place].left = wanted;
            }
        }
        for hand in &mut self.hands {
            *hand = hand.filter(|&arm| self.stocks[profile.arsenal.arms[usize::from(arm)].supply].left > 0);
        }
        for arm in &profile.arsenal.arms {
            if let Some(ammunition) = arm.ammunition {
                self.stocks[arm.supply].loaded = self.stocks[arm.supply].loaded.min(self.stocks[ammunition].left);
            }
        }
    }

    /// Fits him to a new profile between fights. His weapons are then in hand as on first sitting down.
    pub fn refit(&mut self, profile: &Profile) {
        let fresh = Self::new(profile, self.at, 0);
        self.hands = fresh.hands;
        self.stocks = fresh.stocks;
        self.dropped.clear();
    }
}

impl Profile {
    pub fn unhurt(&self) -> Unhurt {
        Unhurt { hits: self.hits, spell_points: self.spell_points, fate_points: small(self.fate_points) }
    }

    /// Whether the two differ only in what play changes. Tactics need to know if a supply is empty, so that counts.
    pub fn is_built_like(&self, other: &Self) -> bool {
        let bare = |profile: &Self| {
            let mut bare = Self { current: Current::default(), fate_points: 0, ..profile.clone() };
            for supply in bare.arsenal.supplies.iter_mut().filter(|supply| !supply.daily) {
                supply.count = supply.count.min(1);
            }
            bare
        };
        bare(self) == bare(other)
    }

    /// This with the potions and the like that only `sheet` has, if there are any. Nothing that was here moves, so it
    /// can be done in the middle of a fight.
    pub fn with_new_supplies(&self, sheet: &Self) -> Option<Self> {
        let own = &self.arsenal.supplies;
        let is_new = |supply: &&Supply| supply.power.is_some() && !own.iter().any(|other| other.is_same_as(supply));
        let new: Vec<Supply> = sheet.arsenal.supplies.iter().filter(is_new).cloned().collect();
        (!new.is_empty()).then(|| {
            let mut profile = self.clone();
            profile.arsenal.supplies.extend(new);
            profile
        })
    }
}

impl Scene<'_> {
    /// What a fighter's file should say of him.
    pub fn current(self, who: Who) -> Current {
        let (fighter, profile) = (&self.state[who], self.roster.profile(who));
        let ailments = &fighter.ailments;
        let [head, arm, off_arm, leg] = ailments.wounds;
        let known_damage = |&stat: &Stat| {
            let lost = ailments.drained[stat as usize] - ailments.secretly_drained[stat as usize];
            (lost > 0).then(|| (stat, small(lost)))
        };
        let supplies = profile.arsenal.supplies.iter().zip(&fighter.stocks);
        let used = supplies.filter(|(supply, stock)| supply.is_rationed() && stock.left < supply.count);
        let effects = fighter.statuses.iter().filter_map(|status| status.as_effect(self.state.clock));
        // Rest that has nothing to mend is not worth a line in his file.
        let rest = |rounds: i32, has_use: bool| (rounds > 0 && has_use).then_some(Time(rounds));
        Current {
            hits: Some(fighter.hits.min(self.full_hits(who))),
            spell_points: Some(small(fighter.mana.points)),
            fate_points: Some(small(fighter.fate)),
            focus: fighter.focus,
            bleeding: small(fighter.bleeding),
            burns: small(ailments.burns),
            venom: small(ailments.venom),
            stat_damage: Stat::ALL.iter().filter_map(known_damage).collect(),
            wounds: Wounds { head, arm, off_arm, leg },
            effects: effects.take(MOST_EFFECTS).collect(),
            rested: rest(ailments.rested, fighter.hits < self.full_hits(who)),
            bedridden: rest(ailments.bedridden, ailments.drained != ailments.secretly_drained),
            tended: small(ailments.tended),
            spell_point_part: fighter.mana.part(),
            cast_today: ailments.cast_today.clone(),
            used_today: used.map(|(supply, stock)| (supply.id.clone(), small(supply.count - stock.left))).collect(),
        }
    }
}

impl<T: Decider> Resolver<'_, T> {
    /// Makes a fighter as his sheet has him. `sheet` is the profile that he would sit down with now.
    pub fn take_in(&mut self, who: Who, sheet: &Profile) {
        let (profile, clock) = (self.roster.profile(who), self.state.clock);
        let shown = self.scene().current(who);
        let fighter = &mut self.state[who];
        let idle_rest = (fighter.ailments.rested, fighter.ailments.bedridden);
        fighter.stocks.resize(profile.arsenal.supplies.len(), Default::default());
        fighter.take_on(profile, &sheet.current, clock);
        fighter.restock(profile, sheet);
        fighter.fate = sheet.fate_points;
        if (shown.rested, shown.bedridden) == (sheet.current.rested, sheet.current.bedridden) {
            (fighter.ailments.rested, fighter.ailments.bedridden) = idle_rest;
        }

        let full = self.scene().full_hits(who);
        let hits = sheet.current.hits.map_or(full, |hits| hits.min(full));
        // The GM may put a fighter above his full hits, which no file can say.
        if hits != self.state[who].hits.min(full) {
            if self.state[who].presence == Presence::Dead {
                self.bring_back(who, hits);
            }
            let before = std::mem::replace(&mut self.state[who].hits, hits);
            self.settle(who, before);
            // Coming round leaves him prone, but it is for the sheet to say whether he still is.
            self.state[who].take_on_effects(&sheet.current.effects, clock);
        }
        self.hinder(who);
    }

    /// Someone who had left the table sits down again.
    pub fn come_back(&mut self, who: Who) {
        let hits = self.state[who].hits;
        self.state[who].presence = Presence::Dead;
        self.bring_back(who, hits);
        self.refresh(who);
        self.tell(who, || Override::Returns { hits });
    }
}
