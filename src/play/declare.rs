//! Reading a declaration: actions joined by `;`.

use super::words::{LARGEST, Sight, Words};
use crate::{
    fight::{
        Action, AttackChoice, Care, Defence, Goal, Location, MOST_TARGETS, Pace, Plan, Point, Stride, Strike, Targets,
        Technique, Test, Who,
    },
    rules::{Purpose, Stat, Usage},
    text::{Id, did_you_mean},
};

pub(super) const VERBS: [&str; 25] = [
    "attack",
    "shoot",
    "throw",
    "second",
    "guard",
    "defensive",
    "hold",
    "cast",
    "improvise",
    "read",
    "use",
    "move",
    "run",
    "sprint",
    "stand",
    "draw",
    "pickup",
    "load",
    "aid",
    "break",
    "keep",
    "skill",
    "other",
    "wait",
    "abandon",
];

/// One fighter's plan, as it is read.
pub(super) struct Declaration<'a> {
    pub sight: Sight<'a>,
    pub who: Who,
    pub plan: Plan,
    /// It is a Two Weapon Combo, so its first attack is with the primary weapon.
    is_combo: bool,
}

impl<'a> Declaration<'a> {
    pub fn read(sight: Sight<'a>, who: Who, line: &str) -> Result<Plan, String> {
        let parts = line.split(';').map(Words::new).filter(|words| words.peek().is_some());
        let is_combo = parts.clone().any(|mut words| words.keyword(&["second", "guard"]));
        let mut declaration = Self { sight, who, plan: sight.scene.plan_so_far(who), is_combo };
        for mut words in parts {
            declaration.add(&mut words)?;
            words.end()?;
        }
        Ok(declaration.plan)
    }

    /// A defence, as the answer to an attack.
    pub fn read_defence(sight: Sight<'a>, who: Who, words: &mut Words<'_>) -> Result<Defence, String> {
        let mut declaration = Self { sight, who, plan: Plan::default(), is_combo: false };
        let profile = sight.scene.roster.profile(who);
        let unknown = |typed: &str| format!("`{typed}` is not a defence that {} knows", profile.name);
        let it = words.named("a defence", |typed| profile.find_move(typed).ok_or_else(|| unknown(typed)))?;
        match declaration.technique(words, AttackChoice::default().with_move(&it.id), false)? {
            Action::Defend(defence) => Ok(defence),
            _ => Err(unknown(&it.name)),
        }
    }

    fn add(&mut self, words: &mut Words<'_>) -> Result<(), String> {
        let profile = self.sight.scene.roster.profile(self.who);
        let mut ahead = words.clone();
        let verb = Id::new(ahead.word().unwrap_or_default());
        // `hold` and `throw` are Moves too: the first is one unless a number follows, the second only as `basic-throw`.
        let is_verb = VERBS.contains(&&*verb)
            && (&*verb != "hold" || ahead.keyword(&["until"]) || ahead.clone().parsed::<i32>().is_some());
        if let Some(it) = words.phrase(|typed| profile.find_move(typed).filter(|_| !is_verb || Id::new(typed) != verb))
        {
            let action = self.technique(words, AttackChoice::default().with_move(&it.id), false)?;
            self.plan.actions.push(action);
            return Ok(());
        }
        *words = ahead;
        match &*verb {
            "wait" | "continue" => {}
            "abandon" => self.plan = Plan::default(),
            "guard" => self.plan.guard = true,
            "defensive" => self.plan.defensive = words.number("the AB to shift", 1..=100)? as u16,
            "hold" if is_verb => self.plan.hold = Some(words.number("the initiative to act at", -LARGEST..=LARGEST)?),
            _ => {
                let action = self.action(&verb, words)?;
                self.plan.actions.push(action);
            }
        }
        Ok(())
    }

