//! Portraits: an uploaded picture, or else an emblem on a colour of his own.

use maud::{Markup, html};

use super::{
    controls::{asks_first, hidden, upload_picture},
    fingerprint::fingerprint,
    icons::{Icon, icon},
};
use crate::{
    app::web::{request::Call, services::pictures::Sitter},
    text::Id,
};

/// The stylesheet has so many.
const TINTS: i64 = 8;

/// By a word in the id of a class or a creature, so that a GM's "dire-wolf" gets one too. The first that fits is used.
const EMBLEMS: &[(&[&str], Icon)] = &[
    (&["skeleton", "lich"], Icon::Skull),
    (&["zombie", "ghoul", "mummy"], Icon::Bone),
    (&["ghost", "wraith", "spirit", "alastor"], Icon::Ghost),
    (&["vampire"], Icon::Drop),
    (&["werewolf"], Icon::Moon),
    (&["wolf", "dog", "hound"], Icon::Dog),
    (&["dragon", "drake", "demon"], Icon::Flame),
    (&["ant", "spider", "beetle"], Icon::Bug),
    (&["ogre", "troll", "giant"], Icon::Hammer),
    (&["orc"], Icon::Axe),
    (&["kobold"], Icon::Pickaxe),
    (&["goblin"], Icon::Swords),
    (&["bandit", "thief", "assassin"], Icon::Mask),
    (&["archer"], Icon::Bow),
    (&["dual"], Icon::Sparkles),
    (&["mage", "wizard", "witch"], Icon::Wand),
    (&["fighter", "knight", "guard", "warrior"], Icon::Sword),
    (&["martial"], Icon::Fist),
    (&["minstrel"], Icon::Music),
    (&["scout"], Icon::Compass),
    // It marks where a side starts, on a map that has none of its members yet.
    (&["side"], Icon::Flag),
];

pub struct Portrait<'a> {
    pub name: &'a str,
    /// The id of his class or his kind of creature.
    pub kind: Id,
    pub is_creature: bool,
    pub picture: Option<&'a str>,
}

impl Portrait<'_> {
    /// His name is always beside it, so a screen reader is told nothing.
    pub fn render(&self) -> Markup {
        if let Some(picture) = self.picture {
            return html! { img.portrait src={ "/pictures/" (picture) } alt=""; };
        }
        html! { span class={ "portrait " (self.tint()) } { (icon(self.emblem())) } }
    }

    pub(super) fn emblem(&self) -> Icon {
        let fits = |words: &[&str]| str::split(&self.kind, '-').any(|word| words.contains(&word));
        let usual = if self.is_creature { Icon::Paw } else { Icon::Person };
        EMBLEMS.iter().find(|(words, _)| fits(words)).map_or(usual, |&(_, emblem)| emblem)
    }

    /// A class of the stylesheet.
    pub(super) fn tint(&self) -> String {
        format!("tint-{}", fingerprint(self.name).rem_euclid(TINTS))
    }
}

/// The buttons that change one.
pub fn portrait_buttons(call: &Call, sitter: &Sitter, has_picture: bool) -> Markup {
    portrait_buttons_at(&call.link("/portraits"), sitter, has_picture)
}

/// The same, for a page that no stream redraws, and that takes the picture itself.
pub fn portrait_buttons_at(address: &str, sitter: &Sitter, has_picture: bool) -> Markup {
    let field = match sitter {
        Sitter::Stored(id) => hidden("stored", id),
        Sitter::Creature(id) => hidden("creature", id),
    };
    let label = if has_picture { "Change the portrait" } else { "Upload a portrait" };
    html! {
        (upload_picture(address, label, html! { (hidden("do", "portrait")) (field) }))
        @if has_picture {
            form method="post" action=(address) {
                (field)
                (asks_first("drop-portrait", "Remove the portrait", "Go back to the usual portrait?"))
            }
        }
    }
}
