//! The line-ups of foes that a balancer tries, from the weakest up.

use serde::Serialize;

use crate::{
    fight::{Combatant, Encounter, FOES, HIGHEST_LEVEL, Member, Side},
    text::keywords,
};

const MOST_FOES: u16 = 100;
/// When both are varied, the count is searched for with each of these added to the foes' levels.
const LEVELS_TRIED: [i32; 6] = [-2, 0, 2, 4, 7, 10];
/// In feet, from the party, for foes who have no position of their own.
const NEW_SIDE_DISTANCE: f64 = 30.0;

keywords! {
    /// What is changed to reach the aim.
    pub(crate) enum Vary {
        Count = "count" | "number",
        Level = "level",
        Both = "both",
    }
}

/// Those who come of one line of the foes' side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Foes {
    pub name: String,
    pub count: u16,
    pub level: i32,
    #[serde(skip)]
    pub is_varied: bool,
}

/// An encounter, with the side that is to be changed.
#[derive(Debug, Clone)]
pub(super) struct Ladder {
    encounter: Encounter,
    side: usize,
    /// One member of each line, with the line as it stands.
    lines: Vec<(Member, Foes)>,
}

impl Ladder {
    /// With no `creature`, every kind is varied, but for anyone who has a name to himself.
    pub fn new(encounter: &Encounter, creature: Option<&str>) -> Result<Self, String> {
        let mut encounter = encounter.clone();
        let (party, is_on_a_map) = (encounter.party_side(), encounter.ground.is_some());
        let start = encounter.sides.get(party).and_then(|party| party.members.first()?.at);
        if encounter.sides.len() < 2 {
            encounter.sides.push(Side {
                name: FOES.into(),
                at: start.map(|at| at.east(NEW_SIDE_DISTANCE)),
                ..Side::default()
            });
        }
        let side = usize::from(party == 0);
        let wanted = creature
            .map(|name| Combatant::creature(&encounter.rules, name))
            .transpose()
            .map_err(|it| it.to_string())?;
        let is_of_the_kind = |member: &Member| match &wanted {
            Some(wanted) => member.combatant.profile.creature == wanted.profile.creature,
            None => member.combatant.profile.creature.is_some(),
        };
        let is_rank_and_file =
            |line: &[Member]| line.iter().all(is_of_the_kind) && !matches!(line, [only] if only.name.is_some());
        let foes = &mut encounter.sides[side];
        // A named foe is changed only when his kind was asked for, and there is no other of it.
        let spares_the_named = wanted.is_none() || foes.groups().any(is_rank_and_file);
        let is_varied =
            |line: &[Member]| if spares_the_named { is_rank_and_file(line) } else { line.iter().all(is_of_the_kind) };
        if !foes.groups().any(is_varied) {
            let newcomer = wanted.clone().ok_or("there are no creatures among the foes to change, so name one")?;
            let beside = foes.members.last().and_then(|last| last.at).filter(|_| foes.at.is_none());
            let spots = beside.map(|at| if is_on_a_map { at } else { at.in_line(1) }).into_iter().collect();
            foes.add(&Member { spots, ..Member::of(newcomer) }, 1, is_on_a_map);
        }
        let line = |group: &[Member]| {
            let (member, count) = (group.first()?.clone(), group.len() as u16);
            let name = member.name.clone().unwrap_or_else(|| member.combatant.name().into());
            let foes = Foes { name, count, level: member.combatant.profile.level, is_varied: is_varied(group) };
            Some((member, foes))
        };
        Ok(Self { lines: foes.groups().filter_map(line).collect(), encounter, side })
    }

    /// The line-up as it stands.
    pub fn foes(&self) -> Vec<Foes> {
        self.lines.iter().map(|(_, foes)| foes.clone()).collect()
    }

    /// The names of the kinds of creature that are varied.
    pub fn kinds(&self) -> Vec<&str> {
        let mut kinds = Vec::new();
        for (member, _) in self.lines.iter().filter(|(_, foes)| foes.is_varied) {
            if !kinds.contains(&member.combatant.name()) {
                kinds.push(member.combatant.name());
            }
        }
        kinds
    }

