//! The picker of a skill or a Save to roll.

use crate::{
    app::{
        Result,
        web::request::{argument, unknown_button},
    },
    play::Check,
    rules::Stat,
    text::Id,
};

/// For a `select`: these skills, each given as its id and its name, and then the Saves.
pub fn check_options<'a>(skills: impl Iterator<Item = (&'a Id, &'a str)>) -> Vec<(String, String)> {
    let skills = skills.map(|(id, name)| (format!("skill|{id}"), name.to_owned()));
    let saves = Stat::ALL.iter().map(|stat| (format!("save|{stat}"), format!("{} Save", stat.short())));
    skills.chain(saves).collect()
}

pub fn chosen_check(value: &str) -> Result<Check> {
    match value.split_once('|') {
        Some(("save", stat)) => Ok(Check::Save(argument(stat)?)),
        Some(("skill", id)) => Ok(Check::Skill(Id::new(id))),
        _ => unknown_button(),
    }
}
