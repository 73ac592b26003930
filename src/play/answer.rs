//! Putting a question in words, and reading its answer.

use super::{
    Fight, Prompt, Question, Voice,
    declare::Declaration,
    people::Answer,
    words::{LARGEST, Sight, Words},
};
use crate::{
    dice::Die,
    fight::{AimFor, Offer, Pick, Picks},
    text::{Id, count, did_you_mean},
};

impl Fight {
    /// What the fight is waiting for, in words.
    pub fn prompt(&self) -> String {
        self.prompt_for(&Voice::Gm)
    }

    pub(crate) fn prompt_for(&self, voice: &Voice) -> String {
        let (scene, name) = (self.scene(), |who| self.roster.name(who));
        let sees_all = scene
            .state
            .everyone()
            .all(|who| voice.sees_figures(&self.live.controls, who) || !voice.sees(&self.live.controls, who));
        match self.waits_for() {
            Prompt::Idle if *voice == Voice::Gm => "No fight is on: `go` rolls initiative.".into(),
            Prompt::Idle => "No fight is on.".into(),
            Prompt::Paused if *voice == Voice::Gm => "Paused: `next` takes one step, and `go` plays on.".into(),
            Prompt::Declare(who) if voice.speaks_for(who) => {
                let carried = scene.state[who].carried.as_deref().map(|plan| scene.describe_plan(who, plan));
                let carried =
                    carried.map_or(String::new(), |it| format!(" Under way: {it} (`continue` or `abandon`)."));
                format!("{} declares, with {} AP.{carried}", name(who), scene.budget(who))
            }
            Prompt::Declare(who) => format!("{} is declaring.", name(who)),
            Prompt::Ask(question) if voice.speaks_for(question.who()) => match question {
                Question::Die { who, why, die: Die::First } => format!("{} rolls 2d10 for the {why}.", name(who)),
                Question::Die { who, why, die } => format!("{} rolls {die} for the {why}.", name(who)),
                Question::Fate { who, why, total, tn } => {
                    let by_hidden =
                        *voice != Voice::Gm && self.acting().is_some_and(|it| !voice.sees(&self.live.controls, it));
                    let against = if sees_all && !by_hidden { format!(" against {tn}") } else { String::new() };
                    let (bonus, left) = (self.roster.rolls.fate_bonus, scene.state[who].fate);
                    format!(
                        "{}'s {why} totals {total}{against}. Spend a Fate Point for {bonus:+}? ({left} left)",
                        name(who)
                    )
                }
                Question::React(threat) if threat.attacker == threat.target => {
                    format!("A trap goes off at {}. Defend?", name(threat.target))
                }
                Question::React(threat) => {
                    format!("{} attacks {}. Cancel into a defence?", name(threat.attacker), name(threat.target))
                }
                Question::Counter { who, caster } => {
                    format!("{} is casting. Does {} cancel into a counterspell?", name(caster), name(who))
                }
                Question::Spend(offer) => {
                    format!(
                        "{} has {} to spend.",
                        name(offer.who),
                        count(offer.points + offer.head_points, &format!("{} Point", offer.noun()))
                    )
                }
                Question::Aim(aim) => match aim.purpose {
                    AimFor::Replacement => format!("{}'s target is down. Who instead?", name(aim.who)),
                    AimFor::ExtraAttack => format!("{} has a further attack. On whom?", name(aim.who)),
                    AimFor::ExtraTarget => format!("{}'s spell reaches one more. Whom?", name(aim.who)),
                },
            },
            Prompt::Ask(question) if voice.sees(&self.live.controls, question.who()) => {
                format!("Waiting for {}.", name(question.who()))
            }
            Prompt::Ask(_) | Prompt::Paused => "Waiting for the GM.".into(),
        }
    }
}

pub(super) const SNAGS_STAND: &str = "only the GM can let Snag Points go unspent";

impl Sight<'_> {
    pub(super) fn may_decline(self, question: Question) -> bool {
        *self.voice == Voice::Gm || !matches!(question, Question::Spend(Offer { are_snags: true, .. }))
    }
}

/// The faces of real dice, if that is what a line is.
pub(super) fn faces(line: &str) -> Option<Result<Vec<u8>, String>> {
    let typed = line.split([' ', ',', '+', '\t']).filter(|word| !word.is_empty() && *word != "and");
    let read = |word: &str| word.parse().map_err(|_| format!("`{word}` is not a face of a die"));
    line.starts_with(|c: char| c.is_ascii_digit() || c == '-').then(|| typed.map(read).collect())
}

