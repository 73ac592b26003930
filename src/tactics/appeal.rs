//! How good a target each kind of foe is. The figures are in one flat table, since every declaration goes through it.

use super::lore::Lore;
use crate::fight::{Roster, Who};

/// A healer is as much of a menace as one who deals so many times what he can heal.
const MENACE_OF_HEALING: f64 = 4.0;
/// The power to which menace counts. Under 1, it leaves more to how easily he drops.
const WEIGHT_OF_MENACE: f64 = 0.8;

/// What one fighter makes of one foe.
#[derive(Debug, Clone, Copy)]
pub(super) struct Appeal {
    /// The rounds that each of the foe's hits takes him, as the foe stands and with no defence.
    pub rounds_a_hit: f32,
    pub rounds_a_hit_when_open: f32,
    /// What the rounds that it takes to drop the foe are multiplied by. It is least for the greatest menace.
    pub weight: f32,
    /// What a round of one of his side takes off the foe, on average.
    pub sides_damage: f32,
    /// The feet from which he can attack.
    pub reach: i32,
    pub can_hurt: bool,
    /// He would rather be in melee.
    pub closes: bool,
}

/// By fighter, then by foe. A row is empty until it is needed, as a table may have had thousands.
#[derive(Debug, Default)]
pub(super) struct Appeals(Vec<Vec<Option<Appeal>>>);

impl Appeals {
    #[inline(always)]
    pub fn of(&mut self, lore: &mut Lore, roster: &Roster, side: &[Who], (who, foe): (Who, Who)) -> Appeal {
        match self.0.get(who.index()).and_then(|row| row.get(foe.index())) {
            Some(&Some(known)) => known,
            _ => self.learn(lore, roster, side, (who, foe)),
        }
    }

    #[cold]
    fn learn(&mut self, lore: &mut Lore, roster: &Roster, side: &[Who], (who, foe): (Who, Who)) -> Appeal {
        let (mut menace, mut sides_damage) = (0.0, 0.0);
        for &ally in side {
            let matchup = lore.matchup(roster, ally, foe);
            menace += matchup.threat / side.len() as f64;
            sides_damage += matchup.damage / side.len() as f64;
        }
        let heals = lore.repertoire(roster, foe).heals.iter().find(|(way, _)| way.sp() > 0).map_or(0.0, |it| it.1);
        let own = lore.matchup(roster, who, foe);
        let menace = f64::max(menace, heals * MENACE_OF_HEALING);
        let appeal = Appeal {
            rounds_a_hit: own.damage.recip() as f32,
            rounds_a_hit_when_open: own.damage_when_open.recip() as f32,
            // Going halfway by his side's damage, and not all by his own, brings them onto one foe.
            weight: ((own.damage / sides_damage).sqrt() / menace.powf(WEIGHT_OF_MENACE)) as f32,
            sides_damage: sides_damage as f32,
            reach: own.reach,
            closes: own.closes,
            can_hurt: own.can_hurt,
        };
        self.0.resize_with(roster.seats.len(), Vec::new);
        self.0[who.index()].resize(roster.seats.len(), None);
        *self.0[who.index()][foe.index()].insert(appeal)
    }
}
