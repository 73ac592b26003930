//! Who is asking, and under which rules.

use std::sync::Arc;

use rusqlite::Connection;

use super::{app::App, campaigns::Campaign, lock::lock};
use crate::{
    Rules,
    app::{
        Error, Result,
        store::{FIRST_CAMPAIGN, Key, KeyRole, Pictures, Receipts},
    },
};

/// In characters.
pub const LONGEST_REQUEST_ID: usize = 100;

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
    /// The key that he showed. A server that has never let players in asks for none.
    pub key: Option<Key>,
}

/// One visitor's use of the app. The services are its methods, so each can check what he may see and do.
#[derive(Clone)]
pub struct Visit {
    pub app: Arc<App>,
    pub campaign: Arc<Campaign>,
    /// Its rules as they were when the visit began, so that a change of packs cannot land in the middle of it.
    pub rules: Rules,
    pub visitor: Visitor,
    /// Names the request among everyone's, if its sender gave it an id.
    request: Option<String>,
}

impl App {
    /// Puts a database to use, at the start or after a restore.
    pub fn take_up_stored(self: &Arc<Self>) -> Result {
        let campaigns = self.load_campaigns(&lock(&self.shelf));
        self.load_keys()?;
        match campaigns.and_then(|()| self.tidy_up()) {
            // The pages tell the GM of it, and it is on one of them that he restores a backup.
            Err(Error::Damaged) => Ok(()),
            result => result,
        }
    }

    fn tidy_up(self: &Arc<Self>) -> Result {
        self.store.write(|db| Receipts(db).forget_old())?;
        // Only the first campaign can hold what an older version stored.
        Visit::new(self.clone(), Visitor { role: Role::Gm, key: None })?.upgrade_encounters()?;
        if self.store.is_damaged() { Ok(()) } else { self.store.write(|db| Pictures(db).forget_unused()) }
    }
}

impl Visit {
    /// It is to the campaign that his key is for, and the GM's is to the first.
    pub fn new(app: Arc<App>, visitor: Visitor) -> Result<Self> {
        let own_key = visitor.key.as_ref().filter(|key| key.role != KeyRole::Gm);
        let campaign =
            app.campaign(own_key.map_or(FIRST_CAMPAIGN, |key| &key.campaign)).ok_or(Error::Missing("campaign"))?;
        Ok(Self { rules: campaign.rules.clone(), campaign, app, visitor, request: None })
    }

    pub(super) fn moved_to(&self, campaign: Arc<Campaign>) -> Self {
        Self { rules: campaign.rules.clone(), campaign, ..self.clone() }
    }

    /// The same visit, for a request that is to be done only once. Its id may be empty.
    pub fn for_request(self, id: &str) -> Result<Self> {
        Ok(Self { request: self.request_key(id)?, ..self })
    }

    pub fn request(&self) -> Option<&str> {
        self.request.as_deref()
    }

    /// Two people may pick the same id, so each has his own.
    pub(super) fn request_key(&self, id: &str) -> Result<Option<String>> {
        let sender = match &self.visitor.role {
            Role::Gm => "",
            Role::Guest => "guest",
            Role::Player { id } => id,
        };
        match id.chars().count() {
            0 => Ok(None),
            1..=LONGEST_REQUEST_ID => Ok(Some(format!("{sender}/{id}"))),
            _ => Err(Error::Unreadable(format!("a request's id has at most {LONGEST_REQUEST_ID} characters"))),
        }
    }

    /// Whether the request has a receipt. Receipts that cannot be read must not bar the restore that would mend them.
    pub fn is_done_already(&self) -> bool {
        self.request().is_some_and(|request| self.app.store.read(|db| Receipts(db).has(request)).unwrap_or(false))
    }

    /// Stores a change together with the request's receipt, so that no crash can come between the two.
    pub(super) fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let request = self.request.clone();
        self.app.store.write(move |db| {
            request.iter().try_for_each(|request| Receipts(db).note(request))?;
            change(db)
        })
    }

    /// The same visitor, under the rules as they are now.
    pub fn afresh(&self) -> Self {
        self.moved_to(self.app.campaign(self.campaign.id()).unwrap_or_else(|| self.campaign.clone()))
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
