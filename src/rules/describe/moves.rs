//! Combat Moves and Styles in words.

use super::{Description, Wording, Writer, name_in, names_in};
use crate::{
    rules::{
        Ap, ArmorCounts, Deals, KATA, Kind, Known, Move, Need, Purpose, Rules, STAND_INS, Style, StyleChoice, Usage,
        mark,
    },
    text::{Id, count, list},
};

impl Need {
    /// As it follows "It needs".
    pub fn words(self) -> &'static str {
        match self {
            Self::Slashing => "an edged weapon",
            Self::Piercing => "a piercing weapon",
            Self::Sharp => "a slashing or piercing weapon",
            Self::Bow => "a bow",
            Self::NoCrossbow => "a bow, sling or thrown weapon",
            Self::Shield => "a shield",
            Self::ShieldTraining => "Shield Training",
            Self::OffHandFoe => "a foe who is attacking with his off hand in this round",
            Self::Commitment => "all of your AB, so no Fighting Defensively",
            Self::Stillness => "a round with no movement",
            Self::Told => "a spell whose result the GM tells",
        }
    }
}

impl Usage {
    pub fn words(self) -> &'static str {
        match self {
            Self::Melee => "melee weapons",
            Self::Ranged => "missiles",
            Self::Unarmed => "unarmed skills",
        }
    }
}

impl Rules {
    pub(crate) fn describe_move(&self, it: &Move, known: &Known) -> Description {
        let mut writer = Writer::new(self, Kind::Move, &it.id, &it.text);
        writer.move_figures(it);
        writer.defence(it);
        writer.say_if(it.with_shield, "with_shield", "It is made with the shield, which gives no DEF in that round");
        if it.strikes() {
            writer.manner(it);
            writer.damage(it);
            let escape_tn = it.escape_tn.map(|tn| (tn, writer.mark("escape_tn")));
            writer.say_effects(&it.effects, Wording { known: *known, on_hit: true, escape_tn, ..Wording::default() });
        }
        writer.needs(&it.needs);
        writer.detail("Used with", list(it.with.iter().map(|usage| usage.words()), "or"));
        let styles = writer.book.styles.iter().filter(|style| style.moves.has(&it.id));
        let prices = list(styles.map(|style| format!("{} ({})", style.name, writer.price_in(style, &it.id))), "and");
        writer.detail("In Styles", prices);
        writer.written
    }

    pub(super) fn describe_style(&self, style: &Style) -> Description {
        let mut writer = Writer::new(self, Kind::Style, &style.id, &style.text);
        let book = writer.book;
        writer.figure("Fights with", style.combat.words());
        if let Some(stat) = style.stat {
            writer.figure("Stat", writer.own("stat", stat.short()));
        }
        match (style.choose, &style.prerequisite) {
            (Some(StyleChoice::Weapon), _) => {
                writer.say(
                    "It is learned for one weapon, and your ranks in it cannot pass those in that weapon's Combat \
                     Skill.",
                );
                writer.detail("Weapons", writer.own("weapons", names_in(&book.weapons, &style.weapons, "or")));
            }
            (Some(StyleChoice::Pair), _) => writer.pair(style),
            (None, Some(needed)) => {
                let name = writer.own("prerequisite", writer.skill_name(needed));
                writer.say(format!("Your ranks in it cannot pass those in {name}."));
            }
            (None, None) => {}
        }
        writer.say_if(style.needs_shield, "needs_shield", "It needs a shield");
        writer.say_if(style.keeps_moves, "keeps_moves", "Moves bought under it work with no other skill");
        writer.say_if(
            style.any_kata,
            "any_kata",
            "A Weapon Kata that it does not list can be bought at the full price",
        );
        let discount = if style.has_prerequisite() { "prerequisite_discount" } else { "style_discount" };
        writer.say_rule(&format!("Its Moves cost {{character.{discount}}} CP less than under another skill."));
        let priced = |id: &Id| {
            let name = match id.split() {
                (KATA, Some(weapon)) => format!("Weapon Kata: {}", name_in(&book.weapons, weapon)),
                _ => name_in(&book.moves, id),
            };
            format!("{name} ({})", writer.price_in(style, id))
        };
        let moves = list(style.moves.iter().map(priced), "and");
        writer.detail("Moves", moves);
        writer.written
    }
}

