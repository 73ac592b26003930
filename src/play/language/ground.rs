//! Reading `door` and `fog`.

use super::{Read, words::Words};
use crate::{
    field::{DoorId, DoorState, Point},
    play::{Directive, bounds},
};

/// `N STATE`
pub(super) fn door(words: &mut Words<'_>) -> Read<(DoorId, DoorState)> {
    let number = words.number(&bounds::DOOR)?;
    let state = words.word().ok_or("say whether to `open` or `close` it")?.parse()?;
    Ok((DoorId(number as u16 - 1), state))
}

/// `lift|lay [X,Y X,Y]`
pub(super) fn fog(words: &mut Words<'_>) -> Read<Directive> {
    let is_lifted = words.keyword(&["lift", "off"]);
    if !is_lifted && !words.keyword(&["lay", "on"]) {
        return Err("say `fog lift` or `fog lay`, and then two opposite corners unless it is for the whole map".into());
    }
    if words.keyword(&["all"]) || words.is_empty() {
        return Ok(Directive::Fog { corners: None, is_lifted });
    }
    Ok(Directive::Fog { corners: Some([corner(words)?, corner(words)?]), is_lifted })
}

fn corner(words: &mut Words<'_>) -> Result<Point, String> {
    words.keyword(&["from", "to"]);
    words.word().ok_or("give two opposite corners, as in `0,0 30,20`")?.parse()
}
