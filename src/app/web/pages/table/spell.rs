//! Putting a spell together with pickers: its Casting Options, altering it through its Base, and Improv Casting.

use maud::{Markup, html};

use super::{
    actions::Offered,
    aid,
    button::Button,
    declaring::{Declaring, odds},
    manner,
    presses::{Press, no_longer_offered},
    view::View,
};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{
                Icon, about, button, casting_options, casting_request, element_picker, hidden, icon_button, mark,
                select, sentence,
            },
            services::tables::ForOccasion,
        },
    },
    fight::{Action, Who},
    magic::{Recipe, Request, Source, Spellbook},
    play::{Choice, Draft},
    rules::Kind,
    rules::Part,
    text::Id,
};

/// A spell that he knows, or a form that he can improvise.
struct Startpoint {
    /// The value of its option. The names of its fields begin with this, so those of another spell are passed over.
    key: String,
    name: String,
    source: Source,
}

fn startpoints(book: &Spellbook) -> Vec<Startpoint> {
    let mut all = Vec::new();
    for known in &book.spells {
        let id = known.spell.id.to_string();
        all.push(Startpoint { key: key_of_known(&id), name: known.spell.name.to_string(), source: Source::Known(id) });
    }
    for known in &book.bases {
        for (id, form) in known.forms() {
            let recipe = Recipe { base: known.base.id.clone(), form: id.clone(), ..Recipe::default() };
            let name = format!("Improvise {}: {}", known.base.name, form.name);
            all.push(Startpoint {
                key: format!("form.{}.{id}", known.base.id),
                name,
                source: Source::Improvised(recipe),
            });
        }
    }
    all
}

fn key_of_known(id: &str) -> String {
    format!("known.{id}")
}

impl Startpoint {
    fn is_start_of(&self, request: &Request) -> bool {
        match (&self.source, &request.source) {
            (Source::Improvised(own), Source::Improvised(recipe)) => own.base == recipe.base && own.form == recipe.form,
            (own, source) => own == source,
        }
    }
}

fn opening(view: View<'_>, who: Who, key: &str) -> String {
    format!("{}|{key}", Button::ShapeSpell.on(&view.token(who)))
}

pub(super) fn improvise_button(view: View<'_>, who: Who) -> Markup {
    let all = startpoints(&view.fight().roster.profile(who).spellbook);
    let first_form = all.iter().find(|it| matches!(it.source, Source::Improvised(_)));
    first_form.map(|form| button(opening(view, who, &form.key), "Improvise a spell")).unwrap_or_default()
}

/// Opens the pickers for a choice, if it is a known spell that can be changed.
pub(super) fn adjust_button(view: View<'_>, who: Who, choice: &Choice) -> Markup {
    let Some(Action::Cast(cast)) = choice.action() else { return html! {} };
    let book = &view.fight().roster.profile(who).spellbook;
    let known = book.spells.iter().find(|known| known.spell.id == cast.casting.id && cast.casting.scroll.is_none());
    let Some(spell) = known.map(|known| &known.spell) else { return html! {} };
    let has_base = book.form_of(&Source::Known(spell.id.to_string())).is_some();
    html! {
        @if (has_base || !spell.options.is_empty() || spell.elements.len() > 1) && request(view, who).is_none() {
            @let value = opening(view, who, &key_of_known(&spell.id));
            (icon_button(value, Icon::Sliders, &format!("Change {}", spell.name)))
        }
    }
}

/// The spell that the viewer is putting together for a fighter.
pub(super) fn request(view: View<'_>, who: Who) -> Option<&Request> {
    let spell = view.screen.selection.spell.as_ref()?;
    (spell.occasion == view.occasion_to_cast(who)).then_some(&spell.chosen)
}

/// How many targets that spell is paid for. It is 0 if there is no such spell.
pub(super) fn most_targets(view: View<'_>, who: Who) -> usize {
    let casting = request(view, who).and_then(|request| view.fight().scene().casting(who, request).ok());
    casting.map_or(0, |casting| casting.shape.targets as usize)
}

/// That spell at a target, or why it cannot be cast.
pub(super) fn choice(view: View<'_>, who: Who, target: Who) -> Option<std::result::Result<Choice, String>> {
    let request = request(view, who)?;
    let draft = if view.fight().is_fighting() { view.fight().draft(who) } else { Draft::default() };
    Some(view.fight().choice_to_cast(who, &draft, request, target, view.viewer))
}

/// None unless he has opened it.
pub(super) fn picker(view: View<'_>, who: Who, targets: &[Who]) -> Option<Markup> {
    let request = request(view, who)?;
    let book = &view.fight().roster.profile(who).spellbook;
    let all = startpoints(book);
    let start = all.iter().find(|it| it.is_start_of(request))?;
    Some(html! {
        div #spell-picker.spell-picker.stack.tight {
            form #spell.stack.tight method="post" data-auto {
                (hidden("do", Button::ShapeSpell.on(&view.token(who))))
                (select("Spell", "spell", all.iter().map(|it| (&it.key, &it.name)), &start.key))
                (fields(view, book, start, request))
            }
            @if most_targets(view, who) > 1 { (further_targets(view, who)) }
            form #cast-it.stack.tight method="post" aria-live="polite" {
                @if let Some(prompt_id) = view.fight().prompt_id().filter(|_| view.asked() == Some(who)) {
                    (hidden("prompt", prompt_id))
                }
                (outcome(view, who, request, targets))
                div { (button(Button::CloseSpell, "Back to the list")) }
            }
        }
    })
}

