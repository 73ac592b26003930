//! Values that a pack writes as a few words: formulas, times, ranges and prices.

use serde_json::{Value as Json, json};

use crate::rules::{Amount, Ap, Haul, Lasts, Price, Range, Time};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Amount,
    Lasts,
    Price,
    Time,
    Range,
    Ap,
    Haul,
}

impl Notation {
    pub fn of_type(name: &str) -> Option<Self> {
        match name {
            "Amount" => Some(Self::Amount),
            "Lasts" => Some(Self::Lasts),
            "Price" => Some(Self::Price),
            "Time" => Some(Self::Time),
            "Range" => Some(Self::Range),
            "Ap" => Some(Self::Ap),
            "Haul" => Some(Self::Haul),
            _ => None,
        }
    }

    /// The keys of the box and the menus that it is put together from. None, if it is typed whole.
    pub fn parts(self) -> &'static [&'static str] {
        match self {
            Self::Amount => &["number", "plus"],
            Self::Lasts => &["number", "unit", "plus"],
            Self::Price => &["number", "coin"],
            Self::Time | Self::Range | Self::Ap | Self::Haul => &[],
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Amount | Self::Lasts => "2 or 1d10",
            Self::Price => "12",
            Self::Time => "10 minutes",
            Self::Range => "Touch or 50",
            Self::Ap => "4 or BMA",
            Self::Haul => "2d10+5",
        }
    }

    /// What was typed, as the rules would give it back.
    pub fn read(self, typed: &str) -> Result<Json, String> {
        let read = match self {
            Self::Amount => typed.parse::<Amount>().map(|it| json!(it)),
            Self::Lasts => typed.parse::<Lasts>().map(|it| json!(it)),
            Self::Price => typed.parse::<Price>().map(|it| json!(it)),
            Self::Time => typed.parse::<Time>().map(|it| json!(it)),
            Self::Range => typed.parse::<Range>().map(|it| json!(it)),
            Self::Ap => typed.parse::<Ap>().map(|it| json!(it)),
            Self::Haul => typed.parse::<Haul>().map(|it| json!(it)),
        };
        read.map_err(|_| self.advice().to_owned())
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Amount => "type a whole number, or dice such as 1d10 or 2d6 + 3",
            Self::Lasts => "type a number or dice, and choose rounds, minutes, hours or days",
            Self::Price => "type a whole number of coins",
            Self::Time => "type a time, such as 3 rounds, 10 minutes or 1 hour",
            Self::Range => "type Self, Touch, or a number of feet",
            Self::Ap => "type a number from 1 to 100, or BMA, or something like BMA+1",
            Self::Haul => "type dice such as 2d10+5, or something like >=15: 1d5",
        }
    }

    /// A value by its [`Self::parts`].
    pub fn split(self, value: &Json) -> Json {
        let text = value.as_str().unwrap_or_default();
        let formula = |amount: Amount| {
            let (number, plus) = amount.in_parts();
            json!({ "number": number, "plus": plus })
        };
        let parts = match self {
            Self::Amount => text.parse().ok().map(formula),
            Self::Price => text.parse().ok().map(|Price(number, coin)| json!({ "number": number, "coin": coin })),
            Self::Lasts => text.parse().ok().map(|lasts| match lasts {
                Lasts::For(amount, unit) => {
                    let mut parts = formula(amount);
                    parts["unit"] = json!(format!("{unit}s"));
                    parts
                }
                Lasts::NextRound | Lasts::NextRoll | Lasts::UntilSnag => json!({ "unit": lasts }),
            }),
            Self::Time | Self::Range | Self::Ap | Self::Haul => None,
        };
        parts.unwrap_or_default()
    }

    /// The text that such parts make. It is empty if they say nothing.
    pub fn join(self, parts: &Json) -> String {
        let part = |key: &str| parts[key].as_str().unwrap_or_default();
        let (number, plus, unit) = (part("number"), part("plus"), part("unit"));
        let sign = if number.is_empty() || plus.is_empty() || plus.starts_with('-') { "" } else { "+" };
        let formula = format!("{number}{sign}{plus}");
        match self {
            Self::Price if number.is_empty() => String::new(),
            Self::Price => format!("{number} {}", part("coin")),
            // A duration such as "next round" is whole by itself.
            Self::Lasts if unit.parse::<Lasts>().is_ok() => unit.to_owned(),
            Self::Lasts => format!("{formula} {unit}").trim().to_owned(),
            _ => formula,
        }
    }
}
