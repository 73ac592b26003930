//! Talents: those a race or class gives, and those bought.

use super::{build::Build, ledger::Typed, problem::Rule};
use crate::{
    rules::{Benefit, CORE, Kind, Knack, SPELLCASTING, Stat, Sum, Talent, TalentChoice, split_specialisation, weaker},
    text::{Id, list},
};

#[derive(Debug, Clone)]
pub(super) struct Held<'a> {
    pub talent: &'a Talent,
    /// With what it was bought for: `weapon-focus:dagger`.
    pub id: Id,
    pub name: String,
    /// The race or class that gave it.
    pub from: Option<&'a str>,
    /// The pack that says it is held.
    pub origin: &'a str,
    /// A greater Talent has taken its place.
    pub replaced: bool,
    pub line: u32,
}

impl<'a> Build<'a> {
    pub fn grant_talents(&mut self) {
        let race = self.race.map(|race| (Kind::Race, &race.id, &race.name, &race.talents));
        let class = self.class.map(|class| (Kind::Class, &class.id, &class.name, &class.talents));
        for (kind, giver, from, grants) in race.into_iter().chain(class) {
            for id in grants.iter() {
                let Some(talent) = self.rules.book().talents.get(id.split().0) else { continue };
                let origin = self.rules.origin_of(kind, giver, &format!("talents.{id}"));
                let name =
                    id.split().1.map_or(talent.name.to_string(), |it| format!("{}: {}", talent.name, Id::title(it)));
                if talent.repeatable || self.holder_of(id).is_none() {
                    self.hold(Held {
                        talent,
                        id: id.clone(),
                        name,
                        from: Some(from),
                        origin,
                        replaced: false,
                        line: 1,
                    });
                }
            }
        }
    }

    fn hold(&mut self, held: Held<'a>) {
        for lesser in self.talents.iter_mut().filter(|lesser| held.talent.includes.contains(&lesser.id)) {
            lesser.replaced = true;
        }
        self.talents.push(held);
    }

