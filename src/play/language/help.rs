//! The command language, as `help` tells it. The commands' own lines come from their table.

use super::declare::ACTION_WORDS;
use crate::{
    play::verb::{Topic, Verb},
    text::did_you_mean,
};

/// How something is typed, and what it does.
type Line = (&'static str, &'static str);

/// The width of the column that says how something is typed.
const USAGE_WIDTH: usize = 44;

/// The parts of a declaration.
const DECLARING: &[Line] = &[
    (
        "attack [TARGET] [with WEAPON] [using SKILL]",
        "attack with what is in hand; a Move's name may stand for `attack`",
    ),
    ("attack ... head|arm|off-arm|leg", "a Called Shot; also: behind, sneak, waylay, off-hand, when-near, range N"),
    ("shoot [MOVE] [TARGET]", "load if need be, and attack"),
    ("throw [TARGET] [with WEAPON]", "throw a weapon"),
    ("second [MOVE] [TARGET]", "a Two Weapon Combo's second attack"),
    ("guard", "give that second attack up for DEF"),
    ("dodge | block | MOVE", "defend for the round"),
    ("dancing-dodge [to X,Y]", "with positions, step toward that place; left out, straight back"),
    ("defensive N", "shift N of AB to DEF"),
    ("hold N", "act at initiative N; `NAME: hold N` after declaring costs AP"),
    ("cast SPELL [TARGETS] [with OPTION[=N]]", "also: fast, alter PART=VALUE, an element, at X,Y, range N"),
    ("improvise BASE FORM [PART=VALUE] [TARGETS]", "Improv Casting; parts: power, range, duration, radius, targets"),
    ("read SPELL [TARGETS]", "cast from a scroll"),
    ("use THING [on TARGET]", "a remedy, an item or a power"),
    ("move|run|sprint [AP] [away] TARGET|X,Y", "with no AP given, as many as it takes"),
    ("stand | draw WEAPON [off-hand] | pickup [WEAPON|focus] | load [for MOVE]", "get ready"),
    ("door N open|close", "one within reach; the GM types `NAME:` first. A move opens those in its way"),
    ("aid [bleeding|stabilize|tend] [TARGET]", "First Aid"),
    ("break | keep", "break free of a hold, or keep one"),
    ("flee | surrender", "run for the rest of the round, and leave the fight if that gets him away; or give up"),
    ("skill SKILL [TN] | other AP", "anything else"),
    ("wait | continue | abandon", "do nothing; go on with, or drop, an action that carried over"),
];

/// What may be asked, and how it is answered.
const ANSWERS: &[Line] = &[
    ("dice", "type the faces, as in `7 4`, or `roll`"),
    ("boons | snags", "name them, each with its points if more than its price, or say `best` or `none`"),
    ("cancel", "name a defence, or say `no`"),
];

fn commands(topic: Topic) -> Vec<Line> {
    let entries = Verb::ALL.iter().map(|verb| verb.entry());
    entries.filter(|entry| entry.topic == topic).map(|entry| (entry.usage, entry.does)).collect()
}

fn sections() -> [(&'static str, Vec<Line>); 8] {
    [
        ("Declaring (join several with `;`, and put `NAME:` first to act outside a fight)", DECLARING.to_vec()),
        (
            "Running the fight (an empty line is `next`, `no`, or the best pick; `auto` alone lets tactics choose once)",
            commands(Topic::Running),
        ),
        (
            "Who decides (WHO is a name or its start, a side, `goblins`, `all`, or several joined by `and`)",
            commands(Topic::Deciding),
        ),
        ("Overrides (a name in quotes is only a name: `as \"Heir to Ruin\"`)", commands(Topic::Overrides)),
        ("Rolls and time", commands(Topic::Rolls)),
        ("After a fight", commands(Topic::Spoils)),
        ("Talk, which an undo leaves alone", commands(Topic::Talk)),
        ("Answering (`actions` lists the answers)", ANSWERS.to_vec()),
    ]
}

fn printed((usage, does): Line) -> String {
    if usage.len() < USAGE_WIDTH {
        format!("  {usage:USAGE_WIDTH$}{does}\n")
    } else {
        format!("  {usage}\n  {:USAGE_WIDTH$}{does}\n", "")
    }
}

/// Whether a line's usage has this word as one of its verbs, in the singular or the plural.
fn is_about(usage: &str, word: &str) -> bool {
    let mut verbs = usage.split(" | ").filter_map(|form| form.split(' ').next()).flat_map(|verb| verb.split('|'));
    verbs.any(|verb| verb.eq_ignore_ascii_case(word) || verb.trim_end_matches('s').eq_ignore_ascii_case(word))
}

/// All of the help, or the lines about one word.
pub(in crate::play) fn text(about: Option<&str>) -> Result<String, String> {
    let mut text = String::new();
    for (title, lines) in sections() {
        if about.is_none() {
            text += &format!("{title}\n");
        }
        let wanted = lines.into_iter().filter(|(usage, _)| about.is_none_or(|word| is_about(usage, word)));
        text.extend(wanted.map(printed));
    }
    match about {
        Some(word) if text.is_empty() => {
            let nearest = did_you_mean(word, Verb::words().chain(ACTION_WORDS.iter().copied()));
            Err(format!("`{word}` is not a command{nearest}"))
        }
        _ => Ok(text),
    }
}
