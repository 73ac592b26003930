//! The app as its users meet it: the real program, over real sockets on loopback.

#![cfg(feature = "app")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod access;
mod api;
#[cfg(unix)]
mod backups;
mod building;
mod campaigns;
mod club;
mod compatibility;
mod crypt;
mod declaring;
mod docs;
mod downtime;
mod getting_in;
mod ledgers;
mod maps;
mod meanings;
mod names;
mod once;
mod own_book;
mod packs;
mod page;
mod party;
mod pictures;
mod planning;
mod promises;
mod questions;
#[path = "../released/record.rs"]
mod record;
mod released_api;
mod released_cli;
mod scenes;
mod schemas;
mod screens;
mod second_release;
mod server;
mod spoils;
mod starting;
mod storage;
mod table;
mod talk;
mod users_files;
