//! Who decides for each fighter, and who is speaking.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{fight::Who, text::keywords};

keywords! {
    /// A kind of question that can be given a standing answer.
    pub(crate) enum Matter {
        Cancel = "cancel" | "defence" | "defense",
        Counter = "counterspell" | "counter",
        Fate = "fate",
        Boons = "boons" | "snags",
        Targets = "targets" | "target",
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum Standing {
        /// For a Fate Point, only when it would turn a failure.
        #[default]
        Ask = "ask",
        /// For a Fate Point, on every roll against a TN.
        Always = "always",
        /// Tactics answer.
        Auto = "auto",
        Never = "never" | "no",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Control {
    /// Tactics declare and answer.
    pub auto: bool,
    /// Tactics make his next declaration.
    pub auto_once: bool,
    /// Real dice are rolled, and their faces typed in.
    pub typed: bool,
    /// The players do not know that he is there.
    pub hidden: bool,
    /// The players do not see his figures.
    pub withheld: bool,
    pub standing: BTreeMap<Matter, Standing>,
    /// Counts his prompts, so that an answer can say which one it is for.
    pub asked: u64,
}

impl Control {
    pub fn standing(&self, matter: Matter) -> Standing {
        if self.auto || self.hidden { Standing::Auto } else { self.standing.get(&matter).copied().unwrap_or_default() }
    }
}

/// Who gives a command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Voice {
    Gm,
    /// With the fighters that are his.
    Player(Vec<Who>),
}

impl Voice {
    pub fn speaks_for(&self, who: Who) -> bool {
        match self {
            Self::Gm => true,
            Self::Player(own) => own.contains(&who),
        }
    }

    pub fn sees(&self, controls: &[Control], who: Who) -> bool {
        self.speaks_for(who) || controls.get(who.index()).is_some_and(|control| !control.hidden)
    }

    pub fn sees_figures(&self, controls: &[Control], who: Who) -> bool {
        self.speaks_for(who) || controls.get(who.index()).is_some_and(|control| !control.hidden && !control.withheld)
    }
}
