//! Who decides for each fighter, and who is looking at the fight.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Fight;
use crate::{
    fight::Who,
    text::{is_default, keywords},
};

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
        /// Only when it is a real choice. Tactics pick Snags, and the next foe when a target has fallen.
        Sparingly = "sparingly",
        /// Tactics answer.
        Auto = "auto",
        Never = "never" | "no",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Control {
    /// Tactics declare and answer.
    #[serde(skip_serializing_if = "is_default")]
    pub auto: bool,
    /// Tactics make his next declaration.
    #[serde(skip_serializing_if = "is_default")]
    pub auto_once: bool,
    /// Real dice are rolled, and their faces typed in.
    #[serde(skip_serializing_if = "is_default")]
    pub typed: bool,
    /// The players do not know that he is there.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The players do not see his figures.
    #[serde(skip_serializing_if = "is_default")]
    pub withheld: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub standing: BTreeMap<Matter, Standing>,
    /// Counts his prompts, so that an answer can say which one it is for.
    #[serde(skip_serializing_if = "is_default")]
    pub asked: u64,
}

impl Control {
    /// Spares him the questions whose answer is plain, unless he has said otherwise.
    pub(super) fn ask_sparingly(&mut self) {
        for matter in [Matter::Cancel, Matter::Fate, Matter::Boons, Matter::Targets] {
            self.standing.entry(matter).or_insert(Standing::Sparingly);
        }
    }

    pub fn standing(&self, matter: Matter) -> Standing {
        if self.auto || self.hidden { Standing::Auto } else { self.standing.get(&matter).copied().unwrap_or_default() }
    }
}

/// Who is looking at the fight, or giving a command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Viewer {
    Gm,
    /// With the fighters that are his.
    Player(Vec<Who>),
}

impl Viewer {
    /// Someone who knows what the players know, and plays nobody.
    pub const ONLOOKER: Self = Self::Player(Vec::new());

    pub fn is_gm(&self) -> bool {
        *self == Self::Gm
    }

    /// Whether he may decide for a fighter. The GM may for any.
    pub fn plays(&self, who: Who) -> bool {
        match self {
            Self::Gm => true,
            Self::Player(own) => own.contains(&who),
        }
    }
}

impl Fight {
    /// From now on, and for those who are here already. A script has to know what it will be asked, so this is only
    /// for tables that people have opened on a page.
    pub(crate) fn ask_sparingly(&mut self) {
        self.live.asks_sparingly = true;
        self.live.controls.iter_mut().for_each(Control::ask_sparingly);
    }

    /// Whether a viewer knows that a fighter is there.
    pub(crate) fn is_seen(&self, who: Who, viewer: &Viewer) -> bool {
        viewer.plays(who)
            || !(self.control(who).hidden || self.is_out_of_sight(&self.scene().state.unseen, who, viewer))
    }

    pub(crate) fn are_figures_seen(&self, who: Who, viewer: &Viewer) -> bool {
        let control = self.control(who);
        viewer.plays(who) || !(control.hidden || control.withheld)
    }

    /// To be told that he is surprised would tell him of the ambush.
    pub(super) fn hides_surprise_from(&self, viewer: &Viewer) -> bool {
        self.scene().state.present().any(|who| !self.is_seen(who, viewer))
    }

    /// Everyone whom a viewer knows of, with the dead and the gone.
    pub(crate) fn seen_by(&self, viewer: &Viewer) -> impl Iterator<Item = Who> + Clone {
        self.roster.everyone().filter(move |&who| self.is_seen(who, viewer))
    }

    /// Whether he knows of anyone whose figures he does not see. A TN may come from those.
    pub(super) fn withholds_any_from(&self, viewer: &Viewer) -> bool {
        self.seen_by(viewer).any(|who| !self.are_figures_seen(who, viewer))
    }
}
