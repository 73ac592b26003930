//! The keys by which people come in over the network.

use subtle::ConstantTimeEq;
use tokio::sync::watch;

use super::{app::App, visit::Visit};
use crate::app::{
    Error, Result,
    store::{Characters, Key, KeyRole, Keys},
};
use crate::text::name::one_line;

/// In characters.
const LONGEST_PLAYER_NAME: usize = 60;

impl App {
    /// The keys in force, oldest first.
    pub fn keys(&self) -> Vec<Key> {
        self.keys.borrow().clone()
    }

    pub fn watch_keys(&self) -> watch::Receiver<Vec<Key>> {
        self.keys.subscribe()
    }

    /// The key in force that has this secret. How long the search takes tells nothing of how near a guess was.
    pub fn key(&self, secret: &str) -> Option<Key> {
        let keys = self.keys.borrow();
        keys.iter().find(|key| key.secret.as_bytes().ct_eq(secret.as_bytes()).into()).cloned()
    }

    /// The secret of the first key in force with this role.
    pub fn secret_of(&self, role: KeyRole) -> String {
        let keys = self.keys.borrow();
        keys.iter().find(|key| key.role == role).map(|key| key.secret.clone()).unwrap_or_default()
    }

    /// The link that lets someone in with this role.
    pub fn link(&self, address: &str, role: KeyRole) -> String {
        format!("{address}/{}?key={}", if role == KeyRole::Gm { "" } else { "join" }, self.secret_of(role))
    }

    /// Puts the stored keys in force, first cutting the GM's key and the invitation if either is missing.
    pub fn load_keys(&self) -> Result {
        self.change_keys(|_| Ok(()))
    }

    /// Changes the stored keys, and puts them in force. There is always a key for the GM and an invitation after it.
    fn change_keys<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Keys<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let changed = self.store.write(|db| {
            let keys = Keys(db);
            let changed = change(&keys)?;
            let in_force = keys.in_force()?;
            for role in [KeyRole::Gm, KeyRole::Invitation] {
                if !in_force.iter().any(|key| key.role == role) {
                    keys.cut(role, "")?;
                }
            }
            Ok(changed)
        })?;
        // The list is read and sent under the store's lock, so that an older list cannot follow a newer.
        self.store.read(|db| {
            self.keys.send_replace(Keys(db).in_force()?);
            Ok(())
        })?;
        Ok(changed)
    }
}

impl Visit {
    /// Cuts a key for a new player of this name.
    pub fn join(&self, name: &str) -> Result<Key> {
        let name = one_line(name).trim().to_owned();
        let is_fit = (1..=LONGEST_PLAYER_NAME).contains(&name.chars().count());
        if !is_fit || self.player().is_some() {
            let reason = format!("give a name of up to {LONGEST_PLAYER_NAME} letters, and join only once");
            return Err(Error::Refused(reason));
        }
        self.app.change_keys(move |keys| keys.cut(KeyRole::Player, &name))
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
