//! One casting: a spell with its options chosen and priced.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{CastingSkill, KnownBase, KnownSpell, Recipe, Spellbook};
use crate::{
    rules::{
        Amount, CORE, CastingOption, Change, Description, Effect, Known, MagicRules, Outcome, Part, Qualities, Quality,
        Rules, Save, Shape, Spell, Sum, Time, empower, is_hostile,
    },
    text::{Id, did_you_mean, list},
};

/// More of one option than any caster could pay for.
pub(crate) const MOST_REPEATS: u32 = 100;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Source {
    Known(String),
    Scroll(String),
    Improvised(Recipe),
}

/// A casting as a player asks for it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Request {
    pub source: Source,
    pub options: Vec<(String, u32)>,
    /// Parts changed through the spell's Base, each with its new value.
    pub altered: Vec<(Part, i32)>,
    pub element: Option<Quality>,
}

impl Request {
    pub fn new(source: Source) -> Self {
        Self { source, options: Vec::new(), altered: Vec::new(), element: None }
    }

    pub fn known(spell: &str) -> Self {
        Self::new(Source::Known(spell.to_owned()))
    }

    /// Takes a Casting Option typed as `ID` or `ID=N`.
    pub fn add_option(&mut self, typed: &str) -> Result<(), String> {
        let (id, times) = typed.split_once('=').unwrap_or((typed, "1"));
        self.take_option(id, times)
    }

    /// Takes a Casting Option as many times as was typed.
    pub fn take_option(&mut self, id: &str, times: &str) -> Result<(), String> {
        let Ok(count @ 1..=MOST_REPEATS) = times.trim().parse() else {
            return Err(format!("`{id}={times}`: an option is taken 1 to {MOST_REPEATS} times"));
        };
        self.options.push((id.to_owned(), count));
        Ok(())
    }

    /// Takes a change through the Base, typed as `PART=VALUE`.
    pub fn add_alteration(&mut self, typed: &str) -> Result<(), String> {
        let (part, value) = typed.split_once('=').ok_or(format!("`{typed}` is not a change such as `range=100`"))?;
        let part: Part = part.parse()?;
        self.altered.push((part, part.read(value)?));
        Ok(())
    }
}