    fn action(&mut self, verb: &Id, words: &mut Words<'_>) -> Result<Action, String> {
        let profile = self.sight.scene.roster.profile(self.who);
        Ok(match &**verb {
            "attack" | "shoot" | "throw" | "second" => {
                let with = words
                    .phrase(|typed| profile.find_move(typed).filter(|_| self.sight.find(typed).is_err()))
                    .map(|it| it.id.clone());
                let (thrown, combo) = (&**verb == "throw", (&**verb == "second").then_some(true));
                self.technique(
                    words,
                    AttackChoice { with, thrown, combo, ..AttackChoice::default() },
                    &**verb == "shoot",
                )?
            }
            "cast" | "improvise" | "read" => self.cast(verb, words)?,
            "use" => {
                let usable = || (0..).zip(&profile.arsenal.supplies).filter(|(_, it)| it.power.is_some());
                let find = |typed: &str| {
                    let found = usable()
                        .find(|(_, it)| Id::new(&it.name) == Id::new(typed))
                        .or_else(|| usable().find(|(_, it)| it.id == Id::new(typed)));
                    found.ok_or_else(|| {
                        format!("there is no `{typed}` to use{}", did_you_mean(typed, usable().map(|(_, it)| &*it.id)))
                    })
                };
                Action::Use { supply: words.named("what to use", find)?.0, target: self.patient(words)? }
            }
            "move" | "run" | "sprint" => self.stride(verb.parse()?, words)?,
            "stand" => {
                words.keyword(&["up"]);
                Action::Stand
            }
            "draw" => Action::Draw { off_hand: words.flag(&["off-hand"]), arm: self.arm(words)? },
            "pickup" | "pick" => {
                words.keyword(&["up"]);
                let lying = self.sight.scene.state[self.who].dropped.first().filter(|_| words.peek().is_none());
                Action::PickUp { arm: lying.map_or_else(|| self.arm(words), |(arm, _)| Ok(*arm))? }
            }
            "load" | "reload" => {
                let volley = words.after("for").map(|mut words| self.move_index(&words.text())).transpose()?;
                let in_hand = self.sight.scene.after(self.who, &self.plan).0[0].filter(|_| words.peek().is_none());
                Action::Load { arm: in_hand.map_or_else(|| self.arm(words), Ok)?, volley }
            }
            "aid" => {
                let care = words.parsed();
                let target = self.patient(words)?;
                let (patient, care) = (&self.sight.scene.state[target], care.or_else(|| words.parsed()));
                let usual = if patient.bleeding == 0 && !self.sight.scene.state.is_fighting {
                    Care::Tend
                } else {
                    Care::StopBleeding
                };
                Action::FirstAid {
                    target,
                    care: care.unwrap_or(if patient.hits <= 0 && target == self.who { Care::Stabilize } else { usual }),
                }
            }
            "break" => {
                words.keyword(&["free"]);
                Action::BreakFree(None)
            }
            "keep" => {
                words.keyword(&["hold"]);
                Action::KeepHold
            }
            "skill" => match (self.sight.test(self.who, words)?, self.sight.tn(words)?) {
                (Test::Skill(skill), tn) => Action::Skill { skill: skill as u16, tn },
                (Test::Save(_), _) => return Err("a Save is no action; the GM calls for one with `check`".into()),
            },
            "other" => Action::Other { ap: words.number("the AP", 1..=100)? as u8 },
            _ => {
                let moves = profile.arsenal.moves.iter().map(|it| &*it.id);
                let nearest = did_you_mean(verb, VERBS.into_iter().chain(super::help::verbs()).chain(moves));
                return Err(format!(
                    "`{verb}` is not a command or a Move that {} knows{nearest}",
                    self.sight.scene.roster.name(self.who)
                ));
            }
        })
    }

    fn move_index(&self, typed: &str) -> Result<u16, String> {
        let profile = self.sight.scene.roster.profile(self.who);
        let index =
            profile.find_move(typed).and_then(|found| profile.arsenal.moves.iter().position(|it| it.id == found.id));
        index.map(|index| index as u16).ok_or_else(|| format!("the Move `{typed}` is not known"))
    }

    fn patient(&self, words: &mut Words<'_>) -> Result<Who, String> {
        words.keyword(&["on"]);
        if words.keyword(&["self"]) || words.peek().is_none() { Ok(self.who) } else { self.sight.fighter(words) }
    }

    fn arm(&self, words: &mut Words<'_>) -> Result<u8, String> {
        let arms = &self.sight.scene.roster.profile(self.who).arsenal.arms;
        words.named("a weapon", |typed| {
            let id = Id::new(typed);
            let index = arms
                .iter()
                .position(|arm| Id::new(&arm.name) == id)
                .or_else(|| arms.iter().position(|arm| arm.is(&id)));
            let unknown =
                || format!("there is no weapon `{typed}`{}", did_you_mean(typed, arms.iter().map(|arm| &*arm.id)));
            index.map(|index| index as u8).ok_or_else(unknown)
        })
    }

