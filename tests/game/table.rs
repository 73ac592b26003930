//! A fight in which every die is typed, and the fighters that most tests use.

use std::sync::LazyLock;

use novus::{Dice, Encounter, Fight, Pack, Rules};
use serde_json::Value;

pub static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::built_in().unwrap());

pub const RAGLIN: &str = include_str!("../fixtures/cases/raglin.toml");
pub const YSOLDE: &str = include_str!("../fixtures/cases/ysolde.toml");

pub fn house_rules(pack: &str) -> Rules {
    Rules::with_packs(&[Pack::new("house.toml", format!("format = 1\n{pack}"))]).unwrap()
}

/// Someone who knows every Move, whatever that would cost. Str +2, Dex +1, every other bonus 0, and 5 ranks in each
/// skill: 46 hits, DEF 16, initiative +0; Saves +5 but Str +7; AB +7 unarmed or with a heavy blade, else +6.
pub fn fighter(name: &str, equipment: &str, next_level: &str) -> String {
    format!(
        "format = 1
        name = '{name}'
        race = 'human'
        stats = {{ str = 16, dex = 13 }}
        [equipment]
        {equipment}
        [[level]]
        talents = ['armor-light', 'shield-training']
        ranks = {{ basic-martial-arts = 5, heavy-blades = 5, light-blades = 5, bludgeons = 5, bows = 5 }}
        moves.basic-martial-arts = [
            'body-shift', 'choke-hold', 'cross', 'dancing-dodge', 'disarming-strike', 'escape', 'flying-kick',
            'hand-strike', 'haymaker', 'hold', 'hook', 'iron-fist', 'iron-palm', 'jab', 'knockout', 'legsweep',
            'martial-block', 'resist', 'reversal', 'shove', 'side-kick', 'slam', 'snap-kick', 'stunning-kick',
            'stunning-strike', 'takedown',
        ]
        moves.heavy-blades = [
            'all-out-attack', 'cut', 'feint', 'killing-strike', 'moving-strike', 'parry', 'power-strike', 'probe',
            'riposte', 'shield-bash', 'shield-parry', 'shield-ram', 'slash', 'stab', 'thrust', 'trip',
        ]
        moves.bows = [
            'brace', 'defensive-shot', 'double-shot', 'far-shot', 'moving-shot', 'ranged-disarm', 'set',
            'well-aimed-shot',
        ]
        [[level]]
        {next_level}"
    )
}

pub const SWORD: &str = "weapons = ['broadsword']";
pub const BOW: &str = "weapons = ['long-bow']";

pub fn ana(equipment: &str) -> String {
    fighter("Ana", equipment, "")
}

/// Ana's usual foe: a broadsword at +7 for 10 Base Damage, and AR 4.
pub fn bo() -> String {
    fighter("Bo", "weapons = ['broadsword', 'dagger']\narmor = ['soft-leather']", "")
}

/// Two sides, each member a character's text or a creature's id.
pub fn encounter(rules: &Rules, us: &[&str], them: &[&str]) -> Encounter {
    let everyone = [us, them].concat();
    let named = |index: usize| match everyone[index] {
        text if text.contains('\n') => format!("{index}.toml"),
        creature => creature.to_owned(),
    };
    let (ours, theirs): (Vec<_>, Vec<_>) =
        ((0..us.len()).map(named).collect(), (us.len()..everyone.len()).map(named).collect());
    let text = format!(
        "format = 1\nside = [{{ name = 'Us', members = {ours:?} }}, {{ name = 'Them', members = {theirs:?} }}]"
    );
    Encounter::parse(&text, rules, |file| Ok(everyone[file.trim_end_matches(".toml").parse::<usize>()?].parse()?))
        .unwrap()
}

pub struct Table {
    pub fight: Fight,
}

impl Table {
    /// Before any fight. Nobody is asked about cancelling, countering, Fate or Boons until a test says `ask`.
    pub fn of(encounter: &Encounter) -> Self {
        let mut table = Self { fight: Fight::new(encounter, Dice::typed([])) };
        table.say("dice all typed | ask all cancel never | ask all counterspell never");
        table.say("ask all fate never | ask all boons never");
        table
    }

    pub fn new(us: &[&str], them: &[&str]) -> Self {
        Self::of(&encounter(&RULES, us, them))
    }

    /// Round 1, with initiative dice of 18, 4 and, for any more fighters, 5, 6 and so on.
    pub fn started(mut self) -> Self {
        self.say("go | 9 9 | 2 2");
        let mut face = 3;
        while self.fight.round() == 0 {
            self.say(&format!("2 {face}"));
            face += 1;
        }
        self
    }

    /// The second declares first, and the first resolves first.
    pub fn duel(first: &str, second: &str) -> Self {
        Self::new(&[first], &[second]).started()
    }

