//! What can be asked of a table, and how it reaches the fight.

use super::seated::Seated;
use crate::{
    Fight, Reply,
    app::{
        Error, Result,
        store::{Chapters, Characters, Membership},
        web::services::visit::Visit,
    },
    campaign::{HeroFile, Journey, Troupe},
    fight::{Entrance, log::Trade},
    play::{Adjustment, Command, Directive, Joining, SideChoice, Viewer},
};

/// The most characters that one player may have at a table.
const MOST_SEATS_EACH: usize = 8;

/// Something asked of a table.
pub enum Deed {
    Command(Command),
    /// A stored character or an NPC joins. Only the GM has a say in the placing.
    Seat {
        id: String,
        placing: Placing,
    },
    /// All of the party who are not on the board sit down.
    Gather,
    /// A character who has left the party leaves the board, if he is on it and no fight is on.
    SendAway(String),
    BringIn {
        scene: String,
        foes_play_themselves: bool,
    },
    /// The table takes its scene's map as that has since been drawn.
    RedrawMap,
    /// The XP for the fight that has just ended.
    Award(i32),
    /// The same if any are given, and the fallen leave the board.
    WrapUp(Option<i32>),
    Travel(Journey),
    /// Undoes until only so many steps stand.
    UndoTo(usize),
}

#[derive(Clone, Default)]
pub struct Placing {
    /// Left out, he joins the party.
    pub side: Option<String>,
    pub entrance: Entrance,
}

impl Placing {
    fn of(self, joining: Joining) -> Joining {
        Joining { side: self.side.map_or(SideChoice::Party, SideChoice::Named), entrance: self.entrance, ..joining }
    }
}

impl From<Command> for Deed {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Trade> for Deed {
    fn from(trade: Trade) -> Self {
        Directive::Trade(trade).into()
    }
}

impl From<Directive> for Deed {
    fn from(directive: Directive) -> Self {
        Self::Command(Command::Direct(directive))
    }
}

impl Seated {
    /// Gives what is for the asker alone.
    pub(super) fn perform(&mut self, visit: &Visit, viewer: &Viewer, deed: Deed) -> Result<String> {
        let is_for_anyone = matches!(deed, Deed::Command(_) | Deed::Seat { .. } | Deed::SendAway(_));
        if !is_for_anyone && !viewer.is_gm() {
            return Err(Error::Refused("that is for the GM".into()));
        }
        let reply = match deed {
            Deed::Command(command) => self.obey(visit, viewer, command)?,
            Deed::Seat { id, placing } if viewer.is_gm() => self.seat(visit, viewer, &id, placing)?,
            Deed::Seat { id, .. } => self.seat(visit, viewer, &id, Placing::default()).map(|_| Reply::default())?,
            Deed::Gather => {
                let party = self.party(visit)?;
                self.table.gather(&party).map(|()| Reply::default())?
            }
            Deed::SendAway(id) => self.send_away(&id)?,
            Deed::BringIn { scene, foes_play_themselves } => self.bring_in(visit, &scene, foes_play_themselves)?,
            Deed::RedrawMap => self.redraw_map(visit)?,
            Deed::Award(xp) => self.table.award_for_fight(xp)?,
            Deed::WrapUp(xp) => self.table.wrap_up(xp)?,
            Deed::Travel(journey) => return Ok(self.table.travel(journey)?),
            Deed::UndoTo(steps) => self.undo_to(steps)?,
        };
        Ok(reply.text().to_owned())
    }

    fn obey(&mut self, visit: &Visit, viewer: &Viewer, command: Command) -> Result<Reply> {
        let is_undo = matches!(command, Command::Undo(_)) && viewer.is_gm();
        while let Some(number) = self.table.chapter_to_undo_in().filter(|_| is_undo) {
            let chapter = visit.app.store.read(|db| Chapters(db).get(visit.campaign.live_table(), number))?;
            self.table.reopen(number, Fight::open(&chapter.save, &visit.rules, visit.app.dice())?, chapter.links);
            self.open_ledgers(visit)?;
        }
        Ok(self.table.obey(command, viewer)?)
    }

    fn undo_to(&mut self, steps: usize) -> Result<Reply> {
        while self.fight().steps() > steps && self.fight().can_undo() {
            self.table.obey(Command::Undo(1), &Viewer::Gm)?;
        }
        Ok(Reply::default())
    }

