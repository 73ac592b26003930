//! The book's stock phrases, as effects. A sentence counts only if every word of it is understood, so that "against
//! the Undead, it has a DR of 8" stays a note.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{lines::sentences, manoeuvres::Manoeuvres, words::Words};
use crate::rules::{Amount, Condition, Effect, Lasts, Outcome, Save, Stat, Unit, Whom};

/// Words that join phrases and change nothing.
const FILLER: &[&str] = &[
    "if the|this? attack|it|spell? is? successful",
    "if the|this? attack|it|spell hits|strikes",
    "if the? characters|his|her grapple against his|her|the foe is successful",
    "on a successful? hit",
    "on its own",
    "makes|delivers a|an normal? attack roll?",
    "the|this|it|that|which|and|but|also|then|character|characters|player|actual|attack|move|normally",
];
const FOE: &str = "the? foe|target";

/// What a description comes to.
#[derive(Debug, Clone, Default)]
pub(super) struct Reading {
    /// A Move's own keys, each with its value and its words.
    pub figures: IndexMap<&'static str, (Json, String)>,
    pub effects: Vec<Effect>,
    pub notes: Vec<String>,
}

/// What the description belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Move { block_tn: i32 },
    Spell { has_save: bool },
}

impl Reading {
    pub fn of(text: &str, subject: Subject) -> Self {
        let mut reading = Self::default();
        let mut sentences = sentences(text).into_iter().peekable();
        let mut manoeuvres = Manoeuvres::default();
        while let Some(sentence) = sentences.next() {
            if matches!(subject, Subject::Move { .. }) && manoeuvres.read(sentence, &mut reading) {
                continue;
            }
            let later_tn = sentences.peek().and_then(|next| Words::of(next).whole(tn_by_margin));
            let mut clauses = Clauses { sentence, subject, later_tn, if_hurt: false, found: Self::default() };
            let is_read = Words::of(sentence).whole(|words| clauses.read(words)).is_some();
            let Self { figures, effects, .. } = clauses.found;
            let agrees = figures.iter().all(|(key, new)| reading.figures.get(key).is_none_or(|old| old == new));
            if is_read && agrees && !(figures.is_empty() && effects.is_empty()) {
                sentences.next_if(|_| later_tn.is_some() && clauses.later_tn.is_none());
                reading.figures.extend(figures);
                reading.effects.extend(effects);
            } else {
                reading.notes.push(sentence.to_owned());
            }
        }
        manoeuvres.finish(&mut reading);
        reading
    }
}

struct Clauses<'a> {
    sentence: &'a str,
    subject: Subject,
    /// The TN that the next sentence gives, until a Save takes it.
    later_tn: Option<Amount>,
    if_hurt: bool,
    found: Reading,
}

impl Clauses<'_> {
    fn read(&mut self, words: &mut Words) -> Option<()> {
        while !words.is_done() {
            if let Some(effects) = words.attempt(|words| self.effects(words)) {
                self.found.effects.extend(effects.into_iter().map(|it| Effect { if_hurt: self.if_hurt, ..it }));
            } else if let Some((key, value, said)) = words.attempt(|words| self.figure(words)) {
                self.found.figures.insert(key, (value, said)).is_none().then_some(())?;
            } else if words.skip_any(&["i e does damage", "if the|this? attack|it does|deals any? damage"]) {
                self.if_hurt = true;
            } else {
                let failed = ["if the? save fails", "if the? save is failed", "on a failed save"];
                let after_save = self.subject == Subject::Spell { has_save: true } && words.skip_any(&failed);
                (after_save || words.skip_any(FILLER)).then_some(())?;
            }
        }
        Some(())
    }

    fn figure(&self, words: &mut Words) -> Option<(&'static str, Json, String)> {
        let Subject::Move { block_tn } = self.subject else { return None };
        let numbers = [
            ("dr", "has|as|with a dr of #", "DR"),
            ("dr", "has|with a damage rating dr? of #", "DR"),
            ("extra_scaled", "does|deals an? extra|additional # points? of? scaled damage", "extra Scaled Damage"),
            ("extra_scaled", "does|deals + # points? of? scaled damage", "extra Scaled Damage"),
            ("extra_base", "does|deals an? extra|additional # points? of? base damage", "extra Base Damage"),
            ("extra_base", "does|deals + # points? of? base damage", "extra Base Damage"),
            ("extra_boons", "gains|earns # extra boon points|point", "extra Boon Points"),
        ];
        for (key, pattern, said) in numbers {
            if let Some(number) = words.number(pattern).filter(|_| !self.if_hurt) {
                let _ = key == "extra_boons" && words.skip("in addition to any earned by");
                return Some((key, json!(number), format!("{said} {number}")));
            }
        }
        let keywords = [
            ("deals", "does|deals no scaled damage", "base-only", "no Scaled Damage"),
            ("deals", "does|deals only base damage", "base-only", "no Scaled Damage"),
            ("deals", "does|deals no base damage", "scaled-only", "no Base Damage"),
            ("deals", "does|deals no damage", "none", "no damage"),
            ("armor", "ignores all? armor", "ignored", "ignores armor"),
        ];
        if let Some((key, _, value, said)) = keywords.into_iter().find(|it| words.skip(it.1)) {
            return Some((key, json!(value), said.into()));
        }
        if words.skip("a? character may cancel his|her|their|a current|declared action") {
            words.take("to perform this combat? move|one")?;
            return Some(("cancels", json!(true), "can be cancelled into".into()));
        }
        words.take("to perform")?;
        words.seek(|words| words.take("using his|her|their attack bonus"))?;
        words.number("against a tn of # + the? foes attack bonus").filter(|&tn| i32::from(tn) == block_tn)?;
        Some(("purpose", json!("block"), "a Block".into()))
    }

    fn effects(&mut self, words: &mut Words) -> Option<Vec<Effect>> {
        if words.skip("both the character and the foe") {
            let effect = outcome(words).filter(|it| it.inflicts(Condition::Prone))?;
            words.skip("no save");
            return Some(vec![effect.clone(), Effect { on: Whom::Actor, ..effect }]);
        }
        words.take(FOE)?;
        if let Some(effect) = words.attempt(outcome) {
            // A second outcome may hang on the same Save, or not.
            return self.found.effects.is_empty().then(|| vec![effect]);
        }
        // A spell's own Save has been rolled by now.
        (self.subject != Subject::Spell { has_save: true }).then_some(())?;
        words.skip_any(&["must also? make", "has to make", "gets"]).then_some(())?;
        words.take("a save vs|versus")?;
        let stat = words.parsed()?;
        let tn = words.attempt(tn).or_else(|| self.later_tn.take())?;
        let is_a_move = matches!(self.subject, Subject::Move { .. });
        let known = words.whole(|words| {
            if let Some(grip) = grip(words).filter(|_| is_a_move) {
                return Some(Effect { does: vec![Outcome::Condition(grip)], ..Effect::default() });
            }
            words.take("or")?;
            let mut effect = outcome(words)?;
            while words.skip("and") {
                let more = outcome(words).filter(|it| it.lasts.is_none() || effect.lasts.is_none())?;
                (effect.lasts, effect.does) = (effect.lasts.or(more.lasts), [effect.does, more.does].concat());
            }
            Some(effect)
        });
        // The Save is still rolled when what follows from it is for the GM.
        let effect = known.or_else(|| {
            words.skip_any(&["or", "in order to", "to"]).then(|| words.finish())?;
            Some(Effect { does: vec![Outcome::Note(self.sentence.to_owned())], ..Effect::default() })
        })?;
        Some(vec![Effect { save: Some(Save { stat, tn }), ..effect }])
    }
}

