//! One fighter's card, with its controls.

use maud::{Markup, html};

use super::{button::Button, view::View};
use crate::{
    app::web::pages::parts::{button, hidden, instant, number, on_enter, select, short},
    fight::Who,
    play::{Control, Figure, Matter, Row, Standing, Viewer},
    rules::{Aspect, Condition},
    text::Id,
};

const FIGURES: [(Figure, &str); 6] = [
    (Figure::Hits, "Hits"),
    (Figure::SpellPoints, "SP"),
    (Figure::FatePoints, "Fate Points"),
    (Figure::Ap, "AP"),
    (Figure::Initiative, "Initiative"),
    (Figure::Bleeding, "Bleeding"),
];

pub(super) fn card(view: View<'_>, row: &Row) -> Markup {
    let fight = view.fight();
    let is_foe = fight.roster.opposes_party(row.who);
    let is_asked = fight.waits_for().who() == Some(row.who);
    html! {
        li.fighter.foe[is_foe].now[is_asked].down[!row.standing]
            id={ "f-" (row.handle) } aria-current=[is_asked.then_some("true")]
        {
            span.ip title="Initiative" {
                @if let Some(ip) = row.initiative { (ip) }
            }
            div.row.between {
                span {
                    b { (row.name) } " " small { (row.side) }
                    @if view.is_gm() { (tags(fight.control(row.who))) }
                }
                @if let Some(figures) = &row.figures {
                    span.hits { b { (figures.hits) } small { " / " (figures.full_hits) " hits" } }
                }
            }
            @if let Some(figures) = &row.figures {
                meter.low[figures.hits * 3 < figures.full_hits]
                    value=(figures.hits.max(0)) max=(figures.full_hits) aria-label={ (row.name) "'s hits" } {}
            }
            small { (view.terms().text(&small_print(view, row).join(" · "))) }
            div.states {
                @for condition in &row.conditions {
                    span.tag.warn[!condition.starts_with('+')] {
                        @if condition == "down" { (view.terms().term("hits", condition)) }
                        @else { (view.terms().text(condition)) }
                    }
                    " "
                }
                @if let Some(plan) = &row.plan { small { "▸ " (view.terms().text(plan)) } }
            }
            @if view.viewer.plays(row.who) { (controls(view, row)) }
        }
    }
}

fn tags(control: &Control) -> Markup {
    let tags = [
        ("tactics", control.auto),
        ("hidden", control.hidden),
        ("withheld", control.withheld),
        ("real dice", control.typed),
    ];
    html! {
        @for (label, applies) in tags {
            @if applies { " " span.tag { (label) } }
        }
    }
}

fn small_print(view: View<'_>, row: &Row) -> Vec<String> {
    let fight = view.fight();
    let mut parts = Vec::new();
    if let Some(figures) = &row.figures {
        parts.push(format!("DEF {}", figures.def));
        parts.push(format!("AR {}", figures.ar));
        if fight.is_fighting() {
            parts.push(format!("{} AP", figures.ap));
        }
        if figures.full_spell_points > 0 {
            parts.push(format!("{}/{} SP", figures.spell_points, figures.full_spell_points));
        }
        if figures.fate_points > 0 {
            parts.push(format!("{} Fate", figures.fate_points));
        }
    }
    if let Some(at) = row.at {
        parts.push(format!("at {at}"));
    }
    let from = viewpoint(view).filter(|&from| from != row.who);
    if let Some(feet) = from.and_then(|from| fight.scene().distance(from, row.who)) {
        parts.push(format!("{feet}' away"));
    }
    parts
}

/// The fighter from whom distances are given: the viewer's own, or else the one who is to choose.
fn viewpoint(view: View<'_>) -> Option<Who> {
    if let Viewer::Player(own) = view.viewer
        && let Some(&first) = own.first()
    {
        return Some(first);
    }
    view.fight().waits_for().who().filter(|&who| view.fight().is_seen(who, view.viewer))
}

fn controls(view: View<'_>, row: &Row) -> Markup {
    let token = view.token(row.who);
    let control = view.fight().control(row.who);
    html! {
        details id={ "tools-" (row.handle) } {
            summary aria-label={ "Controls for " (row.name) } {
                @if view.is_gm() { "Change" } @else { "Settings" }
            }
            div.stack.tight {
                @if view.is_gm() { (overrides(view, &token, row)) }
                form.row method="post" {
                    (switch(Button::RealDice, &token, "Real dice", control.typed))
                    (switch(Button::Tactics, &token, "Tactics", control.auto))
                    @if view.is_gm() {
                        (switch(Button::Hidden, &token, "Hidden", control.hidden))
                        (switch(Button::Withheld, &token, "Withheld", control.withheld))
                        (button(Button::Look.on(&token), "Look"))
                        (button(Button::Remove.on(&token), "Remove"))
                    }
                    @if let Some(id) = view.seated.character_of(row.who) {
                        a.button href={ "/characters/" (id) } { "Sheet" }
                    }
                }
                div.row {
                    @for &matter in Matter::ALL { (standing_answer(view, &token, matter, control)) }
                }
            }
        }
    }
}

fn overrides(view: View<'_>, token: &str, row: &Row) -> Markup {
    let conditions = Condition::ALL.iter().map(|&condition| (condition, view.fight().roster.condition_name(condition)));
    let aspects = Aspect::ALL.iter().filter(|&&aspect| aspect != Aspect::SameSkill);
    html! {
        form.row.fields method="post" {
            (number("Hits", "hits", ""))
            (on_enter(Button::Damage.on(token), "Damage"))
            (button(Button::Heal.on(token), "Heal"))
        }
        form.row.fields method="post" {
            (select("Figure", "figure", FIGURES, ""))
            (number("To", "to", ""))
            (button(Button::SetFigure.on(token), "Set"))
        }
        form.row.fields method="post" {
            (select("Condition", "condition", conditions, ""))
            (short("For", "for", "2 rounds"))
            (on_enter(Button::AddCondition.on(token), "Add"))
            (button(Button::LiftCondition.on(token), "Lift"))
        }
        form.row.fields method="post" {
            (number("Modifier", "by", ""))
            (select("To", "aspect", aspects.map(|aspect| (aspect, aspect.words())), ""))
            (short("For", "for", "1 round"))
            (on_enter(Button::AddModifier.on(token), "Apply"))
            (button(Button::ClearModifiers.on(token), "Clear"))
        }
        @if row.at.is_some() {
            form.row.fields method="post" {
                (short("Position", "at", "10,5"))
                (button(Button::Place.on(token), "Place"))
            }
        }
    }
}

fn switch(button: Button, token: &str, label: &str, is_on: bool) -> Markup {
    html! {
        button name="do" value={ (button.on(token)) "|" (!is_on) } aria-pressed=(is_on) { (label) }
    }
}

fn standing_answer(view: View<'_>, token: &str, matter: Matter, control: &Control) -> Markup {
    let mut answers = vec![(Standing::Ask, "Ask me"), (Standing::Auto, "Tactics decide"), (Standing::Never, "Never")];
    if matter == Matter::Fate {
        answers.push((Standing::Always, "Ask every roll"));
    }
    answers.retain(|&(standing, _)| view.viewer.may_set(matter, standing));
    let chosen = control.standing.get(&matter).copied().unwrap_or_default();
    let fields = html! {
        (hidden("matter", matter))
        (select(&Id::title(matter.id()), "answer", answers, chosen.id()))
    };
    instant(Button::StandingAnswer.on(token), fields)
}
