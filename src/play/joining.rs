//! Seating fighters at a table that is already open.

use super::{
    Control, Fight, Reply,
    history::{Snapshot, Step},
    looking::Watch,
};
use crate::{
    field::Rect,
    fight::{
        Combatant, Entrance, FOES, LogEntry, PARTY, Point, Presence, Refused, Roster, Who,
        log::{News, Override},
    },
    text::{Id, name},
};

/// How far from everyone, in feet, the first of a new side stands when no position is given.
const NEW_SIDE_DISTANCE: f64 = 30.0;

#[derive(Debug, Clone)]
pub(crate) struct Joining {
    pub combatant: Combatant,
    pub count: usize,
    pub side: SideChoice,
    /// One for each, or fewer. With none, he stands beside his side.
    pub spots: Vec<Point>,
    /// In place of the combatant's own.
    pub name: Option<String>,
    pub entrance: Entrance,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum SideChoice {
    /// A creature joins the last creature that is not in the party, and a character the last character's.
    Usual,
    Party,
    /// As the GM typed it. It is made if it is new.
    Named(String),
}

impl Joining {
    /// One fighter, in plain sight and under his own name.
    pub fn of(combatant: Combatant) -> Self {
        Self {
            combatant,
            count: 1,
            side: SideChoice::Usual,
            spots: Vec::new(),
            name: None,
            entrance: Entrance::default(),
        }
    }

    fn is_creature(&self) -> bool {
        self.combatant.profile.creature.is_some()
    }

    fn side_in(&self, roster: &mut Roster, side_of_foes: Option<usize>) -> Result<usize, Refused> {
        Ok(match &self.side {
            SideChoice::Party => roster.claim_party_side(),
            SideChoice::Named(side) if roster.party.is_none() && Id::new(side) == Id::new(PARTY) => {
                roster.claim_party_side()
            }
            SideChoice::Named(side) => {
                name::check(side)?;
                roster.side(side)
            }
            SideChoice::Usual if self.is_creature() => side_of_foes.unwrap_or_else(|| roster.side(FOES)),
            SideChoice::Usual => {
                let last_character = roster.everyone().rfind(|&who| roster.profile(who).creature.is_none());
                last_character.map(|who| roster.side_of(who)).unwrap_or_else(|| roster.claim_party_side())
            }
        })
    }
}

impl Fight {
    pub(super) fn join(&mut self, joining: &Joining, reply: &mut Reply) -> Result<(), Refused> {
        self.history.check_room().map_err(|too_long| too_long.to_string())?;
        self.now.state.check_room_for(joining.count)?;
        joining.name.as_deref().map_or(Ok(()), name::check)?;

        // A refusal part way must leave nothing changed, so the newcomers are seated in copies.
        let mut roster = self.roster.clone();
        let mut state = self.now.state.clone();
        let side = joining.side_in(&mut roster, self.side_of_foes())?;
        let spots = self.starting_spots(joining, side)?;
        let wanted = joining.name.as_deref().unwrap_or(joining.combatant.name());
        let mut entries = Vec::new();
        let mut seated = Vec::new();
        for nth in 0..joining.count {
            let rivals = roster.everyone().filter(|&who| self.is_rival_in_name(who, joining));
            let name = roster.free_name(wanted, joining.count > 1, rivals);
            roster.seat(&joining.combatant.profile, name, side)?;
            let who = state.admit(&roster);
            state.stand(&roster, who, &spots, nth);
            state.make_entrance(&roster, who, joining.entrance);
            let joins = Override::Joins { side, hits: state[who].hits };
            entries.push(LogEntry { round: state.round, news: News::About(who, joins.into()) });
            seated.push(who);
        }

        let is_foe = roster.party.is_some_and(|party| party != side);
        let control = self.control_for_newcomer(joining, side, is_foe);
        self.live.controls.resize(state.fighters.len(), control);
        self.roster = roster;
        self.roster_changed();
        reply.events.extend(self.roster.events(&entries));
        reply.seated = seated;
        let mut after = Snapshot { state, memory: self.now.memory.clone(), situation: self.now.situation.clone() };
        let blindspots = self.look_around(Watch::from(&self.now.state), &mut after, &mut entries);
        self.commit(after, Step { entries, blindspots, ..Step::default() });
        Ok(())
    }

