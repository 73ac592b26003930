//! A page's request is done once, however often it is sent.

use crate::server::{RAGLIN, Server};

#[test]
fn copies_sent_together_or_after_a_crash_make_one_character() {
    let mut server = Server::start(&[]);
    let new = |server: &Server| server.gm.submit("/", &[("do", "new"), ("request", "one")]);
    let answers: Vec<_> = std::thread::scope(|scope| {
        let copies: Vec<_> = (0..8).map(|_| scope.spawn(|| new(&server))).collect();
        copies.into_iter().map(|copy| copy.join().unwrap()).collect()
    });
    let made = new(&server).headers["location"].clone();
    for answer in answers {
        assert!(answer.status == 202 || answer.headers["location"] == made);
    }
    server.restart();
    assert_eq!(new(&server).status, 205);
    assert_eq!(server.gm.get("/api/v1/characters").json()["characters"].as_array().unwrap().len(), 1);
}

#[test]
fn a_late_copy_of_a_refused_request_is_refused_too() {
    let server = Server::start(&[]);
    let id = server.gm.store(RAGLIN);
    let refund = [("do", "refund|skill|axes"), ("revision", "1"), ("request", "one")];
    let send = || server.gm.submit(&format!("/characters/{id}/build"), &refund).status;
    assert_eq!(send(), 422);
    server.gm.build(&id, 1, "buy|skill|axes").ok();
    assert_eq!(send(), 422);
}

#[test]
fn one_players_request_is_not_answered_to_another() {
    let server = Server::start(&["--lan"]);
    let made = ["Ann", "Bob"].map(|name| {
        let (player, _) = server.join(name);
        player.submit("/", &[("do", "new"), ("request", "same")]).headers["location"].clone()
    });
    assert_ne!(made[0], made[1]);
}

#[test]
fn someone_with_only_the_invitation_is_not_given_an_answer_of_the_gms() {
    let server = Server::start(&["--lan"]);
    server.gm.submit("/settings", &[("do", "reinstate|none"), ("request", "same")]).ok();
    let guest = server.gm.with_key(&server.invitation);
    assert_eq!(guest.submit("/join", &[("name", "Ann"), ("request", "same")]).status, 303);
}

#[test]
fn a_notices_undo_takes_back_nothing_but_its_own_removal() {
    let server = Server::start(&[]);
    let (gm, id) = (&server.gm, server.gm.store(RAGLIN));
    let table = gm.open_table(&[&id], &["goblin"], &[]);
    let page = format!("/tables/{table}");
    gm.tap(&page, "data-row>Goblin", &[]);
    let undo = gm.tap(&page, ">Remove", &[]).button("take-back");
    gm.command(&table, "undo").ok();
    gm.command(&table, "damage goblin 1").ok();
    assert_eq!(gm.submit(&page, &[("do", &undo)]).status, 409);
}

#[test]
fn the_same_id_at_two_tables_is_two_requests() {
    let server = Server::start(&[]);
    let (gm, id) = (&server.gm, server.gm.store(RAGLIN));
    for table in [(); 2].map(|()| gm.open_table(&[&id], &["orc"], &[])) {
        gm.submit(&format!("/tables/{table}"), &[("do", "go"), ("request", "same")]).ok();
        assert_eq!(gm.table(&table)["rounds"], 1);
    }
}
