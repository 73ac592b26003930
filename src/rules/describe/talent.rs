//! Talents, and the powers that they and items give, in words.

use super::{Description, Wording, Writer, names_in};
use crate::{
    rules::{Benefit, Kind, Knack, Known, Power, Range, Rules, Talent, Waylay},
    text::{Id, count, list},
};

impl Rules {
    pub(crate) fn describe_talent(&self, talent: &Talent, known: &Known) -> Description {
        let mut writer = Writer::new(self, Kind::Talent, &talent.id, &talent.text);
        writer.terms_of_sale(talent);
        for (&benefit, &value) in talent.gives.iter().filter(|(_, value)| **value != 0) {
            writer.benefit(benefit, value);
        }
        let bonus = |(id, &by): (&Id, &i32)| {
            format!("{} to {}", writer.signed(&format!("skills.{id}"), by), writer.skill_name(id))
        };
        let bonuses = list(talent.skills.iter().map(bonus), "and");
        if !bonuses.is_empty() {
            writer.say(format!("You have {bonuses}."));
        }
        for knack in &talent.allows {
            let sentence = match knack {
                Knack::EitherHand => "You attack with the off hand without the usual {+combat.off_hand}",
                Knack::WholeBonus => {
                    "Each of several attacks from high skill gets the whole remaining bonus, not a share"
                }
                Knack::ShieldTraining => "You can attack with a shield",
            };
            writer.say_if(true, "allows", &self.fill(sentence));
        }
        if let Some(ranks) = talent.ranks_per_move {
            let ranks = if ranks == 1 { "rank".into() } else { count(ranks, "rank") };
            writer.say(format!("You may learn a Move for every {} in a skill.", writer.own("ranks_per_move", ranks)));
        }
        if let Some(weight) = talent.trains {
            let worn = writer.book.armor.iter().filter(|piece| piece.training.is_some_and(|needed| needed <= weight));
            let names = list(worn.map(|piece| &piece.name), "and");
            writer.say_if(
                !names.is_empty(),
                "trains",
                &format!("You wear {names} with no penalty for being untrained"),
            );
        }
        if let Some(caster) = talent.caster.as_ref().and_then(|id| self.book().casters.get(id)) {
            writer.caster(caster);
        }
        if let Some(waylay) = &talent.waylay {
            writer.waylay(waylay, known);
        }
        if let Some(power) = &talent.power {
            let sentences = writer.power("power", power, Wording { known: *known, ..Wording::default() });
            writer.written.sentences.extend(sentences);
        }
        writer.written
    }
}

impl Writer<'_> {
    fn terms_of_sale(&mut self, talent: &Talent) {
        match talent.cost {
            None => self.figure("Cost", "only from a race or class"),
            Some(cost) => {
                self.figure("Cost", format!("{} CP", self.own("cost", cost)));
                self.figure(
                    "Bought",
                    self.own("trainable", if talent.trainable { "at any level" } else { "only at level 1" }),
                );
            }
        }
        if talent.repeatable {
            self.detail("Again", self.own("repeatable", "It can be bought more than once"));
        }
        if !talent.needs.is_empty() {
            self.detail("Needs", self.own("needs", names_in(&self.book.talents, &talent.needs, "or")));
        }
        if !talent.includes.is_empty() {
            let lesser = self.own("includes", names_in(&self.book.talents, &talent.includes, "or"));
            self.detail("Replaces", format!("{lesser}, whose price comes off its own"));
        }
    }

    fn benefit(&mut self, benefit: Benefit, value: i32) {
        let key = format!("gives.{benefit}");
        let (signed, plain) = (self.signed(&key, value), self.own(&key, value));
        let plural = if value == 1 { "" } else { "s" };
        let sentence = match benefit {
            Benefit::Hits => format!("You have {signed} hits, up to your race's maximum."),
            Benefit::Def => format!("You have {signed} to DEF."),
            Benefit::AgileDef => {
                let light = self.book.armor.iter().filter(|piece| piece.agile).map(|piece| &piece.name);
                let ranks = self.rules.fill("{combat.ranks_per_def}");
                format!(
                    "You have a further {signed} to DEF for every {ranks} ranks in your best melee skill, in no \
                     armor but {}.",
                    list(light, "or")
                )
            }
            Benefit::ShieldDef => format!("A shield gives you a further {signed} to DEF."),
            Benefit::Initiative => format!("You have {signed} to initiative."),
            Benefit::Movement => format!("You move {signed} feet for each AP."),
            Benefit::FavoredCombat => format!("You have {signed} to Favored Combat Skills."),
            Benefit::ChosenCombat => format!("One Favored Combat Skill of your choice has a further {signed}."),
            Benefit::MoveDiscount => format!("Each Move costs you {plain} CP less."),
            Benefit::FavoredPicks => format!("You choose {plain} more Favored skill{plural}."),
            Benefit::Schools => format!("It opens {plain} School{plural} of magic."),
            Benefit::Spoken => format!("You speak {plain} more language{plural}."),
            Benefit::Written => format!("You read and write {plain} more language{plural}."),
            Benefit::Save => format!("You have {signed} to Saves with the chosen stat."),
            Benefit::Skill => format!("You have {signed} to the chosen skill."),
            Benefit::WeaponAttack => format!("You have {signed} to AB with the chosen weapon."),
            Benefit::WeaponDamage => format!("You have {signed} to Base Damage with the chosen weapon."),
            Benefit::Money => format!("You start with {plain} more silver piece{plural}."),
        };
        self.say(sentence);
    }

    fn waylay(&mut self, waylay: &Waylay, known: &Known) {
        let heavy = self.own("waylay.heavy", Id::title(waylay.heavy.id()));
        let times = self.own("waylay.multiply_base", waylay.multiply_base);
        self.say(format!(
            "From behind or by surprise, with a blunt weapon or one that is {heavy} or bigger, you may attack for \
             {times} times Base Damage and no Scaled Damage."
        ));
        // The TN and the time have origins of their own, so the Save is worded apart from the effect.
        let save = waylay.effect().save.map(|save| (save, self.mark("waylay.tn")));
        let knocked_out =
            crate::rules::Effect { save: None, stand_in: !self.mark("waylay.out_for").is_empty(), ..waylay.effect() };
        self.say_effects(&[knocked_out], Wording { known: *known, on_hit: true, save, ..Wording::default() });
    }

    /// What it takes to use the power under one of the entry's keys, and what it does.
    pub(super) fn power(&self, key: &str, power: &Power, wording: Wording<'_>) -> Vec<String> {
        let own = |field: &str, value: &dyn std::fmt::Display| self.own(&format!("{key}.{field}"), value);
        let ap = power.ap.map_or_else(|| self.rules.fill("{combat.ap.use_item}"), |ap| own("ap", &ap));
        let mut terms = vec![format!("takes {ap} AP")];
        if let Range::Feet(feet) = power.range {
            terms.push(format!("reaches {} feet", own("range", &feet)));
        }
        terms.extend(power.per_day.map(|times| format!("works {} a day", own("per_day", &count(times, "time")))));
        terms.extend(power.recharge.map(|time| format!("is ready again after {}", own("recharge", &time))));
        let wording = Wording { is_on_self: power.range == Range::Caster, book: Some(self.book), ..wording };
        let mut sentences = wording.all(&power.effects);
        sentences.push(format!("It {}.", list(terms, "and")));
        sentences
    }
}
