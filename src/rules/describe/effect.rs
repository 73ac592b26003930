//! Effects in words. The match on outcomes names every kind, so a new kind does not compile until it has words.

#![deny(clippy::wildcard_enum_match_arm)]

use std::fmt;

use super::{capitalised, formula::Formula};
use crate::{
    rules::{
        Amount, Aspect, Book, Condition, ConditionRule, Effect, Known, Lasts, Outcome, Part, Role, Save, Whom, mark,
    },
    text::{Id, count, list},
};

/// More hits than anyone has, which a pack writes to mean all of them.
const ALL_HITS: i32 = 10_000;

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

impl Condition {
    /// As it follows "is": "stunned", "in half cover".
    pub fn words(self) -> String {
        let unusual = [
            (Self::HalfCover, "in half cover"),
            (Self::FullCover, "in full cover"),
            (Self::Behind, "behind the foe"),
            (Self::Surrendered, "out of the fight, having surrendered"),
            (Self::Lycanthropy, "cursed with lycanthropy"),
        ];
        let unusual = unusual.into_iter().find(|&(condition, _)| condition == self);
        unusual.map_or_else(|| self.id().replace('-', " "), |(_, words)| words.into())
    }

    /// The same, but one that a pack has renamed goes by its new name.
    pub fn words_by(self, rule: Option<&ConditionRule>) -> String {
        match rule.filter(|rule| *Id::new(&rule.name) != *self.id()) {
            Some(renamed) => renamed.name.to_lowercase(),
            None => self.words(),
        }
    }
}

