//! The controls for the table as a whole.

use maud::{Markup, html};

use super::{aid, awards, button::Button, downtime, handout, map, playing, scene, stash, talk, view::View};
use crate::{
    app::{
        Result,
        store::{Characters, Membership},
        web::{
            pages::parts::{
                asks_first, button, check, check_options, creature_options, number, on_enter, preference, select, short,
            },
            request::{Call, piece},
        },
    },
    fight::FOES,
    play::{Prompt, Row},
    rules::SPELLCASTING,
};

/// Each key, what it does, and whether players have it. `keys.js` presses the control that has it as its `data-key`.
const KEYS: [(&str, &str, bool); 14] = [
    ("n", "Next: one step, or tactics declare for the foes", false),
    ("g", "Go: roll initiative, or play on", false),
    ("u", "Undo", false),
    ("r", "Redo", false),
    ("j k", "Select the next fighter, or the one before", false),
    ("d", "Damage the selected: type the hits, and press Enter", false),
    ("1 2 3", "Take the first action or answer, the second, and so on", true),
    ("p", "Go to the prompt, where Tab reaches the rest", true),
    ("m", "Go to the map: arrows move a cursor, and Enter taps there", true),
    ("a", "The same action again", true),
    ("t", "Let tactics choose, or novus roll", true),
    ("s", "Say something", true),
    ("/", "Type a command", true),
    ("?", "Show these keys", true),
];

/// A stored character or an NPC whom the viewer could bring to the table.
pub(super) struct Absent {
    pub id: String,
    pub name: String,
    pub is_in_party: bool,
}

impl Absent {
    /// Whether they are at the table or not.
    pub fn everyone(call: &Call) -> Result<Vec<Self>> {
        let visit = &call.visit;
        let characters = match visit.player() {
            Some(player) => visit.app.store.read(|db| Characters(db).owned_by(player))?,
            None => visit.characters()?,
        };
        let npcs = if call.is_gm() { visit.npcs()? } else { Vec::new() };
        let characters = characters.into_iter().filter(|it| !it.deleted).map(|it| Self {
            id: it.id,
            name: it.name,
            is_in_party: it.membership == Membership::Party,
        });
        let npcs =
            npcs.into_iter().filter(|it| !it.deleted).map(|it| Self { id: it.id, name: it.name, is_in_party: false });
        Ok(characters.chain(npcs).collect())
    }
}

/// What the GM can do whoever is being asked.
pub(super) fn for_the_fight(view: View<'_>) -> Markup {
    let fight = view.fight();
    let can_leave_to_tactics = matches!(fight.waits_for(), Prompt::Declare(_)) && !view.undeclared_foes().is_empty();
    html! {
        @if fight.is_fighting() || !view.hidden().is_empty() {
            form #for-the-fight.row.aside method="post" {
                @if can_leave_to_tactics {
                    button name="do" value=(Button::TacticsForFoes) data-key="n" { "Tactics declare for the foes" }
                }
                @if !view.hidden().is_empty() { (button(Button::Reveal, "Reveal the hidden")) }
                @if fight.is_fighting() { (asks_first(Button::End, "End the fight", "End the fight, with no winner?")) }
            }
        }
    }
}

/// What the GM can do when nobody has to choose.
pub(super) fn onward(view: View<'_>, absent: &[&Absent]) -> Markup {
    let fight = view.fight();
    let can_gather = view.seated.is_live() && absent.iter().any(|it| it.is_in_party);
    html! {
        form #onward.row method="post" {
            @if fight.waits_for() == Prompt::Paused {
                button.primary name="do" value=(Button::Go) data-key="g" { "Play on" }
                button name="do" value=(Button::Next) data-key="n" { "One step" }
            } @else if fight.scene().can_start().is_ok() {
                button.primary name="do" value=(Button::Go) data-key="g" { "Roll initiative" }
                @if !view.hidden().is_empty() {
                    small { "Some are still hidden. Until you reveal them, nobody can see them or strike back." }
                }
            } @else if !view.seated.is_live() {
                p.soft { "A fight needs someone standing on each of two sides." }
            }
            @if can_gather && fight.is_at_rest() { (button(Button::Gather, "Seat the whole party")) }
        }
        @if fight.is_at_rest() {
            (awards::wrap_up(view))
            @if view.seated.is_live() { (scene::next(view)) }
        }
    }
}

/// What the party does when no fight is on.
pub(super) fn between_fights(view: View<'_>) -> Markup {
    html! {
        @if !view.fight().is_fighting() {
            (piece("aid", aid::card(view)))
            (piece("stash", stash::card(view)))
            @if view.is_gm() { (piece("time", downtime::card(view))) (piece("awards", awards::card(view))) }
        }
    }
}

