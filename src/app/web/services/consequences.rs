//! What a GM should hear before a change to the rules is made.

use indexmap::IndexSet;

use super::{
    differences::{self, Difference},
    packs::{Trial, Written},
    visit::Visit,
};
use crate::{Rules, app::Result, editor::figure_in_words};

/// A whole book that is pasted may be overridden in hundreds of places.
const MOST_OVERRIDES_TOLD: usize = 8;

#[derive(Default)]
pub struct Consequences {
    pub cautions: IndexSet<Caution>,
    pub heroes: Vec<Affected>,
}

/// A stored character whom the change would alter.
pub struct Affected {
    pub name: String,
    pub differences: Vec<Difference>,
}

/// Each names what it is about as people know it.
#[derive(PartialEq, Eq, Hash)]
pub enum Caution {
    /// The pack that is written in is off.
    SwitchesOn {
        pack: String,
    },
    /// This campaign does not use that pack.
    LeftOut {
        pack: String,
    },
    /// A later pack has a figure of its own.
    Overridden {
        pack: String,
        figure: String,
    },
    /// A scene would have to do without some of its members.
    SceneLoses {
        scene: String,
        members: Vec<String>,
    },
    /// A scene could no longer be read.
    SceneBreaks {
        scene: String,
        cause: String,
    },
    /// A hero has an entry that would be gone.
    HeroBreaks {
        hero: String,
    },
    NpcLosesFigures {
        npc: String,
    },
}

impl Consequences {
    pub fn is_empty(&self) -> bool {
        self.cautions.is_empty() && self.heroes.is_empty()
    }

    /// What other rules would do to the heroes, scenes and NPCs of the campaign that is visited.
    pub(super) fn add_for_campaign(&mut self, visit: &Visit, new_rules: &Rules) -> Result {
        for character in visit.readable_characters()? {
            let differences = differences::between(&character.sheet(&visit.rules), &character.sheet(new_rules));
            if differences.iter().any(|it| matches!(it, Difference::Problem(it) if it.is_a_missing_entry())) {
                self.cautions.insert(Caution::HeroBreaks { hero: character.name().to_owned() });
            }
            if !differences.is_empty() {
                self.heroes.push(Affected { name: character.name().to_owned(), differences });
            }
        }
        let mut after = visit.clone();
        after.rules = new_rules.clone();
        for scene in visit.stored_encounters()?.into_iter().filter(|scene| !scene.deleted) {
            self.cautions.extend(caution_for_scene(scene.name, &scene.text, visit, &after));
        }
        for npc in visit.npcs()?.into_iter().filter(|npc| !npc.deleted) {
            if after.combatant_of(&npc).is_err() && visit.combatant_of(&npc).is_ok() {
                self.cautions.insert(Caution::NpcLosesFigures { npc: npc.name });
            }
        }
        Ok(())
    }

    fn add_for_pack(&mut self, visit: &Visit, written: &Written, trial: &Trial) -> Result {
        let Written { before, paths } = written;
        let Some(after) = trial.new.packs.iter().find(|pack| pack.name == before.name) else { return Ok(()) };
        if !before.on {
            self.cautions.insert(Caution::SwitchesOn { pack: after.title() });
        }
        if visit.campaign.stored.packs_off.contains(&after.name) {
            self.cautions.insert(Caution::LeftOut { pack: after.title() });
        }
        let rules = visit.app.rules_for(&visit.campaign.stored, &trial.new, &trial.rules)?;
        let (before, after) = (before.pack()?, after.pack()?);
        let paths = paths.clone().unwrap_or_else(|| rules.paths_rewritten(&before, &after));
        let overridden = paths.iter().filter_map(|path| {
            let pack = rules.overrider_of(after.file(), path)?.title();
            Some(Caution::Overridden { pack, figure: figure_in_words(&rules, path)? })
        });
        self.cautions.extend(overridden.take(MOST_OVERRIDES_TOLD));
        Ok(())
    }
}

fn caution_for_scene(scene: String, text: &str, before: &Visit, after: &Visit) -> Option<Caution> {
    let missing_already = before.missing_from(text);
    let missing = after.missing_from(text).into_iter().filter(|who| !missing_already.contains(who));
    let name_of = |who: &str| before.combatant(who).map_or_else(|_| who.to_owned(), |it| it.name().to_owned());
    let members: IndexSet<String> = missing.map(|who| name_of(&who)).collect();
    if !members.is_empty() {
        return Some(Caution::SceneLoses { scene, members: members.into_iter().collect() });
    }
    let fault_under = |visit: &Visit| visit.read_scene(&visit.without_the_missing(text)).err();
    let fault = fault_under(after).filter(|_| fault_under(before).is_none())?;
    Some(Caution::SceneBreaks { scene, cause: fault.cause().to_owned() })
}

impl Visit {
    /// For every campaign, since all share the packs.
    pub(super) fn consequences_of(&self, trial: &Trial) -> Result<Consequences> {
        let mut consequences = Consequences::default();
        if let Some(written) = &trial.written {
            consequences.add_for_pack(self, written, trial)?;
        }
        for campaign in self.campaigns() {
            let new_rules = self.app.rules_for(&campaign.stored, &trial.new, &trial.rules)?;
            consequences.add_for_campaign(&self.moved_to(campaign), &new_rules)?;
        }
        Ok(consequences)
    }
}
