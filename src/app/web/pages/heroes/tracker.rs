//! The sheet as it is used between games: rolls, rest, and the figures that change.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    changes, file, kit, portraits,
    problems::problems,
    rolling::{self, Seat},
    sheet::{self, Caster, View},
    steps::Step,
};
use crate::{
    Character, Sheet,
    app::{
        Error, Result,
        store::{Membership, Stored},
        web::{
            pages::parts::{
                Icon, Notice, Page, Tab, button, hidden, instant, number, portrait_buttons, quiet, select, sentence,
                tabs, time_span,
            },
            request::{Call, argument, follow_campaign},
            services::pictures::{Portraits, Sitter},
        },
    },
    campaign::Solo,
    character::{NextLevel, Rollable},
    magic::Focus,
    play::bounds,
    rules::Activity,
    text::{Id, count},
};

const TABS: [Tab; 5] = [
    Tab { id: "play", label: "Play", icon: Icon::Swords },
    Tab { id: "rolls", label: "Rolls", icon: Icon::Dice },
    Tab { id: "moves", label: "Moves", icon: Icon::Book },
    Tab { id: "kit", label: "Kit", icon: Icon::Pack },
    Tab { id: "more", label: "More", icon: Icon::More },
];

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = if call.is_post { press(call).into() } else { Notice::default() };
    let stored = call.visit.stored(&call.id, None)?;
    let character = match stored.character() {
        Ok(character) => character,
        Err(error) => return file::unreadable(call, &stored, &error, notice),
    };
    let sheet = sheet_asked_for(call, &character)?;
    let page = Page { title: &sheet.name, section: "/", revision: stored.listed.revision, notice };
    let asked_for = [("tn", against(call).to_string()), ("level", call.query.get("level").to_owned())];
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(asked_for).finish();
    let live = html! {
        div data-stream={ "/characters/" (call.id) "/stream?" (query) } data-revised {
            (content(call, &stored, &character, &sheet))
        }
    };
    Ok(page.render(call, live))
}

/// Keeps the sheet in step with the table.
pub(super) fn stream(call: &Call) -> Result<Response> {
    call.visit.stored(&call.id, None)?;
    follow_campaign(call, |call| {
        let stored = call.visit.stored(&call.id, None)?;
        // A character who has no such sheet any more is explained by the page, when it is next loaded.
        let drawn = stored.character().and_then(|it| Ok(content(call, &stored, &it, &sheet_asked_for(call, &it)?)));
        Ok(drawn.unwrap_or_else(|_| html! { div {} }).into_string())
    })
}

fn press(call: &Call) -> Result<Notice> {
    let form = &call.form;
    match form.pressed() {
        ["roll", "save", stat, _] => rolling::roll(call, &Rollable::Save(argument(stat)?)),
        ["roll", "skill", id, _] => rolling::roll(call, &Rollable::Skill(Id::new(id))),
        ["roll", "attack", attack, with] => {
            rolling::roll(call, &Rollable::Attack { attack: argument(attack)?, with: argument(with)? })
        }
        ["cast", spell, ..] => rolling::cast(call, spell),
        // Casting Options are sent as they are chosen, only to be priced.
        ["", ..] => Ok(Notice::default()),
        ["rest", ..] if call.visit.is_fighting(&call.id)? => {
            Err(Error::Refused("he is in a fight at the table, so resting has to wait".into()))
        }
        ["end", ..] if !call.is_gm() && call.visit.is_fighting(&call.id)? => {
            Err(Error::Refused("in a fight, that takes an action at the table, or the GM".into()))
        }
        ["rest", ..] => rolling::alone(call, &Solo::Rest(form.value("time")?, form.value("activity")?), "Rested"),
        ["regain", ..] => rolling::alone(call, &Solo::RegainFocus, "Sought a new focus"),
        ["release", ..] => {
            let owner = call.visit.release(&call.id)?.unwrap_or_default();
            Ok(Notice::removed("Anyone may now take this character.", format!("give-back|{owner}")))
        }
        ["give-back", player, ..] => call.visit.give_back(&call.id, player).map(|()| Notice::default()),
        _ => changes::apply(call),
    }
}

