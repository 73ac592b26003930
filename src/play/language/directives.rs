//! Reading the GM's overrides, the rolls that he calls for, and what happens outside the round.

use super::{
    Parser, Read, ground,
    names::Among,
    words::{Words, after_verb},
};
use crate::{
    fight::{Profile, Roster, Scene, Trap, Who},
    play::{Adjustment, Check, Directive, Figure, Lifting, Modifier, RollCall, bounds, verb::Verb},
    rules::{Activity, Amount, Aspect, Effect, Lasts, Outcome, Qualities, Quality, Save, Stat},
    text::{Id, did_you_mean, name},
};

impl Parser<'_> {
    /// What follows a verb that makes something happen. Any other verb gets here only after `secret`.
    pub(super) fn verb_directive(&self, verb: Verb, mut words: Words<'_>, line: &str) -> Read<Directive> {
        let rest = &mut words;
        let roster = &self.fight.roster;
        let directive = match verb {
            Verb::Note => return Ok(Directive::Note(after_verb(line).into())),
            Verb::Start => Directive::Start,
            Verb::End => self.end(rest)?,
            Verb::Pass => self.pass_time(rest)?,
            Verb::Encounters => encounter_checks(rest)?,
            Verb::Treasure => Directive::Treasure { level: rest.number(&bounds::FOE_LEVEL)? },
            Verb::Clear => Directive::Clear,
            Verb::Give => Directive::Trade(self.gift(rest)?),
            Verb::Xp => {
                let xp = rest.last_number(&bounds::XP)?;
                Directive::Award { heroes: self.present(rest)?, xp, reason: String::new(), is_for_fight: false }
            }
            Verb::Oppose => Directive::Oppose(self.opponent(rest)?, self.opponent(rest)?),

            Verb::Hits => self.set_figure(Figure::Hits, rest)?,
            Verb::Sp => self.set_figure(Figure::SpellPoints, rest)?,
            Verb::Fate => self.set_figure(Figure::FatePoints, rest)?,
            Verb::Ap => self.set_figure(Figure::Ap, rest)?,
            Verb::Init => self.set_figure(Figure::Initiative, rest)?,
            Verb::Bleed => self.set_figure(Figure::Bleeding, rest)?,
            Verb::Damage => {
                let kind = rest.last_parsed();
                let hits = rest.last_number(&bounds::AMOUNT)?;
                Directive::Adjust(self.present(rest)?, Adjustment::Damage { hits, kind })
            }
            Verb::Heal => {
                let hits = rest.last_number(&bounds::AMOUNT)?;
                Directive::Adjust(self.present(rest)?, Adjustment::Heal(hits))
            }
            Verb::Place => {
                let point = rest.last_figure().parse()?;
                Directive::Adjust(self.present(rest)?, Adjustment::Place(point))
            }
            Verb::Remove => Directive::Adjust(self.names.fighters(rest, Among::PresentOrDead)?, Adjustment::Remove),
            Verb::Condition => Directive::Adjust(self.present(rest)?, condition(roster, rest)?),
            Verb::Mod => Directive::Adjust(self.present(rest)?, Adjustment::Modify(modifier(rest)?)),
            Verb::Lift => Directive::Adjust(self.present(rest)?, Adjustment::Lift(lifting(roster, &rest.text()))),
            Verb::Morale => Directive::Adjust(self.present(rest)?, Adjustment::Morale(rest.text().parse()?)),
            Verb::Door => ground::door(rest).map(|(door, state)| Directive::SetDoor(door, state))?,
            Verb::Fog => ground::fog(rest)?,
            Verb::Focus => self.focus(rest)?,

            Verb::Check => self.check(rest)?,
            Verb::Identify => Directive::CallRoll(self.present(rest)?, self.identify(rest)?),
            Verb::Attune => {
                let fighters = self.present(rest)?;
                Directive::CallRoll(fighters, RollCall::Attune { abilities: rest.number_or(1, &bounds::ABILITIES)? })
            }
            Verb::Fall => {
                let feet = rest.last_number(&bounds::FALL)?;
                Directive::CallRoll(self.present(rest)?, RollCall::Fall { feet })
            }
            Verb::Trap => Directive::CallRoll(self.present(rest)?, RollCall::Trap(hazard(roster, rest)?)),
            Verb::Poison => Directive::CallRoll(self.present(rest)?, poison(roster, rest)?),

            Verb::Add => return Err("to add someone unseen, end the `add` command with `hidden`".into()),
            _ => return Err(format!("`{}` cannot be done in secret", verb.word()).into()),
        };
        // It is what is left of `place WHO at X,Y`.
        words.keyword(&["at"]);
        words.end()?;
        Ok(directive)
    }

    fn present(&self, words: &mut Words<'_>) -> Result<Vec<Who>, String> {
        self.names.fighters(words, Among::Present)
    }

    fn end(&self, words: &mut Words<'_>) -> Read<Directive> {
        let winners = if words.is_empty() { Vec::new() } else { self.present(words)? };
        Ok(Directive::End { winning_side: winners.first().map(|&who| self.fight.roster.side_of(who)) })
    }

    fn set_figure(&self, figure: Figure, words: &mut Words<'_>) -> Read<Directive> {
        let value = words.last_number(&figure.bounds())?;
        Ok(Directive::Adjust(self.present(words)?, Adjustment::Set(figure, value)))
    }

    fn focus(&self, words: &mut Words<'_>) -> Read<Directive> {
        let casters = self.present(words)?;
        if words.keyword(&["regain"]) {
            return Ok(Directive::CallRoll(casters, RollCall::RegainFocus));
        }
        Ok(Directive::Adjust(casters, Adjustment::Focus(words.text().parse()?)))
    }

    fn check(&self, words: &mut Words<'_>) -> Read<Directive> {
        let fighters = self.present(words)?;
        let &first = fighters.first().ok_or("name a fighter")?;
        let scene = self.fight.settled_scene();
        let check = skill_or_save(scene, first, words)?;
        Ok(Directive::CallRoll(fighters, RollCall::Check { check, tn: tn(scene, words)? }))
    }

    fn opponent(&self, words: &mut Words<'_>) -> Read<(Who, Check)> {
        words.keyword(&["against", "vs"]);
        let who = self.names.fighter(words)?;
        Ok((who, skill_or_save(self.fight.settled_scene(), who, words)?))
    }

    fn identify(&self, words: &mut Words<'_>) -> Read<RollCall> {
        let spell_points = if words.is_empty() || words.is_at_number() {
            words.number(&bounds::SPELL_SP)?
        } else {
            self.fight.rules.spells().find(&words.text())?.sp
        };
        Ok(RollCall::Identify { spell_points })
    }

    /// `TIME [ACTIVITY] [except FIGHTERS ACTIVITY]`
    fn pass_time(&self, words: &mut Words<'_>) -> Read<Directive> {
        let mut except = Vec::new();
        if let Some(mut clause) = words.after("except") {
            let fighters = self.present(&mut clause)?;
            let activity = clause.word().map_or(Ok(Activity::Active), str::parse)?;
            clause.end()?;
            except.extend(fighters.into_iter().map(|who| (who, activity)));
        }
        let activity = words.last_parsed().unwrap_or(Activity::Active);
        Ok(Directive::PassTime { time: words.text().parse()?, activity, except })
    }
}

