//! The chances of what follows a hit: each effect's Save, and any harm that it adds.
//!
//! The match on impacts names every kind, so a new kind does not compile until the odds have been told of it.

#![deny(clippy::wildcard_enum_match_arm)]

use smallvec::{SmallVec, smallvec};

use super::{TWO_D10, spread::Spread};
use crate::{
    fight::{Blow, Cause, Edge, Impact, Scene, Who},
    magic::Casting,
    rules::{Effect, Moment, Outcome, Save, Whom},
};

/// What an impact means to the odds.
enum Bearing {
    /// It does not come about on this fighter.
    Nothing,
    /// It comes about before its effect's Save, and so whatever that is.
    Certain,
    /// It takes hits off.
    Harm,
    Other,
}

fn bearing(impact: &Impact<'_, i32>) -> Bearing {
    match impact {
        Impact::Elsewhere | Impact::Immune(_) | Impact::NothingToDrop => Bearing::Nothing,
        Impact::Choke { .. } => Bearing::Certain,
        Impact::Harm { .. } => Bearing::Harm,
        Impact::Suffer(_)
        | Impact::Grip(_)
        | Impact::Cure(_)
        | Impact::Modifier { .. }
        | Impact::Anoint { .. }
        | Impact::Push { .. }
        | Impact::Disarm { .. }
        | Impact::Heal { .. }
        | Impact::Bleed(_)
        | Impact::StopBleeding
        | Impact::Drain { .. }
        | Impact::Make { .. }
        | Impact::Slay
        | Impact::Reload
        | Impact::BreakHeld
        | Impact::Figure { .. }
        | Impact::Note(_) => Bearing::Other,
    }
}

/// The part of one effect that can come about, with its chance so far.
struct Prospect<'a> {
    /// As it is written, which is what the Save is made against.
    whole: &'a Effect,
    outcomes: Vec<Outcome>,
    cause: Cause<'a>,
    /// Whom it falls on; none if that is a whole side.
    victim: Option<Who>,
    waits_for_save: bool,
    harms_target: bool,
    chance: f64,
}

pub(super) struct Aftermath<'a> {
    scene: Scene<'a>,
    prospects: Vec<Prospect<'a>>,
}

impl<'a> Aftermath<'a> {
    pub fn new(scene: Scene<'a>, riders: impl IntoIterator<Item = (&'a [Effect], Cause<'a>)>) -> Self {
        let mut prospects = Vec::new();
        for (effects, cause) in riders {
            for whole in effects {
                let victim = match whole.on {
                    Whom::Target => Some(cause.target),
                    Whom::Actor => Some(cause.by),
                    Whom::Allies | Whom::Foes => None,
                };
                let (mut certain, mut after_save, mut harms) = (Vec::new(), Vec::new(), false);
                for outcome in &whole.does {
                    match bearing(&scene.evaluate(victim.unwrap_or(cause.target), outcome, whole, &cause)) {
                        Bearing::Nothing => {}
                        Bearing::Certain => certain.push(outcome.clone()),
                        Bearing::Other => after_save.push(outcome.clone()),
                        Bearing::Harm => {
                            harms = whole.on == Whom::Target;
                            after_save.push(outcome.clone());
                        }
                    }
                }
                for (outcomes, waits_for_save) in [(certain, false), (after_save, true)] {
                    if !outcomes.is_empty() {
                        let harms_target = harms && waits_for_save;
                        prospects.push(Prospect {
                            whole,
                            outcomes,
                            cause,
                            victim,
                            waits_for_save,
                            harms_target,
                            chance: 0.0,
                        });
                    }
                }
            }
        }
        Self { scene, prospects }
    }

    /// Counts in a hit that has this chance. Gives the further hits that the target then loses.
    pub fn follow(&mut self, moment: &Moment, chance: f64) -> Spread {
        self.follow_only(|_| true, moment, chance)
    }

