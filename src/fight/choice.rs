//! Naming an attack, and setting up two fighters for just one.

use super::{Action, Cast, Combatant, Plan, Profile, Roster, Scene, State, Strike, Technique, Who};
use crate::{
    character::Attack,
    magic::Request,
    rules::{Condition, Move, Purpose, Usage},
    text::{Id, did_you_mean, list},
};

/// Which attack to make. With nothing chosen, it is the first weapon or attack listed, with its best skill.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AttackChoice {
    pub(crate) skill: Option<Id>,
    pub(crate) weapon: Option<Id>,
    pub(crate) with: Option<Id>,
    pub(crate) thrown: bool,
    /// The second weapon of a Two Weapon Combo, or the first of one.
    pub(crate) combo: Option<bool>,
    /// How it is made; its technique and target are filled in.
    pub(crate) manner: Strike,
    pub(crate) foe_off_hand: bool,
    pub(crate) foe_conditions: Vec<Condition>,
}

impl AttackChoice {
    /// Uses this Combat Skill.
    #[must_use]
    pub fn skill(self, id: &str) -> Self {
        Self { skill: Some(Id::new(id)), ..self }
    }

    /// Uses this weapon, or a creature's attack of this name.
    #[must_use]
    pub fn weapon(self, id: &str) -> Self {
        Self { weapon: Some(Id::new(id)), ..self }
    }

    /// Uses this Combat Move.
    #[must_use]
    pub fn with_move(self, id: &str) -> Self {
        Self { with: Some(Id::new(id)), ..self }
    }

    /// Is made from this many feet away.
    #[must_use]
    pub fn range(self, feet: u16) -> Self {
        Self { manner: Strike { range: Some(feet), ..self.manner }, ..self }
    }
}

impl Profile {
    /// A Move that this fighter knows, by id or name. "block" and "dodge" will do for the Basic ones.
    pub fn find_move(&self, typed: &str) -> Option<&Move> {
        let (id, moves) = (Id::new(typed), &self.arsenal.moves);
        let named = |it: &&Move| {
            std::iter::once(it.name.as_str())
                .chain(it.aliases.iter().map(String::as_str))
                .any(|name| Id::new(name) == id)
        };
        let basic = |it: &&Move| it.id.strip_prefix("basic-") == Some(&id);
        moves.iter().find(|it| it.id == id).or_else(|| moves.iter().find(named)).or_else(|| moves.iter().find(basic))
    }

    /// Every technique that fits a choice, the likeliest first for someone with this weapon in his main hand.
    pub fn techniques_for(&self, choice: &AttackChoice, in_hand: Option<u8>) -> Result<Vec<Technique>, String> {
        let (name, arsenal) = (&self.name, &self.arsenal);
        let mut attacks: Vec<(u8, &Attack)> = (0..).zip(&arsenal.attacks).collect();
        if let Some(weapon) = &choice.weapon {
            attacks.retain(|(_, it)| {
                it.id == *weapon || arsenal.arm_of(it).map_or(Id::new(&it.name) == *weapon, |arm| arm.is(weapon))
            });
            if attacks.is_empty() {
                let ids: indexmap::IndexSet<&str> = arsenal.attacks.iter().map(|it| &*it.name).collect();
                return Err(format!("{name} has no weapon `{weapon}`, only {}", list(ids, "and")));
            }
        }
        if let Some(skill) = &choice.skill {
            let skills: indexmap::IndexSet<&str> =
                attacks.iter().map(|(_, it)| &*it.skill_name).filter(|id| !id.is_empty()).collect();
            attacks.retain(|(_, it)| {
                it.skill == *skill || it.skill.split().0 == &**skill || Id::new(&it.skill_name) == *skill
            });
            if attacks.is_empty() {
                return Err(format!(
                    "{name} cannot make that attack with the skill `{skill}`, only with {}",
                    list(skills, "or")
                ));
            }
        }
        attacks.retain(|(_, it)| match choice.combo {
            None => !it.is_second_weapon() || choice.weapon.is_some(),
            second => it.combo.map(|combo| combo.is_second) == second,
        });
        attacks.retain(|(_, it)| !choice.thrown || it.usage == Usage::Ranged);
        let Some(&(_, likeliest)) = attacks.first() else {
            return Err(format!(
                "{name} has {}",
                if choice.thrown { "nothing like that to throw" } else { "no such Two Weapon Combo" }
            ));
        };
        let unknown = |id: &Id| {
            format!("{name} does not know the Move `{id}`{}", did_you_mean(id, arsenal.moves.iter().map(|it| &*it.id)))
        };
        let wanted = choice.with.as_ref().map(|id| self.find_move(id).ok_or_else(|| unknown(id))).transpose()?;
        // Someone who names an unarmed Move or skill and no weapon means bare hands, unless a Kata is in hand.
        let means_hands = wanted.is_some_and(|it| it.with == [Usage::Unarmed])
            || (choice.skill.is_some() && likeliest.usage == Usage::Unarmed);
        let keeps_kata = |attack: &Attack| {
            let takes_its_dr = wanted.is_some_and(|it| it.dr.is_some()) && choice.skill.is_none();
            takes_its_dr && attack.usage == Usage::Unarmed && attack.arm.is_some() && attack.arm == in_hand
        };
        attacks.sort_by_key(|(_, it)| (!keeps_kata(it), means_hands && it.arm.is_some(), it.is_second_weapon()));
        let technique = |&(attack, it): &(u8, &Attack)| {
            let with = it
                .moves
                .iter()
                .find(|&&with| wanted.is_none_or(|wanted| arsenal.moves[usize::from(with)].id == wanted.id));
            Some(Technique { attack, with: *with? })
        };
        match (attacks.iter().filter_map(technique).collect::<Vec<_>>(), wanted) {
            (none, Some(it)) if none.is_empty() => Err(match arsenal.unfit(likeliest, it) {
                Some(need) => format!("{} needs {need}", it.name),
                None => format!("{name} cannot use {} with {}", it.name, likeliest.label()),
            }),
            (techniques, _) => Ok(techniques),
        }
    }
}

