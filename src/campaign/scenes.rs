//! Bringing a prepared scene to a table that is running.

use super::Table;
use crate::{
    field::Ground,
    fight::{Encounter, Entrance, Member, Point, Refused, Side, Who, party_among},
    play::{Arrival, Command, Directive, Joining, Setting, SideChoice, Viewer},
};

/// The ids of the stored characters who have a part in a scene. The table has been given their files.
#[derive(Default)]
pub(crate) struct Troupe {
    /// The campaign's party. It takes the place of the characters that the scene has on that side.
    pub party: Vec<String>,
    /// For each of the scene's members in order, if he is a stored character.
    pub members: Vec<Option<String>>,
}

impl Table {
    /// The party leaves its last scene for this one, which the app knows by `id`. One undo takes it all back.
    pub fn bring_in(
        &mut self,
        id: &str,
        scene: &Encounter,
        troupe: Troupe,
        foes_play_themselves: bool,
    ) -> Result<(), Refused> {
        if !self.fight.is_at_rest() {
            return Err("finish the fight or the roll that is under way, before the party moves on".into());
        }
        // The award is in the old chapter's history, so that chapter then goes on until the next initiative.
        if self.award_due().is_none() {
            self.begin_chapter_if_due();
        }
        let party = self.party_side_in(scene, &troupe);
        self.as_one_step(|table| {
            table.award_if_due()?;
            // One who has left the table is away for now, and comes back when he is seated.
            let newcomers: Vec<String> = troupe.party.into_iter().filter(|id| !table.knows(id)).collect();
            table.gather(&newcomers)?;
            let ground = scene.ground.as_ref().map(|ground| table.fight.keep_ground(ground)).transpose()?;
            table.direct(Directive::Arrive(Arrival { ground, ..arrival(id, scene, party) }))?;
            let mut stored = troupe.members.into_iter();
            for (place, side) in scene.sides.iter().enumerate() {
                let first_seat = table.fight.roster.seats.len();
                for alike in side.groups() {
                    let character = stored.by_ref().take(alike.len()).fold(None, Option::or);
                    table.bring_in_members(alike, character, side, party == Some(place))?;
                }
                let joined: Vec<Who> = table.fight.roster.everyone().skip(first_seat).collect();
                if party != Some(place) && !joined.is_empty() {
                    for setting in [Setting::Order(side.order), Setting::Auto(foes_play_themselves)] {
                        table.obey(Command::Set(joined.clone(), setting), &Viewer::Gm)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Puts the table on the map as its scene now has it.
    pub fn redraw_map(&mut self, ground: &Ground) -> Result<(), Refused> {
        let ground = self.fight.keep_ground(ground)?;
        self.direct(Directive::RedrawMap(ground)).map(drop)
    }

    /// A scene that does not say which side is the party may have only a villain's, or have his first.
    fn party_side_in(&self, scene: &Encounter, troupe: &Troupe) -> Option<usize> {
        let mut stored = troupe.members.iter();
        let mut has_member = Vec::new();
        let mut has_look_alike = Vec::new();
        for side in &scene.sides {
            let members = side.members.iter().zip(stored.by_ref());
            let characters = members.filter(|(member, _)| member.combatant.profile.creature.is_none());
            let ids: Vec<Option<&String>> = characters.map(|(_, id)| id.as_ref()).collect();
            has_member.push(ids.iter().flatten().any(|id| troupe.party.contains(id)));
            has_look_alike.push(ids.iter().any(|id| id.is_none_or(|id| !self.ledgers.npcs.contains(id))));
        }
        let has_heroes = if has_member.contains(&true) || scene.sides.len() == 1 { has_member } else { has_look_alike };
        let sides = scene.sides.iter().zip(&has_heroes);
        party_among(sides.map(|(side, &has_heroes)| (side.name.as_str(), side.is_party, has_heroes)))
    }

    fn bring_in_members(
        &mut self,
        alike: &[Member],
        stored: Option<String>,
        side: &Side,
        is_party: bool,
    ) -> Result<(), Refused> {
        let Some(first) = alike.first() else { return Ok(()) };
        if is_party && first.combatant.profile.creature.is_none() {
            return Ok(());
        }
        // One who came after a withheld comrade would otherwise be withheld too.
        let withheld = first.entrance.withheld.unwrap_or(self.fight.withholds_foes && !is_party);
        let as_prepared = |joining: Joining| Joining {
            count: alike.len(),
            side: if is_party { SideChoice::Party } else { SideChoice::Named(side.name.clone()) },
            spots: alike.iter().filter_map(|member| member.at).collect(),
            name: first.name.clone(),
            entrance: Entrance { withheld: Some(withheld), ..first.entrance },
            ..joining
        };
        let is_with_the_party = |name: &str| is_party && self.has_companion(name);
        match stored {
            Some(id) if self.is_seated(&id) => {}
            Some(id) => drop(self.seat(&id, as_prepared)?),
            None if is_with_the_party(first.name.as_deref().unwrap_or(first.combatant.name())) => {}
            None => drop(self.join(as_prepared(Joining::of(first.combatant.clone())), None, &Viewer::Gm)?),
        }
        Ok(())
    }

    /// A creature that travels with the party is in several scenes' files, and is only one creature.
    fn has_companion(&self, name: &str) -> bool {
        let (roster, state) = (&self.fight.roster, self.fight.settled_scene().state);
        state.present().any(|who| !roster.opposes_party(who) && roster.name(who) == name)
    }
}

fn arrival(id: &str, scene: &Encounter, party: Option<usize>) -> Arrival {
    let party = party.map(|place| &scene.sides[place]);
    let heroes = party.iter().flat_map(|side| &side.members).filter(|it| it.combatant.profile.creature.is_none());
    let mut spots: Vec<Point> = heroes.filter_map(|member| member.at).collect();
    let has_positions = scene.sides.iter().flat_map(|side| &side.members).any(|member| member.at.is_some());
    if spots.is_empty() && (has_positions || scene.ground.is_some()) {
        let middle = scene.ground.as_ref().map(|ground| ground.layout().bounds().centre());
        spots.push(party.and_then(|side| side.at).or(middle).unwrap_or_default());
    }
    Arrival {
        scene: id.into(),
        name: scene.name.clone(),
        place: scene.staging.place.clone(),
        spots,
        surprised: party.is_some_and(|side| side.surprised),
        ground: None,
    }
}