    /// The foe who is meant when nobody is named: the only one, or the one already attacked in this plan.
    pub fn obvious_foe(&self) -> Result<Who, String> {
        let scene = self.sight.scene;
        let is_foe = |&it: &Who| scene.roster.are_foes(self.who, it) && scene.state[it].is_standing();
        match (self.plan.strikes().next(), &self.sight.visible().filter(is_foe).collect::<Vec<_>>()[..]) {
            (Some(strike), _) => Ok(strike.target),
            (None, &[only]) => Ok(only),
            _ => Err("name the target".into()),
        }
    }

    pub fn add_target(&self, targets: &mut Targets, words: &mut Words<'_>) -> Result<(), String> {
        let target = if words.keyword(&["self"]) { self.who } else { self.sight.fighter(words)? };
        targets.try_push(target).map_or(Ok(()), |_| Err(format!("name at most {MOST_TARGETS} targets")))
    }

    /// An attack, a defence or an escape. With `loads`, an empty weapon is loaded first.
    fn technique(&mut self, words: &mut Words<'_>, mut choice: AttackChoice, loads: bool) -> Result<Action, String> {
        let profile = self.sight.scene.roster.profile(self.who);
        let (mut strike, mut targets, mut toward) = (Strike::default(), Targets::new(), None::<Point>);
        let attacks = || profile.arsenal.attacks.iter();
        while words.peek().is_some() {
            let known = |words: &mut Words<'_>, what: &str, is: &dyn Fn(&Id) -> bool| {
                let found = words.phrase(|typed| Some(Id::new(typed)).filter(is));
                found.or_else(|| words.word().map(Id::new)).ok_or(format!("name {what}"))
            };
            match () {
                () if words.keyword(&["on", "and", "at", "the"]) => {}
                () if words.keyword(&["with"]) => {
                    let is_weapon = |id: &Id| {
                        attacks().any(|it| {
                            it.id == *id
                                || Id::new(&it.name) == *id
                                || profile.arsenal.arm_of(it).is_some_and(|arm| arm.is(id))
                        })
                    };
                    match words.clone().phrase(|typed| Some(()).filter(|()| is_weapon(&Id::new(typed)))) {
                        None if let Some(it) = words.phrase(|typed| profile.find_move(typed)) => {
                            choice.with = Some(it.id.clone())
                        }
                        _ => choice.weapon = Some(known(words, "the weapon", &is_weapon)?),
                    }
                }
                () if words.keyword(&["using"]) => {
                    choice.skill = Some(known(words, "the skill", &|id| {
                        attacks().any(|it| it.skill == *id || Id::new(&it.skill_name) == *id)
                    })?);
                }
                () if words.keyword(&["range"]) => {
                    strike.range = Some(words.number("the range in feet", 0..=LARGEST)? as u16)
                }
                () if words.keyword(&["to"]) => toward = words.parsed(),
                () if words.keyword(&["thrown"]) => choice.thrown = true,
                () if words.keyword(&["off-hand"]) => strike.off_hand = true,
                () if words.keyword(&["behind"]) => strike.behind = true,
                () if words.keyword(&["sneak"]) => strike.sneak = true,
                () if words.keyword(&["waylay"]) => strike.waylay = true,
                () if words.keyword(&["when-near"]) => strike.awaits = true,
                () if let Some(location) = words.parsed::<Location>() => strike.called = Some(location),
                () => self.add_target(&mut targets, words)?,
            }
        }
        choice.combo = choice.combo.or((self.is_combo && self.plan.strikes().next().is_none()).then_some(false));
        strike.technique = self.likeliest(&choice, strike.off_hand)?;
        let (attack, it) = profile.technique(strike.technique);
        match it.purpose {
            Purpose::Attack => {}
            Purpose::Escape => return Ok(Action::BreakFree(Some(strike.technique))),
            _ => return Ok(Action::Defend(Defence { technique: strike.technique, toward })),
        }
        if let Some((arm, _)) = attack.arm.zip(profile.arsenal.arm_of(attack).and_then(|arm| arm.launcher))
            && loads
            && !it.loads
            && self.sight.scene.after(self.who, &self.plan).2 < it.volley.map_or(1, |volley| volley.missiles)
        {
            self.plan.actions.push(Action::Load { arm, volley: it.volley.and(Some(strike.technique.with)) });
        }
        strike.target = if targets.is_empty() { self.obvious_foe()? } else { targets.remove(0) };
        Ok(Action::Strike(Strike { others: targets, ..strike }))
    }

    /// Of the techniques that fit: one with the weapon as named, that is not a throw, with what is in hand.
    fn likeliest(&self, choice: &AttackChoice, off_hand: bool) -> Result<Technique, String> {
        let (profile, (hands, ..)) =
            (self.sight.scene.roster.profile(self.who), self.sight.scene.after(self.who, &self.plan));
        let unlikeliness = |technique: &Technique| {
            let (attack, it) = profile.technique(*technique);
            let arm = profile.arsenal.arm_of(attack);
            let is_throw = attack.usage == Usage::Ranged && arm.is_some_and(|arm| arm.launcher.is_none());
            let is_held = match attack.combo {
                Some(_) => hands == profile.grip_for(attack),
                None => {
                    attack.arm.is_none() || attack.arm == hands[usize::from(off_hand)] || it.purpose == Purpose::Dodge
                }
            };
            let is_inexact = choice.weapon.as_ref().zip(arm).is_some_and(|(named, arm)| Id::new(&arm.name) != *named);
            let is_other_skill = choice.skill.as_ref().is_some_and(|named| attack.skill != *named);
            (
                is_throw != choice.thrown,
                is_inexact,
                is_other_skill,
                attack.is_second_weapon(),
                !is_held && choice.skill.is_none(),
            )
        };
        profile
            .techniques_for(choice)?
            .into_iter()
            .min_by_key(unlikeliness)
            .ok_or_else(|| "there is no such attack".into())
    }

    fn stride(&self, pace: Pace, words: &mut Words<'_>) -> Result<Action, String> {
        let scene = self.sight.scene;
        let ap = match words.after("for") {
            Some(mut rest) => Some(rest.number("the AP", 1..=100).and_then(|ap| {
                rest.keyword(&["ap"]);
                rest.end().and(Ok(ap))
            })?),
            None if words.clone().parsed::<i64>().is_some() => Some(words.number("the AP", 1..=100)?),
            None => None,
        };
        let away = words.keyword(&["away", "back"]);
        words.keyword(&["to", "toward", "towards", "from"]);
        let goal = match words.peek() {
            None if away => Goal::Away(self.obvious_foe()?),
            None => Goal::Anywhere,
            Some(word) if word.contains(',') => Goal::To(words.word().unwrap_or_default().parse()?),
            Some(_) if away => Goal::Away(self.sight.fighter(words)?),
            Some(_) => Goal::Toward(self.sight.fighter(words)?),
        };
        // Left out, the AP are as many as it takes to get there, if the round has them.
        let feet = scene.after(self.who, &self.plan).1.and_then(|from| match goal {
            Goal::Toward(other) => Some(from.feet_to(scene.state[other].at?) - i32::from(scene.roster.combat.reach)),
            Goal::To(point) => Some(from.feet_to(point)),
            _ => None,
        });
        let left = scene.budget(self.who).saturating_sub(scene.check(self.who, &self.plan).map_or(0, |terms| terms.ap));
        let needed = feet.map_or(1, |feet| (feet - 1) / scene.speed(self.who, pace).max(1) + 1);
        Ok(Action::Move(Stride { pace, ap: ap.unwrap_or(needed.min(left)).clamp(1, 100) as u8, goal }))
    }
}

impl Sight<'_> {
    /// A skill or a stat's Save.
    pub fn test(self, who: Who, words: &mut Words<'_>) -> Result<Test, String> {
        let skills = &self.scene.roster.profile(who).skills;
        let test = words.named("a skill or a stat", |typed| {
            let id = Id::new(typed);
            let skill = skills.iter().position(|skill| skill.id == id || Id::new(&skill.name) == id).map(Test::Skill);
            skill.or(typed.parse::<Stat>().ok().map(Test::Save)).ok_or_else(|| {
                let nearest = did_you_mean(typed, skills.iter().map(|skill| &*skill.id));
                format!("{} has no skill or stat `{typed}`{nearest}", self.scene.roster.name(who))
            })
        });
        words.keyword(&["save"]);
        test
    }

    /// Left out, it is Average.
    pub fn tn(self, words: &mut Words<'_>) -> Result<i32, String> {
        words.keyword(&["tn"]);
        if words.peek().is_none() {
            Ok(self.scene.roster.rolls.average_tn)
        } else {
            words.number("the TN", -LARGEST..=LARGEST)
        }
    }
}