/// What the foe is in, if he fails the Save that this follows.
fn grip(words: &mut Words) -> Option<Condition> {
    let grips = [
        ("in? order? to break free of the grapple", Condition::Grappled),
        ("in? order? to escape the? hold?", Condition::Held),
        ("or be put into|in a basic? hold that pins both? of? his|her|their arms", Condition::Pinned),
    ];
    grips.into_iter().find(|(pattern, _)| words.skip(pattern)).map(|(_, grip)| grip)
}

/// "+ character's Str Bonus"
fn plus_bonus(words: &mut Words) -> Option<Stat> {
    words.attempt(|words| {
        words.take("+|plus the? characters|attackers|casters|his?")?;
        words.parsed().filter(|_| words.skip("stat? bonus"))
    })
}

/// A number with any stat bonus that follows it.
pub(super) fn with_bonus(number: u16, words: &mut Words) -> Option<Amount> {
    plus_bonus(words).map_or_else(|| number.to_string(), |stat| format!("{number} + {stat}")).parse().ok()
}

pub(super) fn tn(words: &mut Words) -> Option<Amount> {
    with_bonus(words.number("tn #")?, words)
}

fn tn_by_margin(words: &mut Words) -> Option<Amount> {
    let (base, per) = (words.number("the tn of the save is #")?, words.number("+ 1 for every # points")?);
    words.take("that? the characters? attack? roll is|was above|over the foes def")?;
    format!("{base} + margin/{per}").parse().ok()
}

fn outcome(words: &mut Words) -> Option<Effect> {
    let doing = |outcome, lasts| Some(Effect { does: vec![outcome], lasts, ..Effect::default() });
    if words.skip_any(&["his|her|their weapon", "any object in his|her|their hand such? as? a? weapon?"]) {
        words.take("will go|be sent? flying")?;
        let feet = words.amount()?;
        words.skip("feet? in a random direction");
        return doing(Outcome::Disarm(feet), None);
    }
    words.skip_any(&["will? be|is|are|become|becomes also?", "end|ends up", "fall|falls"]);
    if words.skip("pushed|knocked back") {
        let feet = words.amount()?;
        words.skip("feet");
        return doing(Outcome::Push(feet), None);
    }
    words.skip("knocked");
    match words.attempt(|words| Condition::built_in(&words.parsed::<String>()?))? {
        Condition::Prone => {
            // The reminder of what being prone does.
            words.skip("def # + magical bonuses while? prone?");
            doing(Outcome::Condition(Condition::Prone), None)
        }
        condition if condition.is_grip() => None,
        condition => doing(Outcome::Condition(condition), Some(lasts(words)?)),
    }
}

pub(super) fn lasts(words: &mut Words) -> Option<Lasts> {
    words.take("for")?;
    let (amount, unit) = (words.amount()?, words.parsed()?);
    match words.number("+|plus 1 additional|more? round for every # points") {
        Some(per) if unit == Unit::Round => {
            words.take("that? the save is|was failed by")?;
            Some(Lasts::For(format!("{amount} + missed/{per}").parse().ok()?, unit))
        }
        Some(_) => None,
        None => Some(Lasts::For(amount, unit)),
    }
}
