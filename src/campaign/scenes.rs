//! Bringing a prepared scene to a table that is running.

use super::Table;
use crate::{
    character::Character,
    fight::{Encounter, Member, Point, Refused, Side, Who},
    play::{Arrival, Command, Directive, Joining, Setting, SideChoice, Viewer},
};

/// The stored characters who have a part in a scene, each with his id.
#[derive(Default)]
pub(crate) struct Troupe {
    /// The campaign's party. It takes the place of the characters that the scene has on that side.
    pub party: Vec<(String, Character)>,
    /// For each of the scene's members in order, if he is a stored character.
    pub members: Vec<Option<(String, Character)>>,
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
        self.begin_chapter_if_due();
        let party = scene.party();
        self.as_one_step(|table| {
            // One who has left the table is away for now, and comes back when he is seated.
            let newcomers = troupe.party.into_iter().filter(|(id, _)| !table.knows(id)).collect();
            table.gather(newcomers)?;
            table.direct(Directive::Arrive(arrival(id, scene)))?;
            let mut stored = troupe.members.into_iter();
            for (place, side) in scene.sides.iter().enumerate() {
                let first_seat = table.fight.roster.seats.len();
                for alike in side.members.chunk_by(are_alike) {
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

    fn bring_in_members(
        &mut self,
        alike: &[Member],
        stored: Option<(String, Character)>,
        side: &Side,
        is_party: bool,
    ) -> Result<(), Refused> {
        let Some(first) = alike.first() else { return Ok(()) };
        if is_party && first.combatant.profile.creature.is_none() {
            return Ok(());
        }
        let as_prepared = |joining: Joining| Joining {
            count: alike.len(),
            side: if is_party { SideChoice::Party } else { SideChoice::Named(side.name.clone()) },
            at: first.at,
            name: first.name.clone(),
            entrance: first.entrance,
            ..joining
        };
        let is_with_the_party = |name: &str| is_party && self.has_companion(name);
        match stored {
            Some((id, _)) if self.seats(&id) => {}
            Some((id, character)) => drop(self.seat(&id, character, as_prepared)?),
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

/// Whether the second came of the same line of the file as the first, and so is numbered with him.
fn are_alike(one: &Member, next: &Member) -> bool {
    std::sync::Arc::ptr_eq(&one.combatant.profile, &next.combatant.profile)
}

fn arrival(id: &str, scene: &Encounter) -> Arrival {
    let party = scene.party().map(|place| &scene.sides[place]);
    let heroes = party.iter().flat_map(|side| &side.members).filter(|it| it.combatant.profile.creature.is_none());
    let mut spots: Vec<Point> = heroes.filter_map(|member| member.at).collect();
    let has_positions = scene.sides.iter().flat_map(|side| &side.members).any(|member| member.at.is_some());
    if spots.is_empty() && has_positions {
        spots.push(party.and_then(|side| side.at).unwrap_or(Point { x: 0.0, y: 0.0 }));
    }
    Arrival {
        scene: id.into(),
        name: scene.name.clone(),
        place: scene.staging.place.clone(),
        spots,
        surprised: party.is_some_and(|side| side.surprised),
    }
}
