//! The panel that says what the table is waiting for, and in which a question is answered.

use maud::{Markup, html};

use super::{
    aid, awards,
    button::Button,
    declaring, downtime,
    tools::{self, Absent},
    view::View,
};
use crate::{
    app::web::pages::parts::{button, hidden, primary},
    fight::{Action, Offer},
    play::{Answer, Prompt, Question, Response, Row},
};

pub(super) fn panel(view: View<'_>, rows: &[Row], absent: &[&Absent]) -> Markup {
    let fight = view.fight();
    let prompt = fight.waits_for();
    let own = prompt.who().filter(|&who| view.viewer.plays(who));
    let is_playing = |row: &Row| view.viewer.plays(row.who) && view.present().any(|who| who == row.who);
    let has_no_seat = !view.is_gm() && !rows.iter().any(is_playing);
    html! {
        section #prompt.card.prompt.yours[own.is_some()].stack.tight {
            h2 aria-live="polite" { (view.terms().text(&fight.prompt_for(view.viewer))) }
            @if let Some((who, prompt_id)) = own.zip(fight.prompt_id()) {
                @let draft = fight.draft(who);
                // A new prompt or a longer plan is a new form, so nothing ticked for the last one lingers.
                form.stack.tight method="post" id={ "ask-" (prompt_id) "-" (draft.plan.actions.len()) } {
                    (hidden("prompt", prompt_id))
                    @match prompt {
                        Prompt::Ask(question) => (answers(view, question)),
                        _ => (declaring::form(view, who, &draft)),
                    }
                }
            } @else if view.is_gm() {
                (tools::onward(view, absent))
            }
            (aid::call_for_help(view))
            (downtime::asked_roll(view))
            (awards::levels_due(view))
            @if has_no_seat { (sit_down(absent)) }
        }
    }
}

fn sit_down(absent: &[&Absent]) -> Markup {
    html! {
        form.row method="post" {
            @for character in absent {
                (primary(Button::Seat.on(&character.id), &format!("Sit down as {}", character.name)))
            }
            @if absent.is_empty() { a.button href="/" { "Take or build a character" } }
        }
    }
}

/// The value of the button that gives an answer.
fn giving(view: View<'_>, answer: Answer) -> String {
    Button::Answer.on(&view.seated.token(&Response::Answer(answer)))
}

fn answers(view: View<'_>, question: Question) -> Markup {
    match question {
        Question::Die { .. } => dice(view),
        Question::Spend(offer) => spend(view, &offer),
        _ => one_of_several(view),
    }
}

fn dice(view: View<'_>) -> Markup {
    html! {
        div.row.fields {
            label.grow {
                "What the dice show"
                input name="faces" inputmode="decimal" placeholder="7 4" autocomplete="off" autofocus;
            }
            button.primary name="do" value=(Button::Faces) data-enter { "Enter" }
            (button(giving(view, Answer::Auto), "Roll it for me"))
        }
    }
}

fn one_of_several(view: View<'_>) -> Markup {
    let choices = view.fight().choices_for(view.viewer, false);
    html! {
        div.row {
            @for (nth, choice) in choices.iter().enumerate() {
                div.choice {
                    @let token = view.seated.token(&choice.response);
                    button name="do" value=(Button::Answer.on(&token)) autofocus[nth == 0] {
                        (choice.label)
                        @if !choice.note.is_empty() { small { (choice.note) } }
                    }
                    @if let Response::Answer(Answer::Defend(defence)) = choice.response {
                        @if let Some(who) = view.fight().waits_for().who() {
                            @let explained = view.fight().explain(who, &Action::Defend(defence), view.viewer);
                            small { (view.terms().text(&explained)) }
                        }
                    }
                }
            }
        }
    }
}

fn spend(view: View<'_>, offer: &Offer) -> Markup {
    let scene = view.fight().scene();
    html! {
        div.row {
            button.primary name="do" value=(Button::Spend) data-enter { "Take those ticked" }
            (button(giving(view, Answer::Auto), "Pick the best for me"))
            @if view.viewer.may_decline(Question::Spend(*offer)) { (button(giving(view, Answer::No), "Spend none")) }
        }
        ul.list {
            @for (_, boon) in scene.affordable(offer) {
                li.offer {
                    label.check {
                        input type="checkbox" name="pick" value=(boon.id);
                        span {
                            b { (boon.name) } " (" (boon.cost) @if boon.scales { " or more" } ")"
                            small { (view.terms().text(&scene.describe_boon(offer, boon))) }
                        }
                    }
                    @if boon.scales && offer.points > boon.cost {
                        input type="number" name={ "points." (boon.id) } value=(boon.cost) min=(boon.cost)
                            aria-label={ "Points for " (boon.name) };
                    }
                }
            }
        }
    }
}
