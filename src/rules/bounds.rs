//! The figures of a pack that have bounds of their own. Both the check of a pack and its schema read them here.

use crate::text::{Id, LARGEST_FIGURE, Node};

/// In a path, it stands for every key.
pub(crate) const ANY_KEY: &str = "*";

/// Figures by which something is divided, counted or paid, so that 0 would break the sums.
const POSITIVE: &[&str] = &[
    "rolls.boon_step",
    "rolls.snag_step",
    "rolls.stat_step",
    "character.xp_per_level",
    "character.stat_raise_every",
    "character.ranks_per_move",
    "character.coins.*",
    "combat.ranks_per_def",
    "combat.sprint_feet",
    "combat.fall_feet",
    "combat.least_share",
    "combat.ap.melee.*",
    "combat.ap.missile",
    "combat.ap.unarmed",
    "combat.ap.several_attacks",
    "combat.ap.cast",
    "combat.ap.fast_cast",
    "combat.ap.counterspell",
    "magic.ctn_per_sp",
    "magic.weights.extra_target",
    "talents.*.ranks_per_move",
    "talents.*.power.ap",
    "moves.*.tumble.per",
    "moves.*.volley.per",
    "moves.*.volley.missiles",
    "moves.*.volley.load_ap",
    "boons.*.cost",
    "boons.*.most",
    "snags.*.cost",
    "snags.*.most",
    "weapons.*.range_increment",
    "weapons.*.load_ap",
    "weapons.*.thrown",
    "gear.*.bundle",
    "gear.*.holds",
    "gear.*.power.ap",
    "remedies.*.bundle",
    "remedies.*.holds",
    "remedies.*.power.ap",
    "bases.*.forms.*.weight",
    "bases.*.forms.*.step.by",
    "bases.*.forms.*.step.weight",
    "bases.*.forms.*.range_step.by",
    "bases.*.forms.*.range_step.weight",
    "creatures.*.hits",
    "creatures.*.level",
    "creatures.*.attacks.*.range_increment",
    "creatures.*.powers.*.ap",
];

const OTHERS: &[Bounds] = &[
    Bounds { path: "combat.ap.per_round", least: 1, most: 20 },
    Bounds { path: "map.square", least: 3, most: 10 },
    Bounds { path: "map.least_gap", least: 2, most: 10 },
    Bounds { path: "map.body", least: 1, most: 10 },
    Bounds { path: "map.rough_multiple", least: 1, most: 10 },
    Bounds { path: "map.door_ap", least: 0, most: 5 },
    Bounds { path: "map.obstacle_ap", least: 0, most: 5 },
];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds {
    pub path: &'static str,
    pub least: i64,
    pub most: i64,
}

impl Bounds {
    pub fn all() -> impl Iterator<Item = Self> {
        let positive = POSITIVE.iter().map(|&path| Self { path, least: 1, most: LARGEST_FIGURE });
        positive.chain(OTHERS.iter().copied())
    }

    /// The path of the first figure in the merged packs that is out of these bounds.
    pub(super) fn broken_in(self, tree: &Node) -> Option<String> {
        let is_out = |node: &Node| node.read::<i32>().is_ok_and(|it| !(self.least..=self.most).contains(&it.into()));
        find(tree, &Vec::from_iter(self.path.split('.')), &is_out).map(|keys| keys.join("."))
    }

    pub(super) fn in_words(self) -> String {
        match self.most {
            LARGEST_FIGURE => format!("must be {} or more", self.least),
            most => format!("must be from {} to {most}", self.least),
        }
    }
}

/// The keys that lead along a path to a node that is wanted.
fn find<'a>(node: &'a Node, path: &[&'a str], is_wanted: &impl Fn(&Node) -> bool) -> Option<Vec<&'a str>> {
    let Some((&key, rest)) = path.split_first() else { return is_wanted(node).then(Vec::new) };
    let below = |key: &'a str, child| Some([vec![key], find(child, rest, is_wanted)?].concat());
    if key == ANY_KEY {
        node.table()?.iter().find_map(|(id, child)| below(id, child))
    } else {
        below(key, node.get(&Id::new(key))?)
    }
}
