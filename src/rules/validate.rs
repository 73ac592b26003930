//! What the types alone cannot refuse: ids that lead nowhere, circles, and figures that would break the sums.

use std::collections::HashMap;

use super::{Book, Bounds, Catalog, Condition, Effect, KATA, Outcome, Size, Stat, UNIVERSAL, Usage, layers::Layers};
use crate::text::{Id, Place, ReadError, did_you_mean, list};

type Checked = Result<(), ReadError>;

const SOME_TIME: &str = "must be 1 round or more";

/// The skills that the engine itself rolls.
const NAMED_SKILLS: [&str; 6] = ["acrobatics", "athletics", "first-aid", "magecraft", "perception", "spellcasting"];

impl Layers {
    /// An error at a path, on the line of the last pack to have touched it.
    pub(super) fn fault(&self, path: &str, cause: &str) -> ReadError {
        let keys: Vec<Id> = path.split('.').map(Id::new).collect();
        self.error(self.last_touch(path), format!("{path}: {cause}"), |removal| removal.path.starts_with(&keys))
    }

    /// The same, where the fault is that no entry has the id.
    fn lacks_entry(&self, path: &str, id: &str, cause: &str) -> ReadError {
        self.error(self.last_touch(path), format!("{path}: {cause}"), |removal| removal.is_of_entry(id))
    }

    fn last_touch(&self, path: &str) -> Place {
        let node = self.tree.nearest(path);
        let places = node.leaves().into_iter().map(|(_, leaf)| leaf.place);
        places.fold(node.place, |latest, place| if place.layer > latest.layer { place } else { latest })
    }
}

pub(super) fn check(book: &Book, layers: &Layers) -> Checked {
    let pack = Checker { book, layers };
    pack.bounds()?;
    pack.settings()?;
    pack.people()?;
    pack.talents()?;
    pack.styles()?;
    pack.moves()?;
    pack.gear()?;
    pack.magic()?;
    pack.creatures()
}

struct Checker<'a> {
    book: &'a Book,
    layers: &'a Layers,
}