    /// The same for a spell, whose own Save stands before all that it does to its target.
    pub fn follow_spell(&mut self, casting: &Casting, cause: &Cause<'_>, chance: f64) -> Spread {
        let Some(save) = casting.save else { return self.follow(&cause.moment, chance) };
        self.follow_only(|effect| effect.on != Whom::Target, &cause.moment, chance);
        let counts_missed = self.prospects.iter().any(Prospect::counts_missed);
        let failures = failures(self.scene, cause.target, save, casting.effects.first(), cause, counts_missed);
        let mut further = Spread(smallvec![1.0 - failures.iter().map(|(_, share)| share).sum::<f64>()]);
        for (missed, share) in failures {
            let moment = Moment { missed, ..cause.moment };
            further.mix(&self.follow_only(|effect| effect.on == Whom::Target, &moment, chance * share), 0, share);
        }
        further
    }

    fn follow_only(&mut self, is_meant: impl Fn(&Effect) -> bool, moment: &Moment, chance: f64) -> Spread {
        let mut further = Spread::certain(0);
        let applies = |it: &&mut Prospect<'_>| is_meant(it.whole) && (!it.whole.if_hurt || moment.damage > 0);
        for prospect in self.prospects.iter_mut().filter(applies) {
            let cause = Cause { moment: *moment, ..prospect.cause };
            let failures = match prospect.victim.zip(prospect.whole.save).filter(|_| prospect.waits_for_save) {
                Some((who, save)) => {
                    failures(self.scene, who, save, Some(prospect.whole), &cause, prospect.counts_missed())
                }
                None => smallvec![(moment.missed, 1.0)],
            };
            let fails: f64 = failures.iter().map(|(_, share)| share).sum();
            prospect.chance += chance * fails;
            if prospect.harms_target {
                let mut harm = Spread(smallvec![1.0 - fails]);
                for (missed, share) in failures {
                    harm.mix(
                        &prospect.harm(self.scene, &Cause { moment: Moment { missed, ..*moment }, ..cause }),
                        0,
                        share,
                    );
                }
                further = further.plus(&harm);
            }
        }
        further
    }

    /// What can come about of each effect, with its chance.
    pub fn into_chances(self) -> Vec<(Effect, f64)> {
        self.prospects.into_iter().map(|it| (Effect { does: it.outcomes, ..it.whole.clone() }, it.chance)).collect()
    }
}

impl Prospect<'_> {
    /// The hits that it takes off its target, once it has come about.
    fn harm(&self, scene: Scene<'_>, cause: &Cause<'_>) -> Spread {
        let mut total = Spread::certain(0);
        for outcome in &self.outcomes {
            if let Impact::Harm { hits, blow } = scene.evaluate::<i32>(cause.target, outcome, self.whole, cause) {
                let dealt = |(base, share)| (Blow { base, ..blow.clone() }.land(0, Edge::NONE).damage, share);
                total = total.plus(&Spread::of_amount(&hits, &cause.moment).into_iter().map(dealt).collect());
            }
        }
        total
    }

    /// Whether its harm depends on how badly the Save failed.
    fn counts_missed(&self) -> bool {
        self.outcomes.iter().any(|outcome| matches!(outcome, Outcome::Harm { hits, .. } if hits.counts_missed()))
    }
}

/// Each margin by which a Save can fail, with its chance. Unless `counts_missed`, they are taken as one.
fn failures(
    scene: Scene<'_>,
    who: Who,
    save: Save,
    effect: Option<&Effect>,
    cause: &Cause<'_>,
    counts_missed: bool,
) -> SmallVec<[(i32, f64); 1]> {
    let needed = cause.tn_of(save) - scene.save_against::<i32>(who, save, effect, cause);
    if !counts_missed {
        return smallvec![(0, 1.0 - TWO_D10.at_least(needed))];
    }
    let failing = TWO_D10.from(i32::MIN).take_while(|&(total, _)| total < needed);
    failing.map(|(total, chance)| (needed - total, chance)).collect()
}
