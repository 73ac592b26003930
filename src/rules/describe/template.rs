//! Sentences that take their figures from the rules in force.

use crate::{
    rules::{Rules, STAND_INS, is_a_path, mark},
    text::Value,
};

impl Rules {
    /// Fills in a sentence, and marks each stand-in that goes into it.
    ///
    /// `{combat.reach}` is that value, `{+combat.off_hand}` is one with its sign, and `{a.switch?this|that}` is the
    /// words that hold.
    pub(crate) fn fill(&self, template: &str) -> String {
        let mut filled = String::new();
        let mut rest = template;
        while let Some((before, (slot, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            filled += before;
            filled += &self.slot(slot);
            rest = after;
        }
        filled + rest
    }

    fn slot(&self, slot: &str) -> String {
        let (path, choices) = slot.split_once('?').unwrap_or((slot, ""));
        let (path, is_signed) = path.strip_prefix('+').map_or((path, false), |path| (path, true));
        debug_assert!(is_a_path(path), "no pack has `{path}`");
        let (if_on, if_off) = choices.split_once('|').unwrap_or_default();
        let words = match self.node_at(path).map(|node| &node.value) {
            _ if path == "character.rank_prices" => self.rank_prices(),
            Some(Value::Flag(true)) => if_on.to_owned(),
            Some(Value::Flag(false)) | None if !choices.is_empty() => if_off.to_owned(),
            Some(Value::Integer(number)) if is_signed => format!("{number:+}"),
            Some(Value::Integer(number)) => number.to_string(),
            Some(Value::Float(number)) => number.to_string(),
            Some(Value::Text(text)) => text.clone(),
            // A pack has taken the value away.
            _ => "0".into(),
        };
        words + mark(self.origin(path) == STAND_INS)
    }

    fn rank_prices(&self) -> String {
        let bands = &self.book().character.rank_prices;
        let in_words = bands.iter().enumerate().map(|(place, band)| {
            let ranks = match bands.get(place + 1) {
                Some(next) => format!("Ranks {} to {}", band.from, next.from - 1),
                None => format!("Ranks from {} up", band.from),
            };
            format!("{ranks} cost {} CP each, or {} if Favored", band.standard, band.favored)
        });
        in_words.collect::<Vec<_>>().join(&format!("{}. ", mark(self.origin("character.rank_prices") == STAND_INS)))
    }
}
