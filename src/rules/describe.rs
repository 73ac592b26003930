//! Effects in words, made from the same data that the resolver runs.

use std::fmt;

use super::{Amount, Aspect, Boon, Circumstance, Effect, Lasts, Moment, Move, Outcome, Save, Whom};
use crate::text::list;

impl Aspect {
    pub fn words(self) -> &'static str {
        match self {
            Self::Actions => "all actions",
            Self::Attack => "attacks",
            Self::FirstAttack => "the primary attack",
            Self::Casting => "casting",
            Self::Skills => "skill rolls",
            Self::SameSkill => "this skill",
            Self::Saves => "Saves",
            Self::Def => "DEF",
            Self::Armor => "AR",
            Self::Damage => "Base Damage",
            Self::Initiative => "initiative",
        }
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Save, TN {}", self.stat.short(), self.tn)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signed = |by: &Amount| if by.to_string().starts_with('-') { by.to_string() } else { format!("+{by}") };
        match self {
            Self::Condition(condition) => condition.fmt(f),
            Self::Cure(condition) => write!(f, "no longer {condition}"),
            Self::Modifier { to, by } => write!(f, "{} to {}", signed(by), to.words()),
            Self::Choke { step, limit, out_for, .. } => {
                write!(f, "{step} to all actions; past {limit}, unconscious for {out_for}")
            }
            Self::Push(feet) => write!(f, "pushed back {feet} feet"),
            Self::Shuffle(feet) => write!(f, "both move {feet} feet"),
            Self::Disarm(_) => f.write_str("disarmed"),
            Self::Heal { hits, only: None } => write!(f, "heals {hits} hits"),
            Self::Heal { hits, only: Some(kind) } => write!(f, "heals up to {hits} hits of {kind} damage"),
            Self::Harm { hits, .. } => write!(f, "takes {hits} hits"),
            Self::Bleed(hits) => write!(f, "bleeds {hits} a round"),
            Self::StopBleeding => f.write_str("stops bleeding"),
            Self::Drain { stat, by } => write!(f, "loses {by} {}", stat.short()),
            Self::Anoint { damage, .. } => {
                write!(f, "weapon is magical against the unholy, {} Holy damage", signed(damage))
            }
            Self::Slay => f.write_str("dies"),
            Self::Reload => f.write_str("reloads at once"),
            Self::ExtraAttack(ab) => write!(f, "one more attack at {ab:+}"),
            Self::AttackAlly => f.write_str("attacks the nearest ally"),
            Self::BreakWeapon => f.write_str("the held item breaks"),
            Self::AddBase(more) => write!(f, "{} Base Damage", signed(more)),
            Self::AddDamage(more) => write!(f, "{} damage", signed(more)),
            Self::MultiplyBase(times) => write!(f, "Base Damage x{times}"),
            Self::HalveArmor => f.write_str("AR halved"),
            Self::HarderSave(more) => write!(f, "{} to the Save's TN", signed(more)),
            Self::Extend(part) => write!(f, "more {part}"),
            Self::Misdirect => f.write_str("lands on the wrong person"),
            Self::Figure { label, amount } => write!(f, "{label} {amount}"),
            Self::Note(note) => f.write_str(note),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.if_hurt {
            f.write_str("if it does damage: ")?;
        }
        if self.on != Whom::Target {
            write!(f, "{}: ", self.on)?;
        }
        if let Some(save) = self.save {
            write!(f, "{save}, or ")?;
        }
        f.write_str(&list(&self.does, "and"))?;
        match self.lasts {
            Some(lasts @ Lasts::For(..)) => write!(f, " for {lasts}"),
            Some(lasts) => write!(f, " ({lasts})"),
            None => Ok(()),
        }
    }
}