    /// Ana against Bo, this many feet to the east of her.
    pub fn apart(equipment: &str, feet: i32) -> Self {
        let mut table = Self::duel(&ana(equipment), &bo());
        table.say(&format!("place ana 0,0 | place bo {feet},0"));
        table
    }

    /// Gives commands, parted by `|`.
    #[track_caller]
    pub fn say(&mut self, lines: &str) -> &mut Self {
        for line in lines.split('|') {
            if let Err(refused) = self.fight.command(line) {
                panic!("`{}` was refused: {refused}\n{}\n{}", line.trim(), self.log(), self.fight.prompt());
            }
        }
        self
    }

    /// Asserts that a command is refused for a reason, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, line: &str, reason: &str) -> &mut Self {
        let before = self.json();
        match self.fight.command(line) {
            Ok(_) => panic!("`{line}` was accepted\n{}", self.log()),
            Err(refused) => assert!(refused.to_string().contains(reason), "`{line}`: {refused}"),
        }
        assert_eq!(self.json(), before);
        self
    }

    /// Bo waits and Ana attacks. Gives the AP, her DEF for the round, her total and the hits that he lost.
    #[track_caller]
    pub fn blow(&mut self, declaration: &str, dice: &str) -> [i64; 4] {
        let before = self.hits("Bo");
        self.say("pace turns | wait").say(declaration);
        let (ap, def) = (self.declared_ap(), self.def("Ana"));
        self.say("pace choices").say(dice);
        [ap, def, self.attack()[0], before - self.hits("Bo")]
    }

    /// Saves the fight and opens it again.
    pub fn restart(&mut self) -> &mut Self {
        self.fight = Fight::open(&self.fight.save(), &RULES, Dice::typed([])).unwrap();
        self
    }

    pub fn json(&self) -> Value {
        serde_json::to_value(&self.fight).unwrap()
    }

    pub fn log(&self) -> String {
        self.fight.events().map(|event| format!("{event}\n")).collect()
    }

    #[track_caller]
    pub fn row(&self, name: &str) -> Value {
        self.json()["fighters"].as_array().unwrap().iter().find(|row| row["name"] == name).expect(name).clone()
    }

    #[track_caller]
    pub fn figure(&self, name: &str, key: &str) -> i64 {
        self.row(name)[key].as_i64().expect(key)
    }

    pub fn hits(&self, name: &str) -> i64 {
        self.figure(name, "hits")
    }

    pub fn def(&self, name: &str) -> i64 {
        self.figure(name, "def")
    }

    pub fn at(&self, name: &str) -> [i64; 2] {
        [0, 1].map(|axis| self.row(name)["at"][axis].as_f64().unwrap().round() as i64)
    }

    /// As the status table shows them, with the time that each has left.
    pub fn conditions(&self, name: &str) -> String {
        serde_json::from_value::<Vec<String>>(self.row(name)["conditions"].clone()).unwrap().join("; ")
    }

    /// Some figures of every event of one kind.
    pub fn all<const N: usize>(&self, kind: &str, keys: [&str; N]) -> Vec<[i64; N]> {
        let details = self.fight.events().map(|event| serde_json::to_value(event).unwrap()["detail"][kind].take());
        details.filter(Value::is_object).map(|detail| keys.map(|key| detail[key].as_i64().unwrap())).collect()
    }

    #[track_caller]
    pub fn last<const N: usize>(&self, kind: &str, keys: [&str; N]) -> [i64; N] {
        *self.all(kind, keys).last().unwrap_or_else(|| panic!("no {kind} in\n{}", self.log()))
    }

    #[track_caller]
    pub fn attack(&self) -> [i64; 2] {
        self.last("attack", ["total", "def"])
    }

    #[track_caller]
    pub fn save(&self) -> [i64; 2] {
        self.last("save", ["total", "tn"])
    }

    /// Who is named first in each event of one kind.
    pub fn actors(&self, kind: &str) -> Vec<String> {
        let events = self.json()["events"].take();
        let of_kind = events.as_array().unwrap().iter().filter(|event| event["kind"] == kind);
        of_kind.map(|event| event["actor"].as_str().unwrap().to_owned()).collect()
    }

    pub fn declared_ap(&self) -> i64 {
        let declared = self.fight.events().filter(|event| event.kind() == "declare").last().unwrap();
        declared.working().split(' ').next().unwrap().parse().unwrap()
    }

    #[track_caller]
    pub fn told(&mut self, text: &str) -> &mut Self {
        assert!(self.log().contains(text), "no `{text}` in\n{}", self.log());
        self
    }

    #[track_caller]
    pub fn asks(&mut self, text: &str) -> &mut Self {
        assert!(self.fight.prompt().contains(text), "`{}` is not `{text}`\n{}", self.fight.prompt(), self.log());
        self
    }
}