impl State {
    /// Puts an attack's weapons in a fighter's hands, loaded.
    pub fn equip(&mut self, roster: &Roster, who: Who, strike: &Strike) {
        let (profile, fighter) = (roster.profile(who), &mut self[who]);
        let (attack, it) = profile.technique(strike.technique);
        if let Some(arm) = profile.arsenal.arm_of(attack) {
            fighter.hands =
                if strike.off_hand && attack.combo.is_none() { [None, attack.arm] } else { profile.grip_for(attack) };
            fighter.stocks[arm.supply].loaded = it.volley.map_or(1, |volley| volley.missiles);
        }
    }
}

/// One or two fighters outside any fight, for a single attack or spell.
#[derive(Debug, Clone)]
pub(crate) struct Duel {
    pub roster: Roster,
    pub state: State,
}

impl Duel {
    pub const ACTOR: Who = Who(0);
    pub const TARGET: Who = Who(1);

    pub fn new(actor: &Combatant, target: Option<&Combatant>) -> Self {
        Self::in_roster(Roster::new(&actor.rules), actor, target)
    }

    pub fn in_roster(mut roster: Roster, actor: &Combatant, target: Option<&Combatant>) -> Self {
        let mut state = State::default();
        for (side, it) in ["Actor", "Target"].into_iter().zip([actor].into_iter().chain(target)) {
            let side = roster.side(side);
            let numbered = target.is_some_and(|target| target.name() == actor.name());
            let name = roster.free_name(it.name(), numbered, roster.everyone());
            if roster.seat(&it.profile, name, side).is_ok() {
                state.admit(&roster);
            }
        }
        Self { roster, state }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { roster: &self.roster, state: &self.state }
    }

    /// Readies the actor for an attack on the target, if it is legal.
    pub fn ready(&mut self, choice: &AttackChoice) -> Result<Strike, String> {
        let profile = self.roster.profile(Self::ACTOR);
        let techniques = profile.techniques_for(choice, self.state[Self::ACTOR].hands[0])?;
        // From a distance, a weapon that can be thrown is.
        let far = choice.manner.range.is_some_and(|feet| feet > self.roster.combat.reach);
        let reaches = |it: &&Technique| {
            !far || profile.technique(**it).0.usage == Usage::Ranged || profile.technique(**it).1.charge.is_some()
        };
        let technique = *techniques.iter().find(reaches).or(techniques.first()).ok_or("there is no such attack")?;
        self.ready_with(technique, choice)
    }

    /// The actor's spell, on the target if there is one, if it is legal.
    pub fn ready_cast(&self, request: &Request, fast: bool) -> Result<Cast, String> {
        let casting = self.roster.profile(Self::ACTOR).spellbook.prepare(request, &self.roster.magic)?;
        let target = (self.state.fighters.len() > 1).then_some(Self::TARGET);
        let cast = Cast { fast, ..Cast::new(casting.into(), target) };
        let checked = self.scene().check(Self::ACTOR, &Plan::of(Action::Cast(cast.clone())));
        checked.map_err(|refusal| format!("{}: {refusal}", cast.casting.name)).and(Ok(cast))
    }

    pub fn ready_with(&mut self, technique: Technique, choice: &AttackChoice) -> Result<Strike, String> {
        let strike = Strike { technique, target: Self::TARGET, ..choice.manner };
        let (_, it) = self.roster.profile(Self::ACTOR).technique(technique);
        if it.purpose != Purpose::Attack {
            return Err(format!("{} is not an attack; it is used in a fight, with `novus play`", it.name));
        }
        self.state.equip(&self.roster, Self::ACTOR, &strike);
        let target = &mut self.state[Self::TARGET];
        target.turn.terms.off_hand = choice.foe_off_hand;
        let lasting = |&condition| super::Status::new(super::StatusKind::Condition { condition, by: None }, 0, None);
        target.statuses = choice.foe_conditions.iter().map(lasting).collect();
        target.refresh(&self.roster, 0);
        let terms = self
            .scene()
            .check(Self::ACTOR, &Plan::of(Action::Strike(strike)))
            .map_err(|refusal| format!("{}: {refusal}", it.name))?;
        self.state[Self::ACTOR].turn.terms = terms;
        Ok(strike)
    }
}
