//! The keys by which people come in over the network.

use subtle::ConstantTimeEq;
use tokio::sync::watch;

use super::{app::App, visit::Visit};
use crate::app::{
    Error, Result,
    store::{Characters, FIRST_CAMPAIGN, Key, KeyRole, Keys},
};
use crate::text::name::one_line;

/// In characters.
pub const LONGEST_PLAYER_NAME: usize = 60;

/// How long it takes tells nothing of how near a guess was.
pub(super) fn is_same_secret(own: &str, guess: &str) -> bool {
    own.as_bytes().ct_eq(guess.as_bytes()).into()
}

/// The link that lets in the GM or the player whose secret this is.
pub fn personal_link(origin: &str, secret: &str) -> String {
    format!("{origin}/?key={secret}")
}

impl App {
    /// The keys in force, oldest first.
    pub fn keys(&self) -> Vec<Key> {
        self.keys.borrow().clone()
    }

    pub fn watch_keys(&self) -> watch::Receiver<Vec<Key>> {
        self.keys.subscribe()
    }

    /// The key in force that has this secret.
    pub fn key(&self, secret: &str) -> Option<Key> {
        self.keys.borrow().iter().find(|key| is_same_secret(&key.secret, secret)).cloned()
    }

    pub fn gm_secret(&self) -> String {
        self.secret_of(FIRST_CAMPAIGN, KeyRole::Gm)
    }

    /// The link that lets the GM in, on this computer.
    pub fn gm_link(&self) -> String {
        personal_link(&self.own_origin(), &self.gm_secret())
    }

    /// The link by which players join a campaign, at one of this computer's addresses.
    pub fn invitation(&self, origin: &str, campaign: &str) -> String {
        format!("{origin}/join?key={}", self.secret_of(campaign, KeyRole::Invitation))
    }

    /// The same, at the best of them.
    pub fn usual_invitation(&self, campaign: &str) -> String {
        self.invitation(&self.usual_origin(), campaign)
    }

    fn secret_of(&self, campaign: &str, role: KeyRole) -> String {
        let keys = self.keys.borrow();
        let key = keys.iter().find(|key| key.role == role && key.campaign == campaign);
        key.map(|key| key.secret.clone()).unwrap_or_default()
    }

    /// Puts the stored keys in force, first cutting the GM's key and any invitation that is missing.
    pub fn load_keys(&self) -> Result {
        self.change_keys(|_| Ok(()))
    }

    /// Changes the stored keys, and puts them in force. There is always a key for the GM, and an invitation to each
    /// campaign. No key to a campaign that has gone is in force.
    fn change_keys<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Keys<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let kept = self.campaigns().into_iter().filter(|campaign| !campaign.stored.deleted);
        let invitations = kept.map(|campaign| (campaign.id().to_owned(), KeyRole::Invitation));
        let needed: Vec<_> = [(FIRST_CAMPAIGN.to_owned(), KeyRole::Gm)].into_iter().chain(invitations).collect();
        let changed = self.store.write(move |db| {
            let keys = Keys(db);
            let changed = change(&keys)?;
            let in_force = keys.in_force()?;
            for (campaign, role) in needed {
                if !in_force.iter().any(|key| key.role == role && key.campaign == campaign) {
                    keys.cut(&campaign, role, "")?;
                }
            }
            Ok(changed)
        })?;
        // The list is read and sent under the store's lock, so that an older list cannot follow a newer.
        self.store.read(|db| {
            let mut in_force = Keys(db).in_force()?;
            in_force.retain(|key| self.campaign(&key.campaign).is_some());
            self.keys.send_replace(in_force);
            Ok(())
        })?;
        Ok(changed)
    }
}

impl Visit {
    /// The campaign's invitation, and then its players' keys.
    pub fn campaign_keys(&self) -> Vec<Key> {
        let mut keys = self.app.keys();
        keys.retain(|key| key.role != KeyRole::Gm && key.campaign == self.campaign.id());
        keys.sort_by_key(|key| key.role != KeyRole::Invitation);
        keys
    }

    /// Cuts a key for a new player of this name.
    pub fn join(&self, name: &str) -> Result<Key> {
        let name = one_line(name).trim().to_owned();
        let is_fit = (1..=LONGEST_PLAYER_NAME).contains(&name.chars().count());
        if !is_fit || self.player().is_some() {
            let reason = format!("give a name of up to {LONGEST_PLAYER_NAME} letters, and join only once");
            return Err(Error::Refused(reason));
        }
        let campaign = self.campaign.id().to_owned();
        self.app.change_keys(move |keys| keys.cut(&campaign, KeyRole::Player, &name))
    }

    /// Revokes a key, and gives the characters that this frees. The visitor's own is spared, lest he lock himself out.
    pub fn revoke(&self, id: &str) -> Result<Vec<String>> {
        if self.visitor.key.as_ref().is_some_and(|own| own.id == id) {
            return Err(Error::Refused("that is your own link".into()));
        }
        let id = id.to_owned();
        let freed = self.app.change_keys(move |keys| {
            let owned = Characters(keys.0).owned_by(&id)?;
            keys.revoke(&id)?;
            Ok(owned.into_iter().map(|listed| listed.id).collect())
        })?;
        self.app.tables.wake();
        Ok(freed)
    }

    /// Takes a revocation back. The player gets those of his characters that nobody has taken since.
    pub fn reinstate(&self, id: &str, characters: Vec<String>) -> Result {
        let id = id.to_owned();
        self.app.change_keys(move |keys| {
            keys.reinstate(&id)?;
            refuse_if_replaced(&keys.in_force()?, &id)?;
            for character in &characters {
                match Characters(keys.0).hand_over(character, None, Some(&id)) {
                    Ok(()) | Err(Error::Conflict(_)) => {}
                    Err(error) => return Err(error),
                }
            }
            Ok(())
        })?;
        self.app.tables.wake();
        Ok(())
    }
}

/// A player who was revoked may have joined afresh, and two of one name could not be told apart.
fn refuse_if_replaced(in_force: &[Key], id: &str) -> Result {
    let mut from_his = in_force.iter().filter(|key| key.role == KeyRole::Player).skip_while(|key| key.id != id);
    let Some(own) = from_his.next() else { return Ok(()) };
    if from_his.any(|later| (&later.name, &later.campaign) == (&own.name, &own.campaign)) {
        return Err(Error::Conflict(format!("{} has joined again since, and can take his heroes back", own.name)));
    }
    Ok(())
}
