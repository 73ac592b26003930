//! Stats, races, Backgrounds, classes, skills, languages and XP awards in words.

use super::{Description, Writer, name_in};
use crate::{
    rules::{Award, Background, Class, Grants, Kind, Known, Language, Race, Rules, Skill, Stat, StatEntry},
    text::{Id, count, list},
};

impl Rules {
    pub(super) fn describe_stat(&self, stat: &StatEntry) -> Description {
        let mut writer = Writer::new(self, Kind::Stat, &stat.id, &stat.text);
        writer.say_rule(
            "Its bonus is 1 for every {rolls.stat_step} points of Value above {rolls.average_stat}, and its Save is \
             {rolls.save_base} + that bonus.",
        );
        let skills = self.book().skills.iter().filter(|skill| skill.stat.id() == &*stat.id);
        let skills = list(
            skills.map(|skill| format!("{}{}", skill.name, writer.mark_at(&format!("skills.{}.stat", skill.id)))),
            "and",
        );
        writer.detail("Skills", skills);
        writer.written
    }

    pub(super) fn describe_race(&self, race: &Race) -> Description {
        let mut writer = Writer::new(self, Kind::Race, &race.id, &race.text);
        for (stat, &by) in &race.stats {
            writer.figure(stat.short(), writer.signed(&format!("stats.{stat}"), by));
        }
        writer.figure("Size", writer.own("size", Id::title(race.size.id())));
        let feet = writer.own("movement", race.movement);
        let most = writer.own("max_hits", race.max_hits);
        writer.say(format!(
            "You move {feet} feet for each AP, and can have at most {most} hits plus your Str and Con Values."
        ));
        if race.extra_spoken > 0 {
            writer.say(format!("You speak {}.", writer.own("extra_spoken", count(race.extra_spoken, "more language"))));
        }
        writer.granted_talents(&race.talents);
        writer.written
    }

    pub(super) fn describe_background(&self, background: &Background) -> Description {
        let mut writer = Writer::new(self, Kind::Background, &background.id, &background.text);
        let granted = |(id, ranks): (&Id, &u16)| {
            format!("{} {}", writer.skill_name(id), writer.own(&format!("ranks.{id}"), ranks))
        };
        let ranks = list(background.ranks.iter().map(granted), "and");
        if !ranks.is_empty() {
            writer.say(format!("You start with these ranks: {ranks}."));
        }
        let shared = writer.own("combat_ranks", background.combat_ranks);
        writer.say(format!("You share {shared} more among Combat Skills."));
        writer.written
    }

    pub(super) fn describe_class(&self, class: &Class) -> Description {
        let mut writer = Writer::new(self, Kind::Class, &class.id, &class.text);
        let book = writer.book;
        if !class.prime_stats.is_empty() {
            writer.figure(
                "Prime Stats",
                writer.own("prime_stats", list(class.prime_stats.iter().map(|stat| stat.short()), "and")),
            );
        }
        let mut favored: Vec<String> =
            class.favored.iter().map(|id| writer.own(&format!("favored.{id}"), writer.skill_name(id))).collect();
        if class.all_combat_favored {
            favored.push(writer.own("all_combat_favored", "every Combat Skill"));
        }
        for (key, picks, noun) in
            [("combat_picks", class.combat_picks, "Combat Skill"), ("free_picks", class.free_picks, "skill")]
        {
            if picks > 0 {
                favored.push(format!("{} of your choice", writer.own(key, count(picks, noun))));
            }
        }
        if !favored.is_empty() {
            writer.say(format!("You favor {}.", list(favored, "and")));
        }
        if class.move_points > 0 {
            writer.say(format!(
                "You start with {} CP of Moves in one Style.",
                writer.own("move_points", class.move_points)
            ));
        }
        if class.katas > 0 {
            writer
                .say(format!("You know {} for Tiny weapons.", writer.own("katas", count(class.katas, "Weapon Kata"))));
        }
        writer.granted_talents(&class.talents);
        let item_name =
            |id: &Id| book.armor.get(id).map_or_else(|| name_in(&book.gear, id), |piece| piece.name.to_string());
        if !class.kit.is_empty() {
            writer.detail("Kit", writer.own("kit", list(class.kit.iter().map(item_name), "and")));
        }
        writer.written
    }

    pub(super) fn describe_skill(&self, skill: &Skill) -> Description {
        let mut writer = Writer::new(self, Kind::Skill, &skill.id, &skill.text);
        let stat = writer.own("stat", skill.stat.short());
        writer.figure("Stat", &stat);
        match skill.combat {
            Some(usage) => writer
                .say(format!("It is a Combat Skill for {}. Your AB is your ranks + your {stat} bonus.", usage.words())),
            None => writer.say(format!("Roll 2d10 + your ranks + your {stat} bonus.")),
        }
        if let Some(by) = &skill.specialised_by {
            writer.say_if(true, "specialised_by", &format!("It is learned one {by} at a time"));
        }
        let with_stat = |(id, stat): (&Id, &Stat)| {
            format!("{} ({})", Id::title(id), writer.own(&format!("specialisations.{id}"), stat.short()))
        };
        let specialisations = list(skill.specialisations.iter().map(with_stat), "and");
        writer.detail("Specialisations", specialisations);
        let weapons = self.book().weapons.iter().filter(|weapon| weapon.group == skill.id);
        let weapons = list(
            weapons.map(|it| format!("{}{}", it.name, writer.mark_at(&format!("weapons.{}.group", it.id)))),
            "and",
        );
        writer.detail("Weapons", weapons);
        writer.written
    }

    pub(super) fn describe_language(&self, language: &Language) -> Description {
        let mut writer = Writer::new(self, Kind::Language, &language.id, &language.text);
        writer.say_if(
            language.trade,
            "trade",
            "It is a trade tongue, and one of those must be among your starting languages",
        );
        writer.say_if(language.restricted, "restricted", "You need the GM's leave to know it");
        writer.written
    }

    pub(super) fn describe_award(&self, award: &Award) -> Description {
        let mut writer = Writer::new(self, Kind::Award, &award.id, &award.text);
        writer.say(format!("It is worth {} XP.", writer.own("xp", award.xp)));
        writer.written
    }
}

impl Writer<'_> {
    fn granted_talents(&mut self, grants: &Grants) {
        for id in grants.iter() {
            let Some(talent) = self.book.talents.get(id.split().0) else { continue };
            let does = self.rules.describe_talent(talent, &Known::default()).prose();
            self.detail(self.own(&format!("talents.{id}"), &talent.name), does);
        }
    }
}
