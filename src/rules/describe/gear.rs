//! Weapons, armor and gear in words.

use super::{Description, Wording, Writer, name_in, names_in};
use crate::{
    rules::{Armor, Gear, Kind, Price, Rules, Slot, Usage, Weapon},
    text::{Id, list},
};

impl Rules {
    pub(super) fn describe_weapon(&self, weapon: &Weapon) -> Description {
        let mut writer = Writer::new(self, Kind::Weapon, &weapon.id, &weapon.text);
        writer.figure("DR", writer.own("dr", weapon.dr));
        writer.figure("Size", writer.own("size", Id::title(weapon.size.id())));
        writer.price_and_weight(Some(weapon.price), weapon.weight);

        let damage = writer.own("damage", list(weapon.damage.iter(), "or"));
        let skill = writer.own("group", writer.skill_name(&weapon.group));
        writer.say(format!("It does {damage} damage, and is used with {skill}."));
        if let Some((feet, load_ap)) = weapon.range_increment.zip(weapon.load_ap) {
            let (feet, load_ap) = (writer.own("range_increment", feet), writer.own("load_ap", load_ap));
            writer.say_rule(&format!(
                "A shot takes {{combat.ap.missile}} AP, and loading {load_ap}. Its range increment is {feet} feet."
            ));
        } else if self.book().skills.get(&weapon.group).is_none_or(|skill| skill.combat != Some(Usage::Ranged)) {
            writer.say_rule(&format!("A basic attack takes {{combat.ap.melee.{}}} AP.", weapon.size));
        }
        if let Some(times) = weapon.thrown {
            let increment = if times == 1 { "your Str Value".into() } else { format!("{times} times your Str Value") };
            let increment = writer.own("thrown", increment);
            writer.say_rule(&format!(
                "A throw takes {{combat.ap.missile}} AP, and has a range increment of {increment} in feet."
            ));
        }
        if let Some(ammunition) = &weapon.ammunition {
            writer.say_if(true, "ammunition", &format!("It uses {}", name_in(&self.book().gear, ammunition)));
        }
        writer.say_if(
            weapon.two_handed,
            "two_handed",
            "It takes both hands, so a shield gives no DEF in a round in which you attack with it",
        );
        writer.written
    }

    pub(super) fn describe_armor(&self, piece: &Armor) -> Description {
        let mut writer = Writer::new(self, Kind::Armor, &piece.id, &piece.text);
        let figures = [
            ("DEF", "def", piece.def, piece.slot == Slot::Shield),
            ("AR", "ar", piece.ar, piece.slot == Slot::Torso || piece.ar != 0),
            ("Pen.", "pen", piece.pen, piece.pen != 0),
            ("Imp.", "imp", piece.imp, piece.imp != 0),
        ];
        for (label, key, value, _) in figures.into_iter().filter(|&(.., is_shown)| is_shown) {
            writer.figure(label, writer.signed(key, value));
        }
        writer.price_and_weight(piece.price, piece.weight);

        let ar = writer.own("ar", piece.ar);
        let covered = match piece.slot {
            Slot::Helm => Some("the head"),
            Slot::Bracers => Some("an arm"),
            Slot::Greaves => Some("a leg"),
            Slot::Torso | Slot::Shield => None,
        };
        match covered {
            Some(part) => {
                let called = writer.own("called_ar", piece.called_ar);
                writer.say(format!("It adds {ar} to your AR, and has AR {called} against a Called Shot to {part}."));
            }
            None if piece.slot == Slot::Shield => {
                let def = writer.own("def", piece.def);
                writer.say(format!(
                    "It adds {def} to your DEF, except in a round in which you make a Move with it, or attack with \
                     the off hand or both hands."
                ));
            }
            None if piece.ar == 0 => writer.say("It adds nothing to your AR."),
            None => writer.say(format!("It adds {ar} to your AR.")),
        }
        let hindered = format!("skills that use {}", writer.book.character.armor_pen_stat.short());
        let side_effects = [
            ("pen", piece.pen, &*hindered),
            ("imp", writer.book.character.ctn_for_imp(piece.imp), "the CTN of every spell"),
            ("stun_save", piece.stun_save, "Saves against being stunned"),
            ("perception", piece.perception, "Perception"),
        ];
        let side_effects = side_effects.into_iter().filter(|&(_, by, _)| by != 0);
        let side_effects = list(side_effects.map(|(key, by, to)| format!("{} to {to}", writer.signed(key, by))), "and");
        if !side_effects.is_empty() {
            writer.say(format!("It gives {side_effects}."));
        }
        if let Some(training) = piece.training {
            let training = writer.own("training", training);
            writer.say_rule(&format!(
                "Without training in {training} armor your Pen. has a further {{+character.untrained_armor}}, and \
                 all of it counts against initiative and Spd Saves too."
            ));
        }
        writer.written
    }

    /// `kind` says whether it is gear or a remedy.
    pub(super) fn describe_item(&self, kind: Kind, item: &Gear) -> Description {
        let mut writer = Writer::new(self, kind, &item.id, &item.text);
        writer.price_and_weight(item.price, item.weight);
        if let Some(bundle) = item.bundle {
            writer.say(format!("The price and weight are for {}.", writer.own("bundle", bundle)));
        }
        let contents = names_in(&self.book().gear, &item.contains, "and");
        writer.say_if(!item.contains.is_empty(), "contains", &format!("It holds {contents}"));
        if let Some(power) = &item.power {
            let sentences = writer.power("power", power, Wording::default());
            writer.written.sentences.extend(sentences);
        }
        writer.written
    }
}

impl Writer<'_> {
    fn price_and_weight(&mut self, price: Option<Price>, weight: f64) {
        if let Some(price) = price {
            self.figure("Price", self.own("price", price));
        }
        if weight > 0.0 {
            self.figure("Weight", self.own("weight", format_args!("{weight} lb")));
        }
    }
}