impl Writer<'_> {
    fn price_in(&self, style: &Style, id: &Id) -> String {
        let price = (self.book.base_price(id).unwrap_or(0) - self.book.discount(style, id)).max(0);
        let path = match id.split() {
            _ if style.prices.contains_key(id) => format!("styles.{}.prices.{id}", style.id),
            (KATA, Some(weapon)) => {
                let size = self.book.weapons.get(weapon).map(|weapon| weapon.size);
                size.map_or("character.kata_prices".into(), |size| format!("character.kata_prices.{size}"))
            }
            _ => format!("moves.{id}.cost"),
        };
        format!("{price}{} CP", mark(self.rules.origin(&path) == STAND_INS))
    }

    fn pair(&mut self, style: &Style) {
        let pairs = style
            .pairs
            .iter()
            .map(|[first, second]| format!("{} and {}", Id::title(first.id()), Id::title(second.id())));
        self.detail("Pairs", self.own("pairs", pairs.collect::<Vec<_>>().join("; ")));
        self.say(
            "It is learned for one pair of weapons. The larger is the primary, and your ranks cannot pass those in \
             its Combat Skill.",
        );
        self.say_rule(
            "Both attacks use this Style's bonus, the second at {+combat.second_weapon}, and together they take \
             {combat.ap.several_attacks} AP.",
        );
        self.say("Each attack may use its own Move, but only the better of the two DEF modifiers counts.");
        self.say_rule(
            "In place of the second attack you may guard, which adds to DEF your ranks in the primary's Combat Skill \
             {+combat.guard}.",
        );
    }

    fn move_figures(&mut self, it: &Move) {
        let cost = if it.is_basic() { "free".into() } else { format!("{} CP", self.own("cost", it.cost)) };
        self.figure("Cost", cost);
        if it.strikes() || it.purpose == Purpose::Block {
            self.figure("AB", self.signed("ab", it.ab));
        }
        self.figure("DEF", self.signed("def", it.def));
        let ap = match it.ap {
            Ap::Fixed(ap) => self.own("ap", ap),
            Ap::Basic(0) => self.own("ap", "as the weapon"),
            Ap::Basic(more) => self.own("ap", format_args!("as the weapon {more:+}")),
        };
        self.figure("AP", ap);
        if let Some(dr) = it.dr {
            self.figure("DR", self.own("dr", dr));
        }
    }

    fn defence(&mut self, it: &Move) {
        let save_bonus = self.signed("save_bonus", it.save_bonus);
        match it.purpose {
            Purpose::Attack => return,
            Purpose::Block => {
                self.say_rule("Roll your AB against {combat.block_tn} + the foe's AB to stop one attack.");
                let missiles = if it.stops_missiles { "It stops missiles too" } else { "It does not stop missiles" };
                self.say_if(true, "stops_missiles", missiles);
            }
            Purpose::Dodge => self.say(format!("You have {} to DEF for the round.", self.signed("def", it.def))),
            Purpose::Resist => {
                self.say(format!("You have {save_bonus} to Saves against being pushed or knocked prone."))
            }
            Purpose::Escape => {
                self.say(format!("In place of an attack, make a Str Save at {save_bonus} to break any hold."))
            }
        }
        if let Some(tumble) = &it.tumble {
            let skill = self.skill_name(&tumble.skill);
            let tn = self.own("tumble.tn", tumble.tn);
            let (per, feet) = (self.own("tumble.per", tumble.per), self.own("tumble.feet", tumble.feet));
            self.say(format!(
                "If you can move, roll {skill} (TN {tn}): every {per} points over gives 1 more DEF, and a step of \
                 {feet} feet in a direction that you choose."
            ));
        }
        self.say_if(it.counters, "counters", "If it works, you attack that foe at once");
        self.say_if(it.purpose.is_defence(), "purpose", "You may cancel into it");
    }

    fn manner(&mut self, it: &Move) {
        if let Some(charge) = it.charge {
            let (needs, ap) = (self.own("charge.needs", charge.needs), self.own("charge.ap", charge.ap));
            let leap = match charge.leap {
                0 => String::new(),
                feet => format!(", and you leap the last {} feet", self.own("charge.leap", feet)),
            };
            self.say(format!(
                "The foe must be at least {needs} feet away. Up to {ap} of its AP are a run at him{leap}."
            ));
        }
        if let Some(moving) = it.on_the_move {
            let (ap, ab) =
                (self.own("on_the_move.ap", moving.ap), self.signed("on_the_move.ab_per_ap", moving.ab_per_ap));
            self.say(format!("You may move during up to {ap} of its AP, at {ab} to AB for each."));
        }
        if let Some(volley) = it.volley {
            let (missiles, load_ap) =
                (self.own("volley.missiles", volley.missiles), self.own("volley.load_ap", volley.load_ap));
            let (spread, per) = (self.own("volley.spread", volley.spread), self.own("volley.per", volley.per));
            self.say(format!(
                "It looses {missiles} missiles, each with its own roll, and they take {load_ap} AP to load."
            ));
            self.say(format!("Their targets may be {spread} feet apart for every {per} feet of range."));
        }
        if it.range > 0 {
            self.say(format!("The range increment is {} feet longer.", self.own("range", it.range)));
        }
        self.say_if(it.steadies, "steadies", "Its AB bonus only cancels range penalties");
        self.say_if(it.loads, "loads", "Its AP include loading");
    }

    fn damage(&mut self, it: &Move) {
        match it.deals {
            Deals::Both => {}
            Deals::BaseOnly => self.say_if(true, "deals", "It does Base Damage, but no Scaled Damage"),
            Deals::ScaledOnly => self.say_if(true, "deals", "It does Scaled Damage, but no Base Damage"),
            Deals::Nothing => self.say_if(true, "deals", "It does no damage"),
        }
        for (key, extra, what) in [("extra_base", it.extra_base, "Base"), ("extra_scaled", it.extra_scaled, "Scaled")] {
            if extra != 0 {
                self.say(format!("It has {} to {what} Damage.", self.signed(key, extra)));
            }
        }
        match it.armor {
            ArmorCounts::Whole => {}
            ArmorCounts::Half => self.say_if(true, "armor", "Only half of the target's AR counts"),
            ArmorCounts::Ignored => self.say_if(true, "armor", "The target's AR does not count"),
        }
        if it.extra_boons > 0 {
            self.say(format!("A hit earns {}.", self.own("extra_boons", count(it.extra_boons, "more Boon Point"))));
        }
    }

    pub(super) fn needs(&mut self, needs: &[Need]) {
        let needed = list(needs.iter().map(|need| need.words()), "and");
        self.say_if(!needs.is_empty(), "needs", &format!("It needs {needed}"));
    }
}
