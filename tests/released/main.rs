//! What version 0.1.0 saved and understood, put to the library as it is now.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod commands;
mod coverage;
mod fights;
mod record;
