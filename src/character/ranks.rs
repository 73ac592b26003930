//! Skill ranks: from the Background, Favored or not, and bought.

use super::{
    build::Build,
    problem::{Choice, Rule},
    skill::SkillInfo,
};
use crate::{
    rules::{Benefit, CORE, Kind, SPELLCASTING, Sum},
    text::{Id, Located, count},
};

#[derive(Debug, Clone)]
pub(super) struct Trained<'a> {
    pub info: SkillInfo<'a>,
    pub ranks: Sum,
    /// Where ranks were last added.
    pub line: u32,
    /// The level of the last purchase, and the ranks held before it.
    before: (usize, i32),
}

impl<'a> Build<'a> {
    pub fn ranks(&self, id: &str) -> i32 {
        self.skills.get(id).map_or(0, |skill| skill.ranks.total())
    }

    /// Reads a skill that the file names, and flags whatever is wrong with the name.
    pub fn named_skill(&mut self, typed: &str, line: u32) -> Option<SkillInfo<'a>> {
        let info = self.or_unknown(self.skill(typed), typed, line)?;
        if let Some((rule, message)) = info.fault.clone().filter(|_| !self.skills.contains_key(&info.id)) {
            self.flag(rule, &info.id, line, message);
        }
        Some(info)
    }

    fn train(&mut self, info: SkillInfo<'a>, line: u32) -> &mut Trained<'a> {
        let skill =
            self.skills.entry(info.id.clone()).or_insert(Trained { info, ranks: Sum::default(), line, before: (0, 0) });
        skill.line = line;
        skill
    }

    pub fn grant_background_ranks(&mut self) {
        let (rules, choices) = (self.rules, &self.ledger.choices.background_ranks);
        let Some(background) = self.background else { return };
        let origin = |key: &str| rules.origin_of(Kind::Background, &background.id, key);
        // Ranks with no specialisation named are the player's to share out. `None` is the pool for Combat Skills.
        let mut pools =
            vec![(None, "Combat Skills".to_owned(), i32::from(background.combat_ranks), origin("combat_ranks"))];
        for (id, &ranks) in &background.ranks {
            let origin = origin(&format!("ranks.{id}"));
            match self.skill(id) {
                Ok(info) if info.fault.is_some() => {
                    pools.push((Some(info.id), info.name.to_string(), ranks.into(), origin))
                }
                Ok(info) => self.train(info, 1).ranks.add(background.name.clone(), ranks.into(), origin),
                Err(_) => {}
            }
        }
        for (typed, ranks) in choices {
            let Some(info) = self.named_skill(typed, ranks.line) else { continue };
            let (name, asked, most) = (&info.name, i32::from(ranks.value), rules.book().character.most_shared_ranks);
            let pool = pools
                .iter_mut()
                .find(|(of, ..)| of.as_ref().map_or(info.combat.is_some(), |of| &**of == info.id.split().0));
            let (fault, origin) = match pool {
                None => (Some(format!("a {} has no ranks to share out in {name}", background.name)), CORE),
                Some((_, pool, left, origin)) => {
                    *left -= asked;
                    let over = (*left < 0).then(|| {
                        format!(
                            "{name} takes {} more than a {} has for {pool}; take some from another skill",
                            count(-*left, "rank"),
                            background.name
                        )
                    });
                    let heaped = self.ranks(&info.id) + asked > most;
                    (
                        over.or(heaped.then(|| {
                            format!("at most {most} Background ranks go in any one skill, not {asked} in {name}")
                        })),
                        *origin,
                    )
                }
            };
            if let Some(message) = fault {
                self.flag(Rule::BackgroundRanks, &info.id, ranks.line, message);
            }
            self.train(info, ranks.line).ranks.add(background.name.clone(), asked, origin);
        }
        for (_, pool, left, _) in pools.into_iter().filter(|pool| pool.2 > 0) {
            let task = format!("share out {} of {pool}", count(left, "Background rank"));
            self.leave_open(Choice::BackgroundRanks, task, " in `choices.background_ranks`");
        }
    }

    pub fn read_picks(&mut self) {
        for typed in &self.ledger.choices.favored {
            let Some(info) = self.or_unknown(self.skill(typed), typed, typed.line) else { continue };
            // A Style may be picked before its weapons are; any other pick covers one specialisation.
            let fault = info.fault.clone().filter(|_| info.style.is_none()).map(|(_, message)| message);
            let repeated = self.class_favors(&info).is_some() || self.picks.iter().any(|(pick, _)| pick.id == info.id);
            match fault.or(repeated.then(|| format!("{} is Favored already; pick another skill", info.name))) {
                Some(message) => self.flag(Rule::Favored, &info.id, typed.line, message),
                None => self.picks.push((info, typed.line)),
            }
        }
    }

    /// The origin of the class's favor, if it has it.
    fn class_favors(&self, skill: &SkillInfo<'_>) -> Option<&'a str> {
        let (class, (head, choice)) = (self.class?, skill.id.split());
        let own =
            head != SPELLCASTING || choice.is_none_or(|school| self.schools().iter().any(|own| &*own.id == school));
        let key = match [&*skill.id, head].into_iter().find(|id| class.favored.has(id)) {
            Some(id) if own => format!("favored.{id}"),
            _ if class.all_combat_favored && skill.combat.is_some() => "all_combat_favored".into(),
            _ => return None,
        };
        Some(self.rules.origin_of(Kind::Class, &class.id, &key))
    }

    /// Whether each pick has a place, and the places left for Combat Skills and for any skill.
    pub fn placed_picks(&self) -> (Vec<bool>, usize, usize) {
        let (mut combat, free) =
            self.class.map_or((0, 0), |class| (class.combat_picks.into(), usize::from(class.free_picks)));
        let mut free = free + self.allowed(Benefit::FavoredPicks);
        let place = |(pick, _): &(SkillInfo<'_>, u32)| {
            let left: &mut usize = if pick.combat.is_some() && combat > 0 { &mut combat } else { &mut free };
            left.checked_sub(1).map(|fewer| *left = fewer).is_some()
        };
        let placed = self.picks.iter().map(place).collect();
        (placed, combat, free)
    }

    /// The origin of a skill's being Favored, if it is.
    pub fn favor(&self, skill: &SkillInfo<'_>) -> Option<&'a str> {
        self.class_favors(skill).or_else(|| {
            let covers =
                |pick: &SkillInfo<'_>| pick.id == skill.id || (pick.style.is_some() && &*pick.id == skill.id.split().0);
            let index = self.picks.iter().position(|(pick, _)| covers(pick))?;
            self.placed_picks().0[index].then_some(CORE)
        })
    }

    /// Whether Combat Training's further bonus may go to a skill.
    pub fn suits_combat_training(&self, skill: &SkillInfo<'_>) -> bool {
        skill.combat.is_some() && self.favor(skill).is_some()
    }

    pub fn check_picks(&mut self) {
        let (placed, combat, free) = self.placed_picks();
        for ((pick, line), _) in self.picks.clone().into_iter().zip(placed).filter(|(_, placed)| !placed) {
            let left = if combat > 0 { "; the picks that are left are for Combat Skills" } else { "" };
            self.flag(
                Rule::Favored,
                &pick.id,
                line,
                format!("there is no pick left to make {} Favored{left}", pick.name),
            );
        }
        for (left, what) in
            [(combat, "Favored Combat Skill"), (free, "Favored skill")].into_iter().filter(|it| it.0 > 0)
        {
            self.leave_open(Choice::Favored, format!("pick {}", count(left as i64, what)), " in `choices.favored`");
        }
        let trains = self.allowed(Benefit::ChosenCombat) > 0;
        match &self.ledger.choices.combat_training {
            None if trains => {
                let task = "give Combat Training's further bonus to one Favored Combat Skill";
                self.leave_open(Choice::CombatTraining, task.into(), " in `choices.combat_training`");
            }
            None => {}
            Some(typed) => {
                let skill = self.or_unknown(self.skill(typed), typed, typed.line);
                if let Some(skill) = skill.filter(|skill| trains && !self.suits_combat_training(skill)) {
                    let message = format!(
                        "Combat Training's further bonus goes to a Favored Combat Skill, and {} is not one",
                        skill.name
                    );
                    self.flag(Rule::Favored, &skill.id, typed.line, message);
                }
            }
        }
    }

    /// Spellcasting learned with no School becomes the skill of the first School gained.
    pub fn convert_spellcasting(&mut self) {
        let keys: Vec<Id> = self.skills.keys().filter(|id| id.split().0 == SPELLCASTING).cloned().collect();
        for key in keys {
            let Ok(info) = self.skill(&key) else { continue };
            if info.id == key {
                self.skills.entry(key).and_modify(|skill| skill.info = info);
            } else if let Some(plain) = self.skills.shift_remove(&key) {
                self.train(info, plain.line).ranks.extend(&plain.ranks);
            }
        }
    }

    pub fn buy_ranks(&mut self, typed: &str, bought: &Located<u16>) {
        let Some(info) = self.named_skill(typed, bought.line).filter(|_| bought.value > 0) else { return };
        let (rules, level, bought, line) =
            (&self.rules.book().character, self.level, i32::from(bought.value), bought.line);
        let (id, name, stat) = (info.id.clone(), info.name.clone(), info.stat);
        let (favored, stat_value) = (self.favor(&info).is_some(), self.stats[stat as usize].total());
        let skill = self.train(info, line);
        let held = skill.ranks.total();
        if skill.before.0 != level {
            skill.before = (level, held);
        }
        let before = skill.before.1;
        skill.ranks.push(format!("level {level}"), bought, CORE);

        let (limit, why) = match stat_value - before {
            ..=0 => {
                (rules.ranks_past_stat, format!(" once they have reached the {} Value of {stat_value}", stat.short()))
            }
            room if room < rules.ranks_per_level => {
                (room, format!(", as they then reach the {} Value of {stat_value}", stat.short()))
            }
            _ => (rules.ranks_per_level, String::new()),
        };
        let this_level = held + bought - before;
        if this_level > limit {
            let message = format!("{this_level} ranks bought in {name}, but the limit is {limit}{why}");
            self.flag_level(Rule::RanksPerLevel, &id, line, message);
        }
        let price = |rank: i32| {
            let band = rules.rank_prices.iter().rfind(|band| i32::from(band.from) <= rank);
            band.map_or(0, |band| i32::from(if favored { band.favored } else { band.standard }))
        };
        let cost = (held + 1..=held + bought).map(price).sum();
        self.pay(Kind::Skill, &id, &name, cost, self.rules.origin("character.rank_prices")).ranks = Some(bought);
    }

    pub fn check_style_ranks(&mut self) {
        let over = |skill: &Trained<'_>| {
            let prerequisite = skill.info.prerequisite.as_ref()?;
            let (ranks, cap) = (skill.ranks.total(), self.ranks(prerequisite));
            let needed = self.skill(prerequisite).ok().filter(|_| ranks > cap)?.name;
            let name = &skill.info.name;
            let message = format!("{name} has {}, but cannot pass {needed}, which has {cap}", count(ranks, "rank"));
            Some((skill.info.id.clone(), skill.line, message))
        };
        for (id, line, message) in self.skills.values().filter_map(over).collect::<Vec<_>>() {
            self.flag_level(Rule::StyleRanks, &id, line, message);
        }
    }
}
