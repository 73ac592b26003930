//! Stored characters sitting down, and sitting down again.

use super::{Link, Table, ledgers::Ledger};
use crate::{
    fight::{Combatant, Presence, Refused, Who},
    play::{Command, Directive, Joining, Reply, SideChoice, Viewer},
    text::Id,
};

impl Table {
    pub fn is_seated(&self, id: &str) -> bool {
        self.seated().any(|link| link.character == id)
    }

    /// Whether he has a seat, even one that he has left.
    pub fn knows(&self, id: &str) -> bool {
        self.links.iter().any(|link| link.character == id && link.who.index() < self.fight.roster.seats.len())
    }

    /// The heroes of the party who are on the board and have files.
    pub fn heroes(&self) -> impl Iterator<Item = Who> {
        let with_files = self
            .seated()
            .filter(|link| !self.ledgers.is_npc(link))
            .map(|link| link.who)
            .filter(|&who| self.character(who).is_some());
        with_files.filter(|&who| self.fight.roster.is_hero(who))
    }

    /// Seats some fighters. The first is linked to `id`, before tactics can play on with him.
    pub fn join(&mut self, joining: Joining, id: Option<&str>, viewer: &Viewer) -> Result<Reply, Refused> {
        let seats = self.fight.roster.seats.len();
        let links_before = self.links.clone();
        self.links.retain(|link| link.who.index() < seats);
        self.links.extend(id.map(|id| Link { who: Who(seats as u16), character: id.into() }));
        let joined = self.step(|fight| fight.obey(Command::Join(joining), viewer));
        if joined.is_err() {
            self.links = links_before;
        }
        joined
    }

    /// Seats a character whose file has been given, as `how` says. One who has left that side takes up his old seat.
    pub fn seat(&mut self, id: &str, how: impl FnOnce(Joining) -> Joining) -> Result<Reply, Refused> {
        let character = &self.ledgers.heroes.get(id).ok_or("there is no such character")?.character;
        if self.is_seated(id) {
            return Err(format!("{} is already at this table", character.name()).into());
        }
        let joining = how(Joining::of(Combatant::from(&character.sheet(self.fight.rules()))));

        let Some(who) = self.old_seat(id, &joining) else { return self.join(joining, Some(id), &Viewer::Gm) };
        self.as_one_step(|table| {
            table.take_in(who, table.fight.is_at_rest())?;
            table.direct(Directive::Return(who))
        })
    }

    /// Only a hero has one. A foe may come back hidden, or in cover, and so joins anew.
    fn old_seat(&self, id: &str, joining: &Joining) -> Option<Who> {
        let (roster, state) = (&self.fight.roster, self.fight.settled_scene().state);
        let is_for_the_party = match &joining.side {
            SideChoice::Named(side) => roster.party.is_some_and(|party| Id::new(&roster.sides[party]) == Id::new(side)),
            SideChoice::Party | SideChoice::Usual => true,
        };
        let has_left = |who: &Who| state.fighters.get(who.index()).is_some_and(|it| it.presence == Presence::Left);
        let mut seats = self.links.iter().rev().filter(|link| link.character == id).map(|link| link.who);
        seats.find(|who| has_left(who) && roster.is_hero(*who) && is_for_the_party && !joining.entrance.hidden)
    }

    /// Seats each of the party who is not on the board, but for the dead.
    pub fn gather(&mut self, party: &[String]) -> Result<(), Refused> {
        self.as_one_step(|table| {
            for id in party {
                let is_alive = |ledger: &Ledger| !ledger.character.sheet(table.fight.rules()).is_dead();
                if !table.is_seated(id) && table.ledgers.heroes.get(id).is_some_and(is_alive) {
                    table.seat(id, |joining| Joining { side: SideChoice::Party, ..joining })?;
                }
            }
            Ok(())
        })
    }
}
