//! Plain heroes, and what each built-in Move, spell and Talent gives them. An entry's price is judged by these.

use std::collections::HashMap;

use super::{
    Adviser, Gauntlet, Wish,
    bundles::name_of,
    calling::{calling, lives_by_magic},
    choices::plainest_race,
    contest::FIRST_FIGHTS,
    essentials::essentials,
    gauntlet::Gain,
};
use crate::{
    character::{Edit, List, Sketch, Ware},
    dice::Dice,
    rules::{Class, Kind, Rules, SPELLCASTING, Stat, TalentChoice, Usage},
    text::Id,
};

/// He has ranks enough for any Move or spell, and has yet to outgrow the cheap ones.
const LEVEL: usize = 3;
/// Any seed would do. With one, a price does not depend on who asks.
const STATS_SEED: u64 = 1;
/// Each entry gets this part of the fights that one ranking would.
const ENTRIES_TO_A_RANKING: u64 = 100;
const MOST_USERS: usize = 3;

/// A hero of one class who has bought nothing but ranks in his main skill.
struct PlainHero {
    title: String,
    sketch: Sketch,
    skill: Id,
    /// None for a caster.
    usage: Option<Usage>,
}

/// What one entry does for one hero.
#[derive(Debug, Clone)]
pub(super) struct Worth {
    pub id: Id,
    pub name: String,
    /// What he pays, after any discount.
    pub paid: i32,
    pub gain: Gain,
    /// The change in the logarithm of his odds, which goes on growing where the chance has run out of room.
    pub strength: f64,
    /// Half the width of that figure's 95% interval.
    pub margin: f64,
}

/// An entry beside the others that one hero could buy.
pub(super) struct Comparison {
    pub hero: String,
    pub own: Worth,
    pub others: Vec<Worth>,
}

/// It keeps what it has played, so that pricing many entries costs little more than pricing one.
pub(crate) struct Market<'a> {
    pub(super) adviser: &'a Adviser,
    heroes: Vec<PlainHero>,
    gauntlets: HashMap<usize, Gauntlet<'a>>,
}

impl<'a> Market<'a> {
    pub fn new(adviser: &'a Adviser) -> Self {
        let book = adviser.rules.book();
        let mut classes: Vec<&Class> = book.classes.iter().filter(|class| !lives_by_magic(class)).collect();
        classes.sort_by_key(|class| (!class.all_combat_favored, class.favored.has(SPELLCASTING)));
        let mut heroes: Vec<_> = classes.into_iter().filter_map(|class| PlainHero::new(adviser, class, None)).collect();
        if let Some(mage) = book.classes.iter().find(|class| lives_by_magic(class)) {
            for caster in book.schools.iter().filter_map(|school| PlainHero::new(adviser, mage, Some(&school.id))) {
                heroes.extend(caster.with_a_first_spell());
                heroes.push(caster);
            }
        }
        Self { adviser, heroes, gauntlets: HashMap::new() }
    }

    /// One for each of a few heroes who could use the entry in a fight. None can, if it is not for fights.
    pub(super) fn compare(&mut self, kind: Kind, id: &Id) -> Vec<Comparison> {
        // A Talent is tried in each way of fighting, before it is tried twice in one.
        let mut usages = Vec::new();
        let mut users = Vec::new();
        for (user, hero) in self.heroes.iter().enumerate().filter(|(_, hero)| hero.with(kind, id).is_some()) {
            users.push((usages.iter().filter(|&&usage| usage == hero.usage).count(), user));
            usages.push(hero.usage);
        }
        users.sort_unstable();
        users.into_iter().take(MOST_USERS).filter_map(|(_, user)| self.compare_for(user, kind, id)).collect()
    }

    /// The others of a kind that came with the program. Homebrew is no measure of homebrew.
    pub(super) fn peers(&self, kind: Kind, id: &Id) -> Vec<Id> {
        let rules = &self.adviser.rules;
        let others = rules.book().ids(kind).into_iter().filter(|other| *other != &**id);
        others.filter(|other| Rules::is_built_in(kind, other)).map(Id::new).collect()
    }

