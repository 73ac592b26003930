//! The stock phrases of Moves that are more than a blow: escapes, chokes, tumbles and charges.
//!
//! Each is told over several sentences. It counts only if every part that it needs is there.

use serde_json::json;

use super::{
    phrases::{Reading, lasts, tn},
    words::Words,
};
use crate::rules::{Charge, Effect, Lasts, Outcome, Save, Tumble};
use crate::text::Id;

const HE: &str = "the? character|he|she";

#[derive(Default)]
pub(super) struct Manoeuvres<'a> {
    choke: Parts<'a, Choking>,
    tumble: Parts<'a, Tumbling>,
    charge: Parts<'a, Charging>,
}

/// What has been found of one manoeuvre, and the sentences that said it.
#[derive(Default)]
struct Parts<'a, T> {
    found: T,
    sentences: Vec<&'a str>,
}

impl<'a, T: Clone> Parts<'a, T> {
    fn read(&mut self, sentence: &'a str, read: impl FnOnce(&mut T, &mut Words) -> Option<()>) -> bool {
        let mut found = self.found.clone();
        let is_read = Words::of(sentence).whole(|words| read(&mut found, words)).is_some();
        if is_read {
            self.found = found;
            self.sentences.push(sentence);
        }
        is_read
    }

    /// Its sentences become notes if they do not make a whole.
    fn whole<U>(self, reading: &mut Reading, make: impl FnOnce(T) -> Option<U>) -> Option<U> {
        let whole = make(self.found);
        reading.notes.extend(self.sentences.into_iter().filter(|_| whole.is_none()).map(str::to_owned));
        whole
    }
}

impl<'a> Manoeuvres<'a> {
    /// Whether the sentence is a part of one.
    pub fn read(&mut self, sentence: &'a str, reading: &mut Reading) -> bool {
        if let Some(defense) = Words::of(sentence).whole(defense) {
            defense.add_to(reading);
            return true;
        }
        let is_an_escape = reading.figures.get("purpose").is_some_and(|(purpose, _)| purpose == "escape");
        (is_an_escape && Words::of(sentence).whole(takes_the_place_of_an_attack).is_some())
            || self.choke.read(sentence, Choking::read)
            || self.tumble.read(sentence, Tumbling::read)
            || self.charge.read(sentence, Charging::read)
    }

    pub fn finish(self, reading: &mut Reading) {
        if let Some(effect) = self.choke.whole(reading, Choking::effect) {
            reading.effects.push(effect);
        }
        if let Some(it) = self.tumble.whole(reading, Tumbling::tumble) {
            let said = format!("a tumble: TN {}, +1 DEF and {} feet for every {} points over", it.tn, it.feet, it.per);
            reading.figures.insert("tumble", (json!(it), said));
        }
        if let Some(it) = self.charge.whole(reading, Charging::charge) {
            let said = format!("a charge of at least {} feet, with {} AP of running", it.needs, it.ap);
            reading.figures.insert("charge", (json!(it), said));
        }
    }
}

/// A bonus to a Save, which makes the Move a Resist or an escape.
struct Defense {
    bonus: u16,
    is_an_escape: bool,
    counters: bool,
}

fn defense(words: &mut Words) -> Option<Defense> {
    words.take(HE)?;
    let bonus = words.number("gains|gets|receives a? + # bonus? to his|her|any|all")?;
    if words.skip_any(&["saves against", "saving throws against"]) {
        words.take("shoves or|and other? similar moves")?;
        return Some(Defense { bonus, is_an_escape: false, counters: false });
    }
    words.take("save vs|versus str")?;
    words.skip_any(&["when attempting|trying to get out of", "to escape from?"]).then_some(())?;
    words.take("any|a type? of? grapple or hold")?;
    let counters = words.skip("and if he|she breaks free he|she");
    if counters {
        words.skip_any(&["is able to", "may|can"]).then_some(())?;
        words.take("make his|her|a own? basic grapple attack? against the foe")?;
    }
    Some(Defense { bonus, is_an_escape: true, counters })
}

impl Defense {
    fn add_to(self, reading: &mut Reading) {
        let (purpose, said) = if self.is_an_escape { ("escape", "an escape") } else { ("resist", "a Resist") };
        reading.figures.insert("purpose", (json!(purpose), said.into()));
        reading.figures.insert("save_bonus", (json!(self.bonus), format!("+{} to the Save", self.bonus)));
        if self.counters {
            reading.figures.insert("counters", (json!(true), "a grapple follows if it works".into()));
            reading.figures.insert("deals", (json!("none"), "no damage".into()));
        }
    }
}

