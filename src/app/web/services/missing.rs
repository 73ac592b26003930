//! The members of a stored scene who are no longer to be had. The scene keeps their places, and is played without them.

use super::{
    lineup::{Lineup, LineupMember},
    members::Member,
    visit::Visit,
};
use crate::{Combatant, app::Result};

impl Visit {
    /// None if he is there.
    pub fn why_missing(&self, member: &LineupMember) -> Option<String> {
        let Some(file) = member.file() else {
            return Combatant::creature(&self.rules, &member.who).err().map(|refusal| refusal.to_string());
        };
        let Member::Stored { id } = self.member(file).ok()? else { return None };
        let listed = self.stored(&id, None).ok()?.listed;
        listed.deleted.then(|| format!("{} has been deleted", listed.name))
    }

    /// Each as the scene names him.
    pub fn missing_from(&self, scene: &str) -> Vec<String> {
        let lineup = Lineup::read(scene).unwrap_or_default();
        lineup.members().filter(|member| self.why_missing(member).is_some()).map(|member| member.who.clone()).collect()
    }

    /// A scene's text, as it is to be played. One that cannot be read is left for its reader to explain.
    pub fn without_the_missing(&self, scene: &str) -> String {
        let Ok(whole) = Lineup::read(scene) else { return scene.to_owned() };
        let mut lineup = whole.clone();
        lineup.sides.iter_mut().for_each(|side| side.members.retain(|member| self.why_missing(member).is_none()));
        if lineup == whole { scene.to_owned() } else { lineup.text_over(scene).unwrap_or_else(|_| lineup.text()) }
    }

    /// The names of the scenes that a stored character is in.
    pub fn scenes_with(&self, character: &str) -> Result<Vec<String>> {
        let file = Member::Stored { id: character.into() }.lasting_name();
        let mut scenes = self.stored_encounters()?;
        scenes.retain(|scene| {
            !scene.deleted && Lineup::read(&scene.text).is_ok_and(|it| it.files().any(|it| it == file))
        });
        Ok(scenes.into_iter().map(|scene| scene.name).collect())
    }
}