impl Checker<'_> {
    fn require(&self, holds: bool, path: impl std::fmt::Display, cause: &str) -> Checked {
        if holds { Ok(()) } else { Err(self.layers.fault(&path.to_string(), cause)) }
    }

    fn bounds(&self) -> Checked {
        Bounds::all().try_for_each(|bounds| match bounds.broken_in(&self.layers.tree) {
            Some(path) => Err(self.layers.fault(&path, &bounds.in_words())),
            None => Ok(()),
        })
    }

    fn known<'a, T>(&self, catalog: &Catalog<T>, path: &str, ids: impl IntoIterator<Item = &'a Id>) -> Checked {
        ids.into_iter().try_for_each(|id| self.exists(catalog, &format!("{path}.{id}"), id.split().0))
    }

    fn exists<T>(&self, catalog: &Catalog<T>, path: &str, id: &str) -> Checked {
        if catalog.get(id).is_some() {
            return Ok(());
        }
        let cause = match catalog.names.get(id) {
            Some(real) if catalog.get(real).is_some() => format!("write the {}'s id here: `{real}`", catalog.noun),
            Some(_) => format!("the {} `{id}` was removed, but this still names it", catalog.noun),
            None => format!("there is no {} `{id}`{}", catalog.noun, did_you_mean(id, catalog.ids())),
        };
        Err(self.layers.lacks_entry(path, id, &cause))
    }

    fn skills<'a>(&self, path: &str, ids: impl IntoIterator<Item = &'a Id>) -> Checked {
        self.known(&self.book.skills, path, ids.into_iter().filter(|id| self.book.styles.get(id.split().0).is_none()))
    }

    fn combat_skill(&self, path: &str, id: &Id) -> Checked {
        self.exists(&self.book.skills, path, id)?;
        self.require(
            self.book.skills.get(id).is_some_and(|skill| skill.combat.is_some()),
            path,
            "must be a Combat Skill",
        )
    }

    fn no_circle<'a>(&self, table: &str, edges: impl Iterator<Item = (&'a Id, Vec<&'a Id>)>) -> Checked {
        let mut edges: Vec<_> = edges.collect();
        let mut waiting: HashMap<&Id, usize> = edges.iter().map(|(id, needs)| (*id, needs.len())).collect();
        let mut needed_by: HashMap<&Id, Vec<&Id>> = HashMap::new();
        let mut free: Vec<&Id> = Vec::new();
        for (id, needs) in &edges {
            needs.iter().for_each(|need| needed_by.entry(need).or_default().push(id));
            free.extend(needs.is_empty().then_some(id));
        }
        while let Some(id) = free.pop() {
            for dependant in needed_by.remove(id).unwrap_or_default() {
                let left = waiting.entry(dependant).or_default();
                *left = left.saturating_sub(1);
                free.extend((*left == 0).then_some(dependant));
            }
        }
        edges.retain(|(id, _)| waiting.get(id) != Some(&0));
        let cause =
            format!("prerequisites go in a circle among {}", list(edges.iter().take(8).map(|edge| edge.0), "and"));
        let paths = edges.iter().map(|(id, _)| format!("{table}.{id}"));
        // The built-in packs have no circle, so the fault lies with a user's.
        let path = paths.min_by_key(|path| Layers::is_built_in(self.layers.last_touch(path)));
        path.map_or(Ok(()), |path| Err(self.layers.fault(&path, &cause)))
    }

    fn settings(&self) -> Checked {
        let Book { character, combat, map, magic, .. } = self.book;
        self.require(combat.rest.0 > 0, "combat.rest", SOME_TIME)?;
        self.require(combat.stat_rest.0 > 0, "combat.stat_rest", SOME_TIME)?;
        let super::EncounterRules { travel_every, camp_every, .. } = self.book.encounters;
        for (key, period) in [("travel_every", travel_every), ("camp_every", camp_every)] {
            let sound = period.0 >= super::Unit::Hour.rounds();
            self.require(sound, format_args!("encounters.{key}"), "must be 1 hour or more")?;
        }
        let super::Recovery { active, resting, sleeping } = magic.recovery;
        let sound = [active, resting, sleeping].iter().all(|time| (1..=super::Time::DAY.0).contains(&time.0));
        self.require(sound, "magic.recovery", "each time must be from 1 round to 1 day")?;
        self.require(map.least_gap <= map.square, "map.least_gap", "must be no more than a square's side")?;
        self.require(map.body <= map.square, "map.body", "must be no more than a square's side")?;
        let starts_at_one = character.rank_prices.first().is_some_and(|price| price.from == 1);
        let rises = character.rank_prices.is_sorted_by_key(|price| price.from);
        self.require(starts_at_one && rises, "character.rank_prices", "must start `from = 1` and rise")?;
        let weights = &magic.weights;
        let rises = weights.range.is_sorted() && weights.radius.is_sorted() && weights.duration.is_sorted();
        self.require(rises, "magic.weights", "each scale must rise")?;
        self.known(&self.book.gear, "character.starting_gear", &character.starting_gear)?;
        self.known(&self.book.moves, "combat.plain_moves", combat.plain_moves.values())?;
        self.combat_skill("combat.thrown_skill", &combat.thrown_skill)?;
        self.conditions()?;
        self.require(self.book.casters.iter().any(|caster| !caster.adept), "casters", "one type must be no Adept")?;
        NAMED_SKILLS.iter().try_for_each(|skill| self.exists(&self.book.skills, "skills", skill))
    }

    fn conditions(&self) -> Checked {
        for &condition in Condition::BUILT_IN {
            self.condition("conditions", condition)?;
        }
        for rule in self.book.conditions.iter() {
            let path = format!("conditions.{}", rule.id);
            let condition = Condition::try_from(rule.id.clone()).map_err(|cause| self.layers.fault(&path, &cause))?;
            self.require(*condition.id() == *rule.id, &path, &format!("is another spelling of `{condition}`"))?;
        }
        Ok(())
    }

    fn condition(&self, path: &str, condition: Condition) -> Checked {
        self.exists(&self.book.conditions, path, condition.id())
    }

    fn people(&self) -> Checked {
        let book = self.book;
        for race in book.races.iter() {
            self.known(&book.talents, &format!("races.{}.talents", race.id), race.talents.iter())?;
            self.known(&book.languages, &format!("races.{}.language", race.id), &race.language)?;
        }
        for background in book.backgrounds.iter() {
            self.skills(&format!("backgrounds.{}.ranks", background.id), background.ranks.keys())?;
        }
        for class in book.classes.iter() {
            let at = |key| format!("classes.{}.{key}", class.id);
            self.skills(&at("favored"), class.favored.iter())?;
            self.known(&book.talents, &at("talents"), class.talents.iter())?;
            self.known(&book.styles, &at("style"), &class.style)?;
            self.known(&book.weapons, &at("weapons"), &class.weapons)?;
            self.known(&book.gear, &at("kit"), class.kit.iter().filter(|id| book.armor.get(id).is_none()))?;
        }
        Ok(())
    }

    fn talents(&self) -> Checked {
        let book = self.book;
        for talent in book.talents.iter() {
            let path = format!("talents.{}", talent.id);
            talent.needs.iter().try_for_each(|id| self.exists(&book.talents, &format!("{path}.needs"), id))?;
            talent.includes.iter().try_for_each(|id| self.exists(&book.talents, &format!("{path}.includes"), id))?;
            self.skills(&format!("{path}.skills"), talent.skills.keys())?;
            self.known(&book.casters, &format!("{path}.caster"), &talent.caster)?;
            talent.power.iter().try_for_each(|power| self.effects(&format!("{path}.power"), &power.effects))?;
        }
        let edges =
            book.talents.iter().map(|talent| (&talent.id, talent.needs.iter().chain(&talent.includes).collect()));
        self.no_circle("talents", edges)
    }

    fn styles(&self) -> Checked {
        let book = self.book;
        for style in book.styles.iter() {
            let path = format!("styles.{}", style.id);
            let (katas, moves): (Vec<_>, Vec<_>) = style.moves.iter().partition(|id| id.split().0 == KATA);
            moves.iter().try_for_each(|id| self.exists(&book.moves, &format!("{path}.moves.{id}"), id))?;
            for kata in &katas {
                self.exists(&book.weapons, &format!("{path}.moves.{kata}"), kata.split().1.unwrap_or_default())?;
            }
            let priced = style.prices.keys().filter(|id| id.split().0 != KATA);
            self.known(&book.moves, &format!("{path}.prices"), priced)?;
            let counted = moves.len() + usize::from(!katas.is_empty());
            let (fewest, most) = (book.character.fewest_style_moves, book.character.most_style_moves);
            let cause =
                format!("a Style has {fewest} to {most} Moves (its Katas count as one), and this has {counted}");
            self.require((fewest.into()..=most.into()).contains(&counted), format_args!("{path}.moves"), &cause)?;
            self.known(&book.weapons, &format!("{path}.weapons"), &style.weapons)?;
            self.require(book.skills.get(&style.id).is_none(), &path, "a skill already has this id")?;
            self.require(
                style.has_prerequisite() || style.stat.is_some(),
                &path,
                "needs a `stat` or a `prerequisite`",
            )?;
            match &style.prerequisite {
                Some(id) if book.styles.get(id).is_some_and(|other| other.choose.is_none()) => {}
                Some(id) => self.combat_skill(&format!("{path}.prerequisite"), id)?,
                None => {}
            }
        }
        let is_style = |id: &&Id| book.styles.get(id).is_some();
        self.no_circle(
            "styles",
            book.styles.iter().map(|it| (&it.id, it.prerequisite.iter().filter(is_style).collect())),
        )
    }

    fn moves(&self) -> Checked {
        for it in self.book.moves.iter() {
            let path = format!("moves.{}", it.id);
            self.require(!it.with.is_empty(), format_args!("{path}.with"), "must name melee, ranged or unarmed")?;
            self.skills(&format!("{path}.tumble"), it.tumble.as_ref().map(|tumble| &tumble.skill))?;
            self.effects(&path, &it.effects)?;
        }
        for (table, boons) in [("boons", &self.book.boons), ("snags", &self.book.snags)] {
            for boon in boons.iter() {
                self.effects(&format!("{table}.{}", boon.id), &boon.effects)?;
            }
        }
        Ok(())
    }

    fn effects(&self, path: &str, effects: &[Effect]) -> Checked {
        for effect in effects {
            let path = format!("{path}.effects");
            self.require(!effect.does.is_empty(), &path, "an effect needs `does`")?;
            self.require(effect.save.is_none_or(|save| save.tn.dice().is_none()), &path, "a Save's TN has no dice")?;
            let sound = |outcome: &Outcome| match outcome {
                Outcome::Choke { step, limit, .. } => *step < 0 && limit <= step && effect.save.is_some(),
                _ => true,
            };
            self.require(effect.does.iter().all(sound), &path, "a choke needs a Save, and a step and limit below 0")?;
            for outcome in &effect.does {
                match outcome {
                    Outcome::Make { item, .. } => self.item(&path, item)?,
                    Outcome::Condition(condition) | Outcome::Cure(condition) => self.condition(&path, *condition)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// A spell may still make an item that a pack has removed. What it makes is then left to the table.
    fn item(&self, path: &str, id: &Id) -> Checked {
        if self.book.remedies.get(id).is_some() || self.layers.has_removed(id) {
            return Ok(());
        }
        self.exists(&self.book.gear, path, id)
    }

    fn gear(&self) -> Checked {
        let book = self.book;
        for it in book.weapons.iter() {
            let path = format!("weapons.{}", it.id);
            self.combat_skill(&format!("{path}.group"), &it.group)?;
            self.known(&book.gear, &format!("{path}.ammunition"), &it.ammunition)?;
            let figures = [it.launcher.is_some(), it.range_increment.is_some(), it.load_ap.is_some()];
            let cause = "a missile weapon needs all of `launcher`, `range_increment` and `load_ap`";
            self.require(figures == [figures[0]; 3], &path, cause)?;
            let ranged = book.skills.get(&it.group).is_some_and(|skill| skill.combat == Some(Usage::Ranged));
            let suits = if ranged { it.launcher.is_some() || it.thrown.is_some() } else { it.launcher.is_none() };
            self.require(
                suits,
                &path,
                "a ranged `group` goes with a `launcher` or `thrown`, and a melee one with no `launcher`",
            )?;
        }
        for (table, catalog) in [("gear", &book.gear), ("remedies", &book.remedies)] {
            for it in catalog.iter() {
                let path = format!("{table}.{}", it.id);
                self.known(&book.gear, &format!("{path}.contains"), &it.contains)?;
                it.power.iter().try_for_each(|power| self.effects(&format!("{path}.power"), &power.effects))?;
            }
        }
        let priced = Size::ALL.iter().all(|size| book.combat.ap.melee.contains_key(size));
        self.require(priced, "combat.ap.melee", "needs every size")
    }

    fn magic(&self) -> Checked {
        let book = self.book;
        for spell in book.spells.iter() {
            let path = format!("spells.{}", spell.id);
            let schools = spell.schools.iter().filter(|id| &***id != UNIVERSAL);
            self.known(&book.schools, &format!("{path}.schools"), schools)?;
            self.require(!spell.schools.is_empty(), &path, "`schools` must name a School, or `universal`")?;
            self.effects(&path, spell.effects.as_deref().unwrap_or_default())?;
            for (id, option) in spell.options.iter().flatten() {
                let path = format!("{path}.options.{id}");
                self.require(option.per.is_none() || option.to.is_none(), &path, "has `per` or `to`, not both")?;
                if let Some(super::Change::Item(item)) = &option.to {
                    self.item(&path, item)?;
                }
                let has = |other: &Id| spell.options.as_ref().is_some_and(|options| options.contains_key(other));
                self.require(option.needs.as_ref().is_none_or(has), &path, "`needs` an option that the spell lacks")?;
            }
        }
        for base in book.bases.iter() {
            self.known(&book.schools, &format!("bases.{}.schools", base.id), &base.schools)?;
            for (id, form) in &base.forms {
                let path = format!("bases.{}.forms.{id}", base.id);
                self.known(&book.schools, &format!("{path}.schools"), &form.schools)?;
                self.effects(&path, &form.effects)?;
            }
        }
        Ok(())
    }

    fn creatures(&self) -> Checked {
        let book = self.book;
        for it in book.creatures.iter() {
            let path = format!("creatures.{}", it.id);
            let regenerates = it.regenerates.map(|rate| rate.every.min(rate.when_down.unwrap_or(rate.every)).0);
            let takes_time = regenerates.is_none_or(|rounds| rounds > 0);
            self.require(takes_time, format_args!("{path}.regenerates"), SOME_TIME)?;
            self.require(it.stats.len() == Stat::ALL.len(), format_args!("{path}.stats"), "needs all 8 stats")?;
            self.require(it.attacks.len() <= 50, format_args!("{path}.attacks"), "holds at most 50")?;
            self.skills(&format!("{path}.skills"), it.skills.keys())?;
            self.known(&book.armor, &format!("{path}.wears"), &it.wears)?;
            self.known(&book.spells, &format!("{path}.spells"), &it.spells)?;
            it.immune.iter().try_for_each(|&condition| self.condition(&format!("{path}.immune"), condition))?;
            for (id, attack) in &it.attacks {
                let path = format!("{path}.attacks.{id}");
                self.known(&book.weapons, &format!("{path}.weapon"), &attack.weapon)?;
                self.known(&book.moves, &format!("{path}.moves"), &attack.moves)?;
                let shared = attack.shares.as_ref().is_none_or(|other| it.attacks.contains_key(other));
                self.require(shared, &path, "`shares` an attack that the creature lacks")?;
                self.effects(&path, &attack.effects)?;
            }
            it.powers
                .iter()
                .try_for_each(|(id, power)| self.effects(&format!("{path}.powers.{id}"), &power.effects))?;
        }
        Ok(())
    }
}
