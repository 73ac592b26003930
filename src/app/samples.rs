//! The ready-made characters and encounters, built into the program.

macro_rules! samples {
    ($($name:literal),+ $(,)?) => {
        [$((concat!($name, ".toml"), include_str!(concat!("../../samples/", $name, ".toml")))),+]
    };
}

/// Each file's name and text.
pub(super) const CHARACTERS: &[(&str, &str)] = &samples!["raglin", "ysolde"];
pub(super) const ENCOUNTERS: &[(&str, &str)] = &samples!["ambush"];
