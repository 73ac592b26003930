//! The app as its users meet it: the real program, over real sockets on loopback.

#![cfg(feature = "app")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod access;
mod api;
mod compatibility;
mod docs;
mod packs;
mod server;
mod storage;
mod table;
