//! `novus` with no arguments, as a double-click starts it. A script stands in for the desktop's way of opening things.

#![cfg(target_os = "linux")]

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::Duration,
};

use crate::server::{Client, novus};

struct Desktop {
    home: tempfile::TempDir,
    started: Vec<Child>,
    opened: usize,
}

impl Desktop {
    fn new() -> Self {
        let desktop = Self { home: tempfile::tempdir().unwrap(), started: Vec::new(), opened: 0 };
        fs::write(desktop.path("opened"), "").unwrap();
        fs::write(desktop.path("xdg-open"), "#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n").unwrap();
        fs::set_permissions(desktop.path("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
        desktop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn command(&self) -> Command {
        let mut command = novus(&self.path("data"));
        command.env("HOME", self.home.path()).env("PATH", self.home.path()).env_remove("XDG_CACHE_HOME");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Gives what it has the desktop open.
    fn double_click(&mut self) -> String {
        self.started.push(self.command().spawn().unwrap());
        self.opened += 1;
        for _ in 0..2_400 {
            if let Some(line) = fs::read_to_string(self.path("opened")).unwrap().lines().nth(self.opened - 1) {
                return line.into();
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("nothing was opened");
    }

    fn exit_code_of_last(&mut self) -> Option<i32> {
        self.started.pop().unwrap().wait().unwrap().code()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for process in &mut self.started {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }
}

#[test]
fn it_finds_a_port_opens_the_one_that_is_running_and_remembers_that_players_are_let_in() {
    // If this fails, something else has the usual port, which does as well.
    let _rival = TcpListener::bind("127.0.0.1:7210");
    let mut desktop = Desktop::new();
    let first = Client::at(&desktop.double_click());
    assert!(!first.origin.ends_with(":7210"));
    first.get("/").ok();

    let gm = Client::at(&desktop.double_click());
    assert_eq!((desktop.exit_code_of_last(), &gm.origin), (Some(0), &first.origin));
    gm.submit("/settings", &[("do", "let-in")]).ok();
    assert!(gm.submit("/settings", &[("do", "quit"), ("request", "one")]).ok().text().contains("Novus has stopped"));
    assert_eq!(desktop.exit_code_of_last(), Some(0));
    assert!(!desktop.path("data/running.txt").exists());

    let gm = Client::at(&desktop.double_click());
    assert_eq!(gm.with_key("").get("/").status, 401, "players are let in again, so keys are needed");
    // A browser that missed the answer to Quit sends it again.
    assert_eq!(gm.submit("/settings", &[("do", "quit"), ("request", "one")]).status, 205);
    gm.get("/").ok();
}

#[test]
fn with_no_terminal_an_error_is_opened_as_a_note() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("data"), "a file where the folder should be").unwrap();
    let note = fs::read_to_string(desktop.double_click()).unwrap();
    assert!(note.starts_with("Novus has stopped.") && note.contains("/data"), "{note}");
    assert_eq!(desktop.exit_code_of_last(), Some(2));
}