pub(super) fn skill_or_save(scene: Scene<'_>, who: Who, words: &mut Words<'_>) -> Result<Check, String> {
    let Profile { skills, .. } = scene.roster.profile(who);
    let check = words.named("a skill or a stat", |typed| {
        let id = Id::new(typed);
        if let Some(skill) = skills.iter().find(|skill| skill.id == id || Id::new(&skill.name) == id) {
            return Ok(Check::Skill(skill.id.clone()));
        }
        typed.parse::<Stat>().map(Check::Save).map_err(|_| {
            let nearest = did_you_mean(typed, skills.iter().map(|skill| &*skill.id));
            format!("{} has no skill or stat `{typed}`{nearest}", scene.roster.name(who))
        })
    })?;
    words.keyword(&["save"]);
    Ok(check)
}

/// Left out, it is Average.
pub(super) fn tn(scene: Scene<'_>, words: &mut Words<'_>) -> Result<i32, String> {
    words.keyword(&["tn"]);
    words.number_or(scene.roster.rolls.average_tn, &bounds::TN)
}

/// `CONDITION [for TIME]`
fn condition(roster: &Roster, words: &mut Words<'_>) -> Read<Adjustment> {
    let rounds = words.after("for").map(|mut time| bounds::read_duration(&time.text())).transpose()?;
    Ok(Adjustment::Impose { condition: roster.find_condition(&words.text())?, rounds })
}