/// What it takes to word some effects: where they stand, and whose they are.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Wording<'a> {
    pub known: Known,
    /// They are a creature's, so it is "it" and not "you".
    pub is_creature: bool,
    /// They follow a hit.
    pub on_hit: bool,
    /// An effect of the same hit has been told just before.
    pub is_further: bool,
    pub is_spell: bool,
    /// The target can only be whoever causes them.
    pub is_on_self: bool,
    /// A spell's duration, in words.
    pub duration: Option<&'a str>,
    /// A spell's own Save, with its mark.
    pub save: Option<(Save, &'static str)>,
    /// The TN to break a Move's choke, with its mark.
    pub escape_tn: Option<(Amount, &'static str)>,
    /// For the names of items.
    pub book: Option<&'a Book>,
}

/// One outcome in words.
enum Said {
    /// What someone does or undergoes: a verb in its plain form, and the rest.
    Deed(&'static str, String),
    /// The same, for as long as the effect lasts.
    State(&'static str, String),
    /// A sentence of its own.
    Whole(String),
}

/// Whom a sentence is about.
#[derive(Clone, Copy)]
struct Subject {
    name: &'static str,
    is_you: bool,
}

impl Subject {
    fn verb(self, plain: &str) -> String {
        match (plain, self.is_you) {
            ("be", true) => "are".into(),
            ("be", false) => "is".into(),
            (_, true) => plain.into(),
            ("have", false) => "has".into(),
            ("stop being", false) => "stops being".into(),
            (_, false) => format!("{plain}s"),
        }
    }
}

impl Wording<'_> {
    /// Some effects, in order.
    pub fn all(self, effects: &[Effect]) -> Vec<String> {
        let is_behind_save = |effect: &Effect| effect.on == Whom::Target && effect.befalls_a_fighter();
        let behind_save: Vec<&Effect> = effects.iter().filter(|effect| is_behind_save(effect)).collect();
        let shares_a_sentence = matches!(behind_save[..], [only] if only.save.is_none());
        let mut sentences = Vec::new();
        if let Some(save) = self.save.filter(|_| !shares_a_sentence) {
            sentences.push(format!("The target is unaffected if it makes {}.", self.save_in_words(save)));
        }
        for (place, effect) in effects.iter().enumerate() {
            // That they follow a hit is said once.
            let wording = Self { is_further: place > 0 && !effects[place - 1].if_hurt, ..self };
            let own = effect.save.map(|save| (save, mark(effect.stand_in)));
            let spells = self.save.filter(|_| shares_a_sentence && is_behind_save(effect));
            sentences.extend(wording.one(effect, own.or(spells)));
        }
        sentences
    }

    /// What an effect does once it has come about, without what leads to it.
    pub fn result(self, effect: &Effect) -> String {
        let unconditional = Effect { if_hurt: false, ..effect.clone() };
        Self { on_hit: false, ..self }.one(&unconditional, None).join(" ")
    }

    pub(super) fn formula(self, amount: Amount, mark: &'static str) -> Formula {
        Formula { amount: amount.given(&self.known), mark, owner: self.owner(), is_in_spell: self.is_spell }
    }

    fn owner(self) -> &'static str {
        if self.is_creature { "its" } else { "your" }
    }

    fn subject(self, on: Whom) -> Subject {
        let third = |name| Subject { name, is_you: false };
        match on {
            Whom::Target if !self.is_on_self => third("the target"),
            Whom::Target | Whom::Actor if self.is_creature => third("it"),
            Whom::Target | Whom::Actor => Subject { name: "you", is_you: true },
            Whom::Allies => third("each ally"),
            Whom::Foes => third("each foe"),
        }
    }

    fn save_in_words(self, (save, mark): (Save, &'static str)) -> String {
        let stat = save.stat.short();
        let article = if stat.starts_with('I') { "an" } else { "a" };
        format!("{article} {stat} Save (TN {})", self.formula(save.tn, mark).number())
    }

    fn one(self, effect: &Effect, save: Option<(Save, &'static str)>) -> Vec<String> {
        let effect = &effect.given(&self.known);
        let subject = self.subject(effect.on);
        let (mut deeds, mut states, mut apart) = (Vec::new(), Vec::new(), Vec::new());
        for outcome in &effect.does {
            match self.outcome(outcome, effect) {
                Said::Deed(verb, rest) => deeds.push((verb, rest)),
                Said::State(verb, rest) => states.push((verb, rest)),
                Said::Whole(sentence) => apart.push((outcome, sentence)),
            }
        }
        // "For each point spent in the next round" would mislead, so there the time comes first.
        let leads_with_time = effect.lasts == Some(Lasts::NextRound)
            && deeds.is_empty()
            && save.is_none()
            && !self.on_hit
            && !effect.if_hurt;
        if let Some((_, last)) = states.last_mut().filter(|_| !leads_with_time) {
            *last += &self.how_long(effect);
        }
        deeds.append(&mut states);

        let lead = match (effect.if_hurt, self.on_hit) {
            (true, _) => "if the attack does damage, ",
            (false, true) if self.is_further => "then ",
            (false, true) => "on a hit, ",
            (false, false) if leads_with_time && !deeds.is_empty() => "in the next round, ",
            (false, false) => "",
        };
        let chokes = effect.does.iter().any(|outcome| matches!(outcome, Outcome::Choke { .. }));
        let mut sentences = Vec::new();
        match save {
            _ if deeds.is_empty() => {}
            Some(save) => {
                let otherwise = joined(&deeds, |verb| verb.to_owned());
                sentences.push(format!(
                    "{lead}{} must make {} or {otherwise}.",
                    subject.name,
                    self.save_in_words(save)
                ));
            }
            None => sentences.push(format!("{lead}{} {}.", subject.name, joined(&deeds, |verb| subject.verb(verb)))),
        }
        for (outcome, sentence) in apart {
            sentences.push(match save.filter(|_| outcome.role() == Role::Fighter) {
                _ if chokes => format!("{lead}{sentence}"),
                Some(_) if !deeds.is_empty() => sentence,
                Some(save) => {
                    let makes = subject.verb("make");
                    format!("{lead}{} {makes} {}. On a failure: {sentence}", subject.name, self.save_in_words(save))
                }
                None if matches!(outcome, Outcome::Note(_) | Outcome::Figure { .. }) && !lead.is_empty() => {
                    format!("{}: {sentence}", lead.trim_end_matches([',', ' ']))
                }
                None => format!("{lead}{sentence}"),
            });
        }
        // A stand-in that has no figure to mark is marked at its end.
        let marked = |sentence: &String| match sentence.strip_suffix('.') {
            Some(words) if effect.stand_in && !words.contains('*') => capitalised(&format!("{words}*.")),
            _ => capitalised(sentence),
        };
        sentences.iter().map(marked).collect()
    }

    fn how_long(self, effect: &Effect) -> String {
        match effect.lasts {
            Some(lasts) => self.lasts(lasts, mark(effect.stand_in)),
            None => self.duration.map(|duration| format!(" for {duration}")).unwrap_or_default(),
        }
    }

    fn lasts(self, lasts: Lasts, mark: &'static str) -> String {
        match lasts {
            Lasts::For(amount, unit) => {
                format!(" for {}", self.formula(amount, mark).quantity(unit.id(), &format!("{unit}s")))
            }
            Lasts::NextRound => " in the next round".into(),
            Lasts::NextRoll => " on the next roll".into(),
            Lasts::UntilSnag => " until it earns a Snag".into(),
        }
    }

    fn outcome(self, outcome: &Outcome, effect: &Effect) -> Said {
        use Said::{Deed, State, Whole};
        let mark = mark(effect.stand_in);
        let formula = |amount: &Amount| self.formula(*amount, mark);
        let feet = |amount| formula(amount).quantity("foot", "feet");
        let hits = |amount| formula(amount).quantity("hit", "hits");
        let being =
            |condition: Condition| condition.words_by(self.book.and_then(|book| book.conditions.get(condition.id())));
        let (you, your) = (self.subject(Whom::Actor), self.owner());
        match outcome {
            Outcome::Condition(Condition::Prone) => Deed("fall", "prone".into()),
            Outcome::Condition(Condition::Disarmed) => Deed("be", "disarmed".into()),
            Outcome::Condition(grip) if grip.is_grip() && self.on_hit => Deed("be", being(*grip)),
            Outcome::Condition(condition) => State("be", being(*condition)),
            Outcome::Cure(condition) => Deed("stop being", being(*condition)),
            Outcome::Modifier { to, by } => State("have", formula(by).modifier(to.words())),
            &Outcome::Choke { step, limit, escape_tn, out_for } => {
                Whole(self.choke(effect, (step, limit), escape_tn, out_for))
            }
            Outcome::Push(amount) => Deed("be", format!("pushed back {}", feet(amount))),
            Outcome::Shuffle(amount) => {
                Deed("be", format!("walked back {}, and {} {}", feet(amount), you.name, you.verb("follow")))
            }
            Outcome::Disarm(amount) if *amount == Amount::flat(0) => Deed("be", "disarmed".into()),
            Outcome::Disarm(amount) => Deed("lose", format!("what is in hand, which flies {}", feet(amount))),
            Outcome::Heal { hits: amount, only } => {
                let is_all = amount.as_number().is_some_and(|hits| hits >= ALL_HITS);
                let healed = if is_all { "all hits".into() } else { hits(amount) };
                Deed("regain", only.map_or(healed.clone(), |kind| format!("{healed} lost to {kind} damage")))
            }
            Outcome::Harm { hits: amount, kind, ignores_armor } => {
                let of_kind = format!("{} damage", list(kind.iter(), "and"));
                let armor = if *ignores_armor { "armor does not count" } else { "AR counts" };
                let damage = of_kind.trim_start();
                Deed("take", format!("{} ({armor})", formula(amount).quantity(damage, damage)))
            }
            Outcome::Bleed(amount) => Deed("bleed", formula(amount).quantity("hit a round", "hits a round")),
            Outcome::StopBleeding => Deed("stop", "bleeding".into()),
            Outcome::Drain { stat, by } => Deed("lose", formula(by).quantity(stat.short(), stat.short())),
            Outcome::Anoint { damage, blows } => {
                let mut rest = "a weapon that counts as magical against the unholy".to_owned();
                if *damage != Amount::flat(0) {
                    rest += &format!(
                        " and adds {} to each hit on them",
                        formula(damage).quantity("holy damage", "holy damage")
                    );
                }
                if let Some(blows) = blows {
                    let or = if effect.lasts.is_some() { " or" } else { "" };
                    rest += &format!(", for {}{mark}{or}", count(*blows, "blow"));
                }
                State("have", rest)
            }
            Outcome::Make { item, amount } => Deed("gain", self.product(item, *amount, mark)),
            Outcome::Slay => Deed("die", String::new()),
            Outcome::Reload => Deed("reload", "at once".into()),
            Outcome::BreakWeapon => Deed("break", "the weapon, focus or tool in hand".into()),
            Outcome::ExtraAttack(ab) => {
                let at = if *ab == 0 { "no penalty".into() } else { format!("{ab:+}") };
                Whole(format!("{} {} one more basic attack, at {at}{mark}.", you.name, you.verb("make")))
            }
            Outcome::AttackAlly => Whole(format!("{} {} {your} nearest ally.", you.name, you.verb("attack"))),
            Outcome::AddBase(more) => Whole(format!("the attack has {}.", formula(more).modifier("Base Damage"))),
            Outcome::AddDamage(more) => Whole(format!("the attack has {}.", formula(more).modifier("damage"))),
            Outcome::MultiplyBase(times) => Whole(format!("the attack does {times}{mark} times its Base Damage.")),
            Outcome::HalveArmor => Whole("only half of the target's AR counts against the attack.".into()),
            Outcome::HarderSave(more) => Whole(format!("there is {}.", formula(more).modifier("the TN of the Save"))),
            Outcome::Extend(part) => Whole(extension(*part).into()),
            Outcome::Misdirect => {
                Whole("the spell lands on the wrong person: harm on a friend, or help on a foe.".into())
            }
            Outcome::Figure { label, amount } => Whole(format!("{label} {}.", formula(amount).number())),
            Outcome::Note(note) => Whole(note.clone()),
        }
    }

    fn choke(self, effect: &Effect, (step, limit): (i32, i32), own_tn: Option<Amount>, out_for: Lasts) -> String {
        let mark = mark(effect.stand_in);
        let Some(save) = effect.save else { return String::new() };
        let (escape_tn, escape_mark) = own_tn.map(|tn| (tn, mark)).or(self.escape_tn).unwrap_or((save.tn, mark));
        format!(
            "the target is choked, and makes {} at once and in each later round. Each failure adds {step}{mark} to all \
             actions, and a failure at {limit}{mark} leaves the target unconscious{}. \
             Breaking free is a Str Save (TN {}).",
            self.save_in_words((save, mark)),
            self.lasts(out_for, mark),
            self.formula(escape_tn, escape_mark).number(),
        )
    }

    /// So many of an item, where it takes `holds` of the amount to make one.
    pub(super) fn product(self, id: &Id, amount: Amount, mark: &'static str) -> String {
        let item = self.book.and_then(|book| book.find_gear(id).ok()).map(|(_, item)| item);
        let name = item.map_or_else(|| Id::title(id), |item| item.name.to_string());
        let holds = item.and_then(|item| item.holds).map_or(1, i32::from);
        match amount.as_number() {
            Some(amount) => format!("{}{mark} × {name}", amount / holds),
            None if holds == 1 => format!("{} × {name}", self.formula(amount, mark).number()),
            None => format!("1 × {name} for every {holds} of {}", self.formula(amount, mark).number()),
        }
    }
}

/// Deeds as one phrase. A verb is not said twice running: "have +1 to DEF and +5 to initiative".
fn joined(deeds: &[(&'static str, String)], form_of: impl Fn(&str) -> String) -> String {
    let phrases = deeds.iter().enumerate().map(|(place, (verb, rest))| {
        let is_repeated = place > 0 && deeds[place - 1].0 == *verb;
        if is_repeated { rest.clone() } else { format!("{} {rest}", form_of(verb)).trim_end().to_owned() }
    });
    list(phrases, "and")
}

fn extension(part: Part) -> &'static str {
    match part {
        Part::Power => "each time it is bought, the spell heals as many hits again.",
        Part::Range => {
            "each time it is bought, the spell's listed range is added again, which can reach an Extra Target."
        }
        Part::Duration => "each time it is bought, the spell's listed duration is added again.",
        Part::Radius => "each time it is bought, the spell's listed radius is added again.",
        Part::Targets => "each time it is bought, the spell lands on one more target within its range.",
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Save, TN {}", self.stat.short(), self.tn.in_words("your"))
    }
}

/// For nobody in particular, and apart from the entry that it is in.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Wording::default().all(std::slice::from_ref(self)).join(" "))
    }
}

impl Amount {
    /// As a bare figure. `owner` says whose stats and ranks it names: "your", or "the attacker's".
    pub fn in_words(self, owner: &'static str) -> String {
        Formula { amount: self, mark: "", owner, is_in_spell: false }.number()
    }
}
