//! The numbers and switches of the rules themselves. The packs say what each one means.

use indexmap::IndexMap;

use super::{Amount, Coin, Price, Size, Stat, Time, Usage, Weights};
use crate::text::{Id, keywords};

macro_rules! section {
    ($(#[$meta:meta])* $name:ident { $($(#[$key_meta:meta])* $key:ident: $kind:ty),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $($(#[$key_meta])* pub $key: $kind),+ }
    };
}
pub(super) use section;

section!(RollRules {
    average_tn: i32,
    difficulty_step: i32,
    boon_step: i32,
    snag_step: i32,
    save_base: i32,
    fate_bonus: i32,
    average_stat: i32,
    stat_step: i32,
});

impl RollRules {
    pub fn stat_bonus(&self, value: i32) -> i32 {
        (value - self.average_stat).div_euclid(self.stat_step)
    }

    /// The Boon Points of a roll that is `margin` over its TN.
    #[inline]
    pub fn boons(&self, margin: i32) -> i32 {
        if margin < self.boon_step { 0 } else { margin / self.boon_step }
    }

    #[inline]
    pub fn snags(&self, margin: i32) -> i32 {
        if -margin < self.snag_step { 0 } else { -margin / self.snag_step }
    }
}

section!(RankPrice { from: u16, favored: u16, standard: u16 });

section!(CharacterRules {
    first_level_cp: u16,
    cp_per_level: u16,
    cp_carry_over: bool,
    xp_per_level: i32,
    least_raw_stat: i32,
    stat_maximum: i32,
    stat_raise_every: i32,
    rank_prices: Vec<RankPrice>,
    ranks_per_level: i32,
    ranks_past_stat: i32,
    most_shared_ranks: i32,
    base_hits: i32,
    fate_points: u16,
    spoken: u16,
    written: u16,
    ranks_per_move: i32,
    style_discount: u16,
    prerequisite_discount: u16,
    fewest_style_moves: u16,
    most_style_moves: u16,
    moves_per_skill: bool,
    kata_prices: IndexMap<Size, u16>,
    armor_pen_stat: Stat,
    ctn_per_imp: i32,
    untrained_armor: i32,
    starting_silver: Amount,
    starting_gear: Vec<Id>,
    coins: IndexMap<Coin, i32>,
    sale_percent: u16,
});

impl CharacterRules {
    /// What armor with this Imp. adds to every spell's CTN.
    pub fn ctn_for_imp(&self, imp: i32) -> i32 {
        imp.saturating_mul(self.ctn_per_imp)
    }

    pub fn in_copper(&self, Price(number, coin): Price) -> i64 {
        i64::from(number) * i64::from(self.coins.get(&coin).copied().unwrap_or(1))
    }
}

section!(ActionPoints {
    per_round: i32,
    melee: IndexMap<Size, i32>,
    missile: i32,
    unarmed: i32,
    several_attacks: i32,
    draw: i32,
    pick_up: i32,
    stand: i32,
    perception: i32,
    use_item: i32,
    cast: i32,
    fast_cast: i32,
    counterspell: i32,
    first_aid: i32,
    skill: i32,
    keep_hold: i32,
    break_free: i32,
    late_hold: i32,
});

/// A fight that was saved without this figure has no pack to ask for it.
fn wakes_within_when_unsaid() -> u16 {
    10
}

section!(MoraleRules { normal_tn: i32, wavering_tn: i32, down_percent: u8, hurt_percent: u8 });

/// The same for these.
fn morale_when_unsaid() -> MoraleRules {
    MoraleRules { normal_tn: 15, wavering_tn: 20, down_percent: 50, hurt_percent: 25 }
}

section!(CombatRules {
    ap: ActionPoints,
    #[serde(default = "morale_when_unsaid")]
    morale: MoraleRules,
    plain_moves: IndexMap<Usage, Id>,
    thrown_skill: Id,
    base_def: i32,
    ranks_per_def: i32,
    flat_def: i32,
    block_tn: i32,
    off_hand: i32,
    second_weapon: i32,
    guard: i32,
    def_per_shifted_ab: i32,
    further_attack: i32,
    further_foe: i32,
    least_share: i32,
    range_penalty: i32,
    reach: u16,
    run_multiple: u16,
    run_penalty: i32,
    sprint_feet: i32,
    from_behind: i32,
    sneak_boons: u16,
    called_limb: i32,
    called_head: i32,
    limb_hit: i32,
    head_step: i32,
    kata_damage: i32,
    thrown_kata_damage: i32,
    small_weapon_dr: i32,
    least_base_damage: i32,
    death_below: i32,
    stop_bleeding_tn: i32,
    stop_bleeding_per_hit: i32,
    stabilize_tn: i32,
    tend_tn: i32,
    rest: Time,
    rest_hits: i32,
    stat_rest: Time,
    fall_feet: i32,
    fall_def: i32,
    fall_boon_damage: i32,
    tumble_feet_per_rank: i32,
    draw_after: u16,
    #[serde(default = "wakes_within_when_unsaid")]
    wakes_within: u16,
    creature_ranks: i32,
    creature_hits_per_level: i32,
});

section!(MapRules {
    square: u16,
    least_gap: u16,
    body: u16,
    door_ap: u16,
    obstacle_ap: u16,
    rough_multiple: u16,
    cover_within: u16,
});

keywords! {
    /// What someone is doing while time passes.
    pub(crate) enum Activity {
        Active = "active",
        Resting = "resting" | "rest",
        Sleeping = "sleeping" | "asleep" | "sleep" | "meditating",
    }
}

section!(Recovery { active: Time, resting: Time, sleeping: Time });

section!(MagicRules {
    spells_known: i32,
    other_school_multiple: u16,
    non_adepts_learn_schools: bool,
    recovery: Recovery,
    fast_cast: i32,
    counter_magecraft_tn: i32,
    counter_tn: i32,
    identify_tn: i32,
    attune_tn: i32,
    attune_per_ability: i32,
    base_ctn: i32,
    ctn_per_sp: i32,
    cost_over_sp: i32,
    base_cost: i32,
    base_ranks: i32,
    alter_discount: u16,
    improv_ctn: u16,
    weights: Weights,
});