/// The TN or DEF that the sheet's buttons roll against.
pub(super) fn against(call: &Call) -> i32 {
    call.query.parsed::<i16>("tn").map_or(call.rules().book().rolls.average_tn, i32::from)
}

pub(super) fn sheet_asked_for(call: &Call, character: &Character) -> Result<Sheet> {
    let level = call.query.parsed("level").unwrap_or(character.level());
    character.sheet_at(call.rules(), level).ok_or(Error::Missing("level"))
}

fn content(call: &Call, stored: &Stored, character: &Character, sheet: &Sheet) -> Markup {
    html! {
        div.stack data-revision=(stored.listed.revision) { (sections(call, stored, character, sheet)) }
    }
}

fn sections(call: &Call, stored: &Stored, character: &Character, sheet: &Sheet) -> Markup {
    let is_own = call.visit.may_change(&stored.listed);
    let is_current = is_own && sheet.level == character.level();
    let is_played_in_party = is_own && !call.is_gm() && stored.listed.membership == Membership::Party;
    let all_portraits = call.visit.portraits().unwrap_or_default();
    let seat = Seat::of(call);
    let is_fighting = seat.as_ref().is_some_and(|seat| seat.is_fighting);
    let caster = is_current.then_some(Caster { form: &call.form, seat: seat.as_ref() });
    html! {
        div.row.between {
            div.nameplate {
                (portraits::of_sheet(&all_portraits, &call.id, sheet))
                (sheet::heading(sheet))
            }
            div.row.screen-only data-panel="more" {
                @if is_own {
                    a.button.primary href={ "/characters/" (call.id) "/build" } { "Build" }
                }
                button type="button" data-print { "Print" }
                a.button href={ "/characters/" (call.id) "/export" } download { "Export" }
            }
        }
        @if seat.as_ref().is_some_and(|seat| seat.is_asked) { (call_to_table(call)) }
        (things_to_know(call, stored, sheet, is_current))
        (states(sheet, is_current && (call.is_gm() || !is_fighting)))
        div data-hero=(call.id) { (View::new(sheet, Some(against(call)), caster).render()) }
        section #against.card.screen-only data-panel="rolls" aria-label="What the rolls are against" {
            (what_is_shown(call, character, sheet))
        }
        @if is_current {
            section #tracker.card.row.fields.screen-only data-panel="more" aria-label="Between games" {
                (figures(call, sheet, character))
                (rest(is_played_in_party))
            }
            (belongings(call, character, sheet))
            (ownership(call, stored, &all_portraits))
        }
        (tabs(&TABS))
    }
}

fn call_to_table(call: &Call) -> Markup {
    let table = format!("/tables/{}", call.visit.campaign.live_table());
    html! { a #turn.turn.yours.floating.screen-only href=(table) data-call="asked" { "Your turn: go to the table" } }
}

fn things_to_know(call: &Call, stored: &Stored, sheet: &Sheet, is_current: bool) -> Markup {
    html! {
        @if stored.listed.deleted {
            p.card.alert { "This character is deleted. It can be brought back from the Home page." }
        } @else if stored.listed.membership == Membership::Npc {
            p.soft.screen-only { "The players cannot see this character. The Home page adds one to the party." }
        }
        @if call.query.has("level") && stored.character().is_ok_and(|character| sheet.level < character.level()) {
            p #looking-back.card.hint.screen-only {
                "This is how he was at level " (sheet.level) ". "
                a href={ "/characters/" (call.id) } { "Back to the present" }
            }
        }
        @if is_current && sheet.next_level() == NextLevel::Earned {
            p #level-up.card.hint.row.between.screen-only {
                b { (sheet.name) " has the XP for level " (sheet.level + 1) "." }
                a.button.primary href={ "/characters/" (call.id) "/build?step=levels" } { "Level up" }
            }
        }
        (problems(call, sheet, call.visit.may_change(&stored.listed)))
        @if !sheet.open_choices.is_empty() {
            details #open.card.hint.screen-only {
                summary { (count(sheet.open_choices.len() as i64, "choice")) " still to make" }
                @for choice in &sheet.open_choices {
                    p {
                        (sentence(&choice.task))
                        @if let Some(step) = Step::settling_of(choice.choice).filter(|_| is_current) {
                            " " a href={ "/characters/" (call.id) "/build?step=" (step.id) } { "Go to " (step.title) }
                        }
                    }
                }
            }
        }
    }
}

