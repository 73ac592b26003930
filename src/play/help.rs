//! The command language, as `help` tells it.

use crate::text::did_you_mean;

/// Each section's lines: how a command is typed, and what it does. Those of the first are parts of a declaration.
const SECTIONS: [(&str, &[(&str, &str)]); 5] = [
    (
        "Declaring (join several with `;`, and put `NAME:` first to act outside a fight)",
        &[
            (
                "attack [TARGET] [with WEAPON] [using SKILL]",
                "attack with what is in hand; a Move's name may stand for `attack`",
            ),
            (
                "attack ... head|arm|off-arm|leg",
                "a Called Shot; also: behind, sneak, waylay, off-hand, when-near, range N",
            ),
            ("shoot [MOVE] [TARGET]", "load if need be, and attack"),
            ("throw [TARGET] [with WEAPON]", "throw a weapon"),
            ("second [MOVE] [TARGET]", "a Two Weapon Combo's second attack"),
            ("guard", "give that second attack up for DEF"),
            ("dodge | block | MOVE", "defend for the round"),
            ("defensive N", "shift N of AB to DEF"),
            ("hold N", "act at initiative N; `NAME: hold N` after declaring costs AP"),
            ("cast SPELL [TARGETS] [with OPTION[=N]]", "also: fast, alter PART=VALUE, an element, at X,Y, range N"),
            (
                "improvise BASE FORM [PART=VALUE] [TARGETS]",
                "Improv Casting; parts: power, range, duration, radius, targets",
            ),
            ("read SPELL [TARGETS]", "cast from a scroll"),
            ("use THING [on TARGET]", "a remedy, an item or a power"),
            ("move|run|sprint [AP] [away] TARGET|X,Y", "with no AP given, as many as it takes"),
            ("stand | draw WEAPON [off-hand] | pickup | load [for MOVE]", "get ready"),
            ("aid [bleeding|stabilize|tend] [TARGET]", "First Aid"),
            ("break | keep", "break free of a hold, or keep one"),
            ("skill SKILL [TN] | other AP", "anything else"),
            ("wait | continue | abandon", "do nothing; go on with, or drop, an action that carried over"),
        ],
    ),
    (
        "Running the fight (an empty line is `next`, `no`, or the best pick; `auto` alone lets tactics choose once)",
        &[
            ("go | start", "roll initiative, or play on after a pause"),
            ("next", "take one step"),
            ("undo [N]", "take back the last step, or N"),
            ("end [SIDE]", "end the fight, with a winner or none"),
            (
                "status | look WHO | actions | log [N] | help [COMMAND]",
                "show the fight, a fighter, what is legal, or the log",
            ),
            ("note TEXT", "write in the log"),
        ],
    ),
    (
        "Who decides (WHO is a name or its start, a side, `goblins`, `all`, or several joined by `and`)",
        &[
            ("auto WHO | manual WHO", "tactics play them, or stop"),
            ("tactics WHO", "tactics declare for them in this round"),
            ("order WHO usual|focus-fire|spread-out|basic-attacks-only", "how tactics play their side"),
            ("dice WHO typed|rolled", "real dice, whose faces are asked for"),
            ("ask WHO cancel|counterspell|fate|boons|targets ask|always|auto|never", "a standing answer"),
            ("pace turns|choices", "stop before each turn, or only for a choice"),
            ("hide WHO | show WHO", "from players; the hidden wait, unless on auto or given `NAME: ACTION`"),
            ("withhold WHO | reveal WHO", "their figures, from players"),
            ("secret COMMAND", "players see nothing of it"),
        ],
    ),
    (
        "Overrides",
        &[
            ("add [N] CREATURE[@LEVEL] [to SIDE] [at X,Y] [as NAME] [hidden]", "someone joins"),
            ("remove WHO", "someone leaves"),
            ("hits WHO N | sp WHO N | fate WHO N | ap WHO N | init WHO N | bleed WHO N", "set a figure"),
            ("damage WHO N [fire] | heal WHO N", "change hits; armor does not count"),
            (
                "condition WHO CONDITION [for TIME] | lift WHO CONDITION|LABEL|mods",
                "such as prone, stunned, half-cover",
            ),
            (
                "mod WHO +N [attack|def|saves|...] [once] [for TIME] [as LABEL]",
                "a modifier, to all actions if not said",
            ),
            ("place WHO X,Y", "a position, in feet"),
            ("focus WHO held|missing|improper|regain", "a caster's focus; `regain` follows the School's rule"),
        ],
    ),
    (
        "Rolls and time",
        &[
            ("check WHO SKILL|STAT [TN]", "a skill roll or a Save, for one or a group"),
            ("oppose WHO SKILL against WHO SKILL", "an opposed roll; the second resists"),
            ("identify WHO SPELL|SP | attune WHO [ABILITIES]", "Magecraft on a spell, rune or scroll, or on an item"),
            ("fall WHO FEET", "a fall"),
            (
                "trap WHO [attack AB DAMAGE] [save STAT TN] [hits 1d10] [CONDITION] [unaware] [for TIME]",
                "a trap goes off",
            ),
            ("poison WHO save STAT TN [hits 1d10] [drain STAT N] [CONDITION] [for TIME]", "a poison Save"),
            ("pass TIME [active|resting|sleeping] [except WHO ACTIVITY]", "ends durations, heals, and restores SP"),
            ("encounters TIME [camp] [+N]", "the encounter checks for that long"),
            ("treasure LEVEL", "roll a foe's treasure"),
        ],
    ),
];

