//! Sending a screen only what has changed.
//!
//! A page marks the [`piece`]s of its drawing. One that the screen has already is sent as a reference to its id, which
//! `morph.js` follows. Users' text is escaped, so it cannot pass for a mark.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
};

use maud::{Markup, PreEscaped, html};

const MARK: &str = "<!--piece ";
const END_OF_MARK: &str = "-->";
const REFERENCE: &str = "<template data-same=\"";
const END_OF_REFERENCE: &str = "\"></template>";

/// `element` has to be one element with this id, or nothing. Pieces may lie within pieces.
pub fn piece(id: &str, element: Markup) -> Markup {
    html! {
        @if !element.0.is_empty() {
            (PreEscaped(MARK)) (id) (PreEscaped(END_OF_MARK))
            (element)
            // A mark with no id ends the piece.
            (PreEscaped(MARK)) (PreEscaped(END_OF_MARK))
        }
    }
}

/// What one screen has been sent.
#[derive(Default)]
pub(super) struct Sent {
    hasher: RandomState,
    /// A hash of each piece, by its id.
    pieces: HashMap<String, u64>,
}

/// A piece whose end has yet to be read.
struct Begun<'a> {
    id: &'a str,
    /// The drawing from its start on.
    onward: &'a str,
    start_in_message: usize,
}

impl Sent {
    /// The message that brings the screen from the last drawing to this one.
    pub fn message_for(&mut self, drawing: &str) -> String {
        let earlier = std::mem::take(&mut self.pieces);
        let mut message = String::new();
        let mut begun: Vec<Begun<'_>> = Vec::new();
        let mut unread = drawing;
        while let Some((text, marked)) = unread.split_once(MARK)
            && let Some((id, rest)) = marked.split_once(END_OF_MARK)
        {
            message += text;
            unread = rest;
            if !id.is_empty() {
                begun.push(Begun { id, onward: rest, start_in_message: message.len() });
            } else if let Some(Begun { id, onward, start_in_message }) = begun.pop() {
                let hash = self.hasher.hash_one(&onward[..onward.len() - rest.len()]);
                if earlier.get(id) == Some(&hash) {
                    message.truncate(start_in_message);
                    refer_to(&mut message, id);
                }
                self.pieces.insert(id.to_owned(), hash);
            }
        }
        // Pieces that follow one another share a reference.
        (message + unread).replace(&format!("{END_OF_REFERENCE}{REFERENCE}"), " ")
    }
}

fn refer_to(message: &mut String, id: &str) {
    message.extend([REFERENCE, id, END_OF_REFERENCE]);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(rows: &[(&str, &str)]) -> String {
        let row = |&(id, text): &(&str, &str)| piece(id, html! { li id=(id) { (text) } });
        piece("all", html! { ol #all { @for it in rows { (row(it)) } } }).into_string()
    }

    #[test]
    fn only_what_has_changed_is_sent() {
        let mut sent = Sent::default();
        let whole = r#"<ol id="all"><li id="a">1</li><li id="b">2</li></ol>"#;
        assert_eq!(sent.message_for(&list(&[("a", "1"), ("b", "2")])), whole);

        let longer = list(&[("a", "1"), ("b", "2"), ("c", "<!--piece a-->")]);
        let added = r#"<ol id="all"><template data-same="a b"></template><li id="c">&lt;!--piece a--&gt;</li></ol>"#;
        assert_eq!(sent.message_for(&longer), added);
        assert_eq!(sent.message_for(&longer), r#"<template data-same="all"></template>"#);
    }

    #[test]
    fn a_piece_that_has_been_away_is_sent_again() {
        let mut sent = Sent::default();
        sent.message_for(&list(&[("a", "1")]));
        sent.message_for(&list(&[]));
        assert_eq!(sent.message_for(&list(&[("a", "1")])), r#"<ol id="all"><li id="a">1</li></ol>"#);
    }
}
