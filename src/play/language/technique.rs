//! Reading an attack, a defence or an escape: the Move, the weapon, the target and the manner.

use super::{Read, declare::Declaration, words::Words};
use crate::{
    fight::{Action, AttackChoice, Defence, Location, Point, Strike, Targets, Technique},
    play::bounds,
    rules::{Purpose, Usage},
    text::Id,
};

/// What the words after the verb have said.
#[derive(Default)]
struct Particulars {
    choice: AttackChoice,
    strike: Strike,
    targets: Targets,
    /// Which way a Dancing Dodge goes.
    toward: Option<Point>,
}

impl Declaration<'_> {
    /// What follows `attack`, `shoot`, `throw` or `second`.
    pub(super) fn attack(&mut self, verb: &str, words: &mut Words<'_>) -> Read<Action> {
        let profile = self.profile();
        // A fighter's name comes before a Move's.
        let named_move = |typed: &str| profile.find_move(typed).filter(|_| !self.names.starts_a_name(typed));
        let choice = AttackChoice {
            with: words.phrase(named_move).map(|with| with.id.clone()),
            thrown: verb == "throw",
            combo: (verb == "second").then_some(true),
            ..AttackChoice::default()
        };
        self.technique(words, choice, verb == "shoot")
    }

    /// A defence, as the answer to an attack.
    pub(super) fn defence(&mut self, words: &mut Words<'_>) -> Read<Defence> {
        let profile = self.profile();
        let unknown = |typed: &str| format!("`{typed}` is not a defence that {} knows", profile.name);
        let with = words.named("a defence", |typed| profile.find_move(typed).ok_or_else(|| unknown(typed)))?;
        match self.technique(words, AttackChoice::default().with_move(&with.id), false)? {
            Action::Defend(defence) => Ok(defence),
            _ => Err(unknown(&with.name).into()),
        }
    }

    /// With `loads`, an empty weapon is loaded first.
    pub(super) fn technique(&mut self, words: &mut Words<'_>, choice: AttackChoice, loads: bool) -> Read<Action> {
        let mut said = Particulars { choice, ..Particulars::default() };
        while !words.is_empty() {
            self.read_particular(&mut said, words)?;
        }
        let Particulars { mut choice, strike, mut targets, toward } = said;
        let opens_combo = self.is_combo && self.plan.strikes().next().is_none();
        if choice.combo.is_none() && opens_combo {
            choice.combo = Some(false);
        }
        let technique = self.likeliest(&choice, strike.off_hand)?;
        match self.profile().technique(technique).1.purpose {
            Purpose::Attack => {}
            Purpose::Escape => return Ok(Action::BreakFree(Some(technique))),
            _ => return Ok(Action::Defend(Defence { technique, toward })),
        }
        if loads {
            self.plan.actions.extend(self.loading_for(technique));
        }
        let target = if targets.is_empty() { self.obvious_foe()? } else { targets.remove(0) };
        Ok(Action::Strike(Strike { technique, target, others: targets, ..strike }))
    }

    fn read_particular(&self, said: &mut Particulars, words: &mut Words<'_>) -> Read<()> {
        let strike = &mut said.strike;
        let flags = [
            ("thrown", &mut said.choice.thrown),
            ("off-hand", &mut strike.off_hand),
            ("behind", &mut strike.behind),
            ("sneak", &mut strike.sneak),
            ("waylay", &mut strike.waylay),
            ("when-near", &mut strike.awaits),
        ];
        if let Some((_, flag)) = flags.into_iter().find(|(word, _)| words.keyword(&[word])) {
            *flag = true;
        } else if words.keyword(&["with"]) {
            self.read_weapon_or_move(&mut said.choice, words)?;
        } else if words.keyword(&["using"]) {
            let attacks = &self.profile().arsenal.attacks;
            let is_skill = |id: &Id| attacks.iter().any(|it| it.skill == *id || Id::new(&it.skill_name) == *id);
            said.choice.skill = Some(known_or_next(words, is_skill).ok_or("name the skill")?);
        } else if words.keyword(&["range"]) {
            strike.range = Some(words.number(&bounds::RANGE)? as u16);
        } else if words.keyword(&["to"]) {
            said.toward = words.parsed();
        } else if let Some(location) = words.parsed::<Location>() {
            strike.called = Some(location);
        } else if self.is_at_whole_name(words) || !words.keyword(&["on", "and", "at", "the"]) {
            self.add_target(&mut said.targets, words)?;
        }
        Ok(())
    }

    /// "The Butcher" keeps his first word.
    fn is_at_whole_name(&self, words: &Words<'_>) -> bool {
        words.clone().phrase(|typed| (typed.contains(' ') && self.names.is_whole_name(typed)).then_some(())).is_some()
    }

    fn read_weapon_or_move(&self, choice: &mut AttackChoice, words: &mut Words<'_>) -> Read<()> {
        let profile = self.profile();
        let is_weapon = |id: &Id| {
            profile.arsenal.attacks.iter().any(|attack| {
                let is_its_weapon = profile.arsenal.arm_of(attack).is_some_and(|arm| arm.is(id));
                attack.id == *id || Id::new(&attack.name) == *id || is_its_weapon
            })
        };
        let names_weapon = words.clone().phrase(|typed| is_weapon(&Id::new(typed)).then_some(())).is_some();
        if !names_weapon && let Some(with) = words.phrase(|typed| profile.find_move(typed)) {
            choice.with = Some(with.id.clone());
        } else {
            choice.weapon = Some(known_or_next(words, is_weapon).ok_or("name the weapon")?);
        }
        Ok(())
    }

    /// The loading that a shot needs first, if any.
    fn loading_for(&self, technique: Technique) -> Option<Action> {
        let profile = self.profile();
        let (attack, with) = profile.technique(technique);
        profile.arsenal.arm_of(attack)?.launcher?;
        let needed = with.volley.map_or(1, |volley| volley.missiles);
        if with.loads || self.scene.after(self.who, &self.plan).missiles >= needed {
            return None;
        }
        Some(Action::Load { arm: attack.arm?, volley: with.volley.map(|_| technique.with) })
    }

    /// Of the techniques that fit: one with the weapon as named, that is not a throw, with what is in hand.
    fn likeliest(&self, choice: &AttackChoice, off_hand: bool) -> Result<Technique, String> {
        let profile = self.profile();
        let hands = self.scene.after(self.who, &self.plan).hands;
        let unlikeliness = |technique: &Technique| {
            let (attack, with) = profile.technique(*technique);
            let arm = profile.arsenal.arm_of(attack);
            let is_throw = attack.usage == Usage::Ranged && arm.is_some_and(|arm| arm.launcher.is_none());
            let is_held = match attack.combo {
                Some(_) => hands == profile.grip_for(attack),
                None => {
                    attack.arm.is_none() || attack.arm == hands[usize::from(off_hand)] || with.purpose == Purpose::Dodge
                }
            };
            let is_inexact = choice.weapon.as_ref().zip(arm).is_some_and(|(named, arm)| Id::new(&arm.name) != *named);
            let is_other_skill = choice.skill.as_ref().is_some_and(|named| attack.skill != *named);
            let is_elsewhere = !is_held && choice.skill.is_none();
            (is_throw != choice.thrown, is_inexact, is_other_skill, attack.is_second_weapon(), is_elsewhere)
        };
        let fitting = profile.techniques_for(choice, hands[0])?;
        fitting.into_iter().min_by_key(unlikeliness).ok_or_else(|| "there is no such attack".into())
    }
}

/// The longest run of words that is known, or else the next word, so that the refusal can name it.
pub(super) fn known_or_next(words: &mut Words<'_>, is_known: impl Fn(&Id) -> bool) -> Option<Id> {
    let known = words.phrase(|typed| Some(Id::new(typed)).filter(&is_known));
    known.or_else(|| words.word().map(Id::new))
}
