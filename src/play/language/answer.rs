//! Reading the answer to a question.

use super::{Parser, Read, declare::Declaration, words::Words};
use crate::{
    fight::{Defence, Offer, Pick, Picks, Plan, Threat},
    play::{Answer, Command, Question, bounds},
    text::{Id, did_you_mean},
};

impl Parser<'_> {
    pub(super) fn answer(&self, question: Question, line: &str) -> Read<Command> {
        let is_figures = line.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-');
        if matches!(question, Question::Die { .. }) && is_figures {
            return Ok(Command::Faces(question.who(), faces(line)?));
        }
        let mut words = Words::new(line);
        let answer = match question {
            _ if words.keyword(&["auto", "best"]) => Answer::Auto,
            Question::Die { .. } if words.keyword(&["roll"]) => Answer::Auto,
            Question::Die { die, .. } => {
                return Err(format!("type the face of {die}, or `roll` to have it rolled").into());
            }
            _ if words.keyword(&["no", "n", "none"]) => Answer::No,
            Question::Spend(_) | Question::Aim(_) if words.is_empty() => Answer::Auto,
            _ if words.is_empty() => Answer::No,
            Question::Fate { .. } | Question::Counter { .. } if words.keyword(&["yes", "y"]) => Answer::Yes,
            Question::Fate { .. } | Question::Counter { .. } => return Err("answer `yes` or `no`".into()),
            Question::React(threat) => Answer::Defend(self.reaction(&threat, &mut words)?),
            Question::Spend(offer) => {
                Answer::Picks(self.picks(&offer, &mut Words::new(&words.text().replace('=', " ")))?)
            }
            Question::Aim(_) => Answer::Target(self.names.fighter(&mut words)?),
        };
        words.end()?;
        Ok(Command::Answer(question.who(), answer))
    }

    fn reaction(&self, threat: &Threat, words: &mut Words<'_>) -> Read<Defence> {
        let scene = self.fight.scene();
        let names_weapon = words.clone().flag(&["with", "using"]);
        let mut declaration =
            Declaration { scene, names: &self.names, who: threat.target, plan: Plan::default(), is_combo: false };
        let named = declaration.defence(words).map_err(|cause| format!("{cause}; name one, or answer `no`"))?;
        // With no weapon named, a Block is made with whatever blocks best.
        let best = scene.legal_reactions(threat).into_iter().find(|it| it.technique.with == named.technique.with);
        match best {
            Some(best) if !names_weapon => Ok(Defence { technique: best.technique, ..named }),
            _ => Ok(named),
        }
    }

    /// Boons or Snags by name, each with the points to spend on it if that is more than its price.
    fn picks(&self, offer: &Offer, words: &mut Words<'_>) -> Read<Picks> {
        let on_offer = offer.list(&self.fight.roster);
        let mut picks = Picks::new();
        while !words.is_empty() {
            words.keyword(&["and"]);
            let index = words.named(&format!("a {}", offer.noun()), |typed| self.boon(offer, typed))?;
            let points = if words.is_at_number() { words.number(&bounds::POINTS)? } else { on_offer[index].cost };
            picks.push(Pick { index: index as u8, points });
        }
        Ok(picks)
    }

    /// A Boon or Snag by its name, or by a start of it that fits only one that can be had.
    fn boon(&self, offer: &Offer, typed: &str) -> Result<usize, String> {
        let on_offer = offer.list(&self.fight.roster);
        let id = Id::new(typed);
        if let Some(exact) = on_offer.iter().position(|boon| boon.id == id || Id::new(&boon.name) == id) {
            return Ok(exact);
        }
        let affordable = self.fight.scene().affordable(offer);
        let started: Vec<_> = affordable.filter(|(_, boon)| !id.is_empty() && boon.id.starts_with(&*id)).collect();
        if let [(only, _)] = started[..] {
            return Ok(only.into());
        }
        let nearest = did_you_mean(typed, on_offer.iter().map(|boon| &*boon.id));
        Err(format!("there is no {} `{typed}`{nearest}", offer.noun()))
    }
}

/// The faces of real dice: "7 4", "7, 4" or "7 + 4".
pub(crate) fn faces(typed: &str) -> Result<Vec<u8>, String> {
    let words = typed.split([' ', ',', '+', '\t']).filter(|word| !word.is_empty() && *word != "and");
    let faces = words.map(|word| word.parse::<u8>().map_err(|_| format!("`{word}` is not a face of a die")));
    let faces: Vec<u8> = faces.collect::<Result<_, _>>()?;
    if faces.is_empty() { Err("type what the dice show, as in `7 4`".into()) } else { Ok(faces) }
}
