//! Sensible answers to the choices that cost no CP. Each is put to the rules, and nothing that is chosen is changed.

use std::cmp::Reverse;

use super::{Leaning, Reason, calling::calling};
use crate::{
    character::{Character, Choice, Edit, List, Sheet, Shop, Starter, roll_silver},
    dice::Dice,
    rules::{Background, Class, Race, Rules, School, Stat},
    text::{Id, list},
};

/// Each is made in the light of those before it.
const IN_ORDER: [Choice; 9] = [
    Choice::Race,
    Choice::Class,
    Choice::Schools,
    Choice::Background,
    Choice::Stats,
    Choice::Languages,
    Choice::Favored,
    Choice::CombatTraining,
    Choice::Katas,
];

/// The one that changes the fewest stats.
pub(super) fn plainest_race(rules: &Rules) -> Option<&Race> {
    rules.book().races.iter().min_by_key(|race| race.stats.len())
}

/// Makes a character's open choices.
pub(crate) struct Chooser<'a> {
    pub rules: &'a Rules,
    pub character: Character,
    pub leaning: Leaning,
    pub dice: Dice,
    pub reasons: Vec<Reason>,
}

impl<'a> Chooser<'a> {
    pub fn new(rules: &'a Rules, character: &Character, leaning: Leaning, dice: Dice) -> Self {
        Self { rules, character: character.clone(), leaning, dice, reasons: Vec::new() }
    }

    /// Makes all but those that come with a level, and gives a kit to one who has nothing.
    pub fn choose_all(&mut self) -> Result<(), String> {
        IN_ORDER.into_iter().try_for_each(|choice| self.choose(choice))?;
        if self.character.goods(self.rules).is_empty() && self.shop().class().is_some() && self.shop().race().is_some()
        {
            self.take_kit(&self.character.fitting_weapons(self.rules))?;
        }
        self.choose(Choice::BackgroundRanks)
    }

    pub fn take_kit(&mut self, weapons: &[Id]) -> Result<(), String> {
        let silver = roll_silver(self.rules, &mut self.dice).map_err(|error| error.to_string())?;
        self.character = self.character.with_starting_kit(self.rules, weapons, silver)?;
        let kit = self.sheet().equipment.into_iter().map(|item| item.name);
        self.tell(list(kit, "and"), "The class's kit, and weapons that suit his skills.");
        Ok(())
    }

    /// Does nothing if the choice has been made.
    pub fn choose(&mut self, choice: Choice) -> Result<(), String> {
        if !self.is_open(choice) {
            return Ok(());
        }
        match choice {
            Choice::Race => self.race(),
            Choice::Class => self.class(),
            Choice::Schools => self.schools(),
            Choice::Background => self.background(),
            Choice::Stats => return self.stats(),
            Choice::Languages => self.languages(),
            Choice::Favored => self.favored(),
            Choice::CombatTraining => self.combat_training(),
            Choice::BackgroundRanks => self.background_ranks(),
            Choice::Katas => self.katas(),
            Choice::StatRaise => (1..=self.character.level()).for_each(|level| self.raise_stat(level)),
            Choice::LevelUp => while self.is_open(choice) && self.tries(&Edit::LevelUp { granted: false }) {},
            // It takes fights to choose Moves.
            Choice::ClassMoves => {}
        }
        Ok(())
    }

    fn sheet(&self) -> Sheet {
        self.character.sheet(self.rules)
    }

