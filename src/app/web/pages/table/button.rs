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
        Command = "command",
        Say = "say",
        /// Plain dice. Their number of sides follows.
        Roll = "roll",
        /// A player's own skill roll or Save. His fighter's token follows, and then the check.
        RollOwn = "roll-own",
        ShowNote = "show-note",
        PutAway = "put-away",
        Seat = "seat",
        AddCreatures = "add-creatures",
        Gather = "gather",
        Reveal = "reveal",
        Check = "check",
        Fall = "fall",

        // Scenes, and the time between fights.
        BringIn = "bring-in",
        SpringTrap = "spring-trap",
        SceneTreasure = "scene-treasure",
        Treasure = "treasure",
        /// The XP for the last fight.
        Award = "award",
        WrapUp = "wrap-up",
        AwardByTable = "award-by-table",
        AskForRoll = "ask-for-roll",
        MakeRoll = "make-roll",
        WithdrawRoll = "withdraw-roll",
        Aid = "aid",
        PassTime = "pass-time",
        Rest = "rest",
        Sleep = "sleep",
        Camp = "camp",
        Travel = "travel",

        // For the holder whose token follows. A thing's token is next, or else in a field.
        Give = "give",
        Sell = "sell",
        Discard = "discard",
        Buy = "buy",
        HandOut = "hand-out",
        Identify = "identify",
        SellSpoils = "sell-spoils",
        Split = "split",

        // On the map. The spot is in the field `at`, and what a token was dropped on in `onto`.
        /// Walks, or plans a move, for the fighter whose token follows.
        Move = "move",
        /// Centres the spell whose token follows.
        Aim = "aim",
        /// The door's number follows, and then how it is to stand.
        SetDoor = "set-door",
        LiftFog = "lift-fog",
        LayFog = "lay-fog",
        RedrawMap = "redraw-map",
        Ping = "ping",

        // Picking things out. A fighter's token follows those that take one.
        Select = "select",
        SelectToo = "select-too",
        SelectFoes = "select-foes",
        SelectParty = "select-party",
        SelectNobody = "select-nobody",
        Target = "target",
        ShapeSpell = "shape-spell",
        CloseSpell = "close-spell",

        // For the fighter, or the selected fighters, whose token follows.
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
        /// Takes one part out of the declaration.
        TakeOut = "take-out",
        Again = "again",
        Manner = "manner",
        FurtherTargets = "further-targets",
        Declare = "declare",
        Guard = "guard",
        Abandon = "abandon",
        Restart = "restart",
        Suggest = "suggest",
        Hint = "hint",
        /// One of its plans.
        TakeHint = "take-hint",
    }
}

impl Button {
    /// Whether it changes only what the visitor has picked out.
    pub fn only_selects(self) -> bool {
        matches!(
            self,
            Self::Select
                | Self::SelectToo
                | Self::SelectFoes
                | Self::SelectParty
                | Self::SelectNobody
                | Self::Target
                | Self::Hint
                | Self::ShapeSpell
                | Self::CloseSpell
        )
    }

    /// Whether it shows the state that it sets, and so needs no notice.
    pub fn shows_for_itself(self) -> bool {
        matches!(self, Self::RealDice | Self::Tactics | Self::Withheld | Self::StandingAnswer)
    }

    /// What its notice says, if it takes something away.
    pub fn removal(self) -> Option<&'static str> {
        match self {
            Self::Remove => Some("Removed from the table."),
            Self::LiftCondition => Some("The condition is lifted."),
            Self::ClearModifiers => Some("The modifiers are cleared."),
            Self::End => Some("The fight is ended."),
            Self::Sell | Self::SellSpoils => Some("Sold."),
            Self::Discard => Some("It is left behind."),
            Self::LiftFog => Some("The fog is lifted."),
            Self::LayFog => Some("The fog is laid."),
            Self::RedrawMap => Some("The table has the edited map."),
            _ => None,
        }
    }

    /// Whether its notice repeats what came of it, since the log may be a long way from it.
    pub fn tells_result(self) -> bool {
        matches!(
            self,
            Self::Aid
                | Self::RollOwn
                | Self::SpringTrap
                | Self::SceneTreasure
                | Self::Treasure
                | Self::AwardByTable
                | Self::Rest
                | Self::Sleep
                | Self::PassTime
                | Self::Give
                | Self::Buy
                | Self::HandOut
                | Self::Identify
                | Self::Split
        )
    }

    /// The button's value, with what it is for.
    pub fn on(self, token: &str) -> String {
        format!("{self}|{token}")
    }
}
