//! The ready-made characters and encounters, built into the program.

macro_rules! samples {
    ($($name:literal),+ $(,)?) => {
        [$((concat!($name, ".toml"), include_str!(concat!("../../samples/", $name, ".toml")))),+]
    };
}

/// Each file's name and text.
pub(super) const CHARACTERS: &[(&str, &str)] = &samples![
    "raglin",
    "ysolde",
    "archer-1",
    "archer-5",
    "classic-mage-1",
    "classic-mage-5",
    "dual-mage-1",
    "dual-mage-5",
    "fighter-1",
    "fighter-5",
    "martial-artist-1",
    "martial-artist-5",
    "minstrel-1",
    "minstrel-5",
    "scout-1",
    "scout-5",
    "thief-1",
    "thief-5"
];
pub(super) const ENCOUNTERS: &[(&str, &str)] = &samples!["ambush", "old-mine", "orc-raid"];
/// The scenes of the sample adventure, in order.
pub(super) const ADVENTURE: [&str; 5] = [
    include_str!("../../adventure/1-village.toml"),
    include_str!("../../adventure/2-road.toml"),
    include_str!("../../adventure/3-gatehouse.toml"),
    include_str!("../../adventure/4-cellar.toml"),
    include_str!("../../adventure/5-belfry.toml"),
];

/// Who goes on it, if there is no party yet.
pub(super) const ADVENTURERS: [&str; 4] = ["fighter-1.toml", "thief-1.toml", "archer-1.toml", "dual-mage-1.toml"];

/// The encounter that a newcomer is offered.
pub(super) const FIRST_FIGHT: &str = "ambush.toml";

/// The text of the ready-made character with this file name.
pub(super) fn character(file: &str) -> Option<&'static str> {
    text_of(CHARACTERS, file)
}

pub(super) fn encounter(file: &str) -> Option<&'static str> {
    text_of(ENCOUNTERS, file)
}

fn text_of(files: &[(&str, &'static str)], file: &str) -> Option<&'static str> {
    files.iter().find(|(name, _)| *name == file).map(|(_, text)| *text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Character, Dice, Encounter, Fight, Rules};

    fn character(file: &str) -> Character {
        super::character(file).unwrap().parse().unwrap()
    }

    #[test]
    fn every_class_has_a_finished_character_at_levels_1_and_5() {
        let rules = Rules::built_in().unwrap();
        for class in rules.book().classes.iter() {
            let [young, grown] = [1, 5].map(|level| character(&format!("{}-{level}.toml", class.id)));
            for (character, level) in [(&young, 1), (&grown, 5)] {
                let (sheet, name) = (character.sheet(&rules), character.name());
                assert_eq!((sheet.level(), sheet.lineage[1].as_str()), (level, class.name.as_str()), "{name}");
                assert!(sheet.problems().is_empty(), "{name}: {:?}", sheet.problems());
                assert!(sheet.warnings.is_empty() && sheet.open_choices.is_empty(), "{name} is not finished");
                assert!((0..=3).contains(&sheet.cp_left()), "{name} has {} CP left", sheet.cp_left());
            }
            let first_level = |it: &Character| serde_json::json!(it.sheet_at(&rules, 1).unwrap().purchases);
            assert_eq!((young.name(), first_level(&young)), (grown.name(), first_level(&grown)));
        }
    }

    #[test]
    fn every_encounter_plays_to_a_win() {
        let rules = Rules::built_in().unwrap();
        for (name, text) in ENCOUNTERS {
            let encounter = Encounter::parse(text, &rules, |file| Ok(character(file))).unwrap();
            let mut fight = Fight::new(&encounter, Dice::seeded(1));
            fight.finish().unwrap();
            assert!(fight.winner().is_some(), "{name}");
        }
    }
}