impl Part {
    /// A value of this part as it is typed.
    pub(crate) fn read(self, typed: &str) -> Result<i32, String> {
        if self == Self::Duration {
            return typed.parse().map(|Time(rounds)| rounds);
        }
        let number = typed.trim().trim_end_matches(['\'', '’']).parse().ok().filter(|it| (0..=10_000).contains(it));
        number.ok_or_else(|| format!("a spell's {self} is a number from 0 to 10000, not `{typed}`"))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Casting {
    pub id: Id,
    pub name: SmolStr,
    pub text: String,
    pub skill: CastingSkill,
    pub ctn: Sum,
    /// The price of the spell, or of something added to it, is a stand-in.
    #[serde(default)]
    pub has_stand_in_price: bool,
    pub sp: i32,
    pub shape: Shape,
    /// The spell without its options: what a Boon adds one more of.
    pub increments: Shape,
    /// Base Damage; a spell that has it is cast against DEF.
    pub damage: Option<Amount>,
    pub damage_origin: SmolStr,
    pub qualities: Qualities,
    pub save: Option<Save>,
    #[serde(default)]
    pub save_origin: SmolStr,
    pub effects: Vec<Effect>,
    pub casting_time: Option<Time>,
    pub per_day: Option<u16>,
    /// Its Base and form, which its daily limit is counted by.
    #[serde(default)]
    pub form: Option<Id>,
    /// The supply that it uses up, if it is read from a scroll.
    pub scroll: Option<usize>,
    /// What was asked for beyond the plain spell.
    pub extras: Vec<String>,
}

impl Casting {
    fn plain(known: &KnownSpell, skill: &CastingSkill) -> Self {
        let spell = &known.spell;
        Self {
            id: spell.id.clone(),
            name: spell.name.clone(),
            text: spell.text.clone(),
            skill: skill.clone(),
            ctn: Sum::default().with(spell.name.clone(), spell.ctn, &known.ctn_origin),
            has_stand_in_price: false,
            sp: spell.sp,
            shape: spell.shape,
            increments: spell.shape,
            damage: spell.damage,
            damage_origin: known.damage_origin.clone(),
            qualities: Qualities::of(Quality::Magic),
            save: spell.save,
            save_origin: known.save_origin.clone(),
            form: spell.base.as_ref().zip(spell.form.as_ref()).map(|(base, form)| base.specialised(form)),
            effects: spell.effects.clone(),
            casting_time: spell.casting_time,
            per_day: spell.per_day,
            scroll: None,
            extras: Vec::new(),
        }
    }

    /// Whether it is cast at foes.
    pub fn is_hostile(&self) -> bool {
        is_hostile(self.damage, self.save, &self.effects)
    }

    /// Whether it does anything to a fighter that the table can track.
    pub fn affects_fighters(&self) -> bool {
        self.is_hostile() || self.effects.iter().any(|effect| effect.on == crate::rules::Whom::Target)
    }

    /// In words, as its options make it and in its caster's numbers.
    pub fn describe(&self, rules: &Rules, known: Known) -> Description {
        let known = Known { sp: Some(self.sp), ..known.with_skill(self.skill.ranks, self.skill.stat_bonus) };
        let listed = rules.spells().get(&self.id).filter(|listed| listed.name == self.name);
        let spell = Spell {
            id: self.id.clone(),
            name: self.name.clone(),
            text: self.text.clone(),
            schools: Vec::new(),
            base: listed.and_then(|listed| listed.base.clone()),
            form: listed.and_then(|listed| listed.form.clone()),
            ctn: self.ctn.total(),
            sp: self.sp,
            cost: 0,
            shape: self.shape,
            damage: self.damage,
            elements: listed.map(|listed| listed.elements.clone()).unwrap_or_default(),
            save: self.save,
            effects: self.effects.clone(),
            casting_time: self.casting_time,
            per_day: self.per_day,
            options: Default::default(),
        };
        match listed {
            Some(listed) if self.has_stand_in_price => rules.describe_changed_spell(&spell, listed, &known),
            Some(_) => rules.describe_spell(&spell, &known),
            None => rules.describe_built_spell(&spell, &known, self.ctn.origin()),
        }
    }

    /// What it counts as a casting of, toward a daily limit.
    pub fn counted_as(&self) -> &Id {
        self.form.as_ref().unwrap_or(&self.id)
    }

    /// A shape with so many more increments of one part, as Boons buy them.
    pub fn extended(&self, part: Part, increments: i32, mut shape: Shape) -> Shape {
        let increment = Some(self.increments.get(part)).filter(|&listed| listed > 0).unwrap_or(shape.get(part));
        shape.set(part, i64::from(shape.get(part)) + i64::from(increment) * i64::from(increments));
        shape
    }

    pub fn label(&self) -> String {
        if self.extras.is_empty() {
            self.name.to_string()
        } else {
            format!("{} ({})", self.name, self.extras.join(", "))
        }
    }

    fn take_options(&mut self, known: &KnownSpell, asked: &[(String, u32)]) -> Result<Vec<Part>, String> {
        let spell = &known.spell;
        let mut taken: Vec<(&Id, &CastingOption, u32)> = Vec::new();
        for (typed, times) in asked {
            let (id, option) = find_option(spell, typed)?;
            match taken.iter_mut().find(|(other, ..)| *other == id) {
                Some((.., total)) => *total = total.saturating_add(*times).min(MOST_REPEATS),
                None => taken.push((id, option, *times)),
            }
        }
        // A "to" option sets the figure that "per" options then add to.
        taken.sort_by_key(|(_, option, _)| option.per.is_some());
        for (index, &(id, option, times)) in taken.iter().enumerate() {
            if times > 1 && option.per.is_none() {
                return Err(format!("{} can be taken only once", option.label()));
            }
            if let Some((_, other, _)) = taken[..index].iter().find(|(_, other, _)| clash(option, other)) {
                return Err(format!(
                    "{} and {} change the same thing: take one of them",
                    other.label(),
                    option.label()
                ));
            }
            if let Some(needed) = option.needs.as_ref().filter(|&needed| taken.iter().all(|(id, ..)| *id != needed)) {
                let needed = spell.options.get(needed).map(CastingOption::label).unwrap_or_default();
                return Err(format!("{} needs {needed} as well", option.label()));
            }
            if let Some((part, to)) = option.to.as_ref().and_then(Change::part) {
                self.shape.set(part, to.into());
            }
            if let Some(Change::Item(instead)) = &option.to {
                for outcome in self.effects.iter_mut().flat_map(|effect| &mut effect.does) {
                    if let Outcome::Make { item, .. } = outcome {
                        *item = instead.clone();
                    }
                }
            }
            if let Some((part, by)) = option.per.as_ref().and_then(Change::part) {
                self.shape.set(part, i64::from(self.shape.get(part)) + i64::from(by) * i64::from(times));
            }
            let label = if times > 1 { format!("{} x{times}", option.label()) } else { option.label() };
            let origin = known.option_origins.get(id).map_or(CORE, |origin| origin);
            self.ctn.push(label.as_str(), i32::from(option.ctn) * times as i32, origin);
            self.sp = self.sp.saturating_add(i32::from(option.sp) * times as i32);
            self.extras.push(label);
        }
        let changes = taken.iter().filter_map(|(_, option, _)| option.per.as_ref().or(option.to.as_ref())?.part());
        Ok(changes.map(|(part, _)| part).collect())
    }

    /// Improvising always costs more than a listed spell of the form does with options for the same effect.
    fn price_as_improvised(&mut self, built: &KnownSpell, base: &KnownBase, magic: &MagicRules) {
        let rivals = base.listed.iter().filter(|listed| listed.form == built.spell.form);
        let prices = rivals.filter_map(|listed| price_with_options(listed, &built.spell.shape));
        let (ctn, sp) = prices.fold((0, 0), |most, price| (price.0.max(most.0), price.1.max(most.1)));
        let extra = i32::from(magic.improv_ctn).max(ctn.saturating_add(1) - self.ctn.total());
        self.ctn.push("Improv Casting", extra, &built.ctn_origin);
        self.sp = magic.sp_for(self.ctn.total() - magic.base_ctn).max(sp.saturating_add(1));
    }

    fn alter(
        &mut self,
        spell: &Spell,
        base: &KnownBase,
        part: Part,
        to: i32,
        magic: &MagicRules,
    ) -> Result<(), String> {
        let from = spell.shape.get(part);
        // Power is typed as what is added, since the spell's own is folded into its figures.
        let to = if part == Part::Power { from + to } else { to };
        if to <= from {
            return Err(format!("{} already has that much {part}", spell.name));
        }
        let (ctn, most_sp) = match same_option(spell, part, to) {
            Some(price) => price,
            None => {
                let form = spell.form.as_ref().and_then(|form| base.base.forms.get(form));
                let weight = magic.weights.of_raising(form, &spell.shape, part, to);
                (weight.map_err(|cause| format!("{}: {cause}", spell.name))?, i32::MAX)
            }
        };
        let ctn = (ctn - i32::from(magic.alter_discount)).max(0);
        let label = format!("{part} {}", part.show(if part == Part::Power { to - from } else { to }));
        self.ctn.push(label.as_str(), ctn, &base.origin);
        self.sp = self.sp.saturating_add(magic.sp_for(ctn).min(most_sp));
        self.shape.set(part, to.into());
        self.extras.push(label);
        Ok(())
    }
}

fn clash(one: &CastingOption, other: &CastingOption) -> bool {
    match (&one.to, &other.to) {
        (Some(Change::Other(one)), Some(Change::Other(other))) => one == other,
        (Some(one), Some(other)) => std::mem::discriminant(one) == std::mem::discriminant(other),
        _ => false,
    }
}

/// An option by its id, or by any part of its id or label that fits no other.
fn find_option<'a>(spell: &'a Spell, typed: &str) -> Result<(&'a Id, &'a CastingOption), String> {
    let wanted = Id::new(typed);
    let fits =
        |(id, option): &(&Id, &CastingOption)| id.contains(&*wanted) || Id::new(&option.label()).contains(&*wanted);
    let fitting: Vec<_> = spell.options.iter().filter(fits).collect();
    match (spell.options.get_key_value(&wanted), &fitting[..]) {
        (Some(exact), _) => Ok(exact),
        (None, [only]) if !wanted.is_empty() => Ok(*only),
        _ if spell.options.is_empty() => Err(format!("{} has no Casting Options", spell.name)),
        _ => Err(format!(
            "`{typed}` is not one of the options of {}, which are {}{}",
            spell.name,
            list(spell.options.values().map(CastingOption::label), "and"),
            did_you_mean(typed, spell.options.keys().map(|id| &**id)),
        )),
    }
}

/// The CTN and SP of the cheapest Casting Option that takes a part at least as far.
fn same_option(spell: &Spell, part: Part, to: i32) -> Option<(i32, i32)> {
    let price = |option: &CastingOption| {
        let of_part = |change: &Option<Change>| change.as_ref()?.part().filter(|it| it.0 == part).map(|it| it.1);
        let times = match (of_part(&option.per), of_part(&option.to)) {
            (Some(by), _) if by > 0 => (to - spell.shape.get(part) - 1) / by + 1,
            (_, Some(reach)) if reach >= to => 1,
            _ => return None,
        };
        Some((i32::from(option.ctn).saturating_mul(times).min(1_000_000), i32::from(option.sp).saturating_mul(times)))
    };
    spell.options.values().filter_map(price).min()
}

/// The CTN and SP of a spell with the options that bring it up to a shape; none if it cannot have that shape.
fn price_with_options(spell: &Spell, shape: &Shape) -> Option<(i32, i32)> {
    Part::ALL.iter().try_fold((spell.ctn, spell.sp), |(ctn, sp), &part| {
        let (more_ctn, more_sp) = match shape.get(part).cmp(&spell.shape.get(part)) {
            Ordering::Less => return None,
            Ordering::Equal => (0, 0),
            Ordering::Greater => same_option(spell, part, shape.get(part))?,
        };
        Some((ctn.saturating_add(more_ctn), sp.saturating_add(more_sp)))
    })
}

impl Spellbook {
    /// Prices a casting, or says why this caster cannot make it.
    pub fn prepare(&self, request: &Request, magic: &MagicRules) -> Result<Casting, String> {
        let plain = request.options.is_empty() && request.altered.is_empty();
        let (mut casting, elements) = match &request.source {
            Source::Known(typed) => {
                let known = &self.spells[Self::find(self.spells.iter(), typed, "no spell is known by the name")?];
                (self.prepare_known(known, request, magic)?, known.spell.elements.clone())
            }
            Source::Scroll(_) | Source::Improvised(_) if !plain => {
                return Err("only a known spell takes Casting Options or can be altered".into());
            }
            Source::Scroll(typed) => {
                let spells = self.scrolls.iter().map(|(known, _)| known);
                let (known, supply) = &self.scrolls[Self::find(spells, typed, "there is no scroll of")?];
                let skill = self.magecraft.as_ref().ok_or("reading a scroll takes Magecraft")?;
                let casting = Casting { sp: 0, per_day: None, scroll: Some(*supply), ..Casting::plain(known, skill) };
                (Casting { extras: vec!["scroll".into()], ..casting }, known.spell.elements.clone())
            }
            Source::Improvised(recipe) => {
                let (known, skill) = self.design(recipe, magic)?;
                let mut casting = Casting::plain(&known, skill);
                casting.price_as_improvised(&known, self.base(&recipe.base)?, magic);
                (casting, known.spell.elements)
            }
        };
        match request.element {
            Some(element) if !elements.contains(&element) => {
                return Err(format!("{} cannot be {element}", casting.name));
            }
            chosen => {
                casting.qualities =
                    chosen.or(elements.first().copied()).into_iter().fold(casting.qualities, Qualities::with)
            }
        }
        casting.extras.extend(request.element.filter(|_| elements.len() > 1).map(|element| element.to_string()));
        casting.has_stand_in_price = casting.ctn.rests_on_stand_in();
        casting.ctn.extend(&self.impedance);
        empower(&mut casting.shape, &mut casting.damage, &mut casting.effects);
        Ok(casting)
    }

