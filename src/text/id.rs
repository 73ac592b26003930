use std::{borrow::Borrow, fmt, ops::Deref};

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, SmolStrBuilder};

/// A name folded to kebab-case, so that "Sword & Board: Broadsword" is `sword-and-board:broadsword`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Id(SmolStr);

impl Id {
    pub fn new(typed: &str) -> Self {
        let mut id = SmolStrBuilder::new();
        let (mut in_word, mut gap) = (false, false);
        for c in typed.replace('&', " and ").chars().flat_map(char::to_lowercase) {
            match c {
                '\'' | '’' | '‘' | 'ʼ' => {}
                ':' | '+' => {
                    id.push(c);
                    (in_word, gap) = (false, false);
                }
                c if c.is_alphanumeric() => {
                    if gap {
                        id.push('-');
                    }
                    id.push(c);
                    (in_word, gap) = (true, false);
                }
                _ => gap = in_word,
            }
        }
        Self(id.finish())
    }

    /// The id for something new with this name, which must not read as a specialisation.
    pub fn plain(name: &str) -> Self {
        Self::new(&name.replace(':', " ").replace('+', " plus "))
    }

    /// The id and the specialisation after its colon.
    pub fn split(&self) -> (&str, Option<&str>) {
        match self.0.split_once(':') {
            Some((head, tail)) => (head, Some(tail).filter(|tail| !tail.is_empty())),
            None => (&self.0, None),
        }
    }

    /// A colon or a plus would read as a specialisation, and `removed = true` in a Style's Moves as a removal.
    pub fn can_name_an_entry(&self) -> bool {
        !self.is_empty() && !self.contains([':', '+']) && &**self != "removed"
    }

    pub fn specialised(&self, by: &str) -> Self {
        Self(format!("{self}:{by}").into())
    }

    /// A printed name for an id that has none: `local-region` gives "Local Region".
    pub fn title(id: &str) -> String {
        let capitalised = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
        };
        id.split('-').map(capitalised).collect::<Vec<_>>().join(" ")
    }
}

impl schemars::JsonSchema for Id {
    super::schema_of!(String);
}

impl From<String> for Id {
    fn from(typed: String) -> Self {
        Self::new(&typed)
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// How nearly `typed` is `candidate`, from 0 to 1; `None` when it is no plausible slip for it.
pub(crate) fn likeness(typed: &str, candidate: &str) -> Option<f64> {
    // The distance is quadratic, and nobody mistypes a name by this much.
    if typed.len().abs_diff(candidate.len()) > 24 || typed.len() > 80 {
        return None;
    }
    let longest = typed.chars().count().max(candidate.chars().count()).max(1);
    let score = 1.0 - strsim::osa_distance(typed, candidate) as f64 / longest as f64;
    let part = typed.len() >= 3 && candidate.contains(typed);
    (score >= 0.6 || part).then_some(if part { score.max(0.6) } else { score })
}

/// "; did you mean `x`?" for the nearest candidate, or nothing when none is near.
pub(crate) fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let typed = Id::new(typed);
    candidates
        .into_iter()
        .filter_map(|candidate| Some((likeness(&typed, &Id::new(candidate))?, candidate)))
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean `{nearest}`?"))
}

/// Declares an enum of fixed words, each with its id and any other spellings.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $id:literal $(| $alias:literal)*),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $vis enum $name {
            $($(#[$variant_meta])* #[serde(rename = $id $(, alias = $alias)*)] $variant),+
        }

        #[allow(dead_code, reason = "not every set of keywords is listed or parsed")]
        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) const fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id),+
                }
            }

            /// As parsing is, but without the cost of suggesting what was meant.
            pub(crate) fn with_id(id: &str) -> Option<Self> {
                match id {
                    $($id $(| $alias)* => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(typed: &str) -> std::result::Result<Self, String> {
                Self::with_id(&$crate::text::Id::new(typed)).ok_or_else(|| {
                    let known = $crate::text::list([$($id),+], "or");
                    let nearest = $crate::text::did_you_mean(typed, [$($id),+]);
                    format!("`{typed}` is not one of {known}{nearest}")
                })
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": [$($id $(, $alias)*),+] })
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.id())
            }
        }
    };
}
pub(crate) use keywords;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printed_names_fold_to_ids() {
        for (typed, id) in [
            ("All Out Attack", "all-out-attack"),
            ("Armor, Light", "armor-light"),
            (" Thieves’ Cant ", "thieves-cant"),
            ("Sword & Board : Broadsword", "sword-and-board:broadsword"),
            ("Two Weapon Combo: Short Sword + Dagger", "two-weapon-combo:short-sword+dagger"),
            ("background_ranks", "background-ranks"),
            ("ÆÐELWYN", "æðelwyn"),
        ] {
            assert_eq!(&*Id::new(typed), id);
        }
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(did_you_mean("brodsword", ["dagger", "broadsword"]), "; did you mean `broadsword`?");
        assert_eq!(did_you_mean("lasgun", ["dagger", "broadsword"]), "");
    }
}
