//! The GM's controls for the fighters that he has selected.

use maud::{Markup, html};

use super::{
    button::Button,
    fighter,
    playing::{SWITCHES, standing_answers, switch},
    presses::Press,
    view::View,
};
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{Icon, button, icon_button, number, on_enter, portrait_buttons, select, short},
            request::piece,
            services::{pictures::Sitter, tables::Deed},
        },
    },
    field::Point,
    fight::Who,
    play::{Adjustment, Command, Directive, Figure, Lifting, Modifier, Row, Setting, bounds},
    rules::{Aspect, Condition},
    text::list,
};

const FIGURES: [(Figure, &str); 6] = [
    (Figure::Hits, "Hits"),
    (Figure::SpellPoints, "SP"),
    (Figure::FatePoints, "Fate Points"),
    (Figure::Ap, "AP"),
    (Figure::Initiative, "Initiative"),
    (Figure::Bleeding, "Bleeding"),
];
const DURATIONS: [&str; 9] =
    ["1 round", "2 rounds", "3 rounds", "5 rounds", "1 minute", "10 minutes", "1 hour", "8 hours", "1 day"];
/// More than so many are counted, and not named.
const MOST_NAMED: usize = 3;

pub(super) fn draw(view: View<'_>, rows: &[Row]) -> Markup {
    let selected = view.selected();
    let dock = html! {
        section #dock.dock data-panel="fight" aria-label="The selected fighters" {
            @if selected.is_empty() {
                form #select-side.row method="post" {
                    span.soft { "Select fighters in the list, to change them." }
                    (button(Button::SelectFoes, "All the foes"))
                    (button(Button::SelectParty, "The party"))
                }
            } @else {
                (controls(view, &selected, rows))
            }
        }
    };
    piece("dock", dock)
}

fn controls(view: View<'_>, selected: &[Who], rows: &[Row]) -> Markup {
    let token = &view.token_of_all(selected);
    let conditions = view.fight().roster.conditions.iter().map(|(condition, rule)| (condition, &rule.name));
    html! {
        (heading(view, selected, rows))
        div.row.apart {
            form #change-hits.row.fields method="post" {
                label { "Hits" input type="number" name="hits" data-key="d"; }
                (on_enter(Button::Damage.on(token), "Damage"))
                (button(Button::Heal.on(token), "Heal"))
            }
            form #change-condition.row.fields method="post" {
                (select("Condition", "condition", conditions, ""))
                (duration())
                (on_enter(Button::AddCondition.on(token), "Add"))
                (button(Button::LiftCondition.on(token), "Lift"))
            }
        }
        form #switches.row method="post" {
            @for it in SWITCHES { (switch(view, selected, it)) }
            (button(Button::Remove.on(token), "Remove"))
            @if let [only] = selected {
                (button(Button::Look.on(token), "Look"))
                @if let Some(id) = view.seated.character_of(*only) { a.button href={ "/characters/" (id) } { "Sheet" } }
            }
        }
        details #further-changes {
            summary { "Figures, modifiers, questions and portrait" }
            div.stack.tight { (further_changes(view, selected, token)) }
        }
    }
}

fn heading(view: View<'_>, selected: &[Who], rows: &[Row]) -> Markup {
    let only = rows.iter().find(|row| selected == [row.who]);
    html! {
        form #selected.row method="post" {
            @for &who in selected.iter().take(MOST_NAMED) { (fighter::portrait(view, who)) }
            h2 {
                @if selected.len() > MOST_NAMED { (selected.len()) " fighters" }
                @else { (list(selected.iter().map(|&who| view.fight().roster.name(who)), "and")) }
            }
            @if let Some(figures) = only.and_then(|row| row.figures.as_ref()) {
                small {
                    (figures.hits) " / " (figures.full_hits) " hits"
                    @if view.fight().is_fighting() { " · " (figures.ap) " AP" }
                    @if figures.fate_points > 0 { " · " (figures.fate_points) " Fate" }
                }
            }
            (icon_button(Button::SelectNobody, Icon::Close, "Select nobody"))
        }
    }
}

fn duration() -> Markup {
    select("For", "for", [("", "until lifted")].into_iter().chain(DURATIONS.map(|time| (time, time))), "")
}

fn further_changes(view: View<'_>, selected: &[Who], token: &str) -> Markup {
    let aspects = Aspect::ALL.iter().filter(|&&aspect| aspect != Aspect::SameSkill);
    let Some(&first) = selected.first() else { return html! {} };
    html! {
        form #change-figure.row.fields method="post" {
            (select("Figure", "figure", FIGURES, ""))
            (number("To", "to", ""))
            (button(Button::SetFigure.on(token), "Set"))
        }
        form #change-modifiers.row.fields method="post" {
            (number("Modifier", "by", ""))
            (select("To", "aspect", aspects.map(|aspect| (aspect, aspect.words())), ""))
            (duration())
            (on_enter(Button::AddModifier.on(token), "Apply"))
            (button(Button::ClearModifiers.on(token), "Clear"))
        }
        @if view.fight().scene().state[first].at.is_some() {
            form #change-place.row.fields method="post" {
                (short("Position", "at", "10,5"))
                (button(Button::Place.on(token), "Place"))
            }
        }
        (standing_answers(view, first, token))
        @if let Some(sitter) = fighter::sitter(view, first).filter(|_| selected.len() == 1) {
            div.row {
                (portrait_buttons(view.call, &sitter, view.screen.portraits.of(&sitter).is_some()))
                @if matches!(sitter, Sitter::Creature(_)) { small { "It is for all of his kind." } }
            }
        }
    }
}

