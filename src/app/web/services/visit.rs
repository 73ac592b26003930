//! Who is asking, and under which rules.

use std::sync::Arc;

use super::app::App;
use crate::{
    Rules,
    app::{Error, Result, store::Key},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    Gm,
    Player {
        id: String,
    },
    /// Has the invitation, and has yet to give a name.
    Guest,
}

/// Someone who has been let in.
#[derive(Debug, Clone)]
pub struct Visitor {
    pub role: Role,
    /// The key that he showed. A server that listens on loopback alone asks for none.
    pub key: Option<Key>,
}

impl Visitor {
    /// Whether he would still be let in, now that these are the keys in force.
    pub fn is_admitted(&self, keys: &[Key]) -> bool {
        self.key.as_ref().is_none_or(|key| keys.contains(key))
    }
}

/// One visitor's use of the app. The services are its methods, so each can check what he may see and do.
#[derive(Clone)]
pub struct Visit {
    pub app: Arc<App>,
    /// The rules as they were when the visit began, so that a change of packs cannot land in the middle of it.
    pub rules: Rules,
    pub visitor: Visitor,
}

impl App {
    /// Puts a database to use, at the start or after a restore.
    pub fn take_up_stored(self: &Arc<Self>) -> Result {
        self.load_keys()?;
        Visit::new(self.clone(), Visitor { role: Role::Gm, key: None }).upgrade_encounters()
    }
}

impl Visit {
    pub fn new(app: Arc<App>, visitor: Visitor) -> Self {
        Self { rules: app.rules(), app, visitor }
    }

    /// The same visitor, under the rules as they are now.
    pub fn afresh(&self) -> Self {
        Self::new(self.app.clone(), self.visitor.clone())
    }

    pub fn is_gm(&self) -> bool {
        self.visitor.role == Role::Gm
    }

    /// The visitor's id, if he is a player.
    pub fn player(&self) -> Option<&str> {
        match &self.visitor.role {
            Role::Player { id } => Some(id),
            Role::Gm | Role::Guest => None,
        }
    }

    /// Refuses anyone but the GM.
    pub fn gm_only(&self) -> Result {
        if self.is_gm() { Ok(()) } else { Err(Error::Forbidden("that is for the GM".into())) }
    }
}