pub(super) fn read(sight: Sight<'_>, question: Question, line: &str) -> Result<Answer, String> {
    let (scene, mut words) = (sight.scene, Words::new(line));
    let is_empty = words.peek().is_none();
    let answer = match question {
        _ if words.keyword(&["auto", "best"]) => Answer::Auto,
        Question::Die { .. } if words.keyword(&["roll"]) => Answer::Auto,
        Question::Die { die, .. } => return Err(format!("type the face of {die}, or `roll` to have it rolled")),
        _ if words.keyword(&["no", "n", "none"]) => {
            sight.may_decline(question).then_some(Answer::No).ok_or(SNAGS_STAND)?
        }
        Question::Spend(_) | Question::Aim(_) if is_empty => Answer::Auto,
        _ if is_empty => Answer::No,
        Question::Fate { .. } | Question::Counter { .. } if words.keyword(&["yes", "y"]) => Answer::Yes,
        Question::Fate { .. } | Question::Counter { .. } => return Err("answer `yes` or `no`".into()),
        Question::React(threat) => {
            let defence = Declaration::read_defence(sight, threat.target, &mut words)
                .map_err(|cause| cause + "; name one, or answer `no`")?;
            // With no weapon named, a Block is made with whatever blocks best.
            let best =
                scene.legal_reactions(&threat).into_iter().find(|it| it.technique.with == defence.technique.with);
            let technique =
                best.filter(|_| !line.contains(" with ") && !line.contains(" using ")).unwrap_or(defence).technique;
            let defence = crate::fight::Defence { technique, ..defence };
            scene.check_reaction(&threat, defence).map_err(|refusal| refusal.to_string())?;
            Answer::Defend(defence)
        }
        Question::Spend(offer) => {
            let picks = picks(sight, &offer, &mut Words::new(&words.text().replace('=', " ")))?;
            if !sight.may_decline(question) && scene.can_add_to(&offer, &picks) {
                return Err(SNAGS_STAND.into());
            }
            Answer::Picks(picks)
        }
        Question::Aim(aim) => match sight.fighter(&mut words)? {
            target if scene.can_aim(&aim, target) => Answer::Target(target),
            target => return Err(format!("{} cannot be the target", scene.roster.name(target))),
        },
    };
    words.end().and(Ok(answer))
}

/// Boons or Snags by name, each with the points to spend on it if that is more than its price.
fn picks(sight: Sight<'_>, offer: &Offer, words: &mut Words<'_>) -> Result<Picks, String> {
    let (table, mut picks) = (offer.table(sight.scene.roster), Picks::new());
    while words.peek().is_some() {
        words.keyword(&["and"]);
        let index = words.named(&format!("a {}", offer.noun()), |typed| {
            let id = Id::new(typed);
            let starts: Vec<_> =
                sight.scene.affordable(offer).filter(|(_, it)| !id.is_empty() && it.id.starts_with(&*id)).collect();
            let exact = table.iter().position(|it| it.id == id || Id::new(&it.name) == id);
            exact.or(if let [(only, _)] = starts[..] { Some(only.into()) } else { None }).ok_or_else(|| {
                format!("there is no {} `{typed}`{}", offer.noun(), did_you_mean(typed, table.iter().map(|it| &*it.id)))
            })
        })?;
        let is_counted = words.clone().parsed::<i64>().is_some();
        let points = if is_counted { words.number("the points", 1..=LARGEST)? } else { table[index].cost };
        picks.push(Pick { index: index as u8, points });
    }
    sight.scene.check_picks(offer, &picks).and(Ok(picks))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dice, Encounter, Rules, fight::Who};

    #[test]
    fn only_the_gm_lets_snag_points_go_unspent() {
        let text = "format = 1\nside = [{ name = 'A', members = ['ogre'] }, { name = 'B', members = ['wolf'] }]";
        let encounter = Encounter::parse(text, &Rules::built_in().unwrap(), |_| Err("none".into())).unwrap();
        let (mut fight, player) = (Fight::new(&encounter, Dice::typed([2, 2])), Voice::Player(vec![Who(0)]));
        fight.command("check ogre perception 35").unwrap();
        assert!(fight.prompt().contains("2 Snag Points"), "{}", fight.prompt());
        for line in ["no", "ask ogre boons never", "muscle-strain"] {
            assert_eq!(fight.command_as(line, &player).unwrap_err().to_string(), SNAGS_STAND);
        }
        assert!(fight.choices_for(&player, false).iter().all(|choice| choice.command != "no"));
        assert!(fight.command("no").is_ok());
    }
}