    /// The Talent through which this one is held: itself, or one that includes it.
    fn holder_of(&self, id: &Id) -> Option<&Held<'a>> {
        self.talents.iter().rev().find(|held| held.id == *id || held.talent.includes.contains(id))
    }

    pub fn buy_talent(&mut self, typed: &Typed) {
        let (book, line, level) = (self.rules.book(), typed.line, self.level);
        let (head, choice) = split_specialisation(typed);
        let Some(talent) = self.or_unknown(book.talents.find(head), typed, line) else { return };
        let (id, name) = match self.talent_choice(talent, choice) {
            Ok(Some((id, name))) => (talent.id.specialised(&id), format!("{}: {name}", talent.name)),
            Ok(None) => (talent.id.clone(), talent.name.to_string()),
            Err(message) => {
                self.flag(Rule::TalentChoice, &talent.id, line, message);
                (talent.id.clone(), talent.name.to_string())
            }
        };
        let holder = self.holder_of(&id).filter(|_| !talent.repeatable).map(|held| match held.from {
            Some(from) => format!("{name} is already held, as a {from}'s {}", held.name),
            None => format!("{name} is already held, through buying {}", held.name),
        });
        let is_new = holder.is_none();
        if let Some(message) = holder {
            self.flag(Rule::TalentHeld, &id, line, message + "; remove it");
        }
        if talent.cost.is_none() {
            self.flag(Rule::TalentUnavailable, &id, line, format!("{name} comes only with a race or class"));
        } else if level > 1 && !talent.trainable {
            self.flag_level(
                Rule::TalentTrainable,
                &id,
                line,
                format!("{name} is not Trainable, so only level 1 can buy it"),
            );
        }
        let lesser =
            self.talents.iter().filter(|held| talent.includes.contains(&held.id)).max_by_key(|held| held.talent.cost);
        let cost = talent.cost.unwrap_or(0).saturating_sub(lesser.and_then(|held| held.talent.cost).unwrap_or(0));
        let origin = |talent: &Talent| self.rules.origin_of(Kind::Talent, &talent.id, "cost");
        let origin = weaker(origin(talent), lesser.map_or(CORE, |held| origin(held.talent)));
        self.pay(Kind::Talent, &id, &name, cost.into(), origin);
        if is_new {
            self.hold(Held { talent, id, name, from: None, origin: CORE, replaced: false, line });
        }
    }

    /// The id and name of what a Talent is bought for.
    fn talent_choice(&self, talent: &Talent, choice: Option<&str>) -> Result<Option<(Id, String)>, String> {
        let Talent { id, name, .. } = talent;
        match (talent.choose, choice) {
            (None, None) => Ok(None),
            (None, Some(choice)) => Err(format!("{name} is not bought for anything, so `:{choice}` does not belong")),
            (Some(what), None) => Err(format!("{name} is bought for one {what}: write `{id}:` and the {what}")),
            (Some(TalentChoice::Weapon), Some(choice)) => {
                self.rules.book().weapons.find(choice).map(|weapon| Some((weapon.id.clone(), weapon.name.to_string())))
            }
            (Some(TalentChoice::Stat), Some(choice)) => {
                choice.parse().map(|stat: Stat| Some((Id::new(stat.id()), stat.short().into())))
            }
            (Some(TalentChoice::Skill), Some(choice)) => match self.skill(choice)? {
                skill if skill.combat.is_some() || skill.id.split().0 == SPELLCASTING => {
                    Err(format!("{name} is not for Combat Skills or Spellcasting"))
                }
                skill => skill.fault.map_or(Ok(Some((skill.id, skill.name.to_string()))), |(_, message)| Err(message)),
            },
        }
    }

    pub fn check_talent_needs(&mut self, first_new: usize) {
        for index in first_new..self.talents.len() {
            let Held { talent, id, name, line, .. } = self.talents[index].clone();
            let needs = talent.needs.iter().filter_map(|need| self.rules.book().talents.get(need));
            let needed = |need: &Talent| {
                id.split().1.filter(|_| need.choose.is_some()).map_or(need.id.clone(), |it| need.id.specialised(it))
            };
            if !talent.needs.is_empty() && needs.clone().all(|need| self.holder_of(&needed(need)).is_none()) {
                let chosen = name.split_once(": ").map(|(_, chosen)| chosen);
                let in_words = |need: &Talent| match chosen.filter(|_| need.choose.is_some()) {
                    Some(chosen) => format!("{}: {chosen}", need.name),
                    None => need.name.to_string(),
                };
                let message = format!("{name} needs {}", list(needs.map(in_words), "or"));
                self.flag_level(Rule::TalentNeeds, &id, line, message);
            }
        }
    }

    pub fn in_force(&self) -> impl Iterator<Item = &Held<'a>> {
        self.talents.iter().filter(|held| !held.replaced)
    }

    /// What the Talents bought for `choice` give, each as a term.
    pub fn benefit_for(&self, benefit: Benefit, choice: Option<&str>) -> Sum {
        let mut sum = Sum::default();
        for held in self.in_force().filter(|held| choice.is_none() || held.id.split().1 == choice) {
            if let Some(&value) = held.talent.gives.get(&benefit) {
                let origin = self.rules.origin_of(Kind::Talent, &held.talent.id, &format!("gives.{benefit}"));
                sum.add(held.talent.name.clone(), value, weaker(held.origin, origin));
            }
        }
        sum
    }

    pub fn benefit(&self, benefit: Benefit) -> Sum {
        self.benefit_for(benefit, None)
    }

    /// How many of something the Talents give.
    pub fn allowed(&self, benefit: Benefit) -> usize {
        self.in_force().filter_map(|held| held.talent.gives.get(&benefit)).sum::<i32>().max(0) as usize
    }

    pub fn has(&self, knack: Knack) -> bool {
        self.in_force().any(|held| held.talent.allows.contains(&knack))
    }
}