/// What is needed less often.
pub(super) fn cards(view: View<'_>, rows: &[Row], absent: &[&Absent]) -> Markup {
    let plays_anyone = rows.iter().any(|row| view.viewer.plays(row.who));
    html! {
        (piece("on-the-map", map::controls(view)))
        @if view.is_gm() {
            (piece("joining", joining(view, rows.is_empty() && !view.seated.is_live(), absent)))
        }
        @if plays_anyone { (piece("rolls", rolls(view))) }
        @if view.is_gm() {
            (piece("showing", handout::controls(view)))
            (piece("history", history(view)))
        } @else {
            (piece("own-settings", html! { div #own-settings.stack { (playing::own(view)) (talk::command(view)) } }))
        }
        (piece("this-screen", this_screen(view)))
    }
}

fn this_screen(view: View<'_>) -> Markup {
    html! {
        details #this-screen.card open[!view.is_gm()] {
            summary { "This screen" }
            div.stack.tight {
                div.row {
                    (preference("chime", "Chime on my turn"))
                    (preference("vibrate", "Vibrate on my turn"))
                    (preference("keys", "Use the keys below"))
                    a.button href={ "/tables/" (view.call.id) "/tv" } target="_blank" { "Open a view for a TV" }
                }
                dl #keys.keys tabindex="-1" data-key="?" {
                    @for (key, does, is_for_players) in KEYS {
                        @if view.is_gm() || is_for_players { dt { kbd { (key) } } dd { (does) } }
                    }
                }
            }
        }
    }
}

fn joining(view: View<'_>, is_open: bool, absent: &[&Absent]) -> Markup {
    let usual_side = view.fight().side_of_foes().map_or(FOES, |side| &view.fight().roster.sides[side]);
    let entrance = html! {
        (check("Hidden", "hidden", 1, false))
        (check("Figures withheld", "withheld", 1, view.call.visit.campaign.stored.withholds_foes))
    };
    html! {
        details #joining.card open[is_open] {
            summary { "Add fighters" }
            div.stack {
                form #add-creatures.row.fields method="post" {
                    (number("How many", "count", 1))
                    (select("Creature", "creature", creature_options(view.call.rules()), ""))
                    (short("Called", "name", "its own name"))
                    (short("Side", "side", usual_side))
                    (short("Position", "at", "none"))
                    (entrance)
                    (button(Button::AddCreatures, "Add creatures"))
                }
                @if !absent.is_empty() {
                    form #add-character.row.fields method="post" {
                        (select("Character", "character", absent.iter().map(|it| (&it.id, &it.name)), ""))
                        (select("On the side of", "side", sides(view), ""))
                        (entrance)
                        (button(Button::Seat, "Add the character"))
                    }
                }
            }
        }
    }
}

/// For a `select`: the party, and then the names of the other sides that there are or may be.
fn sides(view: View<'_>) -> Vec<(&str, &str)> {
    let roster = &view.fight().roster;
    let others = roster.sides.iter().enumerate().filter(|&(side, _)| Some(side) != roster.party);
    let mut names: Vec<&str> = others.map(|(_, name)| name.as_str()).collect();
    if !roster.sides.iter().any(|name| name == FOES) {
        names.push(FOES);
    }
    [("", "The party")].into_iter().chain(names.into_iter().map(|name| (name, name))).collect()
}

fn rolls(view: View<'_>) -> Markup {
    let rollers = view.rollers().into_iter().map(|(rollers, name)| (view.seated.token(&rollers), name));
    let who = select("Who", "who", rollers, "");
    let skills = view.call.rules().book().skills.iter();
    let everyday = skills.filter(|it| it.combat.is_none() && it.specialised_by.is_none() && &*it.id != SPELLCASTING);
    let checks = check_options(everyday.map(|skill| (&skill.id, &*skill.name)));
    html! {
        details #rolls.card {
            summary { "Roll a skill or Save" }
            div.stack.tight {
                form.row.fields method="post" data-keep {
                    (who)
                    (select("Rolls", "test", checks, "skill|perception"))
                    (number("TN", "tn", view.fight().roster.rolls.average_tn))
                    @if view.is_gm() { (check("In secret", "secret", 1, false)) }
                    (on_enter(Button::Check, "Roll"))
                    @if view.is_gm() { (button(Button::AskForRoll, "Ask the players to roll")) }
                }
                @if view.is_gm() {
                    form.row.fields method="post" {
                        (who)
                        (number("Feet", "feet", 10))
                        (button(Button::Fall, "Fall"))
                    }
                }
            }
        }
    }
}

fn history(view: View<'_>) -> Markup {
    let is_stepwise = view.fight().is_stepwise();
    let other_pace = if is_stepwise { Button::PaceByChoices } else { Button::PaceByTurns };
    html! {
        details #history.card {
            summary { "Pace and history" }
            div.stack.tight {
                form.row.fields method="post" {
                    (number("Steps", "steps", 5))
                    (button(Button::Undo, "Undo that many"))
                    @if view.fight().can_redo() { (button(Button::Redo, "Redo that many")) }
                }
                form.row method="post" {
                    button name="do" value=(other_pace) aria-pressed=(is_stepwise) { "Stop before each turn" }
                    (button(Button::WholeLog, "The whole log"))
                    a.button href={ "/tables/" (view.call.id) "/export" } download { "Export for novus play" }
                }
            }
        }
    }
}
