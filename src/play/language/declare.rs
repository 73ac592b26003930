//! Reading a declaration: actions joined by `;`.

use super::{
    Read,
    directives::{skill_or_save, tn},
    ground,
    names::Names,
    words::{Words, split_unquoted},
};
use crate::{
    field::DoorState,
    fight::{Action, AttackChoice, Care, Goal, MOST_TARGETS, Pace, Plan, Profile, Scene, Stride, Targets, Who},
    play::{Check, bounds, verb::Verb},
    text::{Id, did_you_mean},
};

/// The words that start a part of a declaration, as a Move's name also may.
pub(super) const ACTION_WORDS: &[&str] = &[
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
    "flee",
    "surrender",
    "stand",
    "draw",
    "pickup",
    "load",
    "door",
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
    pub scene: Scene<'a>,
    pub names: &'a Names<'a>,
    pub who: Who,
    pub plan: Plan,
    /// It is a Two Weapon Combo, so its first attack is with the primary weapon.
    pub is_combo: bool,
}

impl<'a> Declaration<'a> {
    /// Adds what a line declares to a plan.
    pub fn read(scene: Scene<'a>, names: &'a Names<'a>, who: Who, plan: Plan, line: &str) -> Read<Plan> {
        let parts: Vec<Words<'_>> = split_unquoted(line, ';').into_iter().map(Words::new).collect();
        let is_combo = parts.iter().any(|words| words.clone().keyword(&["second", "guard"]));
        let mut declaration = Self { scene, names, who, plan, is_combo };
        for mut words in parts.into_iter().filter(|words| !words.is_empty()) {
            declaration.add(&mut words)?;
            words.end()?;
        }
        Ok(declaration.plan)
    }