    /// Gives the table a character's file, so that he can be seated.
    fn hand_in_file(&mut self, visit: &Visit, id: &str) -> Result {
        let stored = visit.stored(id, None)?;
        let character = stored.character()?;
        // One who has a seat already is caught up with in the usual way, so that no edit of his goes unlogged.
        if !self.table.is_seated(id) {
            self.seen.insert(id.into(), stored.listed.revision);
            let undone_edits = visit.app.store.read(|db| Characters(db).undone_edits(id))?;
            self.table.open_ledger(id, HeroFile { character, undone_edits });
            self.table.mark_npc(id, stored.listed.membership == Membership::Npc);
        }
        Ok(())
    }

    /// Hands in the party's files, and gives the ids of those that could be read.
    fn party(&mut self, visit: &Visit) -> Result<Vec<String>> {
        let ids = visit.party()?.into_iter().map(|hero| hero.id);
        Ok(ids.filter(|id| self.hand_in_file(visit, id).is_ok()).collect())
    }

    fn seat(&mut self, visit: &Visit, viewer: &Viewer, id: &str, placing: Placing) -> Result<Reply> {
        let own_seats = self.table.seated().filter(|link| viewer.plays(link.who)).count();
        if !viewer.is_gm() && own_seats >= MOST_SEATS_EACH {
            return Err(Error::Refused(format!("a player has at most {MOST_SEATS_EACH} characters at one table")));
        }
        if let Ok(npc) = visit.npc(id) {
            if self.table.is_seated(id) {
                return Err(Error::Refused(format!("{} is already at this table", npc.name)));
            }
            let joining = Joining { name: Some(npc.name.clone()), ..Joining::of(visit.combatant_of(&npc)?) };
            // The engine leaves all seating to the GM, so it is on his behalf that a player seats anyone.
            return Ok(self.table.join(placing.of(joining), Some(id), &Viewer::Gm)?);
        }
        let listed = visit.stored(id, None)?.listed;
        if !visit.may_change(&listed) {
            return Err(Error::Refused(format!("{} is not yours", listed.name)));
        }
        self.hand_in_file(visit, id)?;
        let reply = self.table.seat(id, |joining| placing.of(joining))?;
        let is_with_the_party = self.table.heroes().any(|who| self.character_of(who) == Some(id));
        if self.is_live() && is_with_the_party && listed.membership == Membership::Reserve {
            self.new_to_party = Some(id.into());
        }
        Ok(reply)
    }

    fn send_away(&mut self, id: &str) -> Result<Reply> {
        let Some(who) = self.seat_of(id).filter(|_| self.fight().is_at_rest()) else { return Ok(Reply::default()) };
        Ok(self.table.obey(Command::Direct(Directive::adjust(who, Adjustment::Remove)), &Viewer::Gm)?)
    }

    fn redraw_map(&mut self, visit: &Visit) -> Result<Reply> {
        let id = self.fight().situation().scene.as_ref().ok_or(Error::Missing("scene"))?;
        let scene = visit.read_scene(&visit.without_the_missing(&visit.stored_encounter(id)?.text));
        let ground = scene.map_err(|fault| Error::Refused(fault.cause().into()))?.ground;
        let ground = ground.ok_or(Error::Refused("the scene has no map now; bring it to the table afresh".into()))?;
        if self.fight().scene().terrain().is_some_and(|terrain| *terrain.ground == ground) {
            return Err(Error::Refused("the table has the scene's map already".into()));
        }
        self.table.redraw_map(&ground)?;
        Ok(Reply::default())
    }

    fn bring_in(&mut self, visit: &Visit, id: &str, foes_play_themselves: bool) -> Result<Reply> {
        let text = visit.without_the_missing(&visit.stored_encounter(id)?.text);
        let scene = visit.read_scene(&text).map_err(|fault| Error::Refused(fault.cause().into()))?;
        let party = self.party(visit)?;
        let members = visit.links(&text)?;
        members.iter().flatten().try_for_each(|member| self.hand_in_file(visit, member))?;
        let troupe = Troupe { party, members };
        self.table.bring_in(id, &scene, troupe, foes_play_themselves)?;
        Ok(Reply::default())
    }
}
