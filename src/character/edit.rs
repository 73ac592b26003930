//! The changes that a builder makes to a character.

use toml_edit::{DocumentMut, InlineTable, Value};

use super::{
    Character, Current, Lot,
    build::Build,
    document::{Section, headed, take},
    equipment::scroll_spell,
    offers::Ware,
    problem::Rule,
};
use crate::{
    magic::Recipe,
    rules::{Kind, Rules, Stat},
    text::{Id, keywords},
};

keywords! {
    /// A list that things are chosen into.
    pub(crate) enum List {
        Schools = "schools",
        Favored = "favored",
        Katas = "katas",
        Spoken = "spoken",
        Written = "written",
        Weapons = "weapons",
        Armor = "armor",
        Gear = "gear",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Edit {
    /// A value by its dotted key, as typed into a form; an empty one is taken away.
    Set(String, String),
    Add(List, String),
    Remove(List, String),
    /// Changes how many there are of the item at a place in a list. With none left, it goes.
    Count(List, usize, u16),
    /// Makes the weapon at a place in his list the first, which he starts a fight with.
    Wield(usize),
    BackgroundRank(String, i32),
    Buy(usize, Ware),
    Refund(usize, Ware),
    RaiseStat(usize, Option<Stat>),
    LevelUp {
        granted: bool,
    },
    DropLevel,
    Waive {
        rule: String,
        subject: String,
        reason: String,
    },
    Unwaive(usize),
    /// Ends the lasting effect at this place among his own.
    EndEffect(usize),
}

impl List {
    pub(super) fn open(self, root: Section<'_>) -> Option<&mut toml_edit::Array> {
        match self {
            Self::Schools => root,
            Self::Favored | Self::Katas => root.table("choices", false)?,
            Self::Spoken | Self::Written => root.table("languages", false)?,
            Self::Weapons | Self::Armor | Self::Gear => root.table("equipment", false)?,
        }
        .list(self.id())
    }

    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Schools => Kind::School,
            Self::Favored => Kind::Skill,
            Self::Spoken | Self::Written => Kind::Language,
            Self::Katas | Self::Weapons => Kind::Weapon,
            Self::Armor => Kind::Armor,
            Self::Gear => Kind::Gear,
        }
    }
}

fn open<'a, 'k>(root: Section<'a>, path: &'k str) -> Option<(Section<'a>, &'k str)> {
    let (tables, key) = path.rsplit_once('.').unwrap_or(("", path));
    let mut tables = tables.split_terminator('.').enumerate();
    Some((tables.try_fold(root, |table, (depth, key)| table.table(key, depth > 0))?, key))
}

/// A form's text as the value that its key takes.
fn value_for(path: &str, typed: &str) -> Result<Option<Value>, String> {
    let is_number = path == "xp"
        || (["stats.", "equipment.coins.", "current."].iter().any(|it| path.starts_with(it))
            && path != "current.focus");
    match typed.trim() {
        "" if path == "name" => Err("a character needs a name".into()),
        "" => Ok(None),
        typed if is_number => {
            typed.parse::<i64>().map(|it| Some(it.into())).map_err(|_| format!("`{typed}` is not a whole number"))
        }
        typed => Ok(Some(typed.replace("\r\n", "\n").into())),
    }
}

fn add_ranks(mut ranks: Section<'_>, build: &Build<'_>, skill: &Id, by: i32) -> Option<()> {
    let key = ranks.key_for(skill, |typed| build.id_of(Kind::Skill, typed) == *skill);
    let total = ranks.get(&key).and_then(Value::as_integer).unwrap_or(0) + i64::from(by);
    (total >= 0).then(|| ranks.set(&key, (total > 0).then(|| total.into())))
}

impl Character {
    /// A character with nothing chosen yet.
    pub(crate) fn blank() -> Result<Self, crate::ReadError> {
        "format = 1\nname = \"Nameless\"\n\n[stats]\n\n[choices]\n\n[languages]\n\n[equipment]\n\n[[level]]\n".parse()
    }