    pub fn profile(&self) -> &'a Profile {
        self.scene.roster.profile(self.who)
    }

    fn add(&mut self, words: &mut Words<'_>) -> Read<()> {
        let profile = self.profile();
        let mut ahead = words.clone();
        let verb = Id::new(ahead.word().unwrap_or_default());
        // `hold` and `throw` are Moves too: the first is one unless a number follows, the second only as `basic-throw`.
        let is_verb = match &*verb {
            "hold" => ahead.keyword(&["until"]) || ahead.is_at_number(),
            other => ACTION_WORDS.contains(&other),
        };
        let named_move = |typed: &str| profile.find_move(typed).filter(|_| !is_verb || Id::new(typed) != verb);
        if let Some(with) = words.phrase(named_move) {
            let action = self.technique(words, AttackChoice::default().with_move(&with.id), false)?;
            self.plan.actions.push(action);
            return Ok(());
        }
        *words = ahead;
        match &*verb {
            "wait" | "continue" => {}
            "abandon" => self.plan = Plan::default(),
            "flee" => self.plan = self.scene.with_flight(self.who, std::mem::take(&mut self.plan)),
            "guard" => self.plan.guard = true,
            "defensive" => self.plan.defensive = words.number(&bounds::AB_SHIFT)? as u16,
            "hold" if is_verb => self.plan.hold = Some(words.number(&bounds::HOLD)?),
            _ => {
                let action = self.action(&verb, words)?;
                self.plan.actions.push(action);
            }
        }
        Ok(())
    }

    fn action(&mut self, verb: &str, words: &mut Words<'_>) -> Read<Action> {
        Ok(match verb {
            "attack" | "shoot" | "throw" | "second" => self.attack(verb, words)?,
            "cast" | "improvise" | "read" => self.cast(verb, words)?,
            "use" => Action::Use { supply: self.supply(words)?, target: self.patient(words)? },
            "move" | "run" | "sprint" => self.stride(verb.parse()?, words)?,
            "stand" => {
                words.keyword(&["up"]);
                Action::Stand
            }
            "surrender" => Action::Surrender,
            "draw" => Action::Draw { off_hand: words.flag(&["off-hand"]), arm: self.weapon(words)? },
            "pickup" | "pick" => {
                words.keyword(&["up"]);
                let fighter = &self.scene.state[self.who];
                let lying = fighter.dropped.first().map(|(arm, _)| *arm);
                let has_only_a_focus_lying = lying.is_none() && fighter.dropped_focus.is_some();
                if words.keyword(&["focus"]) || (words.is_empty() && has_only_a_focus_lying) {
                    Action::PickUpFocus
                } else {
                    Action::PickUp { arm: self.weapon_or(lying, words)? }
                }
            }
            "load" | "reload" => {
                let volley = words.after("for").map(|mut words| self.move_index(&words.text())).transpose()?;
                let [in_hand, _] = self.scene.after(self.who, &self.plan).hands;
                Action::Load { arm: self.weapon_or(in_hand, words)?, volley }
            }
            "door" => match ground::door(words)? {
                (door, state @ (DoorState::Open | DoorState::Closed)) => {
                    Action::Door { door, opens: state == DoorState::Open }
                }
                _ => return Err("a fighter can only `open` or `close` a door".into()),
            },
            "aid" => self.first_aid(words)?,
            "break" => {
                words.keyword(&["free"]);
                Action::BreakFree(None)
            }
            "keep" => {
                words.keyword(&["hold"]);
                Action::KeepHold
            }
            "skill" => self.skill(words)?,
            "other" => Action::Other { ap: words.number(&bounds::AP)? as u8 },
            _ => {
                let moves = self.profile().arsenal.moves.iter().map(|with| &*with.id);
                let nearest = did_you_mean(verb, ACTION_WORDS.iter().copied().chain(Verb::words()).chain(moves));
                let name = self.scene.roster.name(self.who);
                return Err(format!("`{verb}` is not a command or a Move that {name} knows{nearest}").into());
            }
        })
    }

    fn supply(&self, words: &mut Words<'_>) -> Result<u16, String> {
        let usable = || (0..).zip(&self.profile().arsenal.supplies).filter(|(_, supply)| supply.power.is_some());
        words.named("what to use", |typed| {
            let id = Id::new(typed);
            let by_name = usable().find(|(_, supply)| Id::new(&supply.name) == id);
            let found = by_name.or_else(|| usable().find(|(_, supply)| supply.id == id));
            found.map(|(index, _)| index).ok_or_else(|| {
                format!("there is no `{typed}` to use{}", did_you_mean(typed, usable().map(|(_, supply)| &*supply.id)))
            })
        })
    }

    /// `[CARE] [on] [PATIENT] [CARE]`
    fn first_aid(&self, words: &mut Words<'_>) -> Read<Action> {
        let care_first = words.parsed();
        let target = self.patient(words)?;
        let patient = &self.scene.state[target];
        let care = match care_first.or_else(|| words.parsed()) {
            Some(named) => named,
            None if patient.hits <= 0 && target == self.who => Care::Stabilize,
            None if patient.bleeding == 0 && !self.scene.state.is_fighting => Care::Tend,
            None => Care::StopBleeding,
        };
        Ok(Action::FirstAid { target, care })
    }

    fn skill(&self, words: &mut Words<'_>) -> Read<Action> {
        let check = skill_or_save(self.scene, self.who, words)?;
        let index =
            self.profile().skills.iter().position(|skill| matches!(&check, Check::Skill(id) if *id == skill.id));
        let skill = index.ok_or("a Save is no action; the GM calls for one with `check`")? as u16;
        Ok(Action::Skill { skill, tn: tn(self.scene, words)? })
    }

    fn move_index(&self, typed: &str) -> Result<u16, String> {
        let profile = self.profile();
        let found = profile.find_move(typed);
        let index = found.and_then(|found| profile.arsenal.moves.iter().position(|with| with.id == found.id));
        index.map(|index| index as u16).ok_or_else(|| format!("the Move `{typed}` is not known"))
    }

    fn patient(&self, words: &mut Words<'_>) -> Result<Who, String> {
        words.keyword(&["on"]);
        if words.keyword(&["self"]) || words.is_empty() { Ok(self.who) } else { self.names.fighter(words) }
    }

    fn weapon(&self, words: &mut Words<'_>) -> Result<u8, String> {
        let arms = &self.profile().arsenal.arms;
        words.named("a weapon", |typed| {
            let id = Id::new(typed);
            let by_name = arms.iter().position(|arm| Id::new(&arm.name) == id);
            let index = by_name.or_else(|| arms.iter().position(|arm| arm.is(&id)));
            index.map(|index| index as u8).ok_or_else(|| {
                format!("there is no weapon `{typed}`{}", did_you_mean(typed, arms.iter().map(|arm| &*arm.id)))
            })
        })
    }

    /// The weapon that is named, or `obvious` if none is.
    fn weapon_or(&self, obvious: Option<u8>, words: &mut Words<'_>) -> Result<u8, String> {
        match obvious {
            Some(arm) if words.is_empty() => Ok(arm),
            _ => self.weapon(words),
        }
    }

    /// The foe who is meant when nobody is named: the one already attacked in this plan, or the only one.
    pub fn obvious_foe(&self) -> Result<Who, String> {
        if let Some(strike) = self.plan.strikes().next() {
            return Ok(strike.target);
        }
        let scene = self.scene;
        let is_standing_foe = |&other: &Who| scene.roster.are_foes(self.who, other) && scene.state[other].is_standing();
        match self.names.visible().filter(is_standing_foe).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ => Err("name the target".into()),
        }
    }

    pub fn add_target(&self, targets: &mut Targets, words: &mut Words<'_>) -> Result<(), String> {
        let target = if words.keyword(&["self"]) { self.who } else { self.names.fighter(words)? };
        match targets.try_push(target) {
            None => Ok(()),
            Some(_) => Err(format!("name at most {MOST_TARGETS} targets")),
        }
    }

    /// `[AP] [away] [to] [FIGHTER | X,Y] [for AP]`
    fn stride(&self, pace: Pace, words: &mut Words<'_>) -> Read<Action> {
        let mut ap = None;
        if let Some(mut clause) = words.after("for") {
            ap = Some(clause.number(&bounds::AP)?);
            clause.keyword(&["ap"]);
            clause.end()?;
        } else if words.is_at_number() {
            ap = Some(words.number(&bounds::AP)?);
        }
        let away = words.keyword(&["away", "back"]);
        words.keyword(&["to", "toward", "towards", "from"]);
        let is_position = words.peek_bare().is_some_and(|word| word.contains(','));
        let goal = match (words.is_empty(), away) {
            (true, true) => Goal::Away(self.obvious_foe()?),
            (true, false) => Goal::Anywhere,
            _ if is_position => Goal::To(words.word().unwrap_or_default().parse()?),
            (false, true) => Goal::Away(self.names.fighter(words)?),
            (false, false) => Goal::Toward(self.names.fighter(words)?),
        };
        Ok(Action::Move(match ap {
            Some(ap) => Stride { pace, ap: ap as u8, goal },
            None => self.scene.stride_to(self.who, &self.plan, pace, goal),
        }))
    }
}