/// What may be asked, and how it is answered.
const ANSWERS: [(&str, &str); 3] = [
    ("dice", "type the faces, as in `7 4`, or `roll`"),
    ("boons | snags", "name them, each with its points if more than its price, or say `best` or `none`"),
    ("cancel", "name a defence, or say `no`"),
];

/// The commands that a player may give, for his own fighters.
pub(super) const FOR_PLAYERS: [&str; 12] =
    ["help", "status", "actions", "log", "auto", "manual", "dice", "ask", "check", "identify", "attune", "focus"];

fn verbs_of(usage: &'static str) -> impl Iterator<Item = &'static str> {
    usage.split(" | ").filter_map(|form| form.split(' ').next()).flat_map(|verb| verb.split('|'))
}

/// Every word that starts a command, as against a declaration.
pub(super) fn verbs<'a>() -> impl Iterator<Item = &'a str> {
    SECTIONS[1..]
        .iter()
        .flat_map(|(_, lines)| *lines)
        .flat_map(|(usage, _)| verbs_of(usage))
        .map(|verb| -> &'a str { verb })
}

/// All of the help, or the lines about one command.
pub(super) fn text(verb: Option<&str>) -> Result<String, String> {
    let line = |(usage, does): &(&str, &str)| match usage.len() {
        ..44 => format!("  {usage:44}{does}\n"),
        _ => format!("  {usage}\n  {:44}{does}\n", ""),
    };
    let Some(verb) = verb else {
        return Ok(SECTIONS
            .iter()
            .chain([&("Answering (`actions` lists the answers)", &ANSWERS[..])])
            .map(|(title, lines)| format!("{title}\n{}", lines.iter().map(line).collect::<String>()))
            .collect());
    };
    let lines = SECTIONS.iter().flat_map(|(_, lines)| *lines).chain(&ANSWERS);
    let is_meant = |it: &str| [it, it.trim_end_matches('s')].iter().any(|it| it.eq_ignore_ascii_case(verb));
    match lines.filter(|(usage, _)| verbs_of(usage).any(is_meant)).map(line).collect::<String>() {
        none if none.is_empty() => {
            Err(format!("`{verb}` is not a command{}", did_you_mean(verb, verbs().chain(super::declare::VERBS))))
        }
        lines => Ok(lines),
    }
}
