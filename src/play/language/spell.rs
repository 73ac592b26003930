//! Reading the declaration of a spell.

use super::{Read, declare::Declaration, technique::known_or_next, words::Words};
use crate::{
    fight::{Action, Cast, Targets},
    magic::{Recipe, Request, Source},
    play::bounds,
    text::Id,
};

impl Declaration<'_> {
    /// `cast SPELL`, `read SPELL` or `improvise BASE FORM`, then targets and choices in any order.
    pub(super) fn cast(&self, verb: &str, words: &mut Words<'_>) -> Read<Action> {
        let mut request = Request::new(match verb {
            "cast" => Source::Known(self.spell(words)?),
            "read" => Source::Scroll(self.spell(words)?),
            _ => Source::Improvised(recipe(words)?),
        });
        let mut targets = Targets::new();
        let mut at = None;
        let mut fast = false;
        let mut range = None;
        while !words.is_empty() {
            if words.keyword(&["at"]) {
                at = words.parsed();
            } else if words.keyword(&["fast"]) {
                fast = true;
            } else if words.keyword(&["range"]) {
                range = Some(words.number(&bounds::RANGE)? as u16);
            } else if !words.keyword(&["on", "and"]) && !read_choice(&mut request, words)? {
                self.add_target(&mut targets, words)?;
            }
        }
        let casting = self.scene.casting(self.who, &request)?;
        if targets.is_empty() && at.is_none() && casting.is_hostile() && self.scene.state.is_fighting {
            targets.push(self.obvious_foe()?);
        }
        Ok(Action::Cast(Cast { casting, targets, at, fast, range }))
    }

    fn spell(&self, words: &mut Words<'_>) -> Read<String> {
        let book = &self.profile().spellbook;
        let spells = || book.spells.iter().chain(book.scrolls.iter().map(|(known, _)| known));
        let is_known = |id: &Id| spells().any(|known| known.spell.id == *id || known.names.contains(id));
        Ok(known_or_next(words, is_known).ok_or("name the spell")?.to_string())
    }
}

fn recipe(words: &mut Words<'_>) -> Read<Recipe> {
    match (words.word(), words.word()) {
        (Some(base), Some(form)) => Ok(Recipe { base: Id::new(base), form: Id::new(form), ..Recipe::default() }),
        _ => Err("name the Base and the form, as in `improvise attack bolt power=2`".into()),
    }
}

/// Takes a Casting Option, an alteration, a part of a recipe or an element, and says whether there was one.
fn read_choice(request: &mut Request, words: &mut Words<'_>) -> Read<bool> {
    if words.keyword(&["with"]) {
        request.add_option(words.word().ok_or("name the Casting Option")?)?;
    } else if words.keyword(&["alter"]) {
        request.add_alteration(words.word().unwrap_or_default())?;
    } else if let Some(setting) = words.peek_bare().filter(|word| word.contains('=')) {
        words.word();
        match &mut request.source {
            Source::Improvised(recipe) => recipe.set(setting)?,
            _ => request.add_option(setting)?,
        }
    } else if let Some(element) = words.parsed() {
        request.element = Some(element);
    } else {
        return Ok(false);
    }
    Ok(true)
}