    fn prepare_known(&self, known: &KnownSpell, request: &Request, magic: &MagicRules) -> Result<Casting, String> {
        let spell = &known.spell;
        let mut casting = Casting::plain(known, self.skill_for(spell)?);
        let mut changed = casting.take_options(known, &request.options)?;
        for &(part, to) in &request.altered {
            let base =
                self.base(spell.base.as_ref().ok_or_else(|| format!("{} has no Base to alter it by", spell.name))?)?;
            let through =
                |school: &Id| base.schools.contains(school) && (spell.is_universal() || spell.schools.contains(school));
            let skill = self.best_skill(|school| school.is_some_and(through));
            casting.skill =
                skill.ok_or_else(|| format!("{} is not of a School in which that Base is known", spell.name))?.clone();
            if changed.contains(&part) {
                return Err(format!("the spell's {part} is changed twice"));
            }
            changed.push(part);
            casting.alter(spell, base, part, to, magic)?;
        }
        Ok(casting)
    }

    fn base(&self, typed: &str) -> Result<&KnownBase, String> {
        let id = Id::new(typed);
        let known = self.bases.iter().find(|known| known.base.id == id || Id::new(&known.base.name) == id);
        known.ok_or_else(|| format!("the Spell Base `{typed}` has not been learned"))
    }

