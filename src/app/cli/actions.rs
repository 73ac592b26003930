//! One roll, attack or spell: `novus roll`, `attack`, `cast`, `spell` and `recover`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{
    Context,
    console::{self, say},
};
use crate::{
    AttackChoice, Combatant,
    app::{Error, Result, files},
    fight::{self, Duel, Location, Strike},
    magic::{Focus, Mana, Recipe, Request, Source},
    play::{Rolled, Single},
    rules::{Activity, Quality, Time},
    text::Id,
};

pub(super) fn figure() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(-1_000_000..=1_000_000)
}

#[derive(Debug, Args)]
pub(super) struct Roll {
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = figure())]
    bonus: i32,
    /// The Target Number
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = figure())]
    tn: Option<i32>,
    /// It is a Save, which earns neither Boons nor Snags
    #[arg(long)]
    save: bool,
}

impl Roll {
    pub fn run(self, context: &mut Context) -> Result {
        let rolled = Rolled::new(&context.rules, &context.dice.roll()?, self.bonus, self.tn, self.save);
        context.show(&rolled, || say(&rolled.text))
    }
}

/// Who attacks whom, and how.
#[derive(Debug, Args)]
pub(super) struct Blow {
    /// A character's file, or a creature such as `orc` or `orc@8`
    attacker: String,
    /// The same
    target: String,
    #[arg(long, value_name = "ID")]
    skill: Option<String>,
    #[arg(long, value_name = "ID")]
    weapon: Option<String>,
    #[arg(long = "move", value_name = "ID")]
    with: Option<String>,
    /// The distance in feet
    #[arg(long, value_name = "FEET")]
    range: Option<u16>,
    /// Throw the weapon
    #[arg(long)]
    thrown: bool,
    /// A Called Shot: head, arm, off-arm or leg
    #[arg(long, value_name = "PLACE")]
    called: Option<Location>,
    #[arg(long)]
    off_hand: bool,
    #[arg(long)]
    behind: bool,
    /// The target was approached unnoticed
    #[arg(long)]
    sneak: bool,
    #[arg(long)]
    waylay: bool,
    /// A condition of the target, such as `prone` or `half-cover`; may be repeated
    #[arg(long, value_name = "ID")]
    target_is: Vec<String>,
}

impl Blow {
    pub fn set_up(&self, context: &Context) -> Result<(Duel, AttackChoice)> {
        let duel = Duel::new(&context.combatant(&self.attacker)?, Some(&context.combatant(&self.target)?));
        let Self { range, called, off_hand, behind, sneak, waylay, thrown, .. } = *self;
        let [skill, weapon, with] = [&self.skill, &self.weapon, &self.with].map(|it| it.as_deref().map(Id::new));
        let manner = Strike { range, called, off_hand, behind, sneak, waylay, ..Strike::default() };
        let book = context.rules.book();
        let foe_conditions: std::result::Result<_, _> =
            self.target_is.iter().map(|it| book.find_condition(it)).collect();

        Ok((
            duel,
            AttackChoice {
                skill,
                weapon,
                with,
                thrown,
                combo: None,
                manner,
                foe_off_hand: true,
                foe_conditions: foe_conditions.map_err(Error::Unreadable)?,
            },
        ))
    }
}

#[derive(Debug, Args)]
pub(super) struct Attack {
    #[command(flatten)]
    blow: Blow,
    /// Spend Boon Points on this; may be repeated
    #[arg(long, value_name = "ID[=POINTS]")]
    boon: Vec<String>,
}

impl Attack {
    pub fn run(self, context: &mut Context) -> Result {
        let (mut duel, choice) = self.blow.set_up(context)?;
        let strike = duel.ready(&choice).map_err(Error::Refused)?;
        let single = duel.attack(strike, &mut context.dice, &self.boon)?;
        tell(context, &single)
    }
}

fn tell(context: &Context, single: &Single) -> Result {
    single.warnings.iter().for_each(console::warn);
    context.show(single, || single.events.iter().try_for_each(super::play::narrate))
}

/// Who casts what, and how.
#[derive(Debug, Args)]
pub(super) struct Spell {
    file: PathBuf,
    /// A known spell; to improvise, a Base and its form, as in `attack:bolt`
    spell: String,
    /// A Casting Option; may be repeated
    #[arg(long, value_name = "ID[=N]")]
    option: Vec<String>,
    /// Change a known spell through its Base, or give a part of an improvised one; may be repeated
    #[arg(long, visible_alias = "part", value_name = "PART=VALUE")]
    alter: Vec<String>,
    #[arg(long, value_name = "WHO")]
    target: Option<String>,
    /// `missing` or `improper`
    #[arg(long, value_name = "STATE")]
    focus: Option<Focus>,
    /// Fast Cast
    #[arg(long)]
    pub fast: bool,
    /// Read it from a scroll that the character carries
    #[arg(long)]
    scroll: bool,
    /// Such as `fire`, for a spell that offers a choice
    #[arg(long, value_name = "KIND")]
    element: Option<Quality>,
}

