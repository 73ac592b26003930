//! Advice for stored characters, and what is kept of it in memory so that a page need not wait for it twice.

use std::{collections::VecDeque, convert::identity, sync::Arc, time::Duration};

use super::{Earned, Errand, Request, lineup::Lineup, lock::lock, visit::Visit};
use crate::{
    Advice, Adviser, Character, Dice, Encounter, Leaning, Reason, Rules, Spending, Wish,
    advice::{Chooser, Sureness, USUAL_FIGHTS},
    app::{
        Error, Result,
        store::{Characters, Membership, Stored},
    },
    character::Choice,
};

pub const TIME_TO_WEIGH: Duration = Duration::from_secs(10);
/// A price takes a second or two, and there is no answer from half the fights.
pub const TIME_TO_PRICE: Duration = Duration::from_secs(60);
/// A little under ten seconds, which leaves time to finish the level and to store it.
const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(9);
/// Others are waiting, so one request gets the time of no more than so many levels.
const LEVELS_TIMED_FOR_THE_GM: usize = 10;
const LEVELS_TIMED_FOR_A_PLAYER: usize = 2;
/// When more levels than this are spent at once, each gets fewer fights.
const LEVELS_IN_FULL: usize = 2;
const FIGHTS_FOR_MANY_LEVELS: u64 = 20_000;
/// A sheet is made for each offer, which no time limit cuts short. A level 20 character has about 100.
const MOST_PURCHASES: usize = 500;
/// Of pieces of advice, and of accounts of what was bought.
const MOST_KEPT: usize = 32;

/// What is to be weighed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// What CP can buy at this level.
    Purchases(usize),
    Arms,
}

/// All that a piece of advice depends on, but the rules.
#[derive(Clone)]
pub struct Question {
    pub character: Character,
    pub topic: Topic,
    pub scene: Option<NextFight>,
}

/// A scene, with the party in it.
#[derive(Clone)]
pub struct NextFight {
    pub encounter: Encounter,
    /// Tells one version of it from another.
    version: String,
}

#[derive(Clone)]
pub struct Answer {
    pub advice: Arc<Advice>,
    /// No more fights will be played for it.
    pub is_final: bool,
}

/// The newest are last.
#[derive(Default)]
pub(super) struct Kept {
    answers: VecDeque<(Rules, Question, Answer)>,
    /// Each with the id of a character, and the text that he was given.
    accounts: VecDeque<(String, String, Vec<Reason>)>,
}

fn keep<T>(kept: &mut VecDeque<T>, new: T) {
    kept.drain(..(kept.len() + 1).saturating_sub(MOST_KEPT));
    kept.push_back(new);
}

impl Question {
    fn is_like(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| (it.character.text(), it.topic, it.scene.as_ref().map(|it| &it.version)));
        own == others
    }

    fn put_to(&self, adviser: Adviser) -> Advice {
        let adviser = judging_by(adviser, self.scene.as_ref());
        match self.topic {
            Topic::Purchases(level) => adviser.advise_at(&self.character, level),
            Topic::Arms => adviser.advise_on_arms(&self.character),
        }
    }
}

fn judging_by(adviser: Adviser, scene: Option<&NextFight>) -> Adviser {
    match scene {
        Some(scene) => adviser.in_encounter(&scene.encounter),
        None => adviser,
    }
}

impl Visit {
    pub fn check_advisable(&self, character: &Character) -> Result {
        if character.sheet(&self.rules).purchases.len() > MOST_PURCHASES {
            return Err(Error::Refused(format!("advice is for a character of at most {MOST_PURCHASES} purchases")));
        }
        Ok(())
    }

    /// Spends a character's CP in the time that his levels are allowed. `set_up` says whom he is judged against.
    pub fn spend(
        &self,
        request: &Request,
        mut chooser: Chooser<'_>,
        combat: f64,
        set_up: impl FnOnce(Adviser) -> Adviser,
    ) -> Result<Spending> {
        self.check_advisable(&chooser.character)?;
        chooser.choose(Choice::LevelUp).map_err(Error::Refused)?;
        let levels = chooser.character.levels_unspent(&self.rules).len();
        let most_timed = if self.is_gm() { LEVELS_TIMED_FOR_THE_GM } else { LEVELS_TIMED_FOR_A_PLAYER };
        let fights = if levels > LEVELS_IN_FULL { FIGHTS_FOR_MANY_LEVELS } else { USUAL_FIGHTS };
        let spend = |adviser: Adviser| set_up(adviser.fights(fights)).spend_with(chooser, combat);
        Ok(request.take_turn(TIME_FOR_A_LEVEL * levels.min(most_timed) as u32, spend)??)
    }

