//! The controls for the table as a whole.

use maud::{Markup, html};

use super::{button::Button, view::View};
use crate::{
    app::{
        store::Listed,
        web::pages::parts::{button, check, creature_options, line, number, on_enter, primary, select, short},
    },
    play::{Prompt, Row},
    rules::{Activity, Stat},
};

/// The GM's buttons at the head of the page.
pub(super) fn transport(view: View<'_>) -> Markup {
    let fight = view.fight();
    let is_declaring = matches!(fight.waits_for(), Prompt::Declare(_));
    html! {
        form #transport.row method="post" {
            @if is_declaring && !view.undeclared_foes().is_empty() {
                (button(Button::TacticsForFoes, "Tactics declare for the foes"))
            }
            (button(Button::Undo, "Undo"))
            button name="do" value=(Button::Redo) disabled[!fight.can_redo()] { "Redo" }
            @if fight.is_fighting() {
                button name="do" value=(Button::End) data-confirm="End the fight, and write the results to the sheets?" {
                    "End the fight"
                }
            }
        }
    }
}

/// What the GM can do when nobody has to choose.
pub(super) fn onward(view: View<'_>, rows: &[Row]) -> Markup {
    let fight = view.fight();
    html! {
        form #onward.row method="post" {
            @if fight.waits_for() == Prompt::Paused {
                (primary(Button::Go, "Play on"))
                (button(Button::Next, "One step"))
            } @else if fight.scene().can_start().is_ok() {
                (primary(Button::Go, "Roll initiative"))
            } @else {
                p.soft { "A fight needs someone standing on each of two sides." }
            }
        }
        @if !fight.is_fighting() && fight.round() > 0 { (spoils(view, rows)) }
    }
}

fn spoils(view: View<'_>, rows: &[Row]) -> Markup {
    let fight = view.fight();
    let profiles = rows.iter().map(|row| fight.roster.profile(row.who));
    let highest_level = profiles.filter(|profile| profile.creature.is_some()).map(|profile| profile.level).max();
    html! {
        @if view.seated.owes_xp() {
            form #award.row.fields method="post" {
                p.soft { "Hits, SP and Fate Points have gone back to the sheets." }
                (number("XP for each", "xp", fight.xp_earned(view.call.rules())))
                (primary(Button::Award, "Award XP"))
            }
        }
        form #treasure.row.fields method="post" {
            (number("Foe's level", "level", highest_level.unwrap_or(1)))
            (button(Button::Treasure, "Roll treasure"))
        }
    }
}

/// The cards under the prompt.
pub(super) fn cards(view: View<'_>, rows: &[Row], absent: &[&Listed]) -> Markup {
    let plays_anyone = rows.iter().any(|row| view.viewer.plays(row.who));
    let command_label =
        if view.is_gm() { "Any command of novus play" } else { "A command, such as: NAME: cast blessing" };
    html! {
        @if view.is_gm() { (joining(view, rows.is_empty(), absent)) }
        @if plays_anyone { (rolls(view)) }
        @if plays_anyone || view.is_gm() {
            form #command.card.row.fields method="post" {
                (line(command_label, "command", ""))
                (on_enter(Button::Say, "Send"))
                button name="do" value=(Button::Help) data-keep { "Help" }
            }
        }
        @if view.is_gm() { (history(view)) }
    }
}

fn joining(view: View<'_>, is_open: bool, absent: &[&Listed]) -> Markup {
    html! {
        details #joining.card open[is_open] {
            summary { "Add fighters" }
            div.stack.tight {
                form.row.fields method="post" {
                    (number("How many", "count", 1))
                    (select("Creature", "creature", creature_options(view.call.rules()), ""))
                    (short("Side", "side", "Foes"))
                    (short("Position", "at", "none"))
                    (check("Hidden", "hidden", 1, false))
                    (button(Button::AddCreatures, "Add creatures"))
                }
                @if !absent.is_empty() {
                    form.row.fields method="post" {
                        (select("Character", "character", absent.iter().map(|it| (&it.id, &it.name)), ""))
                        (short("Side", "side", "Party"))
                        (button(Button::Seat, "Add the character"))
                    }
                }
            }
        }
    }
}

fn rolls(view: View<'_>) -> Markup {
    let rollers = view.rollers().into_iter().map(|(rollers, name)| (view.seated.token(&rollers), name));
    let who = select("Who", "who", rollers, "");
    let skills = view.call.rules().book().skills.iter();
    let everyday = skills.filter(|it| it.combat.is_none() && it.specialised_by.is_none() && &*it.id != "spellcasting");
    let skills = everyday.map(|skill| (format!("skill|{}", skill.id), skill.name.to_string()));
    let saves = Stat::ALL.iter().map(|stat| (format!("save|{stat}"), format!("{} Save", stat.short())));
    html! {
        details #rolls.card {
            summary {
                @if view.is_gm() { "Rolls and time" } @else { "Roll a skill or Save" }
            }
            div.stack.tight {
                form.row.fields method="post" {
                    (who)
                    (select("Rolls", "test", skills.chain(saves), "skill|perception"))
                    (number("TN", "tn", view.fight().roster.rolls.average_tn))
                    @if view.is_gm() { (check("In secret", "secret", 1, false)) }
                    (button(Button::Check, "Roll"))
                }
                @if view.is_gm() {
                    form.row.fields method="post" {
                        (who)
                        (number("Feet", "feet", 10))
                        (button(Button::Fall, "Fall"))
                    }
                    (time_forms())
                }
            }
        }
    }
}

fn time_forms() -> Markup {
    let time = html! {
        label { "Time" input.short name="time" value="8 hours" required; }
    };
    html! {
        form.row.fields method="post" {
            (time)
            (select("Spent", "activity", Activity::ALL.iter().map(|it| (it, it)), Activity::Resting.id()))
            (button(Button::PassTime, "Pass time"))
        }
        form.row.fields method="post" {
            (time)
            (check("In camp", "camp", 1, false))
            (button(Button::EncounterChecks, "Encounter checks"))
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
