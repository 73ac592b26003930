//! Finishing a half-typed command.

use super::declare::ACTION_WORDS;
use crate::{
    play::{Fight, Prompt, Viewer, verb::Verb},
    text::Id,
};

/// The words that make sense at one prompt.
#[derive(Debug, Clone)]
pub(crate) struct Vocabulary {
    /// Every legal line, and for a declaration every part that another could make legal.
    lines: Vec<String>,
    parts: Vec<String>,
    names: Vec<String>,
    creatures: Vec<String>,
    skills: Vec<String>,
    conditions: Vec<String>,
    /// Each spell that anyone knows, with one of its Casting Options.
    options: Vec<(Id, Id)>,
}

impl Fight {
    /// It names everyone, so it is for the GM alone.
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        let names = self.names(&Viewer::Gm);
        let mut parts = Vec::new();
        if let Prompt::Declare(who) = self.waits_for() {
            parts.extend(self.roster.profile(who).arsenal.moves.iter().map(|with| with.id.to_string()));
            parts.extend(ACTION_WORDS.iter().map(|&word| word.to_owned()));
        }
        let sides = self.roster.sides.iter().map(|side| Id::new(side).to_string());
        let spells = self.roster.profiles.iter().flat_map(|it| &it.spellbook.spells).map(|known| &known.spell);
        Vocabulary {
            options: spells.flat_map(|it| it.options.keys().map(|option| (it.id.clone(), option.clone()))).collect(),
            lines: self.choices(),
            parts,
            conditions: self.roster.conditions.keys().map(ToString::to_string).collect(),
            names: names.visible().map(|who| names.handle(who)).chain(sides).collect(),
            creatures: self.rules.book().creatures.ids().map(str::to_owned).collect(),
            skills: self.roster.profiles.iter().flat_map(|it| &it.skills).map(|it| it.id.to_string()).collect(),
        }
    }
}

impl Vocabulary {
    /// The words that could finish the last one of a line.
    pub fn complete(&self, line: &str) -> Vec<String> {
        let part = line.rsplit(';').next().unwrap_or_default().trim_start().to_lowercase();
        let (before, start) = part.rsplit_once(' ').map_or(("", &*part), |(before, start)| (before.trim(), start));
        let verb = before.split(' ').next().unwrap_or_default();
        let lines = self.lines.iter();
        let follows: Vec<&str> =
            lines.clone().filter_map(|it| it.strip_prefix(before)?.strip_prefix(' ')?.split(' ').next()).collect();
        let mut words: Vec<&str> = match verb {
            "" if line.contains(';') => self.parts.iter().map(String::as_str).collect(),
            "" => Verb::words().chain(lines.filter_map(|it| it.split(' ').next())).collect(),
            "help" => Verb::words().chain(ACTION_WORDS.iter().copied()).collect(),
            "cast" if before.ends_with(" with") => {
                let of_spell = self.options.iter().filter(|(spell, _)| before.split(' ').nth(1) == Some(spell));
                of_spell.map(|(_, option)| &**option).collect()
            }
            "add" => self.creatures.iter().map(String::as_str).collect(),
            "condition" | "lift" if before != verb => self.conditions.iter().map(String::as_str).collect(),
            "check" | "oppose" | "skill" if before != verb || verb == "skill" => {
                self.skills.iter().map(String::as_str).collect()
            }
            _ if follows.is_empty() => self.names.iter().map(String::as_str).collect(),
            _ => follows,
        };
        words.retain(|word| word.starts_with(start));
        words.sort_unstable();
        words.dedup();
        words.into_iter().map(str::to_owned).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Dice, Encounter, Fight, Rules};

    #[test]
    fn commands_names_and_casting_options_complete() {
        let text = "format = 1\nside = [{ name = 'A', members = ['y.toml'] }, { name = 'B', members = ['wolf'] }]";
        let read = |_: &str| Ok(include_str!("../../../samples/ysolde.toml").parse()?);
        let encounter = Encounter::parse(text, &Rules::built_in().unwrap(), read).unwrap();
        let words = Fight::new(&encounter, Dice::seeded(1)).vocabulary();
        assert_eq!(words.complete("und"), ["undo"]);
        assert_eq!(words.complete("damage w"), ["wolf"]);
        assert_eq!(words.complete("cast arcane-bolt wolf with increased-b"), ["increased-base-damage"]);
    }
}
