//! Rolling and casting from a sheet. For one who sits at the campaign's table, it happens there.

use maud::{Markup, html};

use super::{
    sheet_magic::field_prefix,
    tracker::{against, sheet_asked_for},
};
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{Notice, casting_request, dice},
            request::Call,
            services::{
                Earned,
                tables::{Deed, Safeguards, Seated},
            },
        },
    },
    campaign::Solo,
    character::Rollable,
    dice::Faces,
    fight::{Action, Cast, Plan, Scene, Who},
    magic::Request,
    play::{Audience, Check, Command, Directive, RollCall, Rolled, SheetRoll, Talk, Viewer},
};

/// What a sheet needs to know of the table that its character sits at.
pub(super) struct Seat {
    pub is_asked: bool,
    pub is_fighting: bool,
    /// As things stand, and as far as the visitor knows.
    pub def: i32,
    /// Each one's token and name. He comes first, and the foes last.
    pub targets: Vec<(String, String)>,
    pub first_foe: Option<String>,
}

/// His seat, if the visitor plays him there.
fn own_seat(call: &Call, seated: &Seated, viewer: &Viewer) -> Option<Who> {
    seated.seat_of(&call.id).filter(|&who| viewer.plays(who) && seated.fight().scene().state[who].is_present())
}

impl Seat {
    /// A table that cannot be read does not stop the sheet.
    pub fn of(call: &Call) -> Option<Self> {
        let seat = call.visit.view(call.visit.campaign.live_table(), |seated, viewer| {
            let (fight, who) = (seated.fight(), own_seat(call, seated, viewer)?);
            let mut targets: Vec<Who> =
                fight.seen_by(viewer).filter(|&it| fight.scene().state[it].is_present()).collect();
            targets.sort_by_key(|&it| (it != who, fight.roster.are_foes(who, it)));
            Some(Self {
                is_asked: fight.waits_for().who() == Some(who),
                is_fighting: fight.is_fighting(),
                def: Scene { state: &fight.state_known_to(viewer), ..fight.scene() }.def(who),
                targets: targets.into_iter().map(|it| (seated.token_of(it), fight.roster.name(it).into())).collect(),
                first_foe: fight.likeliest_target(who, viewer).map(|foe| seated.token_of(foe)),
            })
        });
        seat.ok().flatten()
    }
}

pub(super) fn roll(call: &Call, line: &Rollable) -> Result<Notice> {
    let seat = Seat::of(call);
    let check = match line {
        Rollable::Save(stat) if seat.is_some() => Check::Save(*stat),
        Rollable::Skill(id) if seat.is_some() => Check::Skill(id.clone()),
        _ => return roll_on_the_sheet(call, line, seat.as_ref()),
    };
    let roll = RollCall::Check { check, tn: against(call) };
    at_the_table(call, |_, _, who| Ok(Directive::CallRoll(vec![who], roll.clone()).into()))
}

/// An attack is always rolled here, since it has no target. The table is told of it.
fn roll_on_the_sheet(call: &Call, line: &Rollable, seat: Option<&Seat>) -> Result<Notice> {
    let stored = call.visit.stored(&call.id, None)?;
    let character = stored.character()?;
    let check = sheet_asked_for(call, &character)?.check(line).ok_or(Error::Missing("roll"))?;
    let tn = against(call);
    let throw = call.visit.app.dice().roll()?;
    let rolled = Rolled::new(call.rules(), &throw, check.bonus, Some(tn), check.is_save);
    if seat.is_some() {
        let faces = throw.faces().to_vec();
        let roll = SheetRoll { name: check.name.clone(), faces, total: rolled.total, working: rolled.text.clone() };
        at_the_table(call, |_, _, who| {
            Ok(Command::Talk(Talk::SheetRoll(who, roll.clone()), Audience::Everyone).into())
        })?;
    } else if call.visit.may_change(&stored.listed) {
        let after = character.after_roll(call.rules(), throw.roll()).map_err(Error::Refused)?;
        call.visit.save_play(&stored, &after, "A Nova Roll", Earned::Yes)?;
    }
    Ok(Notice::of(html! {
        div.throw { (dice(&Faces::of_2d10(throw.faces(), Some(rolled.total)))) }
        b { (check.name) }
        small {
            (rolled.text)
            @if let Some(hit) = check.hit(rolled.total, tn) {
                " Base Damage " (hit.base_damage) ", and " (hit.margin) " over."
            }
        }
        @if seat.is_some_and(|seat| seat.is_fighting) {
            "This was only a roll. " a href={ "/tables/" (call.visit.campaign.live_table()) } { "Attack at the table." }
        }
    }))
}

/// At the table in a fight, this declares the spell.
pub(super) fn cast(call: &Call, spell: &str) -> Result<Notice> {
    let prefix = field_prefix(spell);
    let request = casting_request(&call.form, Request::known(spell), &prefix)?;
    if Seat::of(call).is_none() {
        return alone(call, &Solo::Cast(request.into()), "Cast a spell");
    }
    let token = call.form.get(&format!("{prefix}target"));
    at_the_table(call, |seated, viewer, who| {
        let fight = seated.fight();
        let target = fight.seen_by(viewer).find(|&it| seated.token_of(it) == token);
        if target.is_none() && !token.is_empty() {
            return Err(Error::Conflict("that target is no longer at the table".into()));
        }
        fight.check_no_question_is_open(viewer)?;
        let casting = fight.scene().casting(who, &request).map_err(Error::Refused)?;
        Ok(Directive::Declare(who, Plan::of(Action::Cast(Cast::new(casting, target)))).into())
    })
}

fn at_the_table(call: &Call, deed: impl Fn(&Seated, &Viewer, Who) -> Result<Deed>) -> Result<Notice> {
    let table = call.visit.campaign.live_table();
    let safeguards = Safeguards { request_id: call.form.get("request"), ..Safeguards::default() };
    let acted = call.visit.act(table, safeguards, |seated, viewer| {
        deed(seated, viewer, own_seat(call, seated, viewer).ok_or(Error::Missing("seat at the table"))?)
    })?;
    call.visit.view(table, |seated, viewer| {
        let fight = seated.fight();
        let is_asked = fight.waits_for().who().is_some_and(|who| own_seat(call, seated, viewer) == Some(who));
        let question: Markup = html! { @if is_asked { a href={ "/tables/" (table) } { (fight.prompt_for(viewer)) } } };
        Notice::events(&fight.log_from(acted.steps.start, viewer), question)
    })
}

/// Plays something out away from any table.
pub(super) fn alone(call: &Call, solo: &Solo, note: &str) -> Result<Notice> {
    let stored = call.visit.own(&call.id)?;
    let (after, reply) = solo.play(&stored.character()?, call.rules(), call.visit.app.dice())?;
    // The party's clock does not move for a rest that he takes alone, so the GM should know of it.
    let earned = if matches!(solo, Solo::Rest(..)) { Earned::No } else { Earned::Yes };
    call.visit.save_play(&stored, &after, note, earned)?;
    Ok(Notice::events(reply.events(), html! {}))
}
