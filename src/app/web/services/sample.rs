//! Setting up the sample adventure.

use super::{
    lineup::Lineup,
    members::Member,
    tables::{Deed, Safeguards},
    visit::Visit,
};
use crate::{
    Character,
    app::{
        Error, Result, samples,
        store::{Characters, Encounters, Membership, Revision},
    },
};

impl Visit {
    /// Whether the campaign has nothing prepared that the sample would get mixed up with.
    pub fn is_ready_for_the_sample(&self) -> Result<bool> {
        Ok(self.is_gm() && self.stored_encounters()?.iter().all(|scene| scene.deleted))
    }

    /// Stores its scenes, and its heroes if there is no party yet. Then it brings the party to the first scene.
    pub fn play_the_sample(&self) -> Result {
        if !self.is_ready_for_the_sample()? {
            return Err(Error::Refused("this campaign has scenes already; start a new one for the sample".into()));
        }
        let mut party: Vec<String> = self.party()?.into_iter().map(|hero| hero.id).collect();
        let mut newcomers = Vec::new();
        for text in samples::ADVENTURERS.iter().filter(|_| party.is_empty()).filter_map(|it| samples::character(it)) {
            let hero: Character = text.parse()?;
            newcomers.push(Revision::new(&hero, &hero.sheet(&self.rules), "Taken for the sample adventure"));
        }
        let campaign = self.campaign.id().to_owned();
        let scenes = self.write(move |db| {
            for hero in &newcomers {
                party.push(Characters(db).create(&campaign, Membership::Party, None, hero)?);
            }
            let store_scene = |text: &str| {
                let mut lineup = Lineup::read(text)?;
                lineup.set_party(party.iter().map(|id| Member::Stored { id: id.clone() }.lasting_name()));
                Encounters(db).create(&campaign, &lineup.name, &lineup.text_over(text)?)
            };
            samples::ADVENTURE.into_iter().map(store_scene).collect::<Result<Vec<String>>>()
        })?;
        let first = scenes.first().ok_or(Error::Missing("scene"))?;
        let bring_in = |_: &_, _: &_| Ok(Deed::BringIn { scene: first.clone(), foes_play_themselves: true });
        self.act(self.campaign.live_table(), Safeguards::default(), bring_in).map(drop)
    }
}