    fn compare_for(&mut self, user: usize, kind: Kind, id: &Id) -> Option<Comparison> {
        let ids: Vec<Id> = [id.clone()].into_iter().chain(self.peers(kind, id)).collect();
        let hero = &self.heroes[user];
        let gauntlet = self.gauntlets.entry(user).or_insert_with(|| Gauntlet::new(self.adviser, &hero.sketch.sheet()));
        let mut entered = Vec::new();
        for id in ids {
            let Some(bought) = hero.with(kind, &id) else { continue };
            let sheet = bought.sheet();
            let name = name_of(&sheet, bought.wares.last()?);
            entered.push((gauntlet.enter(&sheet), id, name, bought.cost - hero.sketch.cost));
        }
        let versions: Vec<_> = [Gauntlet::FIRST].into_iter().chain(entered.iter().map(|it| it.0)).collect();
        gauntlet.play(&versions, (self.adviser.fights / ENTRIES_TO_A_RANKING).max(FIRST_FIGHTS));

        let chance = gauntlet.chance(Gauntlet::FIRST)?;
        let mut worths = entered.into_iter().map(|(version, id, name, paid)| {
            let gain = gauntlet.gain(Gauntlet::FIRST, version);
            let strength = |gain: f64| log_odds(chance + gain) - log_odds(chance);
            let margin = (strength(gain.high()) - strength(gain.low())) / 2.0;
            Worth { id, name, paid, gain, strength: strength(gain.mean), margin }
        });
        Some(Comparison { hero: hero.title.clone(), own: worths.next()?, others: worths.collect() })
    }
}

fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(0.005, 0.995);
    (chance / (1.0 - chance)).ln()
}

impl PlainHero {
    fn new(adviser: &Adviser, class: &Class, school: Option<&Id>) -> Option<Self> {
        let (rules, book) = (&adviser.rules, adviser.rules.book());
        let race = plainest_race(rules)?;
        let wish = school.iter().fold(Wish::new(&race.id, &class.id).level(LEVEL), |wish, school| wish.school(school));
        let mut character = wish.begin(rules, Dice::seeded(STATS_SEED)).ok()?.character;
        let skill = calling(&character, rules)?;
        for level in 1..=LEVEL {
            while let Ok(trained) = character.edit(rules, &Edit::Buy(level, Ware::rank(&skill))) {
                character = trained;
            }
        }
        let title = match school.and_then(|id| book.schools.get(id)) {
            Some(school) => format!("{} of {}", class.name, school.name),
            None => class.name.to_string(),
        };
        let usage = book.skills.get(skill.split().0).and_then(|skill| skill.combat);
        Some(Self { title, sketch: character.sketch(rules, LEVEL), skill, usage })
    }

    /// With the cheapest spell that does damage. To a caster who has none, any at all is worth much the same.
    fn with_a_first_spell(&self) -> Option<Self> {
        let sheet = self.sketch.sheet();
        let harmful = sheet.rules.spells().iter().filter(|spell| spell.damage.is_some());
        let usable = harmful.filter(|spell| Rules::is_built_in(Kind::Spell, &spell.id));
        let cheapest = usable.filter_map(|spell| self.with(Kind::Spell, &spell.id)).min_by_key(|bought| bought.cost)?;
        let title = format!("{} who knows {}", self.title, name_of(&cheapest.sheet(), cheapest.wares.last()?));
        Some(Self { title, sketch: cheapest, skill: self.skill.clone(), usage: None })
    }

    /// With an entry that is of his own line, and changes how he fights. The limits on when he may buy it are waived.
    fn with(&self, kind: Kind, id: &Id) -> Option<Sketch> {
        let (before, shop) = (self.sketch.sheet(), self.sketch.shop());
        let rules = &before.rules;
        let ware = match kind {
            Kind::Move => {
                let it = rules.book().moves.get(id).filter(|it| !it.is_basic())?;
                it.with.contains(&self.usage?).then(|| Ware::move_under(&self.skill, id))?
            }
            Kind::Spell => {
                let spell = rules.spells().get(id).filter(|_| self.usage.is_none())?;
                before.spellbook.skill_for(spell).ok().map(|_| Ware::new(kind, id))?
            }
            _ => match rules.book().talents.get(id).filter(|talent| talent.cost.is_some())?.choose {
                Some(TalentChoice::Weapon) => Ware::new(kind, &id.specialised(shop.chosen(List::Weapons).first()?)),
                Some(TalentChoice::Stat) => Ware::new(kind, &id.specialised(Stat::Con.id())),
                Some(TalentChoice::Skill) => return None,
                None => Ware::new(kind, id),
            },
        };
        let bought = self.sketch.with_anyway(&ware);
        let after = essentials(&bought.sheet());
        let is_usable =
            kind != Kind::Move || after.techniques().any(|technique| after.technique(technique).1.id == *id);
        (is_usable && after != essentials(&before)).then_some(bought)
    }
}
