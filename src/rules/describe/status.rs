//! Conditions, Boons and Snags in words.

use super::{Description, Wording, Writer, capitalised};
use crate::{
    rules::{Aspect, Boon, Condition, ConditionRule, Kind, Known, Limit, RollKind, Rules},
    text::{count, list},
};

impl Limit {
    fn sentence(self) -> &'static str {
        match self {
            Self::Action => "You can take no action, and cannot cancel",
            Self::Movement => "You cannot move",
            Self::Arms => "You cannot use your arms or a focus, but can still kick",
            Self::Defense => "Your DEF is {combat.flat_def} plus any magic",
            Self::Stance => "You lose any DEF from a Move or from Fighting Defensively",
            Self::Fight => {
                "You are out of the fight, which goes on only if you will wake within {combat.wakes_within} rounds"
            }
            Self::Nerve => "You can do nothing but run from the cause",
        }
    }
}

impl RollKind {
    fn words(self) -> &'static str {
        match self {
            Self::Combat => "an attack",
            Self::Magic => "a casting",
            Self::Skill => "a skill roll",
        }
    }
}

impl Rules {
    pub(super) fn describe_condition(&self, rule: &ConditionRule) -> Description {
        let mut writer = Writer::new(self, Kind::Condition, &rule.id, &rule.text);
        for limit in &rule.takes {
            writer.say_if(true, "takes", &self.fill(limit.sentence()));
        }
        let modifier = |(aspect, &by): (&Aspect, &i32)| {
            format!("{} to {}", writer.signed(&format!("modifiers.{aspect}"), by), aspect.words())
        };
        let modifiers = list(rule.modifiers.iter().map(modifier), "and");
        if !modifiers.is_empty() {
            writer.say(format!("You have {modifiers}."));
        }
        match Condition::built_in(&rule.id) {
            Some(Condition::Prone) => writer.say_rule("Standing up takes {combat.ap.stand} AP."),
            Some(Condition::Disarmed) => writer.say_rule("Picking it up takes {combat.ap.pick_up} AP."),
            Some(Condition::Fleeing) => writer.say_rule(
                "It comes of failing a Will Save, at TN {combat.morale.normal_tn} for normal morale and \
                 {combat.morale.wavering_tn} for wavering.",
            ),
            Some(Condition::Behind) => writer.say_rule("You have {+combat.from_behind} to attacks."),
            Some(Condition::Unaware) => writer
                .say_rule("A hit on you earns {combat.sneak_boons} more Boon Point, unless it has a range penalty."),
            Some(grip) if grip.is_grip() => writer.say_rule(
                "You can always try to break free, with a Str Save that takes {combat.ap.break_free} AP. The holder \
                 pays {combat.ap.keep_hold} AP a round to keep the hold.",
            ),
            _ => {}
        }
        writer.written
    }

    /// `kind` says whether it is a Boon or a Snag.
    pub(crate) fn describe_boon(&self, kind: Kind, boon: &Boon, known: &Known) -> Description {
        let mut writer = Writer::new(self, kind, &boon.id, &boon.text);
        let least = writer.own("cost", count(boon.cost, &format!("{} Point", kind.noun())));
        let cost = match (boon.scales, boon.most) {
            (false, _) => least,
            (true, None) => format!("{least} or more"),
            (true, Some(most)) => format!("{least}, or up to {}", writer.own("most", most)),
        };
        writer.figure("Cost", cost);
        writer.figure("After", writer.own("rolls", list(boon.rolls.iter().map(|roll| roll.words()), "or")));
        writer.say_effects(&boon.effects, Wording { known: *known, ..Wording::default() });

        let catalog = if kind == Kind::Snag { &writer.book.snags } else { &writer.book.boons };
        let rivals =
            catalog.iter().filter(|other| other.id != boon.id && boon.group.is_some() && other.group == boon.group);
        writer.detail("Not along with", list(rivals.map(|other| &other.name), "or"));
        if !boon.needs.is_empty() {
            let needs = capitalised(&list(boon.needs.iter().map(|need| need.words()), "and"));
            writer.detail("Needs", writer.own("needs", needs));
        }
        if boon.head {
            writer.detail("Head hits", writer.own("head", "The extra points of a Called Shot to the head can buy it"));
        }
        writer.written
    }
}
