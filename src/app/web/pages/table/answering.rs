//! The form in which a question is answered.

use maud::{Markup, html};

use super::{
    button::Button,
    presses::{Press, no_longer_offered},
    view::View,
};
use crate::{
    app::{
        Error, Result,
        web::pages::parts::{Icon, button, dice, hidden, icon, select, with_marks},
        words::rough_percent,
    },
    dice::Die,
    fight::{Action, Offer, Pick, Picks, Who},
    odds::Danger,
    play::{Answer, Choice, Command, Prompt, Question, Response, bounds},
};

/// A smaller chance of falling is not worth the words.
const CHANCE_WORTH_TELLING: f64 = 0.005;
/// A die with more sides is typed in.
const MOST_KEYS: u8 = 20;

pub(super) fn form(view: View<'_>, question: Question) -> Markup {
    let prompt_id = view.fight().prompt_id().unwrap_or_default();
    html! {
        // A new prompt is a new form, so nothing ticked for the last one lingers.
        form.stack.tight method="post" id={ "ask-" (prompt_id) } {
            (hidden("prompt", &prompt_id))
            @match question {
                Question::Die { die, .. } => (pad(view, die)),
                Question::Spend(offer) => (spend(view, &offer)),
                Question::React(threat) => {
                    (what_is_coming(view, threat.attacker)) (one_of_several(view, threat.target))
                }
                _ => (one_of_several(view, question.who())),
            }
        }
    }
}

/// The value of the button that gives an answer.
fn giving(view: View<'_>, answer: Answer) -> String {
    Button::Answer.on(&view.seated.token(&Response::Answer(answer)))
}

/// `pad.js` writes each key into the field. `data-pad` is how many dice are wanted.
fn pad(view: View<'_>, die: Die) -> Markup {
    let has_keys = die.sides() <= MOST_KEYS;
    let so_far = view.fight().faces_so_far();
    html! {
        @if !so_far.dice.is_empty() { div.throw { small { "So far" } (dice(&so_far)) } }
        label {
            "What the dice show"
            input.faces name="faces" inputmode=(if has_keys { "none" } else { "numeric" }) autocomplete="off" autofocus
                placeholder=(if die == Die::First { "Tap both dice" } else { "Tap the die" });
        }
        div.pad data-pad=(if die == Die::First { 2 } else { 1 }) {
            @for face in (1..=die.sides()).filter(|_| has_keys) { button type="button" data-face=(face) { (face) } }
            button type="button" data-face="" aria-label="Take the last die back" { (icon(Icon::Erase)) }
        }
        div.row.fill {
            button.primary name="do" value=(Button::Faces) data-enter { "Enter" }
            button name="do" value=(giving(view, Answer::Auto)) data-key="t" { "Roll it for me" }
        }
    }
}

fn what_is_coming(view: View<'_>, attacker: Who) -> Markup {
    let fight = view.fight();
    let plan = fight.describe_plan(attacker, &fight.scene().state[attacker].turn.plan, view.viewer);
    // A trap is set off in its victim's name.
    let is_another = fight.waits_for().who() != Some(attacker);
    html! { @if let Some(plan) = plan.filter(|_| is_another) { small { "Declared: " (plan) "." } } }
}

fn one_of_several(view: View<'_>, who: Who) -> Markup {
    let choices = view.fight().choices_for(view.viewer, false);
    html! {
        ul.actions {
            @for (nth, choice) in choices.iter().enumerate() { (answer(view, who, choice, nth == 0)) }
        }
    }
}

fn answer(view: View<'_>, who: Who, choice: &Choice, is_first: bool) -> Markup {
    let Response::Answer(answer) = &choice.response else { return html! {} };
    let fight = view.fight();
    let defence = if let Answer::Defend(defence) = answer { Some(Action::Defend(*defence)) } else { None };
    let explanation = defence.as_ref().map(|it| fight.explain(who, it, view.viewer)).unwrap_or_default();
    let is_keeping = *answer == Answer::No && matches!(fight.waits_for(), Prompt::Ask(Question::React(_)));
    let own_plan = is_keeping.then(|| fight.describe_plan(who, &fight.scene().state[who].turn.plan, view.viewer));
    html! {
        li data-about=[defence.and_then(|it| view.about(who, &it))] {
            button.action name="do" value=(giving(view, answer.clone())) autofocus[is_first] {
                span.what {
                    b { (choice.label) }
                    small { (with_marks(own_plan.flatten().as_ref().unwrap_or(&choice.note))) }
                }
                @if let Some(it) = fight.danger_after(answer, view.viewer) { (danger(it)) }
            }
            @if !explanation.is_empty() { small.explained { (view.terms().text(&explanation)) } }
        }
    }
}

fn danger(danger: Danger) -> Markup {
    html! {
        span.odds.against {
            span { b { (rough_percent(danger.hit)) } small { " to be hit" } }
            small {
                @if danger.mean_damage > 0.0 { (format!("{:.0} dmg", danger.mean_damage)) }
                @if danger.fall >= CHANCE_WORTH_TELLING { " · " (rough_percent(danger.fall)) " to fall" }
            }
        }
    }
}

fn spend(view: View<'_>, offer: &Offer) -> Markup {
    let scene = view.fight().scene();
    html! {
        div.row.fill {
            button.primary name="do" value=(giving(view, Answer::Auto)) data-key="t" { "Pick the best for me" }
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
                        @let points = (boon.cost..=offer.points + offer.head_points).take(MOST_KEYS.into());
                        (select("Points", &format!("points.{}", boon.id), points.map(|it| (it, it)), ""))
                    }
                }
            }
        }
        div.at-hand.row.fill { button name="do" value=(Button::Spend) data-enter { "Take those ticked" } }
    }
}

impl Press<'_> {
    pub fn answer(&self) -> Result<Command> {
        let who = self.asked()?;
        let choices = self.view.fight().choices_for(self.view.viewer, false);
        match choices.into_iter().find(|choice| self.view.seated.token(&choice.response) == self.subject) {
            Some(Choice { response: Response::Answer(answer), .. }) => Ok(Command::Answer(who, answer)),
            _ => Err(no_longer_offered()),
        }
    }

    pub fn spend(&self) -> Result<Command> {
        let who = self.asked()?;
        let Prompt::Ask(Question::Spend(offer)) = self.view.fight().waits_for() else {
            return Err(no_longer_offered());
        };
        let picks: Picks = self.form.all("pick").map(|id| self.pick(&offer, id)).collect::<Result<_>>()?;
        if picks.is_empty() {
            return Err(Error::Refused("nothing is ticked yet".into()));
        }
        Ok(Command::Answer(who, Answer::Picks(picks)))
    }

    fn pick(&self, offer: &Offer, id: &str) -> Result<Pick> {
        let mut affordable = self.view.fight().scene().affordable(offer);
        let (index, boon) = affordable.find(|(_, boon)| *boon.id == *id).ok_or_else(no_longer_offered)?;
        let points = self.optional_number(&format!("points.{id}"), &bounds::POINTS)?;
        Ok(Pick { index, points: points.unwrap_or(boon.cost) })
    }
}
