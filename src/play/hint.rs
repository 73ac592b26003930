//! A hint for whoever is declaring: his best few plans, each with what it does to his side's chance.

use super::{Fight, Prompt, Viewer};
use crate::{
    fight::{Plan, Refused, Who},
    tactics::{COST_OF_A_ROUND, LARGEST_FIGHT_WEIGHED, Tactics, Weighed},
};

/// A difference of fewer standard errors than this may be only the luck of the play-outs.
const CLEAR: f64 = 2.0;
/// A score that is lower by less than this is not worth a word.
const SLIGHT: f64 = COST_OF_A_ROUND;

#[derive(Debug, Clone)]
pub(crate) struct Hint {
    /// Best first.
    pub plans: Vec<HintedPlan>,
    /// For each.
    pub play_outs: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct HintedPlan {
    pub plan: Plan,
    pub words: String,
    /// That his side wins.
    pub chance: f64,
    /// The hits that his side loses from here on, on average.
    pub hits_lost: f64,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Best,
    AboutAsGood,
    /// His side is this much less likely to win.
    Riskier(f64),
    /// It is as likely to win, but at a higher price.
    Dearer,
}

impl Verdict {
    fn of(plan: &Weighed, best: &Weighed) -> Self {
        match (best.chance_over(plan), best.score_over(plan)) {
            (gain, _) if gain.mean > CLEAR * gain.standard_error => Self::Riskier(gain.mean),
            (_, gain) if gain.mean > SLIGHT.max(CLEAR * gain.standard_error) => Self::Dearer,
            _ => Self::AboutAsGood,
        }
    }
}

impl HintedPlan {
    /// How it compares with the best, and what it costs.
    pub fn note(&self) -> String {
        let verdict = match self.verdict {
            Verdict::Best => "the best".into(),
            Verdict::AboutAsGood => "about as good".into(),
            Verdict::Riskier(by) => format!("{:.0} points worse", (by * 100.0).max(1.0)),
            Verdict::Dearer => "as safe, but slower or costlier".into(),
        };
        format!("{verdict}; the side loses {:.0} hits", self.hits_lost)
    }
}

impl Hint {
    pub fn method(&self) -> String {
        format!("Each was played out {} times, with tactics choosing for everyone afterwards.", self.play_outs)
    }
}

impl std::fmt::Display for Hint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for it in &self.plans {
            writeln!(f, "  {:3.0}% to win: {} ({})", (it.chance * 100.0).clamp(1.0, 99.0), it.words, it.note())?;
        }
        writeln!(f, "{}", self.method())
    }
}

impl Fight {
    /// The fighter whom a hint would be for, or why the viewer can have none.
    pub(crate) fn check_hint(&self, viewer: &Viewer) -> Result<Who, Refused> {
        let Some(who) =
            self.waits_for().who().filter(|&who| self.waits_for() == Prompt::Declare(who) && viewer.plays(who))
        else {
            return Err("a hint is for when it is your turn to declare".into());
        };
        let standing = self.seen_by(viewer).filter(|&other| self.scene().state[other].is_standing());
        if standing.clone().any(|other| !self.are_figures_seen(other, viewer)) {
            return Err("a hint would give away figures that the GM is withholding".into());
        }
        if standing.count() > LARGEST_FIGHT_WEIGHED {
            return Err(format!("a hint is for a fight of up to {LARGEST_FIGHT_WEIGHED} fighters").into());
        }
        Ok(who)
    }

    /// It rolls none of the table's dice, and changes nothing.
    pub(crate) fn hint(&self, viewer: &Viewer) -> Result<Hint, Refused> {
        let who = self.check_hint(viewer)?;
        let mut tactics = Tactics::new(&self.roster, &self.live.orders);
        tactics.remember(&self.now.memory);
        tactics.hide(self.live.controls.iter().map(|control| control.hidden));
        let weighed = tactics.weigh(self.settled_scene(), who).unwrap_or_default();
        let best = weighed.first().ok_or("there is nothing to weigh: no foe is in sight, or there is no choice")?;
        let hinted = |(place, it): (usize, &Weighed)| {
            Some(HintedPlan {
                words: self.describe_plan(who, &it.candidate.plan, viewer)?,
                plan: it.candidate.plan.clone(),
                chance: it.chance(),
                hits_lost: it.hits_lost(),
                verdict: if place == 0 { Verdict::Best } else { Verdict::of(it, best) },
            })
        };
        Ok(Hint { plans: weighed.iter().enumerate().filter_map(hinted).collect(), play_outs: best.play_outs() })
    }
}