    /// The character of a wish with nothing bought yet. Only the GM may wish for more than level 1.
    pub fn begin(&self, wish: &Wish, dice: Dice) -> Result<Chooser<'_>> {
        if wish.level > 1 {
            self.gm_only()?;
        }
        Ok(wish.begin(&self.rules, dice)?)
    }

    pub fn kept_answer(&self, question: &Question) -> Option<Answer> {
        let kept = lock(&self.app.kept);
        let found =
            kept.answers.iter().rfind(|(rules, asked, _)| rules.is_same_as(&self.rules) && asked.is_like(question));
        found.map(|(.., answer)| answer.clone())
    }

    /// Gives a first answer and then a final one. `tell` is called as each has been kept.
    pub fn weigh(&self, request: &Request, question: &Question, tell: impl Fn() -> Result) -> Result {
        self.check_advisable(&question.character)?;
        let give = |advice: Arc<Advice>, is_final| {
            keep(
                &mut lock(&self.app.kept).answers,
                (self.rules.clone(), question.clone(), Answer { advice, is_final }),
            );
            tell()
        };
        let first = match self.kept_answer(question) {
            Some(Answer { is_final: true, .. }) => return tell(),
            Some(Answer { advice, .. }) => advice,
            None => request.take_turn(TIME_TO_WEIGH, |adviser| question.put_to(adviser.fights(0)))?.into(),
        };
        give(first.clone(), false)?;
        let settled = request.take_spare_turn(TIME_TO_WEIGH, |adviser| question.put_to(adviser))?;
        // On a slow computer the time may have run out before it got as far as the first did.
        let least_fights = |advice: &Advice| {
            advice.options.iter().filter(|it| it.sureness != Sureness::NotForFights).map(|it| it.fights).min()
        };
        give(if least_fights(&settled) < least_fights(&first) { first } else { settled.into() }, true)
    }

    /// The first scene after the party's present one that has a fight in it. Only the GM may know of it.
    pub fn next_fight(&self) -> Option<NextFight> {
        let scenes = self.gm_only().and_then(|()| self.stored_encounters()).ok()?;
        let present =
            self.view(self.campaign.live_table(), |seated, _| seated.fight().situation().scene.clone()).ok()?;
        let first = scenes.iter().position(|scene| Some(&scene.id) == present.as_ref()).map_or(0, |place| place + 1);
        scenes[first..].iter().filter(|scene| !scene.deleted).find_map(|scene| {
            let mut lineup = Lineup::read(&scene.text).ok()?;
            self.cast_party(&mut lineup).ok()?;
            let heroes: Vec<_> = self.party().ok()?.into_iter().map(|hero| (hero.id, hero.revision)).collect();
            let version = format!("{} {} {heroes:?}", scene.id, scene.revision);
            Some(NextFight { encounter: self.encounter(&self.without_the_missing(&lineup.text())).ok()?, version })
        })
    }

    /// Stores a character who is built from a wish, and gives his id. Without `spends`, his CP are left to his player.
    pub fn build(&self, wish: &Wish, spends: bool, membership: Membership) -> Result<String> {
        let chooser = self.begin(wish, self.app.dice())?;
        let built = if spends {
            self.spend(&self.request_advice(Errand::Spending, || true), chooser, wish.leaning.combat_share(), identity)?
        } else {
            Spending { character: chooser.character, reasons: chooser.reasons }
        };
        let id = self.create(&built.character, membership, "Built from a few choices")?;
        self.keep_account(&id, built.character.text(), built.reasons);
        Ok(id)
    }

    /// Spends the CP of `begun`, which is the stored character or he with one more level, and saves that as one edit.
    pub fn spend_for(&self, stored: &Stored, begun: &Character, plan: SpendingPlan<'_>) -> Result<Stored> {
        let (id, before) = (&stored.listed.id, stored.character()?);
        self.allow(begun, Some(&before))?;
        let chooser = Chooser::new(&self.rules, begun, plan.leaning, self.app.dice());
        let request = self.request_advice(Errand::Spending, || true);
        let spent = self.spend(&request, chooser, plan.combat, |adviser| judging_by(adviser, plan.scene))?;
        if spent.character.text() == stored.text {
            return Err(Error::Refused("there is nothing left that his CP can buy".into()));
        }

        // The table may have played him meanwhile.
        let now = self.own(id)?;
        if self.app.store.read(|db| Characters(db).is_edited_since(id, stored.listed.revision))? {
            return Err(Error::Conflict("the character was changed meanwhile, so nothing was bought".into()));
        }
        let after = match now.text == stored.text {
            true => spent.character,
            false => now.character()?.with_edit(&self.rules, &before, &spent.character).map_err(Error::Refused)?,
        };
        let saved = self.save(&now, Some(now.listed.revision), &after, plan.note, Earned::Yes)?;
        self.keep_account(id, &saved.text, spent.reasons);
        Ok(saved)
    }

    fn keep_account(&self, id: &str, text: &str, reasons: Vec<Reason>) {
        keep(&mut lock(&self.app.kept).accounts, (id.into(), text.into(), reasons));
    }

    /// Why each thing was bought for a character, if he is still as that left him.
    pub fn account_of(&self, stored: &Stored) -> Vec<Reason> {
        let kept = lock(&self.app.kept);
        let found = kept.accounts.iter().rfind(|(id, text, _)| *id == stored.listed.id && *text == stored.text);
        found.map(|(.., reasons)| reasons.clone()).unwrap_or_default()
    }
}

/// How a stored character's CP are to be spent.
pub struct SpendingPlan<'a> {
    pub leaning: Leaning,
    /// The share for fighting.
    pub combat: f64,
    pub scene: Option<&'a NextFight>,
    /// For his history.
    pub note: &'a str,
}