impl Press<'_> {
    /// The fighters that the button is for: one, or all who were selected when it was drawn.
    fn subjects(&self) -> Result<Vec<Who>> {
        let selected = self.view.selected();
        if selected.len() > 1 && self.view.token_of_all(&selected) == self.subject {
            return Ok(selected);
        }
        Ok(vec![self.fighter(self.subject)?])
    }

    /// Of several, those for whom it would be refused are left out.
    fn adjust_those(&self, fits: impl Fn(Who) -> bool, adjustment: Adjustment) -> Result<Deed> {
        let mut fighters = self.subjects()?;
        if fighters.iter().any(|&who| fits(who)) {
            fighters.retain(|&who| fits(who));
        }
        Ok(Directive::Adjust(fighters, adjustment).into())
    }

    /// If the button names one of them who was dragged, the others keep their places round him.
    fn placing(&self) -> Result<Deed> {
        let (state, spot): (_, Point) = (self.view.fight().scene().state, self.form.value("at")?);
        let [_, _, dragged, _] = self.form.pressed();
        let mut fighters = self.subjects()?;
        fighters.retain(|&who| state[who].is_present());
        let from = self.fighter(dragged).ok().and_then(|who| state[who].at).filter(|_| fighters.len() > 1);
        let Some(from) = from else { return self.adjust_those(|who| state[who].is_present(), Adjustment::Place(spot)) };
        let by = spot.east(-from.x).south(-from.y);
        // Those in front go first, so that nobody finds his new spot taken.
        let lead = |&who: &Who| state[who].at.map_or(0.0, |at| at.x * by.x + at.y * by.y);
        fighters.sort_by(|one, other| lead(other).total_cmp(&lead(one)));
        Ok(Directive::Adjust(fighters, Adjustment::Shift(by)).into())
    }

    pub fn adjustment(&self, button: Button) -> Result<Deed> {
        let state = self.view.fight().scene().state;
        let adjustment = match button {
            Button::Damage => Adjustment::Damage { hits: self.number("hits", &bounds::AMOUNT)?, kind: None },
            Button::Heal => Adjustment::Heal(self.number("hits", &bounds::AMOUNT)?),
            Button::AddCondition => Adjustment::Impose { condition: self.condition()?, rounds: self.duration()? },
            Button::AddModifier => Adjustment::Modify(self.modifier()?),
            Button::Place => return self.placing(),
            Button::SetFigure => {
                let figure: Figure = self.form.value("figure")?;
                let set = Adjustment::Set(figure, self.number("to", &figure.bounds())?);
                return self.adjust_those(|who| figure == Figure::Hits || state[who].is_present(), set);
            }
            Button::LiftCondition => {
                let condition = self.condition()?;
                let lift = Adjustment::Lift(Lifting::Condition(condition));
                return self.adjust_those(|who| state[who].is_present() && state[who].totals.has(condition), lift);
            }
            Button::ClearModifiers => {
                let has_any = |who: Who| state[who].statuses.iter().any(|status| status.is_modifier());
                return self.adjust_those(has_any, Adjustment::Lift(Lifting::AllModifiers));
            }
            Button::Remove => return self.adjust_those(|_| true, Adjustment::Remove),
            _ => return Err(Error::Missing("button")),
        };
        self.adjust_those(|who| state[who].is_present(), adjustment)
    }

    fn duration(&self) -> Result<Option<i32>> {
        self.form.has("for").then(|| self.form.read_with("for", bounds::read_duration)).transpose()
    }

    fn condition(&self) -> Result<Condition> {
        self.form.read_with("condition", |typed| self.view.fight().roster.find_condition(typed))
    }

    fn modifier(&self) -> Result<Modifier> {
        Ok(Modifier {
            to: self.form.value("aspect")?,
            by: self.number("by", &bounds::MODIFIER)?,
            rounds: self.duration()?,
            next_roll_only: false,
            label: None,
        })
    }

    pub fn set(&self, setting: Setting) -> Result<Deed> {
        Ok(Command::Set(self.subjects()?, setting).into())
    }

    /// Coming into view is something that happens in the game, so it is a step, and an undo hides them again.
    pub fn hide_or_reveal(&self) -> Result<Deed> {
        let mut hidden = self.subjects()?;
        hidden.retain(|&who| self.view.fight().control(who).hidden);
        if self.switches_on() || hidden.is_empty() {
            return self.set(Setting::Hidden(self.switches_on()));
        }
        Ok(Directive::Reveal(hidden).into())
    }
}