fn with_effects(text: &str, effects: &[Effect]) -> String {
    let is_in_text = |effect: &Effect| match &effect.does[..] {
        [Outcome::Note(note)] => effect.save.is_none() && note.split(". ").all(|sentence| text.contains(sentence)),
        _ => false,
    };
    match (
        text,
        effects
            .iter()
            .filter(|it| !is_in_text(it))
            .map(Effect::to_string)
            .collect::<Vec<_>>()
            .join("; ")
            .replace(".;", ";"),
    ) {
        (text, effects) if effects.is_empty() => text.to_owned(),
        ("", effects) => effects,
        (text, effects) => format!("{text} [{effects}]"),
    }
}

/// Effects with one fighter's numbers in place of the names in their formulas.
fn given(effects: &[Effect], moment: &Moment, known: &[Circumstance]) -> Vec<Effect> {
    let (mut effects, fill) = (effects.to_vec(), |amount: &mut Amount| *amount = amount.given(moment, known));
    for effect in &mut effects {
        effect.save.iter_mut().for_each(|save| fill(&mut save.tn));
        if let Some(Lasts::For(amount, _)) = &mut effect.lasts {
            fill(amount);
        }
        for outcome in &mut effect.does {
            use Outcome::*;
            match outcome {
                Push(it) | Shuffle(it) | Bleed(it) | AddBase(it) | AddDamage(it) | HarderSave(it) => fill(it),
                Modifier { by: it, .. } | Drain { by: it, .. } | Heal { hits: it, .. } | Harm { hits: it, .. } => {
                    fill(it)
                }
                _ => {}
            }
        }
    }
    effects
}

impl Move {
    /// Its text, with the figures of its effects.
    pub fn summary(&self) -> String {
        with_effects(&self.text, &self.effects)
    }

    /// The same, for someone with these stat bonuses.
    pub fn summary_for(&self, bonuses: [i32; 8]) -> String {
        with_effects(&self.text, &given(&self.effects, &Moment { bonuses, ..Moment::default() }, &[]))
    }
}

impl Boon {
    /// What it does at its least price, for someone with these stat bonuses and, if they are known, ranks.
    pub fn summary_for(&self, bonuses: [i32; 8], ranks: Option<i32>) -> String {
        let moment = Moment { bonuses, ranks: ranks.unwrap_or(0), points: self.cost, ..Moment::default() };
        let known = Vec::from_iter(ranks.map(|_| Circumstance::Ranks).into_iter().chain([Circumstance::Points]));
        with_effects(&self.text, &given(&self.effects, &moment, &known))
    }
}

impl super::Spell {
    /// Its summary, for a caster with these stat bonuses, and ranks and stat in the skill that casts it.
    pub fn summary_for(&self, moment: &Moment) -> String {
        let known = [Circumstance::Ranks, Circumstance::Stat];
        let (damage, effects) = (self.damage.map(|it| it.given(moment, &known)), given(&self.effects, moment, &known));
        let save = self.save.map(|save| Save { tn: save.tn.given(moment, &known), ..save });
        Self { damage, effects, save, ..self.clone() }.summary()
    }

    /// Its text, with its range, duration and effects.
    pub fn summary(&self) -> String {
        let shape = &self.shape;
        let mut figures = vec![format!("Range {}", shape.range)];
        figures.extend((shape.radius > 0).then(|| format!("radius {}'", shape.radius)));
        figures.extend((shape.targets > 1).then(|| format!("{} targets", shape.targets)));
        figures.extend((shape.duration.0 > 0).then(|| format!("lasts {}", shape.duration)));
        figures.extend(self.casting_time.map(|time| format!("takes {time}")));
        let element = if let [only] = self.elements[..] { format!(" ({only})") } else { String::new() };
        figures.extend(self.damage.map(|it| format!("Base Damage {}{element}, against DEF", it.plus(shape.power))));
        figures.extend((shape.power > 0 && self.damage.is_none()).then(|| format!("power +{}", shape.power)));
        figures.extend(self.save.map(|save| save.to_string()));
        with_effects(format!("{} {}.", self.text, figures.join(", ")).trim_start(), &self.effects)
    }
}
