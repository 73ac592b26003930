//! What pointing at the map asks for, and the preview of it while a finger is still down.

use maud::{Markup, html};

use super::overlay;
use crate::{
    app::{
        Result,
        web::{
            pages::{
                parts::sentence,
                table::{
                    button::Button,
                    declaring::{capitalised, odds},
                    presses::{Press, no_longer_offered},
                    spell,
                    view::View,
                },
            },
            request::{argument, unknown_button},
        },
    },
    field::{Door, DoorId, DoorState, Line, Point},
    fight::{Pace, Who},
    magic::{Request, Source},
    play::{Arrow, Choice, Command, Destination, Directive, Response, Way},
};

/// What the page calls a door by, before its number.
const DOOR: &str = "door-";

/// A spell that can be centred on a spot.
pub(super) struct AreaSpell {
    pub key: String,
    pub name: String,
    request: Request,
}

/// The one that he is putting together, and those that he knows and has the SP for.
pub(super) fn area_spells(view: View<'_>, who: Who) -> Vec<AreaSpell> {
    let (scene, book) = (view.fight().scene(), &view.fight().roster.profile(who).spellbook);
    let known = book.spells.iter().map(|known| Request::new(Source::Known(known.spell.id.to_string())));
    let requests = spell::request(view, who).cloned().into_iter().chain(known);
    let mut spells: Vec<AreaSpell> = Vec::new();
    for request in requests {
        let Ok(casting) = scene.casting(who, &request) else { continue };
        let is_castable = casting.shape.radius > 0 && casting.sp <= scene.state[who].mana.points;
        if is_castable && spells.iter().all(|other| other.name != casting.name) {
            spells.push(AreaSpell { key: view.seated.token(&*casting), name: casting.name.to_string(), request });
        }
    }
    spells
}

/// The action that takes him to a door, to open or close it. It says which, so a second tap undoes nothing.
pub(super) fn to_door(view: View<'_>, who: Who, id: DoorId, door: Door) -> String {
    format!("{}|{DOOR}{id}|{}", Button::Move.on(&view.token(who)), door.state)
}

/// His best attacks from where his draft leaves him.
pub(in crate::app::web::pages::table) fn attacks_from_here(view: View<'_>, who: Who) -> Vec<Choice> {
    let (fight, draft) = (view.fight(), view.fight().draft(who));
    let Some(at) = fight.scene().after(who, &draft.plan).at else { return Vec::new() };
    let target = view.target_of(who);
    let at_his_target = fight.attacks_after(who, &draft, &[target], view.viewer);
    if !at_his_target.is_empty() && fight.roster.are_foes(who, target) {
        return at_his_target;
    }
    fight.attacks_after(who, &draft, &fight.foes_to_weigh(who, at, None, view.viewer), view.viewer)
}

