//! Game terms that open their meanings on a tap, and entries of the rules as a page shows them.

use maud::{Markup, html};

use super::text::mark;
use crate::{
    Rules,
    editor::Topic,
    rules::{Description, Kind, Subject},
    text::Id,
};

/// Where a subject is explained.
pub fn address_of(subject: &Subject) -> String {
    format!("/rules/{}", in_a_path(subject))
}

/// Where the GM changes an entry.
pub fn editor_of(topic: &Topic) -> String {
    format!("/entries/{}", in_a_path(&topic.subject()))
}

pub fn in_a_path(subject: &Subject) -> String {
    let id: String = form_urlencoded::byte_serialize(subject.id().as_bytes()).collect();
    format!("{}.{id}", subject.kind())
}

/// The value of a `data-about`, which tells `spot.js` whose stand-ins the marks inside it are.
pub fn about(kind: Kind, id: &str) -> String {
    Topic::Entry(kind, Id::new(Id::new(id).split().0)).to_string()
}

/// Puts the rules' words on a page.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// None on a page that stands alone, and so has nowhere to link to.
    rules: Option<&'a Rules>,
}

impl<'a> Terms<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules: Some(rules) }
    }

    pub fn unlinked() -> Self {
        Self { rules: None }
    }

    fn link(self, subject: &Subject, words: &str) -> Markup {
        html! {
            @if self.rules.is_some() { a.term href=(address_of(subject)) { (words) } } @else { (words) }
        }
    }

    /// A name that opens its entry, if the rules have one. Any specialisation in the id is passed over.
    pub fn name(self, kind: Kind, id: &Id, name: &str) -> Markup {
        let id = Id::new(id.split().0);
        let is_listed = |kind: &Kind| self.rules.is_some_and(|rules| rules.has(*kind, &id));
        // A Style is named wherever a skill is, and a remedy wherever gear is.
        match [kind].into_iter().chain(kind.listed_with()).find(is_listed) {
            Some(kind) => self.link(&Subject::Entry(kind, id), name),
            None => self.text(name),
        }
    }

    /// Words that open the game term with this id.
    pub fn term(self, id: &str, words: &str) -> Markup {
        self.link(&Subject::Term(Id::new(id)), words)
    }

    /// Some words, in which each game term opens its meaning where it first comes.
    pub fn text(self, words: &str) -> Markup {
        self.text_about(None, words)
    }

    /// The same, where they explain a subject, which then needs no link.
    fn text_about(self, own: Option<&Subject>, words: &str) -> Markup {
        let found = self.rules.map(|rules| rules.glossary().find(words)).unwrap_or_default();
        let mut read_to = 0;
        html! {
            @for (place, subject) in found.into_iter().filter(|(_, subject)| Some(*subject) != own) {
                (with_marks(&words[std::mem::replace(&mut read_to, place.end)..place.start]))
                (self.link(subject, &words[place]))
            }
            (with_marks(&words[read_to..]))
        }
    }

    /// All of an entry but its name.
    pub fn entry(self, subject: Option<&Subject>, description: &Description) -> Markup {
        let text = |words: &str| self.text_about(subject, words);
        html! {
            @if !description.figures.is_empty() {
                dl.figures {
                    @for figure in &description.figures {
                        div { dt { (text(&figure.label)) } dd { (with_marks(&figure.value)) } }
                    }
                }
            }
            @if !description.text.is_empty() {
                p.flavor[!description.sentences.is_empty()] { (text(&description.text)) }
            }
            @if !description.sentences.is_empty() { p { (text(&description.sentences.join(" "))) } }
            @if !description.details.is_empty() {
                dl.details {
                    @for line in &description.details {
                        div { dt { (with_marks(&line.label)) } " " dd { (text(&line.value)) } }
                    }
                }
            }
        }
    }
}

/// Words in which each `*` is drawn as the mark of a stand-in.
pub fn with_marks(words: &str) -> Markup {
    html! {
        @for (place, piece) in words.split('*').enumerate() { (mark(place > 0)) (piece) }
    }
}
