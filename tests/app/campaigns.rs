//! Several campaigns on one server, their backups, and the sample adventure.

use serde_json::json;

use crate::{
    crypt::Crypt,
    pictures::png,
    server::{Client, RAGLIN, Server},
};

/// A GIF of one pixel.
#[test]
fn a_player_sees_nothing_of_another_campaign() {
    let mut server = Server::start(&["--lan"]);
    let second = server.gm.post("/api/v1/campaigns", &json!({ "name": "Thursdays" })).json();
    server.restart();
    let gm = &server.gm;
    let [id, table] = ["id", "table"].map(|key| second[key].as_str().unwrap());
    let invitation = second["invitation"].as_str().unwrap().split_once("key=").unwrap().1;
    let bob = gm.with_key(
        gm.with_key(invitation).post("/api/v1/join", &json!({ "name": "Bob" })).json()["key"].as_str().unwrap(),
    );
    let (ann, _) = server.join("Ann");
    let offered = gm.post(&format!("/api/v1/characters?campaign={id}"), &json!({ "text": RAGLIN })).json()["id"].take();
    let offered = offered.as_str().unwrap();

    let listed = |client: &Client| client.get("/api/v1/campaigns").json()["campaigns"].as_array().unwrap().len();
    assert_eq!([listed(gm), listed(&ann), listed(&bob)], [2, 1, 1]);
    assert_eq!(bob.live_table(), table);
    for path in [
        format!("/api/v1/characters/{offered}"),
        format!("/api/v1/characters?campaign={id}"),
        format!("/api/v1/tables/{table}"),
        format!("/api/v1/campaigns/{id}/recap"),
        format!("/tables/{table}"),
        format!("/characters/{offered}/export"),
    ] {
        assert_eq!([gm, &bob, &ann].map(|client| client.get(&path).status), [200, 200, 404], "{path}");
    }
    assert_eq!(ann.command(table, "status").status, 404);
    assert_eq!(ann.submit("/", &[("do", &format!("take|{offered}"))]).status, 404);
    assert_eq!(gm.get("/api/v1/characters").json()["characters"], json!([]));
    assert_eq!(
        gm.post(&format!("/api/v1/tables/{}/seats", gm.live_table()), &json!({ "character": offered })).status,
        404
    );
    assert_eq!(ann.post("/api/v1/campaigns", &json!({ "name": "Mine" })).status, 403);
    assert!(!ann.get("/").text().contains("Thursdays"));

    gm.submit("/settings", &[("do", &format!("delete|{id}"))]).ok();
    assert_eq!(bob.get("/").status, 401);
    gm.submit("/settings", &[("do", &format!("undelete|{id}"))]).ok();
    assert_eq!(bob.get("/").status, 200);
}

#[test]
fn each_campaign_has_its_own_choice_of_packs() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    gm.submit("/packs", &[("do", "upload"), ("file", "tough"), ("text", "format = 1\n[creatures.orc]\nhits = 500")])
        .ok();
    let second = gm.post("/api/v1/campaigns", &json!({ "name": "By the book" })).json();
    let settings = format!("/settings?campaign={}", second["id"].as_str().unwrap());
    gm.submit(&settings, &[("do", "pack|off"), ("pack", "tough")]).ok();
    let is_tough = |table: &str| {
        gm.commands(table, &["add orc"]);
        gm.fighter(table, "Orc")["hits"] == 500
    };
    assert!(is_tough(&gm.live_table()) && !is_tough(second["table"].as_str().unwrap()));
}

#[test]
fn a_backup_holds_a_whole_campaign_with_its_pictures() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let upload = |bytes: &[u8]| {
        gm.send("POST", &format!("/encounters/{}/picture?file=a.png&revision=1", crypt.scene), &[], bytes).unwrap()
    };
    assert_eq!(upload(b"<svg onload='x'/>").status, 400);
    let picture = format!(
        "/pictures/{}",
        upload(&png(40, 30)).ok().text().split("/pictures/").nth(1).unwrap().split('"').next().unwrap()
    );
    assert_eq!(crypt.ann.get(&picture).size_of_picture(), (40, 30));
    gm.post("/api/v1/campaigns", &json!({ "name": "Thursdays" })).ok();
    gm.submit("/npcs", &[("do", "new"), ("name", "Gorsk"), ("creature", "orc")]).ok();
    gm.press(&crypt.page, "They find it", &[]);
    crypt.win();
    gm.submit(&crypt.page, &[("do", &format!("bring-in|{}", gm.scene("format = 1\nname = 'Outside'")))]).ok();
    assert_eq!(crypt.ann.get(&picture).status, 404);

    let other = Server::start(&["--lan"]);
    other.gm.send("POST", "/backup", &[], &gm.get("/backup").body).unwrap().ok();
    for path in ["/api/v1/campaigns", "/api/v1/campaigns/first/recap", "/npcs", "/encounters", &crypt.page, &picture] {
        assert_eq!(other.gm.get(path).ok().text(), gm.get(path).text(), "{path}");
    }
    other.gm.commands(&crypt.table, &["undo", "undo"]);
    assert_eq!(other.gm.table(&crypt.table)["fighting"], true);
}

#[test]
fn the_sample_is_a_whole_evening_that_ends_in_loot_and_a_level() {
    let server = Server::start(&[]);
    let (gm, table) = (&server.gm, server.gm.live_table());
    let page = format!("/tables/{table}");
    gm.press("/", "Play the sample", &[]);
    gm.press(&page, "They find it", &[]);
    for _ in 0..4 {
        gm.press(&page, "Next scene", &[]);
        gm.commands(&table, &["show all", "mod party by 60 def", "auto all", "go"]);
        gm.press(&page, "Wrap up", &[("xp", "15")]);
        gm.press(&page, "They find it", &[]);
    }
    let awards = ["adventure", "session", "adventure-won", "party-goal"].map(|id| ("award", id));
    gm.press(&page, "award-by-table", &awards);
    let home = gm.get("/").text();
    assert_eq!((home.matches("<b>210</b>").count(), home.matches("Has the XP for level 2").count()), (4, 4));
    assert!(gm.evenings().to_string().contains("The bell of Tansy Ford") && !home.contains("Play the sample"));
}
