//! What each button of the workshop does to an encounter.

use crate::{
    Encounter,
    app::{
        Error, Result,
        store::StoredEncounter,
        web::{
            pages::parts::{Notice, unknown_button},
            request::{Call, read},
            services::lineup::{Lineup, LineupMember, LineupSide},
        },
    },
    fight::Order,
    text::name,
};

/// In feet.
const GAP_BETWEEN_MEMBERS: f64 = 5.0;
const GAP_TO_NEW_SIDE: f64 = 60.0;

/// Saves a change over the revision that the page showed.
pub(super) fn save(call: &Call, change: impl FnOnce(&Call, &mut Lineup) -> Result<Notice>) -> Result<Notice> {
    let old = call.visit.stored_encounter(&call.id)?;
    let mut lineup = Lineup::read(&old.text)?;
    let notice = change(call, &mut lineup)?;
    let revision = read(call.form.get("revision"))?;
    call.visit.save_encounter(StoredEncounter { revision, text: lineup.text(), name: lineup.name, ..old })?;
    Ok(notice)
}

pub(super) fn press(call: &Call, lineup: &mut Lineup) -> Result<Notice> {
    let form = &call.form;
    match form.pressed() {
        ["rename", ..] => lineup.name = typed_name(call, &lineup.name)?,
        ["apart", ..] => set_apart(lineup, optional_number(call, "feet")?),
        ["add-side", ..] => add_side(lineup),
        ["drop-side", side, ..] => {
            let side = place_in(&lineup.sides, side, "side")?;
            lineup.sides.remove(side);
        }
        ["side", side, ..] => {
            let side = side_at(lineup, side)?;
            side.name = typed_name(call, &side.name)?;
            side.order = Some(read::<Order>(form.get("order"))?.to_string());
            side.surprised = form.has("surprised");
        }
        ["add", side, ..] => add_member(call, side_at(lineup, side)?)?,
        ["member", side, member, _] => {
            let members = &mut side_at(lineup, side)?.members;
            let member = place_in(members, member, "member")?;
            members[member].count = Some(read(form.get("count"))?);
            members[member].level = optional_number(call, "level")?;
        }
        ["drop", side, member, _] => {
            let members = &mut side_at(lineup, side)?.members;
            members.remove(place_in(members, member, "member")?);
        }
        _ => return unknown_button(),
    }
    Ok(Notice::default())
}

fn typed_name(call: &Call, old: &str) -> Result<String> {
    let typed = call.form.get("name").trim();
    if typed != old {
        name::check(typed)?;
    }
    Ok(typed.into())
}

fn optional_number(call: &Call, field: &str) -> Result<Option<u16>> {
    call.form.has(field).then(|| read(call.form.get(field))).transpose()
}

fn place_in<T>(list: &[T], typed: &str, what: &'static str) -> Result<usize> {
    typed.parse().ok().filter(|&place| place < list.len()).ok_or(Error::Missing(what))
}

fn side_at<'a>(lineup: &'a mut Lineup, typed: &str) -> Result<&'a mut LineupSide> {
    let place = place_in(&lineup.sides, typed, "side")?;
    Ok(&mut lineup.sides[place])
}

/// Stands the sides in two columns, so many feet apart. With no distance, nobody has a position.
fn set_apart(lineup: &mut Lineup, feet: Option<u16>) {
    for (place, side) in (0..).zip(&mut lineup.sides) {
        let (column, row) = (f64::from(place % 2), f64::from(place / 2));
        side.at = feet.map(f64::from).map(|feet| [feet * column, feet * row]);
        for member in &mut side.members {
            member.at = None;
        }
    }
}

fn add_side(lineup: &mut Lineup) {
    let name = format!("Side {}", lineup.sides.len() + 1);
    let at = lineup.sides.first().and_then(|first| first.at).map(|[x, y]| [x, y + GAP_TO_NEW_SIDE]);
    lineup.sides.push(LineupSide { name, at, ..LineupSide::default() });
}

fn add_member(call: &Call, side: &mut LineupSide) -> Result {
    let picked = call.form.get("who");
    let who = if Encounter::names_file(picked) { call.visit.member(picked)?.lasting_name() } else { picked.into() };
    call.visit.combatant(&who)?;
    let same_creature = side.members.iter_mut().find(|member| member.who == who && member.file().is_none());
    if let Some(member) = same_creature {
        member.count = Some(member.count().saturating_add(1));
        return Ok(());
    }
    let last_position = side.members.iter().rev().find_map(|member| member.at);
    let at = last_position.map(|[x, y]| [x - GAP_BETWEEN_MEMBERS, y]);
    side.members.push(LineupMember { who, at, ..LineupMember::default() });
    Ok(())
}