    fn shop(&self) -> Shop<'_> {
        self.character.shop(self.rules, self.character.level())
    }

    fn is_open(&self, choice: Choice) -> bool {
        self.sheet().open_choices.iter().any(|open| open.choice == choice)
    }

    /// Says whether the rules allowed it.
    fn tries(&mut self, edit: &Edit) -> bool {
        self.character.edit(self.rules, edit).map(|edited| self.character = edited).is_ok()
    }

    fn tell(&mut self, what: String, why: &str) {
        self.reasons.push(Reason::free(1, what, why));
    }

    fn set(&mut self, path: &str, chosen: Option<(&Id, &str)>, why: &str) {
        if let Some((_, name)) = chosen.filter(|(id, _)| self.tries(&Edit::Set(path.into(), id.to_string()))) {
            self.tell(name.into(), why);
        }
    }

    /// Adds those that the rules allow, in order, until the choice is made. Gives their names.
    fn fill(&mut self, choice: Choice, to: List, wanted: impl IntoIterator<Item = (Id, String)>) -> Vec<String> {
        let mut added = Vec::new();
        for (id, name) in wanted {
            if !self.is_open(choice) {
                break;
            }
            if !self.shop().chosen(to).contains(&id) && self.tries(&Edit::Add(to, id.to_string())) {
                added.push(name);
            }
        }
        added
    }

    fn race(&mut self) {
        let plainest = plainest_race(self.rules);
        self.set("race", plainest.map(|it| (&it.id, &*it.name)), "The race that changes the fewest stats.");
    }

    fn class(&mut self) {
        let stats = self.sheet().stats;
        let fit = |class: &&Class| {
            let weakest_prime = class.prime_stats.iter().map(|&stat| stats[stat as usize].value.total()).min();
            Reverse((weakest_prime, class.all_combat_favored))
        };
        let best = self.rules.book().classes.iter().min_by_key(fit);
        self.set("class", best.map(|it| (&it.id, &*it.name)), "The class that his stats suit best.");
    }

    fn schools(&mut self) {
        let (stats, spells) = (self.sheet().stats, self.rules.spells());
        let fit = |school: &&School| {
            let harmful = spells.iter().filter(|spell| spell.schools.contains(&school.id) && spell.damage.is_some());
            Reverse((stats[school.stat as usize].bonus, harmful.count()))
        };
        let mut schools: Vec<&School> = self.rules.book().schools.iter().collect();
        schools.sort_by_key(fit);
        let added =
            self.fill(Choice::Schools, List::Schools, schools.iter().map(|it| (it.id.clone(), it.name.to_string())));
        self.tell(list(added, "and"), "The magic that suits his stats, with the most spells for a fight.");
    }

    fn background(&mut self) {
        let shop = self.shop();
        let worth_of_combat = if self.leaning == Leaning::Skilled { 1 } else { 3 };
        let fit = |background: &&Background| {
            let favored = background.ranks.iter().filter(|(skill, _)| shop.is_favored(skill));
            let combat = i32::from(background.combat_ranks).min(self.rules.book().character.most_shared_ranks);
            Reverse(favored.map(|(_, &ranks)| i32::from(ranks)).sum::<i32>() + worth_of_combat * combat)
        };
        let best = self.rules.book().backgrounds.iter().min_by_key(fit);
        let why = "The Background with the most ranks in what his class does.";
        self.set("background", best.map(|it| (&it.id, &*it.name)), why);
    }

    /// The stats that matter to him, the most first.
    fn wanted_stats(&self) -> Vec<Stat> {
        let shop = self.shop();
        let main = calling(&self.character, self.rules).and_then(|skill| shop.stat_of(&skill));
        let by_leaning = match self.leaning {
            Leaning::Sturdy => vec![Stat::Con, Stat::Spd],
            Leaning::Deadly => vec![Stat::Spd],
            Leaning::Balanced | Leaning::Skilled => Vec::new(),
        };
        let prime = shop.class().into_iter().flat_map(|class| class.prime_stats.iter().copied());
        let favored = self.sheet().skills.into_values().filter(|skill| skill.favored).map(|skill| skill.stat);
        let for_skills = favored.filter(|_| self.leaning == Leaning::Skilled);
        main.into_iter().chain(by_leaning).chain(prime).chain(for_skills).collect()
    }

    fn stats(&mut self) -> Result<(), String> {
        let rolled = Starter::roll_stats(&mut self.dice).map_err(|error| error.to_string())?;
        let stats = Starter::in_order(self.wanted_stats().into_iter(), rolled);
        let shop = self.shop();
        let unset: Vec<(Stat, i32)> =
            Stat::ALL.iter().copied().zip(stats).filter(|&(stat, _)| shop.raw_stat(stat).is_none()).collect();
        self.character =
            self.character.with_values(unset.iter().map(|(stat, raw)| (format!("stats.{stat}"), raw.to_string())))?;
        let what = list(unset.iter().map(|(stat, raw)| format!("{} {raw}", stat.short())), "and");
        self.tell(what, "Rolled, with the best put where he needs them.");
        Ok(())
    }

    /// Of the stats that tell in a fight, it raises the one that is nearest to a higher bonus.
    pub fn raise_stat(&mut self, level: usize) {
        let Some(sheet) = self.character.sheet_at(self.rules, level) else { return };
        if !self.shop().raised_stats().contains(&(level, None)) {
            return;
        }
        let rolls = &self.rules.book().rolls;
        let raises_needed = |stat: Stat| {
            let line = &sheet.stats[stat as usize];
            (line.value.total() + 1..=line.maximum).position(|value| rolls.stat_bonus(value) > line.bonus)
        };
        let main = self.wanted_stats().into_iter().take(1);
        let mut telling: Vec<Stat> = main.chain(Stat::IN_DEF).filter(|&stat| raises_needed(stat).is_some()).collect();
        telling.sort_by_key(|&stat| raises_needed(stat));
        for stat in telling.into_iter().chain(Stat::IN_HITS).chain(Stat::ALL.iter().copied()) {
            if self.tries(&Edit::RaiseStat(level, Some(stat))) {
                let why = match raises_needed(stat) {
                    Some(0) => "It gives him a higher bonus.",
                    _ if Stat::IN_HITS.contains(&stat) => "It gives him one more hit.",
                    _ => "It is the nearest to a higher bonus, of those that tell in a fight.",
                };
                return self.reasons.push(Reason::free(level, format!("{} +1", stat.short()), why));
            }
        }
    }

    fn languages(&mut self) {
        let native = self.shop().race().and_then(|race| race.language.clone());
        let mut languages: Vec<_> = self.rules.book().languages.iter().collect();
        languages.sort_by_key(|it| (!it.trade, Some(&it.id) != native.as_ref()));
        let wanted: Vec<_> = languages.iter().map(|it| (it.id.clone(), it.name.to_string())).collect();
        let spoken = self.fill(Choice::Languages, List::Spoken, wanted.clone());
        self.fill(Choice::Languages, List::Written, wanted);
        if !spoken.is_empty() {
            self.tell(list(spoken, "and"), "A trade tongue comes first, and then his people's.");
        }
    }

    /// The skills that he fights with: his main one, then those of his weapons, then the rest.
    fn fighting_skills(&self) -> Vec<(Id, String)> {
        let (shop, book) = (self.shop(), self.rules.book());
        let weapons = shop.chosen(List::Weapons).into_iter().chain(self.character.fitting_weapons(self.rules));
        let weapons: Vec<_> = weapons.filter_map(|id| book.weapons.get(&id)).collect();
        let for_throwing = weapons.iter().any(|it| it.thrown.is_some()).then_some(&book.combat.thrown_skill);
        let for_weapons = weapons.iter().map(|weapon| &weapon.group).chain(for_throwing).cloned();
        let own: Vec<Id> = calling(&self.character, self.rules).into_iter().chain(for_weapons).collect();
        let mut skills = shop.skill_names(true);
        skills.retain(|id, _| shop.is_combat_skill(id) && !shop.is_style(id));
        skills.sort_by_key(|id, _| own.iter().position(|it| it == id).unwrap_or(own.len()));
        skills.into_iter().collect()
    }

    fn favored(&mut self) {
        let mut fighting = self.fighting_skills().into_iter();
        let is_main = |(id, _): &(Id, String)| calling(&self.character, self.rules).as_ref() == Some(id);
        let main = fighting.clone().next().filter(is_main);
        let mut added = self.fill(Choice::Favored, List::Favored, main);
        while self.shop().combat_picks_left() > 0
            && let Some(skill) = fighting.next()
        {
            added.extend(self.fill(Choice::Favored, List::Favored, [skill]));
        }
        let (sheet, shop) = (self.sheet(), self.shop());
        let mut others: Vec<_> = sheet.skills.iter().filter(|(id, _)| !shop.is_combat_skill(id)).collect();
        others.sort_by_key(|(_, skill)| Reverse(skill.bonus.total()));
        let others: Vec<_> = others.into_iter().map(|(id, skill)| (id.clone(), skill.name.to_string())).collect();
        added.extend(self.fill(Choice::Favored, List::Favored, others.into_iter().chain(fighting)));
        self.tell(
            format!("Favored: {}", list(added, "and")),
            "Any weapon skills that he needs, and then his best skills.",
        );
    }

    fn combat_training(&mut self) {
        let allowed = self.shop().combat_training_skills();
        let best = self.fighting_skills().into_iter().chain(allowed.clone()).find(|(id, _)| allowed.contains_key(id));
        let what = best.as_ref().map(|(_, name)| format!("Combat Training in {name}")).unwrap_or_default();
        self.set("choices.combat_training", best.as_ref().map(|(id, _)| (id, &*what)), "It is his main skill.");
    }

    fn background_ranks(&mut self) {
        let (sheet, shop) = (self.sheet(), self.shop());
        let mut trades: Vec<_> =
            shop.background_skills().into_iter().filter(|(id, _)| !shop.is_combat_skill(id)).collect();
        trades.sort_by_key(|(id, _)| Reverse(shop.stat_of(id).map(|stat| sheet.stats[stat as usize].bonus)));
        let mut given = Vec::new();
        for (id, name) in self.fighting_skills().into_iter().chain(trades) {
            let mut ranks = 0;
            while self.is_open(Choice::BackgroundRanks) && self.tries(&Edit::BackgroundRank(id.to_string(), 1)) {
                ranks += 1;
            }
            given.extend((ranks > 0).then(|| format!("{name} {ranks}")));
        }
        self.tell(format!("Background ranks: {}", list(given, "and")), "His weapons first, and a trade for his stats.");
    }

    fn katas(&mut self) {
        let shop = self.shop();
        let usual = shop.class().map(|class| class.weapons.clone()).unwrap_or_default();
        let carried = shop.chosen(List::Weapons);
        let mut weapons = shop.kata_weapons().unwrap_or_default();
        weapons.sort_by_key(|id, _| (!carried.contains(id), !usual.contains(id)));
        let added = self.fill(Choice::Katas, List::Katas, weapons);
        self.tell(format!("Katas: {}", list(added, "and")), "The weapons that he starts with.");
    }
}
