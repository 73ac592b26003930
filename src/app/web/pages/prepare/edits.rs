//! What each button of the workshop does to an encounter.

use super::staging_edits;
use crate::{
    Encounter,
    app::{
        Error, Result,
        store::StoredEncounter,
        web::{
            pages::parts::{Notice, place_of_row, row_keys},
            request::{Call, argument},
            services::lineup::{Lineup, LineupMember, LineupSide},
        },
    },
    fight::{HIGHEST_LEVEL, MOST_FIGHTERS, Order},
    text::name,
};

/// In feet.
const GAP_BETWEEN_MEMBERS: f64 = 5.0;
const GAP_TO_NEW_SIDE: f64 = 60.0;
const FARTHEST_APART: u16 = 10_000;

/// What a button has done to an encounter.
pub(super) enum Change {
    Plain,
    /// It has taken something out or put something in its place, as this sentence says.
    Removal(String),
}

/// Saves a change over the revision that the page showed.
pub(super) fn save(call: &Call, change: impl FnOnce(&Call, &mut Lineup) -> Result<Change>) -> Result<Notice> {
    let old = call.visit.stored_encounter(&call.id)?;
    let mut lineup = Lineup::read(&old.text)?;
    let change = change(call, &mut lineup)?;
    lineup.keep_on_the_map();
    let revision: i64 = argument(call.form.get("revision"))?;
    call.visit.save_encounter(StoredEncounter {
        revision,
        text: lineup.text_over(&old.text)?,
        name: lineup.name,
        ..old.clone()
    })?;
    Ok(match change {
        Change::Plain => Notice::default(),
        // An encounter keeps no revisions, so its Undo carries the old text.
        Change::Removal(text) => {
            Notice::removed_with(text, format!("put-back|{}", old.revision + 1), &[("text", &old.text)])
        }
    })
}

/// Undoes a removal, if the encounter is still at the revision that it made.
pub(super) fn put_back(call: &Call, revision: &str) -> Result<Notice> {
    let now = call.visit.stored_encounter(&call.id)?;
    let text = call.form.paragraphs("text");
    let name = Lineup::read(&text)?.name;
    call.visit.save_encounter(StoredEncounter { revision: argument(revision)?, text, name, ..now })?;
    Ok(Notice::default())
}

pub(super) fn press(call: &Call, lineup: &mut Lineup) -> Result<Change> {
    let form = &call.form;
    match form.pressed() {
        ["rename", ..] => lineup.name = typed_name(call, &lineup.name)?,
        ["apart", ..] => set_apart(lineup, form.optional_number("feet", 0..=FARTHEST_APART)?),
        ["add-side", ..] => add_side(lineup),
        ["drop-side", side, ..] => {
            let place = place_of_side(lineup, side)?;
            let side = lineup.sides.remove(place);
            return Ok(Change::Removal(format!("{} is removed.", side.name)));
        }
        ["party", side, ..] => mark_party(lineup, place_of_side(lineup, side)?),
        ["cast-party", ..] => {
            call.visit.cast_party(lineup)?;
            return Ok(Change::Removal("The scene now has the party as it is.".into()));
        }
        ["side", side, ..] => {
            let party = lineup.party();
            let side = side_at(lineup, side)?;
            side.name = typed_name(call, &side.name)?;
            side.order =
                Some(form.value::<Order>("order")?).filter(|&order| order != Order::Usual).map(|it| it.to_string());
            side.morale = form.optional("morale")?.unwrap_or(side.morale);
            side.surprised = form.has("surprised");
            // It may have been known by its name.
            if let Some(party) = party.filter(|_| lineup.party() != party) {
                mark_party(lineup, party);
            }
        }
        ["add", side, ..] => {
            let is_on_a_map = lineup.ground.is_some();
            add_member(call, form.get("who"), side_at(lineup, side)?, is_on_a_map)?;
        }
        ["member", side, member, _] => {
            let members = &mut side_at(lineup, side)?.members;
            let member = place_of_row(&member_keys(members), member)?;
            members[member].count = Some(form.number("count", 1..=MOST_FIGHTERS as u16)?);
            members[member].level = form.optional_number("level", 1..=HIGHEST_LEVEL)?;
        }
        ["entrance", side, member, _] => {
            let members = &mut side_at(lineup, side)?.members;
            let place = place_of_row(&member_keys(members), member)?;
            let member = &mut members[place];
            member.name =
                Some(typed_name(call, member.name.as_deref().unwrap_or_default())?).filter(|name| !name.is_empty());
            member.hidden = form.has("hidden");
            member.withheld = form.parsed("withheld");
            member.cover = form.optional("cover")?;
        }
        ["drop", side, member, _] => {
            let members = &mut side_at(lineup, side)?.members;
            let member = members.remove(place_of_row(&member_keys(members), member)?);
            let own_name = call.visit.combatant(&member.who).ok().map(|it| it.name().to_owned());
            return Ok(Change::Removal(format!("{} is taken out.", member.name.or(own_name).unwrap_or(member.who))));
        }
        _ => return staging_edits::press(call, lineup),
    }
    Ok(Change::Plain)
}

