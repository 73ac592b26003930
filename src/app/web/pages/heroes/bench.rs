//! What every step of the builder works from.

use maud::{Markup, html};

use crate::{
    Character, Sheet, Suggestion,
    advice::Sureness,
    app::{
        store::Stored,
        web::{
            pages::parts::{about, address_of, with_marks},
            request::Call,
            services::advice::{Answer, NextFight},
        },
        words,
    },
    character::{List, Options, Shop},
    rules::{Kind, Subject},
    text::Id,
};

/// A character at one level, with all that the steps need.
pub(super) struct Bench<'a> {
    pub call: &'a Call,
    pub stored: &'a Stored,
    pub character: &'a Character,
    pub sheet: &'a Sheet,
    pub shop: Shop<'a>,
    /// What he can spend at this level, and leave no later one short.
    pub cp: i32,
    /// What the fights have shown so far of the things on this step.
    pub weighing: Weighing,
}

pub(super) enum Weighing {
    /// The step has nothing to weigh.
    Needless,
    Awaited,
    /// It was refused or cancelled, for this reason.
    Stopped(String),
    Given(Answer),
}

/// An entry of the rules that can be chosen.
pub(super) struct Card<'a> {
    /// What pressing it does.
    pub action: String,
    pub is_chosen: bool,
    pub kind: Kind,
    pub id: &'a str,
    pub name: &'a str,
    /// What is added to the entry's own words.
    pub note: String,
}

/// The action that takes an entry out of a list if it is there, and otherwise puts it in.
pub(super) fn toggle(list: List, id: &Id, is_on: bool) -> String {
    format!("{}|{list}|{id}", if is_on { "remove" } else { "add" })
}

/// Whether the GM has asked for advice by the party's next fight.
pub(super) fn is_judged_by_scene(call: &Call) -> bool {
    call.is_gm() && call.query.get("against") == "scene"
}

/// That fight, if he has and there is one.
pub(super) fn scene_to_judge_by(call: &Call) -> Option<NextFight> {
    is_judged_by_scene(call).then(|| call.visit.next_fight()).flatten()
}

/// What a card says of an entry.
pub(super) fn about_entry(call: &Call, kind: Kind, id: &str, name: &str, note: &str) -> Markup {
    let description = call.rules().describe(kind, id);
    let facts = [description.figures_without(&[]), description.sentences.join(" "), note.into()];
    html! {
        b { (name) }
        span { (description.text) }
        @for fact in facts.iter().filter(|fact| !fact.is_empty()) {
            small data-about=(about(kind, id)) { (with_marks(fact)) }
        }
    }
}

/// The link in a card's corner to all that there is to say of it.
pub(super) fn more_about(kind: Kind, id: &str, name: &str) -> Markup {
    let subject = Subject::Entry(kind, Id::new(id));
    html! { a.term href=(address_of(&subject)) aria-label={ "More about " (name) } { "More" } }
}

impl Bench<'_> {
    pub fn link(&self, step: &str) -> String {
        let mut link = format!("?step={step}");
        if self.sheet.level < self.character.level() {
            link += &format!("&level={}", self.sheet.level);
        }
        if is_judged_by_scene(self.call) {
            link += "&against=scene";
        }
        link
    }

    pub fn suggestions(&self) -> &[Suggestion] {
        match &self.weighing {
            Weighing::Given(answer) => &answer.advice.options,
            _ => &[],
        }
    }

    /// What something is worth in fights. Its line is there from the start, so that no button moves when it is filled.
    pub fn worth(&self, suggestion: Option<&Suggestion>) -> Markup {
        html! {
            @match (suggestion, &self.weighing) {
                (Some(it), _) => small.worth.good[it.sureness == Sureness::Gains] { (words::worth(it)) },
                (None, Weighing::Awaited) => small.worth { "Trying it in fights…" },
                (None, Weighing::Given(_) | Weighing::Stopped(_)) => small.worth {},
                (None, Weighing::Needless) => {}
            }
        }
    }

    /// A large button that chooses one of a few.
    pub fn card(&self, card: &Card<'_>) -> Markup {
        let content = about_entry(self.call, card.kind, card.id, card.name, &card.note);
        html! {
            div.pick {
                button.card name="do" value=(card.action) aria-pressed=(card.is_chosen) { (content) }
                (more_about(card.kind, card.id, card.name))
            }
        }
    }

    /// Buttons that put things into a list and take them out, with whatever unknown ones the file has.
    pub fn toggles(&self, list: List, mut options: Options) -> Markup {
        let chosen = self.shop.chosen(list);
        for id in &chosen {
            options.entry(id.clone()).or_insert_with(|| Id::title(&id.replace(':', ":-")));
        }
        html! {
            form.row method="post" {
                @for (id, name) in options {
                    @let is_on = chosen.contains(&id);
                    button name="do" value=(toggle(list, &id, is_on)) aria-pressed=(is_on) { (name) }
                }
            }
        }
    }

    pub fn talent_names<'t>(&self, ids: impl Iterator<Item = &'t Id>) -> String {
        let talents = ids.filter_map(|id| self.call.rules().book().talents.get(id.split().0));
        let names: Vec<&str> = talents.map(|talent| &*talent.name).collect();
        if names.is_empty() { String::new() } else { format!("Talents: {}.", names.join("; ")) }
    }
}
