//! What is the matter with a hero, or lasts on him, in words.

use super::{LastingEffect, Sheet, Wound};
use crate::{magic::Focus, text::count};

impl LastingEffect {
    /// As in "poisoned, 3 hours left".
    pub fn words(&self) -> String {
        let what = match (self.condition, self.to, self.anointed) {
            (Some(condition), ..) => condition.words(),
            (_, Some(aspect), _) if self.name.is_empty() => format!("{:+} to {}", self.by, aspect.words()),
            (_, Some(aspect), _) => format!("{}: {:+} to {}", self.name, self.by, aspect.words()),
            (.., damage) => format!("weapon anointed for {} more damage", damage.unwrap_or_default()),
        };
        match (self.left, self.blows) {
            (Some(left), _) => format!("{what}, {left} left"),
            (None, Some(blows)) => format!("{what}, {} left", count(blows, "blow")),
            (None, None) => what,
        }
    }
}

impl Sheet {
    /// All that is wrong with him, but for lost hits and his lasting effects.
    pub(crate) fn ailments(&self) -> Vec<String> {
        if self.is_dead() {
            return vec!["dead".into()];
        }
        let current = &self.current;
        let mut words = Vec::from_iter(self.is_down().then(|| "down".to_owned()));
        words.extend((current.bleeding > 0).then(|| format!("bleeding {} a round", current.bleeding)));
        words.extend(current.stat_damage.iter().map(|(stat, lost)| format!("{} -{lost}", stat.short())));
        let wounds = current.wounds;
        let parts = [("head", wounds.head), ("arm", wounds.arm), ("off arm", wounds.off_arm), ("leg", wounds.leg)];
        let wounded = parts.into_iter().filter(|(_, wound)| *wound != Wound::default());
        words.extend(wounded.map(|(part, _)| format!("wounded {part}")));
        words.extend((current.focus != Focus::Held).then(|| format!("focus {}", current.focus)));
        words
    }

    /// His ailments, and then his lasting effects.
    pub(crate) fn states(&self) -> Vec<String> {
        self.ailments().into_iter().chain(self.current.effects.iter().map(LastingEffect::words)).collect()
    }
}