/// It says only what is so of every escape.
fn takes_the_place_of_an_attack(words: &mut Words) -> Option<()> {
    words.skip("the|this move is not any|an sort? of? attack but");
    words.take("it does? take|takes the place of an attack")?;
    words.skip("in the round in? which? it is used");
    Some(())
}

#[derive(Default, Clone)]
struct Choking {
    /// With the penalty for failing it.
    save: Option<(Save, i32)>,
    /// The worst penalty, and how long he is out after it.
    end: Option<(i32, Lasts)>,
}

impl Choking {
    fn read(&mut self, words: &mut Words) -> Option<()> {
        let step = self.save.map(|(_, step)| step);
        if words.skip("the foe|target must make a save vs|versus") {
            let save = Save { stat: words.parsed()?, tn: tn(words)? };
            let step = words.take("or receive|take a").and_then(|_| words.signed()).filter(|&step| step < 0)?;
            words.take("penalty|modifier to all actions except saves")?;
            self.save = Some((save, step));
        } else if words.skip("each round that? the character") {
            words.seek(|words| words.take("the foe|target must make another save vs|versus"))?;
            (words.parsed() == self.save.map(|(save, _)| save.stat)).then_some(())?;
            words.take("or receive|take an additional|extra")?;
            (words.signed() == step && words.skip("modifier|penalty")).then_some(())?;
        } else if words.skip("the round after the foe|target has a total of?") {
            let limit = words.signed().filter(|&limit| Some(limit) <= step)?;
            words.take("modifier|penalty if he|she fails that save he|she will? go|goes unconscious")?;
            self.end = Some((limit, lasts(words)?));
        } else {
            let rate =
                words.number("the negative? modifiers|penalties disappear|fade at a? rate? of? # points per round")?;
            words.take("once the hold has|is been? released").filter(|_| step == Some(-i32::from(rate)))?;
        }
        Some(())
    }

    fn effect(self) -> Option<Effect> {
        let ((save, step), (limit, out_for)) = (self.save?, self.end?);
        let choke = json!({ "choke": { "step": step, "limit": limit, "out_for": out_for } });
        let choke: Outcome = serde_json::from_value(choke).ok()?;
        Some(Effect { save: Some(save), does: vec![choke], ..Effect::default() })
    }
}

#[derive(Default, Clone)]
struct Tumbling {
    /// The TN, and the points over it for each +1 DEF.
    roll: Option<(u16, u16)>,
    feet: u16,
}

impl Tumbling {
    fn read(&mut self, words: &mut Words) -> Option<()> {
        if words.skip("if the character fails the skill? roll") {
            return words.take("he|she still receives|gets the basic modifier to his|her def").map(drop);
        }
        words.take(HE)?;
        if let Some(tn) = words.number("makes an acrobatics skill? roll tn #") {
            let per = words.number("and he|she? gains|gets a? + 1 to? his|her? def for every # points over the tn")?;
            words.skip("that his|her roll is");
            self.roll = Some((tn, per)).filter(|_| per > 0);
        } else {
            self.feet = words.number("also? moves # feet?")?;
            words.skip("in the direction of his|her choice");
            words.take("for every|each + 1 to? def")?;
            words.skip("from the acrobatics? skill? roll");
        }
        Some(())
    }

    fn tumble(self) -> Option<Tumble> {
        let (tn, per) = self.roll?;
        Some(Tumble { skill: Id::new("acrobatics"), tn: tn.into(), per: per.into(), feet: self.feet })
    }
}

#[derive(Default, Clone)]
struct Charging {
    needs: Option<u16>,
    ap: Option<u16>,
    leap: u16,
}

impl Charging {
    fn read(&mut self, words: &mut Words) -> Option<()> {
        if let Some(feet) = words.number("the|this move requires|needs a minimum of # feet? to perform") {
            self.needs = Some(feet);
            return Some(());
        }
        words.take(HE)?;
        if let Some(ap) = words.number("may|can spend # of the # ap") {
            words.skip("required by this attack|move");
            words.take("in|on moving|running running?")?;
            self.ap = Some(ap);
            return Some(());
        }
        let run =
            words.number("must run a minimum of # feet?").or_else(|| words.number("must run at least # feet?"))?;
        if let Some(leap) = words.number("and then? he|she? jumps|leaps into? the? air? for the last # feet?") {
            words.skip("of distance");
            words.skip("to perform the actual? kick|attack|blow");
            self.leap = leap;
        }
        self.needs.get_or_insert(run + self.leap);
        Some(())
    }

    fn charge(self) -> Option<Charge> {
        Some(Charge { needs: self.needs?, ap: self.ap?, leap: self.leap })
    }
}