/// `[by] N [to] [ASPECT] [once] [for TIME] [as LABEL]`
fn modifier(words: &mut Words<'_>) -> Read<Modifier> {
    words.keyword(&["by"]);
    let next_roll_only = words.keyword(&["once"]);
    let by = words.number(&bounds::MODIFIER)?;
    let mut modifier = Modifier { to: Aspect::Actions, by, rounds: None, next_roll_only, label: None };
    let mut aspect = None;
    // Inside a label, `for` is only a word unless a time follows: "Ready for War".
    let ends_label =
        |ahead: &mut Words<'_>| ahead.keyword(&["once"]) || (ahead.keyword(&["for"]) && ahead.is_at_digit_or_sign());
    while !words.is_empty() {
        if words.keyword(&["once"]) {
            modifier.next_roll_only = true;
        } else if words.keyword(&["for"]) {
            let time = words.new_name(|ahead| ahead.keyword(&["as", "once"])).unwrap_or_default();
            modifier.rounds = Some(bounds::read_duration(&time)?);
        } else if words.keyword(&["as"]) {
            modifier.label = words.new_name(ends_label);
            modifier.label.as_deref().map_or(Ok(()), name::check)?;
        } else if aspect.is_some() {
            break;
        } else if !words.keyword(&["to"]) {
            aspect = Some(words.word().unwrap_or_default().parse()?);
        }
    }
    Ok(Modifier { to: aspect.unwrap_or(modifier.to), ..modifier })
}

fn lifting(roster: &Roster, typed: &str) -> Lifting {
    match (roster.find_condition(typed), Id::new(typed)) {
        (Ok(condition), _) => Lifting::Condition(condition),
        (_, word) if matches!(&*word, "mod" | "mods") => Lifting::AllModifiers,
        (_, label) => Lifting::Labelled(label),
    }
}

/// `[attack AB DAMAGE] [save STAT TN] [hits N] [CONDITION] [drain STAT N] [unaware] [for TIME]`
fn hazard(roster: &Roster, words: &mut Words<'_>) -> Read<Trap> {
    let lasts = words.after("for").map(|mut time| time.text().parse::<Lasts>()).transpose()?;
    let mut trap = Trap::default();
    let mut effect = Effect { lasts, ..Effect::default() };
    while let Some(word) = words.word() {
        match &*Id::new(word) {
            "attack" => trap.attack = Some((words.number(&bounds::TRAP_AB)?, words.number(&bounds::TRAP_DAMAGE)?)),
            "save" => {
                let stat = words.word().unwrap_or_default().parse()?;
                effect.save = Some(Save { stat, tn: Amount::flat(words.number(&bounds::SAVE_TN)?) });
            }
            "hits" => {
                let hits = words.word().unwrap_or_default().parse()?;
                effect.does.push(Outcome::Harm { hits, kind: Qualities::of(Quality::Venom), ignores_armor: true });
            }
            "drain" => {
                let stat = words.word().unwrap_or_default().parse()?;
                let by = words.word().unwrap_or_default().parse()?;
                effect.does.push(Outcome::Drain { stat, by });
            }
            "unaware" => trap.unaware = true,
            "or" | "and" => {}
            _ => effect.does.push(Outcome::Condition(roster.find_condition(word)?)),
        }
    }
    if effect.save.is_some() || !effect.does.is_empty() {
        trap.effects.push(effect);
    }
    if trap.attack.is_none() && trap.effects.is_empty() {
        return Err("say what it does; see `help trap`".into());
    }
    Ok(trap)
}

fn poison(roster: &Roster, words: &mut Words<'_>) -> Read<RollCall> {
    match hazard(roster, words)? {
        Trap { attack: None, effects, .. } => Ok(RollCall::Poison(effects)),
        _ => Err("a poison makes no attack; use `trap`".into()),
    }
}

/// `TIME [camp] [+N]`
fn encounter_checks(words: &mut Words<'_>) -> Read<Directive> {
    let in_camp = words.flag(&["camp"]);
    let modifier = if words.ends_with_signed() { words.last_number(&bounds::MODIFIER)? } else { 0 };
    Ok(Directive::EncounterChecks { time: words.text().parse()?, in_camp, modifier })
}
