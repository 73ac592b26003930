//! The controls for how fighters are played: by whom, with whose dice, and what they are asked.

use maud::{Markup, html};

use super::{button::Button, view::View};
use crate::{
    app::web::pages::parts::{hidden, instant, select},
    fight::Who,
    play::{Control, Matter, Standing},
};

/// A setting that is on or off.
pub(super) struct Switch {
    button: Button,
    label: &'static str,
    is_on: fn(&Control) -> bool,
}

const TACTICS: Switch = Switch { button: Button::Tactics, label: "Tactics", is_on: |control| control.auto };
const REAL_DICE: Switch = Switch { button: Button::RealDice, label: "Real dice", is_on: |control| control.typed };
pub(super) const SWITCHES: [Switch; 4] = [
    TACTICS,
    REAL_DICE,
    Switch { button: Button::Hidden, label: "Hidden", is_on: |control| control.hidden },
    Switch { button: Button::Withheld, label: "Withheld", is_on: |control| control.withheld },
];

/// It is on if it is on for them all.
pub(super) fn switch(view: View<'_>, fighters: &[Who], Switch { button, label, is_on }: Switch) -> Markup {
    let token = &view.token_of_all(fighters);
    let is_on = fighters.iter().all(|&who| is_on(view.fight().control(who)));
    html! {
        button name="do" value={ (button.on(token)) "|" (!is_on) } aria-pressed=(is_on) { (label) }
    }
}

/// They show the first fighter's answers.
pub(super) fn standing_answers(view: View<'_>, first: Who, token: &str) -> Markup {
    html! {
        div.row {
            @for &matter in Matter::ALL { (standing_answer(view, token, matter, view.fight().control(first))) }
        }
    }
}

fn standing_answer(view: View<'_>, token: &str, matter: Matter, control: &Control) -> Markup {
    let (label, asking): (&str, &[(Standing, &str)]) = match matter {
        Matter::Cancel => (
            "Cancelling into a defence",
            &[(Standing::Sparingly, "Ask if it is close"), (Standing::Ask, "Ask every time")],
        ),
        Matter::Targets => {
            ("New targets", &[(Standing::Sparingly, "Ask, unless mine fell"), (Standing::Ask, "Ask every time")])
        }
        Matter::Fate => (
            "Fate Points",
            &[
                (Standing::Sparingly, "Ask, but seldom for attacks"),
                (Standing::Ask, "Ask if one would help"),
                (Standing::Always, "Ask at every roll"),
            ],
        ),
        Matter::Counter => ("Counterspells", &[(Standing::Ask, "Ask me")]),
        Matter::Boons => {
            ("Boons and Snags", &[(Standing::Sparingly, "Ask for Boons only"), (Standing::Ask, "Ask for both")])
        }
    };
    let answers = asking.iter().copied().chain([(Standing::Auto, "Tactics decide"), (Standing::Never, "Never")]);
    let answers: Vec<_> = answers.filter(|&(standing, _)| view.viewer.may_set(matter, standing)).collect();
    let chosen = control.standing.get(&matter).copied().filter(|it| answers.iter().any(|(standing, _)| standing == it));
    let fields = html! {
        (hidden("matter", matter))
        (select(label, "answer", answers, chosen.unwrap_or_default().id()))
    };
    instant(Button::StandingAnswer.on(token), fields)
}

/// For a player: the settings of each fighter of his.
pub(super) fn own(view: View<'_>) -> Markup {
    html! {
        @for who in view.present().filter(|&who| view.viewer.plays(who)) {
            @let token = view.token(who);
            section.card.stack.tight id={ "settings-" (token) } {
                h2 { "How " (view.fight().roster.name(who)) " is played" }
                form.row method="post" {
                    (switch(view, &[who], REAL_DICE))
                    (switch(view, &[who], TACTICS))
                }
                small { "With real dice you roll your own and tap in the faces. With tactics, novus plays for you." }
                (standing_answers(view, who, &token))
            }
        }
    }
}