    /// Builds a spell from a Base that the caster knows, in the best of his Schools that is open to it.
    pub fn design(&self, recipe: &Recipe, magic: &MagicRules) -> Result<(KnownSpell, &CastingSkill), String> {
        let KnownBase { base, schools, origin, listed } = self.base(&recipe.base)?;
        let (_, form) = base.form(&recipe.form)?;
        let asked = |school: &Id| recipe.school.as_ref().is_none_or(|asked| asked == school);
        let open = |school: &Id| schools.contains(school) && asked(school) && base.is_open_to(form, school);
        let found =
            self.best_skill(|school| school.is_some_and(open)).and_then(|skill| Some((skill, skill.school.as_ref()?)));
        let (skill, school) = found.ok_or_else(|| {
            let open = base.schools.iter().filter(|school| base.is_open_to(form, school));
            let (form, base, ranks) = (&form.name, &base.name, magic.base_ranks);
            format!(
                "the {form} form of {base} takes {ranks} ranks in one's own School, which must be {}",
                list(open.map(|school| Id::title(school)), "or")
            )
        })?;
        let id = if recipe.name.is_empty() { base.id.specialised(&recipe.form) } else { Id::new(&recipe.name) };
        Ok((KnownSpell::codified(recipe.build(&id, school, base, listed, magic)?, origin), skill))
    }
}