    pub(super) fn roster_changed(&mut self) {
        self.roster_is_unsaved = true;
        self.tactics = None;
    }

    /// A creature is numbered on from all who have been at the table, but those of an earlier scene are forgotten.
    fn is_rival_in_name(&self, who: Who, joining: &Joining) -> bool {
        if !joining.is_creature() {
            return self.is_on_show(who);
        }
        !self.is_forgotten(who)
    }

    fn is_forgotten(&self, who: Who) -> bool {
        let has_left = self.now.state.fighters.get(who.index()).is_some_and(|it| it.presence == Presence::Left);
        has_left && self.now.situation.scene.is_some()
    }

    /// The side that a creature joins when none is named, unless a new one has to be made for it.
    pub(crate) fn side_of_foes(&self) -> Option<usize> {
        let roster = &self.roster;
        let creatures = roster.everyone().filter(|&who| roster.profile(who).creature.is_some());
        let sides = creatures.filter(|&who| !self.is_forgotten(who)).map(|who| roster.side_of(who));
        sides.rev().find(|&side| roster.party != Some(side))
    }

    /// Only those whom the players can see count against a character's name, or its number would give others away.
    pub(super) fn is_on_show(&self, who: Who) -> bool {
        let Some(fighter) = self.now.state.fighters.get(who.index()) else {
            // He is joining at the same time.
            return true;
        };
        fighter.presence != Presence::Left && !self.control(who).hidden
    }

    /// With positions and none given, they stand beside the last of their side, or at a distance from everyone.
    fn starting_spots(&self, joining: &Joining, side: usize) -> Result<Vec<Point>, Refused> {
        let state = &self.now.state;
        let mut placed: Vec<(Who, Point)> = state.everyone().filter_map(|who| Some((who, state[who].at?))).collect();
        let bounds = self.settled_scene().terrain().map(|terrain| terrain.ground.layout().bounds());
        if bounds.is_some_and(|bounds| !joining.spots.iter().all(|&spot| bounds.contains(spot))) {
            return Err("that is off the map".into());
        }
        if !joining.spots.is_empty() && placed.is_empty() && state.present().next().is_some() {
            return Err("this fight has no positions; `place` everyone first".into());
        }
        // Standing beside someone hidden would show where he is.
        if !joining.entrance.hidden && placed.iter().any(|&(who, _)| !self.control(who).hidden) {
            placed.retain(|&(who, _)| !self.control(who).hidden);
        }
        if !joining.spots.is_empty() {
            return Ok(joining.spots.clone());
        }
        // Those of an earlier scene stood on another map.
        placed.retain(|&(who, _)| bounds.is_none() || state[who].presence != Presence::Left);
        let own = placed.iter().rfind(|(who, _)| self.roster.side_of(*who) == side).map(|&(_, at)| at);
        let last = placed.last().map(|&(_, at)| at);
        let spot = match self.settled_scene().terrain() {
            None => own.map(|at| at.in_line(1)).or(last.map(|at| at.east(NEW_SIDE_DISTANCE))),
            Some(terrain) => {
                let apart = last.map(|at| terrain.flung(at, at.east(NEW_SIDE_DISTANCE)));
                own.or(apart).or(bounds.map(Rect::centre))
            }
        };
        Ok(spot.into_iter().collect())
    }

    /// Creatures are played as the rest of their side is.
    fn control_for_newcomer(&self, joining: &Joining, side: usize, is_foe: bool) -> Control {
        let comrade = self.roster.everyone().rfind(|&who| self.roster.side_of(who) == side);
        let like = match comrade {
            Some(comrade) if joining.is_creature() => self.control(comrade).clone(),
            _ => Control::default(),
        };
        let withheld = joining.entrance.withheld.unwrap_or(like.withheld || (is_foe && self.withholds_foes));
        let mut control = Control { hidden: joining.entrance.hidden, withheld, asked: 0, auto_once: false, ..like };
        if self.live.asks_sparingly {
            control.ask_sparingly();
        }
        control
    }
}
