//! Telling whether something is still what a page was made from.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A number that stands for the content. It is the same for as long as the program is.
pub fn fingerprint(content: impl Hash) -> i64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(content) as i64
}
