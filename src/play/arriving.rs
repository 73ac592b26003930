//! The party coming into a scene, and one of it coming back to the table.

use super::{
    Arrival, Situation,
    perform::{Performed, Performer},
};
use crate::{
    fight::{Battlefield, Entrance, Presence, Who, log::News},
    rules::Condition,
};

impl Performer<'_, '_> {
    /// The party leaves everyone else behind, with its cover and its positions.
    pub(super) fn arrive(&mut self, arrival: &Arrival) -> Performed {
        if self.resolver.state.is_fighting {
            return Err("a fight is on; end it before the party moves on".into());
        }
        self.clear_fallen();
        let resolver = &mut self.resolver;
        resolver.state.map = arrival.ground.map(Battlefield::on);
        resolver.state.fighters.iter_mut().for_each(|fighter| fighter.at = None);
        let mut arrived = 0;
        for who in resolver.state.everyone() {
            let is_in_party = resolver.roster.party == Some(resolver.roster.side_of(who));
            if !is_in_party && resolver.state[who].presence != Presence::Left {
                resolver.remove(who, Presence::Left);
            }
            let fighter = &mut resolver.state[who];
            fighter.statuses.retain(|status| !status.condition().is_some_and(|it| it.is_of_the_place()));
            if fighter.presence == Presence::Left {
                continue;
            }
            resolver.state.stand(resolver.roster, who, &arrival.spots, arrived);
            arrived += 1;
            let morale = resolver.state[who].morale;
            let entrance = Entrance { surprised: arrival.surprised, morale: Some(morale), ..Entrance::default() };
            resolver.state.make_entrance(resolver.roster, who, entrance);
            if resolver.state[who].can_act() {
                resolver.lift(who, Condition::Prone);
            }
            resolver.gather(who);
        }
        resolver.state.round = 0;
        resolver.state.winner = None;
        *self.situation = Situation { scene: Some(arrival.scene.clone()), ..Situation::default() };
        // It may be the same map as before, with everyone where he was, and the fog is new all the same.
        if let Some(terrain) = resolver.scene().terrain() {
            let eyes: Vec<_> = resolver.state.present().filter_map(|who| resolver.state[who].at).collect();
            self.situation.explored.look_from(terrain, &eyes);
        }
        resolver.announce(News::Arrival { name: arrival.name.clone(), place: arrival.place.clone() });
        Ok(())
    }

    /// He takes up a position beside his side, if the others have one.
    pub(super) fn come_back(&mut self, who: Who) -> Performed {
        let resolver = &mut self.resolver;
        if resolver.state[who].presence != Presence::Left {
            return Err(format!("{} has not left", resolver.roster.name(who)).into());
        }
        let mut placed: Vec<Who> =
            resolver.state.present().filter(|&other| resolver.state[other].at.is_some()).collect();
        placed.sort_by_key(|&other| !resolver.roster.are_foes(who, other));
        let beside = placed.last().and_then(|&other| resolver.state[other].at);
        match resolver.state[who].at.filter(|_| beside.is_some()) {
            Some(where_he_was) => resolver.state.stand(resolver.roster, who, &[where_he_was], 0),
            None => resolver.state.stand(resolver.roster, who, beside.as_slice(), 1),
        }
        resolver.come_back(who);
        Ok(resolver.state.check_room_for(0)?)
    }
}