impl Press<'_> {
    /// What the token was dropped on, or else the spot.
    fn destination(&self, who: Who) -> Result<Destination> {
        let [_, _, in_button, door_was] = self.form.pressed();
        let onto = if in_button.is_empty() { self.form.get("onto") } else { in_button };
        if let Some(number) = onto.strip_prefix(DOOR) {
            let door = door_numbered(number)?;
            let now = self.view.fight().known_door(door, self.view.viewer).map(|it| it.state);
            let has_changed = !door_was.is_empty() && now != door_was.parse().ok();
            return if has_changed { Err(no_longer_offered()) } else { Ok(Destination::Door(door)) };
        }
        let other = (!onto.is_empty()).then(|| self.fighter(onto)).transpose()?;
        match other.filter(|&other| other != who) {
            Some(other) => Ok(Destination::Fighter(other)),
            None => self.form.value("at").map(Destination::Spot),
        }
    }

    pub(in crate::app::web::pages::table) fn way(&self) -> Result<Way> {
        let (view, who) = (self.view, self.fighter(self.subject)?);
        let target = view.declarer().map(|who| view.target_of(who));
        Ok(view.fight().way_to(who, self.destination(who)?, target, view.viewer)?)
    }

    fn aimed_spell(&self) -> Result<(Who, Choice)> {
        let (view, who) = (self.view, self.asked()?);
        let spell =
            area_spells(view, who).into_iter().find(|it| it.key == self.subject).ok_or_else(no_longer_offered)?;
        let (draft, spot) = (view.fight().draft_to_cast_from(who), self.form.value("at")?);
        Ok((who, view.fight().choice_to_cast_at(who, &draft, &spell.request, spot, view.viewer)?))
    }

    pub(in crate::app::web::pages::table) fn aim(&self) -> Result<Command> {
        let (who, choice) = self.aimed_spell()?;
        let Response::Act { first, action } = choice.response else { return unknown_button() };
        Ok(Command::Draft(who, self.view.fight().draft_to_cast_from(who).with(first, action)?))
    }

    pub(in crate::app::web::pages::table) fn set_door(&self) -> Result<Directive> {
        let [_, _, in_button, _] = self.form.pressed();
        let number = if self.subject.is_empty() { self.form.filled("door")? } else { self.subject };
        let state: DoorState = argument(in_button)?;
        Ok(Directive::SetDoor(door_numbered(number)?, state))
    }

    /// Between the corners of a drag or those that were typed, or else over all of the map.
    pub(in crate::app::web::pages::table) fn fog(&self, is_lifted: bool) -> Result<Directive> {
        let dragged = self.form.optional("from")?.zip(self.form.optional("at")?).map(<[Point; 2]>::from);
        let two_points = |typed: &str| {
            let Line(points) = typed.parse()?;
            points.try_into().map_err(|_| "type two opposite corners, such as 0,0 30,20".to_owned())
        };
        let typed = self.form.has("corners").then(|| self.form.read_with("corners", two_points)).transpose()?;
        Ok(Directive::Fog { corners: dragged.or(typed), is_lifted })
    }
}

fn door_numbered(number: &str) -> Result<DoorId> {
    argument::<u16>(number)?.checked_sub(1).map(DoorId).ok_or_else(no_longer_offered)
}

/// A drawing, and some words. The query has the fields that the press would have.
pub(in crate::app::web::pages::table) fn preview(view: View<'_>) -> Markup {
    let press = Press::asking(view);
    let [word, ..] = press.form.pressed();
    let shown = match word.parse() {
        Ok(Button::Move) => press.way().map(|way| way_shown(view, &way)),
        Ok(Button::Aim) => press.aimed_spell().map(|(who, choice)| {
            html! {
                svg { (overlay::area(view, who, &choice)) }
                p { b { (choice.label) } " " (overlay::caught_in_words(view, who, &choice)) }
            }
        }),
        _ => Ok(html! {}),
    };
    shown.unwrap_or_else(|reason| html! { p.bad { (sentence(reason)) } })
}

fn way_shown(view: View<'_>, way: &Way) -> Markup {
    let (fight, end) = (view.fight(), way.walk.end());
    let target = way.best_attack.as_ref().and_then(|attack| attack.target);
    let target_at = target.and_then(|it| fight.scene().state[it].at);
    let aim = target_at.map(|to| Arrow::Aim { from: end, to, is_hostile: true });
    let cover = fight.scene().terrain().zip(target_at).and_then(|(terrain, foe)| terrain.cover(foe, end));
    html! {
        svg {
            (overlay::arrow(&Arrow::Move(fight.known_part(&way.walk, view.viewer))))
            circle.ghost cx=(end.x) cy=(end.y) r="2" {}
            @if let Some(aim) = &aim { (overlay::arrow(aim)) }
        }
        p {
            span.what {
                b {
                    @if way.walk.feet() == 0 { "Stay here" } @else {
                        @if way.pace == Pace::Walk { "Walk " } @else { "Run " } (way.walk.feet()) "'"
                    }
                    @if let Some(ap @ 1..) = way.ap { " for " (ap) " AP" }
                    @if let Some(cover) = cover { ", in " (cover) " cover" }
                    @if way.falls_short { ", and get no farther" }
                }
                @match (&way.best_attack, target) {
                    (Some(attack), Some(target)) => small {
                        "Then " (capitalised(&attack.label)) " on " (fight.roster.name(target)) ": " (attack.note)
                    },
                    _ if way.ap.is_some() => small { "No attack from there in this round." },
                    _ => {}
                }
            }
            @if let Some(attack) = &way.best_attack { (odds(attack)) }
        }
    }
}