fn further_targets(view: View<'_>, who: Who) -> Markup {
    if !view.fight().is_fighting() {
        return html! { p.bad { "Between fights, a tap casts it on one target only." } };
    }
    let (draft, target) = (&view.fight().draft(who), view.target_of(who));
    let paid_for = most_targets(view, who);
    let chosen = 1 + draft.manner.further_targets.iter().filter(|&&other| other != target).count();
    html! {
        (manner::further_targets(Declaring { view, who, draft, target }))
        @if chosen < paid_for { p.bad { "You are paying for " (paid_for) " targets, and have chosen " (chosen) "." } }
    }
}

fn fields(view: View<'_>, book: &Spellbook, start: &Startpoint, request: &Request) -> Markup {
    let prefix = format!("{}.", start.key);
    let known = book.spells.iter().find(|known| start.key == key_of_known(&known.spell.id));
    let values = |&part: &Part| (part, book.values_for(&start.source, part, &view.fight().roster.magic));
    let parts: Vec<_> = Part::ALL.iter().map(values).filter(|(_, values)| !values.is_empty()).collect();
    html! {
        @if let Some(known) = known { (casting_options(known, &prefix, Some(request))) }
        @if !parts.is_empty() {
            small {
                (view.terms().text(if known.is_some() { "Alter it through its Spell Base" } else { "Improv Casting" }))
            }
        }
        div.row.fields {
            @for (part, values) in parts {
                @let options = values.into_iter().map(|value| (value.to_string(), part.show(value)));
                @let options = [(String::new(), "as it is".to_owned())].into_iter().chain(options);
                @let chosen = request.part(part).map(|value| value.to_string()).unwrap_or_default();
                (select(&Id::title(part.id()), &format!("{prefix}part.{part}"), options, &chosen))
            }
            @if let Some(form) = book.form_of(&start.source).filter(|_| known.is_none()) {
                (element_picker(&form.elements, &prefix, request.element))
            }
        }
    }
}

/// Its price, and a button that casts it at each target.
fn outcome(view: View<'_>, who: Who, request: &Request, targets: &[Who]) -> Markup {
    let fight = view.fight();
    let casting = match fight.scene().casting(who, request) {
        Ok(casting) => casting,
        Err(reason) => return html! { p.bad { (sentence(reason)) } },
    };
    let (mut choices, mut refusals) = (Vec::new(), Vec::new());
    for outcome in targets.iter().filter_map(|&target| choice(view, who, target)) {
        match outcome {
            Ok(choice) => choices.push(choice),
            Err(reason) => refusals.push(reason),
        }
    }
    // A spell that is aimed at nobody is the same choice for every target.
    choices.dedup();
    html! {
        p #spell-price.price data-about=(about(Kind::Spell, &casting.id)) {
            span { (view.terms().text("CTN")) " " b { (casting.ctn.total()) (mark(casting.ctn.rests_on_stand_in())) } }
            span {
                b { (casting.sp) (mark(casting.has_stand_in_price)) } " of " (fight.scene().state[who].mana.points) " SP"
            }
            @if let Some(first) = choices.first().filter(|_| !fight.is_fighting()) { (odds(first)) }
        }
        @match (choices.first(), refusals.first()) {
            (None, Some(reason)) => p.bad { (sentence(reason)) },
            (Some(choice), _) if fight.is_fighting() => {
                @let declaring = Declaring { view, who, draft: &fight.draft(who), target: view.target_of(who) };
                @let label = format!("Cast {}", casting.name);
                @let offered = Offered { choice: choice.clone(), label, keeps_open: false };
                ul.actions { (declaring.row(&offered, false)) }
            }
            _ => (aid::buttons(view, who, &choices.iter().collect::<Vec<_>>())),
        }
    }
}

impl Press<'_> {
    pub fn shaped_spell(&self) -> Result<ForOccasion<Request>> {
        let who = self.fighter(self.subject)?;
        let [_, _, in_button, _] = self.form.pressed();
        let key = if in_button.is_empty() { self.form.get("spell") } else { in_button };
        let all = startpoints(&self.view.fight().roster.profile(who).spellbook);
        let start =
            all.into_iter().find(|it| it.key == key && self.view.viewer.plays(who)).ok_or_else(no_longer_offered)?;

        let prefix = format!("{key}.");
        let mut request = casting_request(self.form, Request::new(start.source), &prefix)?;
        for &part in Part::ALL {
            if let Some(value) = self.form.optional_number(&format!("{prefix}part.{part}"), 1..=1_000_000)? {
                request.set_part(part, value);
            }
        }
        Ok(ForOccasion { occasion: self.view.occasion_to_cast(who), chosen: request })
    }
}
