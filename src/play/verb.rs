//! The table of commands: each one's word, who may give it, and its line of help.

use crate::text::Id;

/// Who may give a command. A player gives one only for his own fighters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum GivenBy {
    Gm,
    Anyone,
}

/// The part of the help that a command is listed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Running,
    Deciding,
    Overrides,
    Rolls,
    Spoils,
    Talk,
}

pub(super) struct Entry {
    pub topic: Topic,
    pub given_by: GivenBy,
    /// How it is typed. The first word is the command's own.
    pub usage: &'static str,
    pub does: &'static str,
}

macro_rules! verbs {
    ($($topic:ident { $($verb:ident, $given_by:ident, $usage:literal, $does:literal;)+ })+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Verb {
            $($($verb,)+)+
        }

        impl Verb {
            pub(super) const ALL: &[Self] = &[$($(Self::$verb,)+)+];

            pub(super) const fn entry(self) -> Entry {
                match self {
                    $($(Self::$verb => {
                        Entry { topic: Topic::$topic, given_by: GivenBy::$given_by, usage: $usage, does: $does }
                    })+)+
                }
            }
        }
    };
}

verbs! {
    Running {
        Go, Gm, "go", "roll initiative, or play on after a pause";
        Start, Gm, "start", "the same as `go`";
        Next, Gm, "next", "take one step";
        Undo, Gm, "undo [N]", "take back the last step, or N";
        Redo, Gm, "redo [N]", "bring back what was undone";
        End, Gm, "end [SIDE]", "end the fight, with a winner or none";
        Status, Anyone, "status", "show the fighters";
        Look, Gm, "look WHO", "show one fighter in full";
        Actions, Anyone, "actions", "show what is legal now";
        Hint, Anyone, "hint", "show the best few plans, each with the side's chance of winning";
        Log, Anyone, "log [N]", "show the last lines of the log";
        Help, Anyone, "help [COMMAND]", "show this, or one command's part of it";
        Note, Gm, "note TEXT", "write in the log, for everyone to read";
    }
    Deciding {
        Auto, Anyone, "auto WHO", "tactics play them";
        Manual, Anyone, "manual WHO", "they are played by hand again";
        Tactics, Gm, "tactics WHO", "tactics declare for them in this round";
        Order, Gm, "order WHO usual|careful|focus-fire|spread-out|basic-attacks-only", "how tactics play their side";
        Dice, Anyone, "dice WHO typed|rolled", "real dice, whose faces are asked for";
        Ask, Anyone, "ask WHO cancel|counterspell|fate|boons|targets ask|sparingly|always|auto|never", "a standing answer";
        Pace, Gm, "pace turns|choices", "stop before each turn, or only for a choice";
        Hide, Gm, "hide WHO", "from players; the hidden wait, unless on auto or given `NAME: ACTION`";
        Show, Gm, "show WHO", "players see them again";
        Withhold, Gm, "withhold WHO", "players do not see their figures";
        Reveal, Gm, "reveal WHO", "players see their figures again";
        Secret, Gm, "secret COMMAND", "players see nothing of it";
    }
    Overrides {
        Add, Gm, "add [N] CREATURE[@LEVEL] [to SIDE] [at X,Y] [as NAME] [hidden] [withheld]", "someone joins";
        Remove, Gm, "remove WHO", "someone leaves, living or dead";
        Hits, Gm, "hits WHO N", "set hits; it brings back the dead and the gone";
        Sp, Gm, "sp WHO N", "set Spell Points";
        Fate, Gm, "fate WHO N", "set Fate Points";
        Ap, Gm, "ap WHO N", "set this round's AP";
        Init, Gm, "init WHO N", "set initiative";
        Bleed, Gm, "bleed WHO N", "set the hits lost each round";
        Damage, Gm, "damage WHO N [fire]", "take hits off; armor does not count";
        Heal, Gm, "heal WHO N", "give hits back";
        Condition, Gm, "condition WHO CONDITION [for TIME]", "such as prone, stunned, half-cover";
        Mod, Gm, "mod WHO +N [attack|def|saves|...] [once] [for TIME] [as LABEL]",
            "a modifier, to all actions if not said; it replaces one with that label";
        Lift, Gm, "lift WHO CONDITION|LABEL|mods", "end a condition or a modifier";
        Morale, Gm, "morale WHO steadfast|normal|wavering", "whether they may lose heart and flee";
        Place, Gm, "place WHO X,Y", "a position, in feet";
        Door, Gm, "door N open|close|lock|secret", "at once, and for no AP";
        Fog, Gm, "fog lift|lay [X,Y X,Y]", "between two corners, or over all of the map";
        Focus, Anyone, "focus WHO held|missing|improper|regain",
            "a caster's focus; `regain` follows the School's rule";
    }
    Rolls {
        Check, Anyone, "check WHO SKILL|STAT [TN]", "a skill roll or a Save, for one or a group";
        Oppose, Gm, "oppose WHO SKILL against WHO SKILL", "an opposed roll; the second resists";
        Identify, Anyone, "identify WHO SPELL|SP", "Magecraft on a spell, rune or scroll";
        Attune, Anyone, "attune WHO [ABILITIES]", "Magecraft on an item";
        Fall, Gm, "fall WHO FEET", "a fall";
        Trap, Gm, "trap WHO [attack AB DAMAGE] [save STAT TN] [hits 1d10] [CONDITION] [unaware] [for TIME]",
            "a trap goes off";
        Poison, Gm, "poison WHO save STAT TN [hits 1d10] [drain STAT N] [CONDITION] [for TIME]", "a poison Save";
        Pass, Gm, "pass TIME [active|resting|sleeping] [except WHO ACTIVITY]",
            "ends durations, heals, and restores SP";
        Encounters, Gm, "encounters TIME [camp] [+N]", "the encounter checks for that long, in secret";
    }
    Spoils {
        Treasure, Gm, "treasure LEVEL", "roll a foe's treasure, for the stash";
        Clear, Gm, "clear", "take the fallen off the board, and their gear to the stash";
        Xp, Gm, "xp WHO N", "award XP to heroes of the party";
        Give, Anyone, "give [N] THING [from WHO|stash] to WHO|stash", "hand over an item, or coins such as `5 sp`";
    }
    Talk {
        Say, Anyone, "say TEXT", "say something to everyone";
        Whisper, Anyone, "whisper gm|WHO TEXT", "say it to one hero, or to the GM, who reads every whisper";
        Roll, Anyone, "roll DICE", "plain dice, such as `3d6+2`; they do not explode";
    }
}

impl Verb {
    pub(super) fn word(self) -> &'static str {
        self.entry().usage.split(' ').next().unwrap_or_default()
    }

    pub(super) fn words<'a>() -> impl Iterator<Item = &'a str> {
        Self::ALL.iter().map(|verb| verb.word())
    }

    pub(super) fn of_word(typed: &str) -> Option<Self> {
        let typed = Id::new(typed);
        Self::ALL.iter().copied().find(|verb| verb.word() == &*typed)
    }
}
