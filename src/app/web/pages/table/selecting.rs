//! The presses that change only what the visitor has picked out: fighters, a target, or a spell to put together.

use super::{button::Button, presses::Press, view::View};
use crate::{
    app::{
        Error, Result,
        web::services::tables::{ForOccasion, Selection},
    },
    fight::Who,
};

pub(super) fn after(view: View<'_>, button: Button) -> Result<Selection> {
    let press = Press::of(view);
    let mut selection = view.screen.selection.clone();
    let side = |is_foe: bool| {
        let is_on_it = |&who: &Who| view.fight().roster.opposes_party(who) == is_foe;
        view.present().filter(is_on_it).map(|who| view.token(who)).collect()
    };
    let pressed = || press.fighter(press.subject).map(|who| view.token(who));
    match button {
        Button::Select => selection.fighters = vec![pressed()?],
        Button::SelectToo => {
            let token = pressed()?;
            selection.fighters = view.selected().into_iter().map(|who| view.token(who)).collect();
            selection.fighters.retain(|other| *other != token);
            selection.fighters.extend(press.switches_on().then_some(token));
        }
        Button::SelectFoes => selection.fighters = side(true),
        Button::SelectParty => selection.fighters = side(false),
        Button::SelectNobody => selection.fighters.clear(),
        Button::Target => selection.target = Some(ForOccasion { occasion: view.occasion_to_aim(), chosen: pressed()? }),
        Button::ShapeSpell => selection.spell = Some(press.shaped_spell()?),
        Button::Hint if view.hint().is_some() => {}
        Button::Hint => selection.hint = Some(view.new_hint()?),
        Button::CloseSpell => selection.spell = None,
        _ => return Err(Error::Missing("button")),
    }
    Ok(selection)
}

/// The foe on whom the one who is declaring has been dropped becomes his target.
pub(super) fn after_drop(view: View<'_>) -> Option<Selection> {
    let press = Press::of(view);
    let (who, onto) = (view.asked()?, press.fighter(press.form.get("onto")).ok()?);
    let target = Some(ForOccasion { occasion: view.occasion_to_aim(), chosen: view.token(onto) });
    view.fight().roster.are_foes(who, onto).then(|| Selection { target, ..view.screen.selection.clone() })
}