fn what_is_shown(call: &Call, character: &Character, sheet: &Sheet) -> Markup {
    let (least, most) = bounds::TN.range().into_inner();
    let levels = (1..=character.level()).map(|level| (level, level));
    html! {
        form.row.fields data-auto {
            label {
                "Roll against"
                input type="number" name="tn" value=(against(call)) min=(least) max=(most) required;
            }
            @if character.level() > 1 { (select("Level", "level", levels, &sheet.level.to_string())) }
        }
    }
}

fn ownership(call: &Call, stored: &Stored, portraits: &Portraits) -> Markup {
    let sitter = Sitter::Stored(call.id.clone());
    html! {
        div #ownership.row.screen-only data-panel="more" {
            (portrait_buttons(call, &sitter, portraits.of(&sitter).is_some()))
            @if stored.listed.owner.is_some() {
                form method="post" { (button("release", "Free this character for another player")) }
            }
        }
    }
}

/// His conditions, wounds and lasting spells.
fn states(sheet: &Sheet, may_end: bool) -> Markup {
    html! {
        @if !sheet.states().is_empty() {
            form #states.card.row method="post" aria-label="Conditions" {
                @for ailment in sheet.ailments() { span.tag.warn { (ailment) } }
                @for (key, effect) in changes::effect_keys(sheet).iter().zip(&sheet.current.effects) {
                    span.row id={ "effect-" (key) } {
                        span.tag { (effect.words()) }
                        @if may_end {
                            span.screen-only { (quiet(format!("end|{key}"), "End", format!("End {}", effect.words()))) }
                        }
                    }
                }
            }
        }
    }
}

fn figures(call: &Call, sheet: &Sheet, character: &Character) -> Markup {
    let current = &sheet.current;
    let hits = sheet.hits_now();
    let full_spell_points = sheet.spell_points.total();
    let spell_points = sheet.spell_points_now();
    let focuses = Focus::ALL.iter().map(|focus| (focus, focus));
    html! {
        (instant("set|current.hits", number("Hits now", "value", hits)))
        @if full_spell_points > 0 {
            (instant("set|current.spell_points", number("SP now", "value", spell_points)))
        }
        (instant("set|current.fate_points", number("Fate Points", "value", sheet.fate_points())))
        @if call.is_gm() {
            (instant("set|xp", number("XP", "value", character.value("xp"))))
        }
        @if sheet.spellbook.school.is_some() {
            (instant("set|current.focus", select("Focus", "value", focuses, current.focus.id())))
            @if current.focus != Focus::Held {
                form method="post" { (button("regain", "Regain it")) }
            }
        }
    }
}

fn rest(is_played_in_party: bool) -> Markup {
    let activities = Activity::ALL.iter().map(|activity| (activity, activity));
    let form = html! {
        form #rest.row.fields method="post" {
            (time_span("Time", "8 hours"))
            (select("Spent", "activity", activities, "sleeping"))
            (button("rest", "Rest"))
        }
    };
    html! {
        @if is_played_in_party {
            details #rest-alone.whole {
                summary { small { "Rest away from the table" } }
                small { "The GM rests the whole party at the table. This is for time spent apart, and he is told of it." }
                (form)
            }
        } @else {
            (form)
        }
    }
}

fn belongings(call: &Call, character: &Character, sheet: &Sheet) -> Markup {
    let shop = character.shop(call.rules(), sheet.level);
    html! {
        div #between-games.stack.screen-only data-panel="kit" {
            form.card.stack method="post" data-auto {
                (hidden("do", "set|notes"))
                label {
                    "Notes"
                    textarea name="value" rows="5" { "\n" (sheet.notes) }
                }
            }
            details #gear-editor.card {
                summary { "Change gear and money" }
                div.stack { (kit::editor(call.rules(), character, &shop, None)) }
            }
        }
    }
}
