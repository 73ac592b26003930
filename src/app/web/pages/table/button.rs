//! The buttons of the table's page.

use crate::text::keywords;

keywords! {
    pub(super) enum Button {
        // Running the table.
        Go = "go",
        Next = "next",
        Undo = "undo",
        Redo = "redo",
        /// The Undo of a notice. The number of steps to go back to follows, and then the moment that it is for.
        TakeBack = "take-back",
        End = "end",
        PaceByTurns = "pace-by-turns",
        PaceByChoices = "pace-by-choices",
        TacticsForFoes = "tactics-for-foes",
        Help = "help",
        WholeLog = "whole-log",
        /// Sends a typed command.
        Say = "say",
        Seat = "seat",
        AddCreatures = "add-creatures",
        Award = "award",
        Treasure = "treasure",
        PassTime = "pass-time",
        EncounterChecks = "encounter-checks",
        Check = "check",
        Fall = "fall",

        // For the fighter whose token follows.
        Damage = "damage",
        Heal = "heal",
        SetFigure = "set-figure",
        AddCondition = "add-condition",
        LiftCondition = "lift-condition",
        AddModifier = "add-modifier",
        ClearModifiers = "clear-modifiers",
        Place = "place",
        Remove = "remove",
        Look = "look",
        RealDice = "real-dice",
        Tactics = "tactics",
        Hidden = "hidden",
        Withheld = "withheld",
        StandingAnswer = "standing-answer",

        // At the prompt. A choice's token follows those that take one.
        Answer = "answer",
        Faces = "faces",
        Spend = "spend",
        /// Adds a choice to the declaration, and leaves it open.
        Add = "add",
        /// Adds a choice, and declares.
        Finish = "finish",
        AddTyped = "add-typed",
        Declare = "declare",
        Guard = "guard",
        Abandon = "abandon",
        Restart = "restart",
        Suggest = "suggest",
    }
}

impl Button {
    /// What its notice says, if it takes something away.
    pub fn removal(self) -> Option<&'static str> {
        match self {
            Self::Remove => Some("Removed from the table."),
            Self::LiftCondition => Some("The condition is lifted."),
            Self::ClearModifiers => Some("The modifiers are cleared."),
            Self::End => Some("The fight is ended."),
            _ => None,
        }
    }

    /// The button's value, with what it is for.
    pub fn on(self, token: &str) -> String {
        format!("{self}|{token}")
    }
}