fn recipe(base_and_form: &str, parts: &[String]) -> Result<Recipe> {
    let advice =
        || Error::Unreadable("name a Base and its form, as in `attack:bolt`; `novus rules bases` lists them".into());
    let (base, form) = base_and_form.split_once(':').ok_or_else(advice)?;
    let mut recipe = Recipe { base: Id::new(base), form: Id::new(form), ..Recipe::default() };
    parts.iter().try_for_each(|part| recipe.set(part)).map_err(Error::Unreadable)?;
    Ok(recipe)
}

impl Spell {
    pub fn set_up(&self, context: &Context) -> Result<(Duel, Request, fight::Cast)> {
        let target = self.target.as_ref().map(|who| context.combatant(who)).transpose()?;
        let mut duel = Duel::new(&Combatant::from(&context.sheet(&self.file)?), target.as_ref());
        self.focus.into_iter().for_each(|focus| duel.state[Duel::ACTOR].focus = focus);
        let mut request = match self.spell.clone() {
            spell if spell.contains(':') => Request::new(Source::Improvised(recipe(&spell, &self.alter)?)),
            spell => {
                let mut request = Request::new(if self.scroll { Source::Scroll(spell) } else { Source::Known(spell) });
                self.alter.iter().try_for_each(|part| request.add_alteration(part)).map_err(Error::Unreadable)?;
                request
            }
        };
        self.option.iter().try_for_each(|option| request.add_option(option)).map_err(Error::Unreadable)?;
        request.element = self.element;
        let cast = duel.ready_cast(&request, self.fast).map_err(Error::Refused)?;
        Ok((duel, request, cast))
    }
}

#[derive(Debug, Args)]
pub(super) struct Cast {
    #[command(flatten)]
    spell: Spell,
    /// Spend Boon Points on this; may be repeated
    #[arg(long, value_name = "ID[=POINTS]")]
    boon: Vec<String>,
}

impl Cast {
    pub fn run(self, context: &mut Context) -> Result {
        let (mut duel, _, cast) = self.spell.set_up(context)?;
        let single = duel.cast(cast, &mut context.dice, &self.boon)?;
        tell(context, &single)
    }
}

#[derive(Debug, Args)]
pub(super) struct Design {
    /// The caster, who must know the Base
    file: PathBuf,
    /// A Base and its form, as in `attack:bolt`
    form: String,
    /// power, range, duration, radius, targets, element or school
    #[arg(value_name = "PART=VALUE")]
    parts: Vec<String>,
    /// Buy it under this name, and write it into the character's file
    #[arg(long, value_name = "NAME")]
    codify: Option<String>,
}

impl Design {
    pub fn run(self, context: &Context) -> Result {
        let (character, rules) = (Context::character(&self.file)?, &context.rules);
        let recipe = Recipe { name: self.codify.clone().unwrap_or_default(), ..recipe(&self.form, &self.parts)? };
        let design = character.sheet(rules).design(&recipe).map_err(Error::Refused)?;
        if self.codify.is_some() {
            files::write(&self.file, character.codify(rules, &recipe).map_err(Error::Refused)?.text())?;
        }
        context.show(&design, || {
            say(&design)?;
            self.codify.iter().try_for_each(|name| say(format!("{name} is now in {}.", self.file.display())))
        })
    }
}

#[derive(Debug, Args)]
pub(super) struct Recover {
    /// In order, such as: active=45m resting=1h sleeping=20m
    #[arg(required = true, value_name = "ACTIVITY=TIME")]
    spans: Vec<String>,
}

impl Recover {
    pub fn run(self, context: &Context) -> Result {
        let mut mana = Mana::new(0);
        for span in &self.spans {
            let read = || -> std::result::Result<(Activity, Time), String> {
                let (activity, time) =
                    span.split_once('=').ok_or(format!("`{span}` is not a span such as `resting=1h`"))?;
                Ok((activity.parse()?, time.parse()?))
            };
            let (activity, time) = read().map_err(Error::Unreadable)?;
            mana.recover(&context.rules.book().magic.recovery, activity, time, i32::MAX);
        }
        context.show(&json!({ "spell_points": mana.points }), || {
            say(format!("{} SP come back, up to the caster's full number.", mana.points))
        })
    }
}