    /// The line-ups to start from, each with what is to be changed in it.
    pub fn starts(foes: Vec<Foes>, vary: Vary) -> Vec<(Vec<Foes>, Vary)> {
        if vary != Vary::Both {
            return vec![(foes, vary)];
        }
        let at_more = |more: i32| (at_level(&foes, highest_level(&foes) + more), Vary::Count);
        let mut starts: Vec<_> = LEVELS_TRIED.map(at_more).into();
        starts.dedup();
        starts
    }

    /// The last step.
    pub fn top(vary: Vary) -> u16 {
        if vary == Vary::Level { HIGHEST_LEVEL } else { MOST_FOES }
    }

    /// A line-up with so many who are varied, or with the strongest of them at that level.
    pub fn step(foes: &[Foes], vary: Vary, step: u16) -> Vec<Foes> {
        if vary == Vary::Level { at_level(foes, step.into()) } else { numbering(foes, step) }
    }

    /// The encounter that its file would give, with these counts and levels written in.
    pub fn with(&self, foes: &[Foes]) -> Result<Encounter, String> {
        let mut encounter = self.encounter.clone();
        let side = &mut encounter.sides[self.side];
        side.members.clear();
        for ((member, before), foes) in self.lines.iter().zip(foes) {
            let combatant = match &member.combatant.profile.creature {
                Some(id) if foes.level != before.level => {
                    Combatant::creature(&encounter.rules, &format!("{id}@{}", foes.level))
                        .map_err(|it| it.to_string())?
                }
                _ => member.combatant.clone(),
            };
            side.add(&Member { combatant, ..member.clone() }, foes.count.into(), encounter.ground.is_some());
        }
        encounter.check_size()?;
        Ok(encounter)
    }
}

/// Of those who are varied.
pub(super) fn highest_level(foes: &[Foes]) -> i32 {
    foes.iter().filter(|it| it.is_varied && it.count > 0).map(|it| it.level).max().unwrap_or(1)
}

/// The others stay as many levels behind the strongest as they were.
fn at_level(foes: &[Foes], level: i32) -> Vec<Foes> {
    let more = level - highest_level(foes);
    let raised = |it: &Foes| if it.is_varied { (it.level + more).clamp(1, HIGHEST_LEVEL.into()) } else { it.level };
    foes.iter().map(|it| Foes { level: raised(it), ..it.clone() }).collect()
}

/// Each line gets one, the strongest first, and after that they grow in the proportions that they had.
fn numbering(foes: &[Foes], total: u16) -> Vec<Foes> {
    let mut numbered: Vec<Foes> =
        foes.iter().map(|it| Foes { count: if it.is_varied { 0 } else { it.count }, ..it.clone() }).collect();
    for _ in 0..total {
        let claim = |(now, before): &(&mut Foes, &Foes)| match now.count {
            0 => (true, now.level * 1_000),
            count => (false, i32::from(before.count) * 10_000 / (i32::from(count) + 1)),
        };
        if let Some((next, _)) = numbered.iter_mut().zip(foes).rev().filter(|(it, _)| it.is_varied).max_by_key(claim) {
            next.count += 1;
        }
    }
    numbered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mixed_band_keeps_its_leader_and_its_proportions() {
        let line = |count, level, is_varied| Foes { name: String::new(), count, level, is_varied };
        let foes = [line(4, 1, true), line(1, 5, true), line(2, 3, false)];
        let counts = |total| numbering(&foes, total).iter().map(|it| it.count).collect::<Vec<_>>();
        assert_eq!([1, 2, 5, 10].map(counts), [[0, 1, 2], [1, 1, 2], [4, 1, 2], [8, 2, 2]]);
        assert_eq!(at_level(&foes, 7).iter().map(|it| it.level).collect::<Vec<_>>(), [3, 7, 3]);
    }
}
