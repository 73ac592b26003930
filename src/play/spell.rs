//! Reading the declaration of a spell.

use std::sync::Arc;

use super::{
    declare::Declaration,
    words::{LARGEST, Words},
};
use crate::{
    fight::{Action, Cast, Targets},
    magic::{Recipe, Request, Source},
    text::Id,
};

impl Declaration<'_> {
    /// `cast SPELL`, `read SPELL` or `improvise BASE FORM`, then targets and choices in any order.
    pub(super) fn cast(&self, verb: &str, words: &mut Words<'_>) -> Result<Action, String> {
        let roster = self.sight.scene.roster;
        let book = &roster.profile(self.who).spellbook;
        let mut spell = || {
            let spells = || book.spells.iter().chain(book.scrolls.iter().map(|(known, _)| known));
            let known = |typed: &str| {
                Some(Id::new(typed)).filter(|id| spells().any(|it| it.spell.id == *id || it.names.contains(id)))
            };
            words
                .phrase(known)
                .map(|id| id.to_string())
                .or_else(|| words.word().map(str::to_owned))
                .ok_or("name the spell")
        };
        let mut request = Request::new(match verb {
            "cast" => Source::Known(spell()?),
            "read" => Source::Scroll(spell()?),
            _ => match (words.word(), words.word()) {
                (Some(base), Some(form)) => {
                    Source::Improvised(Recipe { base: Id::new(base), form: Id::new(form), ..Recipe::default() })
                }
                _ => return Err("name the Base and the form, as in `improvise attack bolt power=2`".into()),
            },
        });
        let (mut targets, mut at, mut fast, mut range) = (Targets::new(), None, false, None);
        while let Some(word) = words.peek() {
            match () {
                () if words.keyword(&["on", "and"]) => {}
                () if words.keyword(&["at"]) => at = words.parsed(),
                () if words.keyword(&["fast"]) => fast = true,
                () if words.keyword(&["range"]) => range = Some(words.number("the range in feet", 0..=LARGEST)? as u16),
                () if words.keyword(&["with"]) => request.add_option(words.word().ok_or("name the Casting Option")?)?,
                () if words.keyword(&["alter"]) => request.add_alteration(words.word().unwrap_or_default())?,
                () if word.contains('=') => {
                    words.word();
                    match &mut request.source {
                        Source::Improvised(recipe) => recipe.set(word)?,
                        _ => request.add_option(word)?,
                    }
                }
                () if let Some(element) = words.parsed() => request.element = Some(element),
                () => self.add_target(&mut targets, words)?,
            }
        }
        let casting = Arc::new(book.prepare(&request, &roster.magic)?);
        if targets.is_empty() && at.is_none() && casting.is_hostile() && self.sight.scene.state.is_fighting {
            targets.push(self.obvious_foe()?);
        }
        Ok(Action::Cast(Cast { casting, targets, at, fast, range }))
    }
}
