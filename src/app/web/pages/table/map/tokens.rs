//! The fighters on the table's map, and what can be done with each.

use maud::Markup;

use crate::{
    app::web::pages::{
        parts::{
            Icon,
            map::{self, Actions, Token},
        },
        table::{button::Button, fighter, view::View},
    },
    fight::{Presence, Who},
    play::{Prompt, Row, Viewer},
};

/// What the viewer has picked out, and whom the table is waiting for.
struct Marked {
    selected: Vec<Who>,
    target: Option<Who>,
    acting: Option<Who>,
}

/// `offered` is the foe on whom the page offers an attack.
pub(super) fn draw(view: View<'_>, rows: &[Row], offered: Option<Who>) -> Markup {
    let fight = view.fight();
    let next = || fight.next_to_act(view.viewer).filter(|_| fight.waits_for() == Prompt::Paused);
    let chosen = view.declarer().map(|who| view.target_of(who)).filter(|&target| Some(target) != view.declarer());
    let marked =
        Marked { selected: view.selected(), target: offered.or(chosen), acting: fight.waits_for().who().or_else(next) };
    let mut rows: Vec<&Row> = rows.iter().collect();
    rows.retain(|row| fight.scene().state[row.who].presence != Presence::Fled);
    // The fallen lie under the others.
    rows.sort_by_key(|row| (row.standing, row.who));
    map::tokens(&rows.into_iter().filter_map(|row| token(view, row, &marked)).collect::<Vec<_>>())
}

fn token<'a>(view: View<'a>, row: &'a Row, marked: &Marked) -> Option<Token<'a>> {
    let (fight, who) = (view.fight(), row.who);
    let is_unseen = view.is_gm() && !fight.is_seen(who, &Viewer::ONLOOKER);
    let looks = [
        ("foe", fight.roster.opposes_party(who)),
        ("own-token", view.hero() == Some(who)),
        ("now", marked.acting == Some(who)),
        ("selected", marked.selected.contains(&who)),
        ("aimed-at", marked.target == Some(who)),
        ("down", !row.standing),
        ("out-of-sight", is_unseen),
    ];
    let mut about = vec![row.name.clone()];
    about.extend(row.figures.as_ref().map(|figures| format!("{} of {} hits", figures.hits, figures.full_hits)));
    about.extend(row.conditions.iter().map(ToString::to_string).chain(row.plan.clone()));
    about.extend(is_unseen.then(|| "The players do not see him".into()));
    let conditions = row.conditions.iter().map(|mark| fighter::icon_of(mark.kind));
    Some(Token {
        id: view.token(who),
        name: &row.name,
        at: row.at?,
        portrait: fighter::likeness(view, who),
        looks: looks.into_iter().filter_map(|(look, applies)| applies.then_some(look)).collect(),
        hits: row.figures.as_ref().map(|figures| (figures.hits, figures.full_hits)),
        badges: is_unseen.then_some(Icon::Unseen).into_iter().chain(conditions).collect(),
        about: about.join("\n"),
        actions: actions(view, row, marked),
    })
}

fn actions(view: View<'_>, row: &Row, marked: &Marked) -> Actions {
    let (fight, who, token) = (view.fight(), row.who, view.token(row.who));
    let is_present = fight.scene().state[who].is_present();
    let walks = view.mover() == Some(who) || (!view.is_gm() && view.viewer.plays(who) && !fight.is_fighting());
    let walk = (walks && is_present).then(|| Button::Move.on(&token));
    if !view.is_gm() {
        let can_be_target = view.hero().is_some() && fight.is_fighting() && is_present;
        return Actions { tap: can_be_target.then(|| Button::Target.on(&token)), drag: walk, place: None };
    }
    let together = if marked.selected.contains(&who) { view.token_of_all(&marked.selected) } else { token.clone() };
    let place = is_present.then(|| format!("{}|{token}", Button::Place.on(&together)));
    let is_a_target = view.declarer().is_some_and(|declarer| fight.roster.are_foes(declarer, who)) && row.standing;
    let tap = if is_a_target { Button::Target } else { Button::Select };
    Actions { tap: Some(tap.on(&token)), drag: walk.or(place.clone()), place }
}
