//! Reading `add [N] WHO [to SIDE] [at X,Y] [as NAME] [hidden] [withheld]`.

use super::{Read, words::Words};
use crate::{
    fight::{Combatant, Entrance},
    play::{Joining, SideChoice, bounds},
};

/// Whether the next words start a clause. Inside a name, most keywords are only words: "Man at Arms".
fn starts_clause(words: &mut Words<'_>) -> bool {
    if words.keyword(&["hidden", "withheld"]) {
        return words.is_empty() || starts_clause(words);
    }
    if words.keyword(&["at"]) {
        return words.is_empty() || words.is_at_digit_or_sign();
    }
    words.keyword(&["to", "as"])
}

pub(super) fn read(mut words: Words<'_>, recruit: impl FnOnce(&str) -> Result<Combatant, String>) -> Read<Joining> {
    let mut hidden = words.keyword(&["hidden"]);
    let count = if words.is_at_number() { words.number(&bounds::JOINERS)? } else { 1 };
    hidden |= words.keyword(&["hidden"]);
    let who = words.new_name(|ahead| ahead.keyword(&["to", "at", "as", "hidden", "withheld"])).unwrap_or_default();

    let mut side = None;
    let mut at = None;
    let mut name = None;
    let mut withheld = None;
    loop {
        if words.keyword(&["hidden"]) {
            hidden = true;
        } else if words.keyword(&["withheld"]) {
            withheld = Some(true);
        } else if words.keyword(&["to"]) {
            side = words.new_name(starts_clause);
        } else if words.keyword(&["at"]) {
            at = Some(words.new_name(starts_clause).unwrap_or_default().parse()?);
        } else if words.keyword(&["as"]) {
            // He has but one name, so a second `as` is part of it: "Tough as Nails".
            name = words.new_name(|ahead| !ahead.keyword(&["as"]) && starts_clause(ahead));
        } else {
            break;
        }
    }
    words.end()?;
    let side = side.map_or(SideChoice::Usual, SideChoice::Named);
    let entrance = Entrance { hidden, withheld, ..Entrance::default() };
    Ok(Joining {
        combatant: recruit(&who)?,
        count: count as usize,
        side,
        spots: at.into_iter().collect(),
        name,
        entrance,
    })
}
