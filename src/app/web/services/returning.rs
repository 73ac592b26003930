//! Players who ask to be known again, on a new phone or at a new address. Only the GM can say that it is really them.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use super::{keys::is_same_secret, lock::lock, visit::Visit};
use crate::{
    app::{
        Error, Result,
        store::{ID_DIGITS, Key, KeyRole, random_id},
    },
    text::Id,
};

const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
/// For one server. The oldest gives way to a new one.
const MOST_CLAIMS: usize = 50;
const SECRET_DIGITS: usize = 32;
const NUMBERS: Range<u16> = 100..1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Admitted,
    Refused,
}

/// Someone's word that he is a certain player. It is kept only in memory.
#[derive(Debug, Clone)]
pub struct Claim {
    /// Names it on the GM's page.
    pub id: String,
    /// Only the device that asked knows this.
    pub secret: String,
    /// Both screens show it, so that the GM can tell two who claim one name apart.
    pub number: u16,
    pub player: Key,
    pub verdict: Option<Verdict>,
    made: Instant,
}

impl Visit {
    /// The keys of the campaign's players, oldest first.
    pub fn players(&self) -> Vec<Key> {
        let mut keys = self.campaign_keys();
        keys.retain(|key| key.role == KeyRole::Player);
        keys
    }

    /// The player who has this name, whatever its capitals and spaces.
    pub fn player_named(&self, name: &str) -> Option<Key> {
        // A name that is all signs or emoji folds to nothing.
        let fold = |name: &str| Some(Id::new(name)).filter(|id| !id.is_empty()).ok_or_else(|| name.trim().to_owned());
        self.players().into_iter().find(|player| fold(&player.name) == fold(name))
    }

    /// Asks the GM for the key of the player with this id.
    pub fn claim_to_be(&self, player: &str) -> Result<Claim> {
        let player = self.players().into_iter().find(|key| key.id == player).ok_or(Error::Missing("player"))?;
        let mut claims = lock(&self.app.claims);
        claims.retain(|claim| claim.made.elapsed() < LONGEST_WAIT);
        if claims.len() >= MOST_CLAIMS {
            let oldest_not_admitted = claims.iter().position(|claim| claim.verdict != Some(Verdict::Admitted));
            claims.remove(oldest_not_admitted.unwrap_or(0));
        }
        let mut numbers = std::iter::repeat_with(|| rand::random_range(NUMBERS));
        let number = numbers.find(|&number| claims.iter().all(|claim| claim.number != number)).unwrap_or_default();
        let (id, secret) = (random_id(ID_DIGITS), random_id(SECRET_DIGITS));
        let claim = Claim { id, secret, number, player, verdict: None, made: Instant::now() };
        claims.push(claim.clone());
        drop(claims);
        self.wake_live_table();
        Ok(claim)
    }

    /// Those that are not too old, for players of this campaign whose keys are still good.
    fn claims(&self) -> Vec<Claim> {
        let players = self.players();
        let mut claims = lock(&self.app.claims).clone();
        claims.retain(|claim| claim.made.elapsed() < LONGEST_WAIT && players.contains(&claim.player));
        claims
    }

    pub fn own_claim(&self, secret: &str) -> Option<Claim> {
        self.claims().into_iter().find(|claim| is_same_secret(&claim.secret, secret))
    }

    /// Gives the key that a claim has won, and only once, since its address stays in the browser's history.
    pub fn redeem_claim(&self, secret: &str) -> Option<Key> {
        let won = self.own_claim(secret).filter(|claim| claim.verdict == Some(Verdict::Admitted))?;
        lock(&self.app.claims).retain(|claim| claim.id != won.id);
        Some(won.player)
    }

    /// Those that wait for the GM.
    pub fn open_claims(&self) -> Result<Vec<Claim>> {
        self.gm_only()?;
        Ok(self.claims().into_iter().filter(|claim| claim.verdict.is_none()).collect())
    }

    /// Answers an open claim, and gives the name that was claimed.
    pub fn judge_claim(&self, id: &str, verdict: Verdict) -> Result<String> {
        let open = self.open_claims()?.into_iter().find(|claim| claim.id == id);
        let claim = open.ok_or_else(|| Error::Conflict("that has been answered, or was asked too long ago".into()))?;
        for stored in lock(&self.app.claims).iter_mut().filter(|it| it.id == id) {
            stored.verdict = Some(verdict);
        }
        self.wake_live_table();
        Ok(claim.player.name)
    }
}