fn mark_party(lineup: &mut Lineup, party: usize) {
    for (place, side) in lineup.sides.iter_mut().enumerate() {
        side.party = place == party;
    }
}

fn typed_name(call: &Call, old: &str) -> Result<String> {
    let typed = call.form.get("name").trim();
    if typed != old {
        call.form.read_with("name", name::check)?;
    }
    Ok(typed.into())
}

/// What the page calls each member of a side by. A key has nothing in it that can be typed, so that it holds while he
/// is renamed. It has how many there are of his kind, so that it never comes to mean the next of them.
pub(super) fn member_keys(members: &[LineupMember]) -> Vec<String> {
    let of_his_kind = |member: &LineupMember| members.iter().filter(|other| other.who == member.who).count();
    row_keys(members.iter().map(|member| (&member.who, of_his_kind(member))))
}

fn place_of_side(lineup: &Lineup, written: &str) -> Result<usize> {
    written.parse().ok().filter(|&place| place < lineup.sides.len()).ok_or(Error::Missing("side"))
}

fn side_at<'a>(lineup: &'a mut Lineup, typed: &str) -> Result<&'a mut LineupSide> {
    let place = place_of_side(lineup, typed)?;
    Ok(&mut lineup.sides[place])
}

/// Stands the sides in two columns, so many feet apart. With no distance, nobody has a position.
fn set_apart(lineup: &mut Lineup, feet: Option<u16>) {
    lineup.forget_positions();
    for (place, side) in (0..).zip(&mut lineup.sides) {
        let (column, row) = (f64::from(place % 2), f64::from(place / 2));
        side.at = feet.map(f64::from).map(|feet| [feet * column, feet * row].into());
    }
}

fn add_side(lineup: &mut Lineup) {
    let name = format!("Side {}", lineup.sides.len() + 1);
    let at = lineup.sides.first().and_then(|first| first.at).map(|at| at.south(GAP_TO_NEW_SIDE));
    let at = at.filter(|_| lineup.ground.is_none());
    lineup.sides.push(LineupSide { name, at, ..LineupSide::default() });
}

pub(super) fn add_member(call: &Call, picked: &str, side: &mut LineupSide, is_on_a_map: bool) -> Result {
    let mut new = match call.visit.npc(picked) {
        Ok(npc) => {
            LineupMember { who: npc.creature, name: Some(npc.name), level: npc.level, ..LineupMember::default() }
        }
        Err(_) if Encounter::names_file(picked) => {
            LineupMember { who: call.visit.member(picked)?.lasting_name(), ..LineupMember::default() }
        }
        Err(_) => LineupMember { who: picked.into(), ..LineupMember::default() },
    };
    call.visit.combatant(&new.who)?;
    let is_one_more = |member: &LineupMember| member.who == new.who && member.name.is_none() && new.name.is_none();
    if let Some(member) = side.members.iter_mut().find(|member| member.file().is_none() && is_one_more(member)) {
        member.count = Some(member.count().saturating_add(1));
        return Ok(());
    }
    let last_position = side.members.iter().rev().find_map(|member| member.at);
    new.at = last_position.map(|at| if is_on_a_map { at } else { at.east(-GAP_BETWEEN_MEMBERS) });
    side.members.push(new);
    Ok(())
}