    pub(super) fn edited(&self, change: impl FnOnce(Section<'_>) -> Option<()>) -> Result<Self, String> {
        let mut document: DocumentMut =
            self.text().parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
        change(Section::root(&mut document)).ok_or("that is not there to change")?;
        document.to_string().parse().map_err(|error: crate::ReadError| error.cause().to_owned())
    }

    /// The value at a dotted key, as a form would hold it.
    pub(crate) fn value(&self, path: &str) -> String {
        let value = |mut document: DocumentMut| {
            let (table, key) = open(Section::root(&mut document), path)?;
            table.get(key).map(|it| it.as_str().map_or_else(|| it.clone().decorated("", "").to_string(), str::to_owned))
        };
        self.text().parse().ok().and_then(value).unwrap_or_default()
    }

    /// Makes a change. What is bought or chosen must be legal; anything may be given up or swapped, and whatever
    /// depended on it is then flagged and kept.
    pub(crate) fn edit(&self, rules: &Rules, edit: &Edit) -> Result<Self, String> {
        let level = if let Edit::Buy(level, _) | Edit::Refund(level, _) = edit { *level } else { self.level() };
        let build = Build::to_level(rules, &self.ledger, level.clamp(1, self.level()));
        if let Edit::Buy(_, ware) = edit {
            build.try_buying(ware).1.map_or(Ok(()), |problem| Err(problem.message))?;
        }
        let mut edited = self.apply(&build, edit)?.within_his_maximum(rules, edit)?;
        if matches!(edit, Edit::Buy(_, ware) | Edit::Refund(_, ware) if ware.kind == Kind::Talent) {
            edited = edited.with_wealth_settled(rules, self)?;
        }
        if matches!(edit, Edit::Set(path, _) if path == "xp") {
            edited = edited.with_levels_accounted_for(rules, self)?;
        }
        if matches!(
            edit,
            Edit::Buy(..) | Edit::Add(..) | Edit::BackgroundRank(_, 1..) | Edit::RaiseStat(..) | Edit::LevelUp { .. }
        ) {
            edited.new_problem(self, rules).map_or(Ok(()), |problem| Err(problem.message))?;
        }
        Ok(edited)
    }

    /// When XP are first entered, the levels that they fall short of were the GM's gift. Later, too few are a slip.
    fn with_levels_accounted_for(self, rules: &Rules, before: &Self) -> Result<Self, String> {
        let (mut character, level) = (self, before.level());
        if before.ledger.xp.is_some() && character.xp(rules) < character.xp_spent(rules).min(before.xp(rules)) {
            let needed = character.xp_spent(rules);
            return Err(format!("level {level} took {needed} XP; enter at least that, or take a level away first"));
        }
        for level in (2..=level).filter(|_| before.ledger.xp.is_none()) {
            if character.xp(rules) < character.xp_spent(rules) {
                character =
                    character.edited(|root| root.level(level).map(|mut it| it.set("granted", Some(true.into()))))?;
            }
        }
        Ok(character)
    }

    /// The first rule that he breaks, and did not `before`.
    pub(crate) fn new_problem(&self, before: &Self, rules: &Rules) -> Option<super::Problem> {
        let old = before.sheet(rules).problems;
        let is_new = |new: &super::Problem| !old.iter().any(|old| (old.rule, &old.subject) == (new.rule, &new.subject));
        self.sheet(rules).problems.into_iter().find(is_new)
    }

    fn apply(&self, build: &Build<'_>, edit: &Edit) -> Result<Self, String> {
        let names = |kind: Kind, id: &str, value: &Value| {
            value.as_str().is_some_and(|typed| build.id_of(kind, typed) == build.id_of(kind, id))
        };
        match edit {
            Edit::Set(path, typed) => {
                let value = value_for(path, typed)?;
                self.edited(|root| open(root, path).map(|(mut table, key)| table.set(key, value)))
            }
            Edit::Add(List::Gear, name)
                if build.rules.book().find_gear(name).is_err() && scroll_spell(name).is_none() =>
            {
                self.edited(|root| {
                    List::Gear.open(root).map(|list| list.push(InlineTable::from_iter([("name", name.trim())])))
                })
            }
            Edit::Add(List::Gear, id)
                if build.rules.book().find_gear(id).is_ok_and(|(_, gear)| gear.bundle.is_some()) =>
            {
                let bundle = Lot::of_id(build.rules, id)?;
                self.with_goods(build.rules, &bundle.thing, bundle.count.into())
            }
            Edit::Add(list, typed) if Id::new(typed).is_empty() => {
                Err(format!("there is no {} `{typed}`", list.kind().noun()))
            }
            Edit::Add(list, id) => {
                self.edited(|root| list.open(root).map(|items| items.push(&*build.id_of(list.kind(), id))))
            }
            Edit::Remove(list, id) => {
                self.edited(|root| take(list.open(root)?, |_, it| names(list.kind(), id, it)).map(drop))
            }
            Edit::Count(List::Gear, place, 0) => {
                let listed = self.with_ammunition_listed(build.rules)?;
                listed.without_line(List::Gear, *place)?.without_free_ammunition(build.rules)
            }
            Edit::Count(list, place, 0) => self.without_line(*list, *place),
            Edit::Count(list, place, count) => self.with_count(*list, *place, *count),
            Edit::Wield(place) => self.edited(|root| {
                let weapons = List::Weapons.open(root)?;
                let weapon = take(weapons, |at, _| at == *place)?;
                weapons.insert(0, weapon.decorated("", ""));
                Some(())
            }),
            Edit::EndEffect(place) => {
                let mut current = self.ledger.current.clone();
                current.effects = (0..).zip(current.effects).filter(|(at, _)| at != place).map(|(_, it)| it).collect();
                self.with_current(&current)
            }
            Edit::BackgroundRank(skill, by) => self.edited(|root| {
                add_ranks(
                    root.table("choices", false)?.table("background_ranks", true)?,
                    build,
                    &build.id_of(Kind::Skill, skill),
                    *by,
                )
            }),
            Edit::Buy(level, ware) | Edit::Refund(level, ware) => self.edited(|root| {
                let (level, id, is_bought) =
                    (root.level(*level)?, build.id_of(ware.kind, &ware.id), matches!(edit, Edit::Buy(..)));
                let list = match ware.kind {
                    Kind::Skill => {
                        return add_ranks(level.table("ranks", true)?, build, &id, if is_bought { 1 } else { -1 });
                    }
                    Kind::Move => {
                        let (mut moves, skill) = (level.table("moves", true)?, build.id_of(Kind::Skill, &ware.skill));
                        let key = moves.key_for(&skill, |typed| build.id_of(Kind::Skill, typed) == skill);
                        let only = moves
                            .get(&key)
                            .and_then(Value::as_array)
                            .filter(|list| list.len() == 1)
                            .and_then(|list| list.get(0));
                        if !is_bought && only.is_some_and(|it| names(Kind::Move, &id, it)) {
                            moves.set(&key, None);
                            return Some(());
                        }
                        moves.list(&key)?
                    }
                    kind => level.list(kind.key())?,
                };
                if is_bought {
                    list.push(&*id);
                    return Some(());
                }
                take(list, |_, it| names(ware.kind, &id, it)).map(drop)
            }),
            Edit::RaiseStat(level, stat) => {
                self.edited(|root| root.level(*level).map(|mut it| it.set("stat", stat.map(|it| it.id().into()))))
            }
            Edit::LevelUp { granted } => self.edited(|root| {
                let (levels, mut level) = (root.tables("level")?, headed());
                level.extend(granted.then_some(("granted", true)));
                levels.extend(levels.is_empty().then(headed).into_iter().chain([level]));
                Some(())
            }),
            Edit::DropLevel if self.level() == 1 => Err("level 1 cannot be taken away".into()),
            Edit::DropLevel => {
                self.edited(|root| root.tables("level").map(|levels| drop(levels.remove(self.level() - 1))))
            }
            Edit::Waive { rule, subject, reason } => {
                let (rule, mut waiver) = (rule.parse::<Rule>()?, headed());
                let keys = [("rule", rule.id()), ("for", subject.trim()), ("reason", reason.trim())];
                waiver.extend(keys.into_iter().filter(|(_, value)| !value.is_empty()));
                self.edited(|root| root.tables("waiver").map(|waivers| waivers.push(waiver)))
            }
            Edit::Unwaive(index) => self.edited(|root| {
                root.tables("waiver").filter(|all| *index < all.len()).map(|all| drop(all.remove(*index)))
            }),
        }
    }

    pub(crate) fn with_values<K: AsRef<str>>(
        &self,
        values: impl IntoIterator<Item = (K, String)>,
    ) -> Result<Self, String> {
        values.into_iter().try_fold(self.clone(), |character, (path, typed)| {
            let value = value_for(path.as_ref(), &typed)?;
            character.edited(|root| open(root, path.as_ref()).map(|(mut table, key)| table.set(key, value)))
        })
    }

    /// The character after paying a price in copper, with his change.
    pub(super) fn after_paying(&self, rules: &Rules, price: i64) -> Result<Self, String> {
        let payment = self.purse().payment(rules, price)?;
        self.with_exchange(rules, &payment.paid, &payment.change)
    }

    pub(super) fn without_line(&self, list: List, place: usize) -> Result<Self, String> {
        self.edited(|root| take(list.open(root)?, |at, _| at == place).map(drop))
    }

    pub(super) fn with_count(&self, list: List, place: usize, count: u16) -> Result<Self, String> {
        self.edited(|root| {
            let item = list.open(root)?.get_mut(place)?;
            let mut table =
                item.as_inline_table().cloned().or_else(|| Some(InlineTable::from_iter([("id", item.as_str()?)])))?;
            table.retain(|key, _| &*Id::new(key) != "count");
            table.insert("count", i64::from(count).into());
            table.fmt();
            *table.decor_mut() = item.decor().clone();
            *item = table.into();
            Some(())
        })
    }

    /// Refuses hits or SP that have been typed in over his maximum, and drops those that a lower maximum has left so.
    fn within_his_maximum(self, rules: &Rules, edit: &Edit) -> Result<Self, String> {
        let current = &self.ledger.current;
        if current.hits.is_none() && current.spell_points.is_none() {
            return Ok(self);
        }
        let unhurt = self.sheet(rules).unhurt();
        let limits = [
            ("current.hits", current.hits, current.full_hits(unhurt), "hits"),
            ("current.spell_points", current.spell_points.map(i32::from), unhurt.spell_points, "SP"),
        ];
        for (path, figure, most, noun) in limits {
            if figure > Some(most) && matches!(edit, Edit::Set(typed_in, _) if typed_in == path) {
                return Err(format!("{} has at most {most} {noun}", self.name()));
            }
        }
        self.with_current(&Current { fate_points: current.fate_points, ..current.clone().within(unhurt) })
    }

    pub(super) fn with_starting_money_taken(&self) -> Result<Self, String> {
        self.edited(|root| {
            root.table("equipment", false).map(|mut it| it.set("starting_money_taken", Some(true.into())))
        })
    }

    /// What only the GM may do that it took to get here from `before`, or from nothing.
    pub(crate) fn needs_gm(&self, rules: &Rules, before: Option<&Self>) -> Option<&'static str> {
        let (new, old) = (&self.ledger, before.map(|it| &it.ledger));
        let waivers = |ledger: &super::ledger::Ledger| {
            ledger.waivers.iter().map(|it| (it.rule, it.subject.clone())).collect::<Vec<_>>()
        };
        let granted = |ledger: &super::ledger::Ledger| ledger.levels.iter().filter(|level| level.granted).count();
        let xp = |ledger: &super::ledger::Ledger| ledger.xp.as_ref().map(|xp| xp.value);
        let is_dead = |ledger: &super::ledger::Ledger| {
            ledger.current.hits.is_some_and(|hits| hits < rules.book().combat.death_below)
        };
        let is_earned = || xp(new).is_some() && self.sheet(rules).problems.iter().all(|it| it.rule != Rule::Experience);
        match () {
            () if waivers(new).iter().any(|it| !old.map(waivers).unwrap_or_default().contains(it)) => {
                Some("give a waiver")
            }
            () if xp(new).unwrap_or(0) > old.and_then(xp).unwrap_or(0) => Some("award XP"),
            () if old.is_some_and(is_dead) && !is_dead(new) => Some("bring back the dead"),
            () if granted(new) > old.map_or(0, granted) => Some("grant a level"),
            () => (self.level() > before.map_or(1, Self::level) && !is_earned())
                .then_some("grant a level that XP have not earned"),
        }
    }

    /// The character with a built spell written down, and bought at the latest level.
    pub(super) fn with_codified(&self, id: &Id, recipe: &Recipe) -> Result<Self, String> {
        let written = self.edited(|root| {
            let mut spell = toml_edit::ser::to_document(recipe).ok()?.as_table().clone();
            spell.set_position(Some(isize::MAX));
            spell.decor_mut().set_prefix("\n");
            root.hide_heading("codified").map(|mut codified| codified.put(id, spell))
        })?;
        written.edited(|root| root.level(self.level())?.list("spells").map(|spells| spells.push(&**id)))
    }
}
