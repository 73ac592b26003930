//! The builder's five stages, and the steps of each. A step is one decision.

use maud::Markup;

use super::{bench::Bench, best_buys, file, kit, levels, origins, shop, stats, training};
use crate::character::Choice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Who,
    Training,
    Kit,
    Spending,
    Levels,
}

impl Stage {
    pub const ALL: [Self; 5] = [Self::Who, Self::Training, Self::Kit, Self::Spending, Self::Levels];

    pub fn title(self) -> &'static str {
        match self {
            Self::Who => "Who",
            Self::Training => "Training",
            Self::Kit => "Kit",
            Self::Spending => "Spend CP",
            Self::Levels => "Levels",
        }
    }
}

pub(super) struct Step {
    pub id: &'static str,
    pub title: &'static str,
    pub stage: Stage,
    /// The open choices that are made here.
    pub settles: &'static [Choice],
    /// Whether this character has such a decision to make.
    pub applies: fn(&Bench<'_>) -> bool,
    pub render: fn(&Bench<'_>) -> Markup,
}

impl Step {
    const fn new(stage: Stage, id: &'static str, title: &'static str, render: fn(&Bench<'_>) -> Markup) -> Self {
        Self { id, title, stage, settles: &[], applies: |_| true, render }
    }

    const fn settling(self, settles: &'static [Choice]) -> Self {
        Self { settles, ..self }
    }

    const fn only_if(self, applies: fn(&Bench<'_>) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        STEPS.iter().find(|step| step.id == id)
    }

    /// Where a choice is made.
    pub fn settling_of(choice: Choice) -> Option<&'static Self> {
        STEPS.iter().find(|step| step.settles.contains(&choice))
    }
}

pub(super) const BEST_BUYS: &str = "best";

/// The kit comes before the CP, since a Style and most advice depend on his weapons.
pub(super) static STEPS: [Step; 20] = [
    Step::new(Stage::Who, "class", "Class", origins::class).settling(&[Choice::Class]),
    Step::new(Stage::Who, "schools", "School", origins::schools)
        .settling(&[Choice::Schools])
        .only_if(|bench| bench.shop.has_schools()),
    Step::new(Stage::Who, "race", "Race", origins::race).settling(&[Choice::Race]),
    Step::new(Stage::Who, "background", "Background", origins::background).settling(&[Choice::Background]),
    Step::new(Stage::Who, "stats", "Stats", stats::step).settling(&[Choice::Stats, Choice::StatRaise]),
    Step::new(Stage::Who, "languages", "Languages", origins::languages).settling(&[Choice::Languages]),
    Step::new(Stage::Who, "name", "Name", origins::name),
    Step::new(Stage::Training, "favored", "Favored skills", training::favored).settling(&[Choice::Favored]),
    Step::new(Stage::Training, "ranks", "Background ranks", training::background_ranks)
        .settling(&[Choice::BackgroundRanks]),
    Step::new(Stage::Training, "trained", "Combat Training", training::combat_training)
        .settling(&[Choice::CombatTraining])
        .only_if(|bench| bench.shop.trained_skill().is_some()),
    Step::new(Stage::Training, "style", "Class Style", training::class_style)
        .only_if(|bench| bench.shop.class_style().is_some()),
    Step::new(Stage::Training, "katas", "Katas", training::katas)
        .settling(&[Choice::Katas])
        .only_if(|bench| bench.shop.kata_weapons().is_some()),
    Step::new(Stage::Kit, "kit", "Kit", kit::step),
    Step::new(Stage::Spending, BEST_BUYS, "Best buys", best_buys::step),
    Step::new(Stage::Spending, "skills", "Skills", shop::skills),
    Step::new(Stage::Spending, "talents", "Talents", shop::talents),
    Step::new(Stage::Spending, "moves", "Moves", shop::moves).settling(&[Choice::ClassMoves]),
    Step::new(Stage::Spending, "magic", "Magic", shop::magic),
    Step::new(Stage::Levels, "levels", "Levels", levels::step).settling(&[Choice::LevelUp]),
    Step::new(Stage::Levels, "file", "File", file::step),
];
