//! Campaigns, with their parties, scenes and journals.

use serde_json::{Value, json};

use crate::{
    ledgers::raglin,
    server::{Answer, Client, RAGLIN, Server, YSOLDE},
};

/// A GIF of one pixel.
const PICTURE: &[u8] = b"GIF89a\x01\x00\x01\x00\x00\x00\x00!\xf9\x04\x01\x00\x00\x00\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x01\x00\x00;";

const CRYPT: &str = r#"# Written on the train.
format = 1
name = "The lich's lair"
place = "A crypt"
read_aloud = "It is cold."
notes = "The **third** coffin is empty."

[[side]]  # They come first on purpose.
name = "The dead"
members = [
    # He never moves.
    { who = "zombie", name = "Old Tom", withheld = true },
    { who = "goblin", count = 2, hidden = true },
]

[[side]]
name = "Party"
surprised = true

[[trap]]
name = "A pit"
hits = "5"

[treasure]
coins = { sp = 25 }
items = ["healing"]
"#;

impl Client {
    fn scene(&self, text: &str) -> String {
        let made = self.submit("/encounters", &[("do", "import"), ("text", text)]).ok();
        made.headers["location"].to_str().unwrap().rsplit('/').next().unwrap().into()
    }

    /// Presses the first button of a page that has these words.
    #[track_caller]
    fn press(&self, page: &str, words: &str, fields: &[(&str, &str)]) -> Answer {
        let shown = self.get(page).ok();
        let text = shown.text();
        let revision = text.split("data-revision=\"").nth(1).unwrap().split('"').next().unwrap();
        self.submit(page, &[&[("do", &*shown.button(words)), ("revision", revision)], fields].concat()).ok()
    }

    /// The value of the first option with this text.
    #[track_caller]
    fn option(&self, page: &str, text: &str) -> String {
        let page = self.get(page).text();
        let (before, _) = page.split_once(&format!("\">{text}</option>")).unwrap();
        before.rsplit('"').next().unwrap().into()
    }

    fn evenings(&self) -> Value {
        let campaign = self.get("/api/v1/campaigns").json()["campaigns"][0]["id"].take();
        self.get(&format!("/api/v1/campaigns/{}/recap", campaign.as_str().unwrap())).json()["evenings"].take()
    }
}

/// Ann's Raglin and Bob's Ysolde have come to the crypt.
struct Crypt {
    server: Server,
    ann: Client,
    raglin: String,
    ysolde: String,
    scene: String,
    table: String,
    page: String,
}

impl Crypt {
    fn new() -> Self {
        let server = Server::start(&["--lan", "--seed", "1"]);
        let ((ann, _), (bob, _)) = (server.join("Ann"), server.join("Bob"));
        let (raglin, ysolde) = (ann.store(&raglin()), server.gm.store(YSOLDE));
        bob.submit("/", &[("do", &format!("take|{ysolde}"))]).ok();
        let (scene, table) = (server.gm.scene(CRYPT), server.gm.live_table());
        let page = format!("/tables/{table}");
        server.gm.press(&page, "Next scene", &[]);
        Self { server, ann, raglin, ysolde, scene, table, page }
    }

    fn win(&self) {
        self.server.gm.commands(&self.table, &["manual all", "go", "hits \"The dead\" -100"]);
        if self.server.gm.table(&self.table)["fighting"] == true {
            self.server.gm.commands(&self.table, &["end party"]);
        }
    }

    fn all_that_ann_gets(&self) -> String {
        let api = format!("/api/v1/tables/{}", self.table);
        let paths = [&self.page, &api, "/", "/journal", "/npcs", "/tables", "/api/v1/campaigns/first/recap"];
        paths.map(|path| self.ann.get(path).ok().text()).concat()
    }
}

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
fn an_npc_is_the_gms_own_until_he_offers_him() {
    let server = Server::start(&["--lan"]);
    let (gm, (ann, _)) = (&server.gm, server.join("Ann"));
    let villain = gm.post("/api/v1/characters", &json!({ "text": RAGLIN, "private": true })).json()["id"].take();
    let villain = villain.as_str().unwrap();
    gm.submit("/npcs", &[("do", "new"), ("name", "Gorsk"), ("creature", "orc")]).ok();
    let seen = || ["/", "/npcs", "/api/v1/characters"].map(|path| ann.get(path).text()).concat();
    assert!(!seen().contains("Raglin") && !seen().contains("Gorsk"));
    assert_eq!(ann.get(&format!("/api/v1/characters/{villain}")).status, 404);
    assert_eq!(ann.submit("/", &[("do", &format!("take|{villain}"))]).status, 404);
    assert_eq!(ann.post("/api/v1/odds/attack", &json!({ "attacker": villain, "target": villain })).status, 400);

    let roll = gm.get("/npcs").button("roll|");
    let fields = [("do", &*roll), ("test", "save|con"), ("tn", "15")];
    assert!(gm.submit("/npcs", &fields).ok().text().contains("Gorsk: Con Save"));
    assert_eq!(ann.submit("/npcs", &fields).status, 404);

    gm.press("/", "Offer to players", &[]);
    let gorsk = roll.strip_prefix("roll|").unwrap();
    let offer = [("do", &*format!("change|{gorsk}")), ("name", "Gorsk"), ("notes", "A traitor"), ("offered", "1")];
    gm.submit("/npcs", &offer).ok();
    assert!(seen().contains("Raglin") && seen().contains("Gorsk") && !seen().contains("traitor"));
    gm.seat(&gm.live_table(), gorsk);
    ann.commands(&gm.live_table(), &["check gorsk con"]);
}

#[test]
fn foes_who_come_first_are_not_taken_for_the_party() {
    let server = Server::start(&["--seed", "1"]);
    let gm = &server.gm;
    let table = gm.post("/api/v1/tables", &json!({ "commands": ["add orc"] })).json()["id"].take();
    let (table, raglin) = (table.as_str().unwrap(), gm.store(RAGLIN));
    gm.seat(table, &raglin);
    gm.commands(table, &["auto foes", "go"]);
    assert!(gm.table(table)["prompt"].as_str().unwrap().starts_with("Raglin declares"));
}

#[test]
fn a_scene_brings_the_party_and_keeps_its_secrets() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    let names: Vec<Value> =
        gm.table(table)["fighters"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, ["Raglin", "Ysolde", "Old Tom", "Goblin 1", "Goblin 2"]);
    let shown = crypt.all_that_ann_gets();
    assert!(shown.contains("A crypt") && shown.contains("It is cold.") && shown.contains("Old Tom"));
    for secret in ["lich", "coffin", "Goblin", "A pit", "25 sp", "urprised"] {
        assert!(gm.get(&crypt.page).text().contains(secret) && !shown.contains(secret), "{secret}");
    }
    assert!(crypt.ann.fighter(table, "Old Tom")["hits"].is_null());
    gm.press(&crypt.page, "Reveal the hidden", &[]);
    assert!(crypt.ann.fighter(table, "Raglin")["conditions"].to_string().contains("urprised"));

    gm.press(&crypt.page, "Spring it", &[("who", &gm.option(&crypt.page, "Raglin"))]);
    assert_eq!(gm.figure(&crypt.raglin, "current.hits"), Some(63 - 5));
    gm.commands(table, &["undo 3"]);
    assert_eq!(gm.table(table)["fighters"], json!([]));
}

#[test]
fn wrapping_up_gives_the_xp_and_the_gear_and_a_bleeding_foe_blocks_no_rest() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["manual all", "go", "bleed \"The dead\" 1", "hits \"The dead\" -1", "pass 1 hour"]);
    gm.press(&crypt.page, "Wrap up", &[("xp", "15")]);
    assert_eq!(gm.table(table)["fighters"].as_array().unwrap().len(), 2);
    // Ysolde is at level 2, which took 200.
    assert_eq!([&crypt.raglin, &crypt.ysolde].map(|id| gm.figure(id, "xp")), [Some(15), Some(215)]);
    assert!(gm.evenings().to_string().contains("From the fallen"));
    gm.commands(table, &["undo"]);
    assert_eq!(gm.table(table)["fighters"].as_array().unwrap().len(), 5);
    assert!(gm.figure(&crypt.raglin, "xp").unwrap_or(0) == 0 && !gm.evenings().to_string().contains("From the fallen"));
}

#[test]
fn a_fights_xp_outlast_a_bonus_a_newcomer_and_moving_on() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    crypt.win();
    gm.commands(table, &["xp raglin 5", "add wolf"]);
    assert!(gm.get(&crypt.page).text().contains("XP for each"));
    let outside = format!("bring-in|{}", gm.scene("format = 1\nname = 'Outside'"));
    gm.submit(&crypt.page, &[("do", &outside)]).ok();
    assert_eq!(gm.figure(&crypt.raglin, "xp"), Some(5 + 15));
    gm.commands(table, &["undo"]);
    assert_eq!(gm.figure(&crypt.raglin, "xp"), Some(5));
}

#[test]
fn foes_are_withheld_by_default_in_every_fight() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.submit("/settings", &[("do", "campaign"), ("name", "Ours"), ("withhold", "1")]).ok();
    crypt.win();
    gm.press(&crypt.page, "Wrap up", &[("xp", "15")]);
    gm.commands(table, &["add orc"]);
    let orc = crypt.ann.fighter(table, "Orc");
    assert!(orc.is_object() && orc["hits"].is_null());
}

#[test]
fn the_gms_own_character_is_no_hero_whatever_his_side() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    let text = RAGLIN.replace("Raglin", "Traitor");
    let traitor = gm.post("/api/v1/characters", &json!({ "text": text, "private": true })).json()["id"].take();
    let traitor = traitor.as_str().unwrap();
    gm.seat(table, traitor);

    gm.edit(traitor, "add|weapons|dagger");
    gm.commands(table, &["xp party 30"]);
    assert_eq!([&crypt.raglin, traitor].map(|id| gm.figure(id, "xp").unwrap_or(0)), [30, 0]);
    assert!(!crypt.ann.command(table, "log 100").text().contains("Dagger"));

    gm.commands(table, &["remove traitor"]);
    let lair = format!("format = 1\nname = 'Lair'\n[[side]]\nname = 'Cult'\nmembers = ['{traitor}.toml', 'goblin']");
    gm.submit(&crypt.page, &[("do", &format!("bring-in|{}", gm.scene(&lair)))]).ok();
    assert_eq!(["Traitor", "Goblin"].map(|name| gm.fighter(table, name)["side"].take()), ["Cult", "Cult"]);
}

#[test]
fn a_companion_who_is_down_stays_with_the_party() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["add wolf to party", "hits wolf -1"]);
    crypt.win();
    gm.commands(table, &["clear"]);
    assert!(gm.fighter(table, "Wolf").is_object() && gm.fighter(table, "Old Tom").is_null());
}

#[test]
fn a_hero_who_is_in_the_party_again_has_his_seat_again() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.press("/", "Leave the party", &[]);
    assert!(gm.fighter(&crypt.table, "Raglin").is_null());
    gm.press("/", "Add to the party", &[]);
    assert!(gm.fighter(&crypt.table, "Raglin").is_object());
}

#[test]
fn a_practice_fight_leaves_nothing_in_the_stash() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let commands = ["add orc", "hits orc -100", "clear", "treasure 20"];
    gm.post("/api/v1/tables", &json!({ "commands": commands })).ok();
    assert!(gm.get(&format!("/tables/{}", gm.live_table())).text().contains("stash is empty"));
}

#[test]
fn treasure_is_found_once_and_its_coins_are_split_and_spent() {
    let crypt = Crypt::new();
    let (gm, ann, page) = (&crypt.server.gm, &crypt.ann, &crypt.page);
    gm.press(page, "They find it", &[]);
    assert_eq!(gm.submit(page, &[("do", "scene-treasure")]).status, 422);
    assert_eq!(ann.submit(page, &[("do", "split")]).status, 422);
    gm.press(page, "Split the coins", &[]);
    // Half of 25 sp is 12 sp and 5 bp, and he had 10 sp.
    let purse = || ["sp", "bp"].map(|coin| gm.figure(&crypt.raglin, &format!("equipment.coins.{coin}")));
    assert_eq!(purse(), [Some(22), Some(5)]);

    let own = ann.option(page, "Raglin");
    ann.press(page, "Take", &[("to", &own)]);
    assert_eq!(gm.carried(&crypt.raglin, "healing"), 3);
    let buy = [("ware", "arrows"), ("count", "1"), ("to", &own)];
    ann.press(page, "Buy", &buy);
    let bundle = gm.carried(&crypt.raglin, "arrows");
    ann.press(page, "Buy", &buy);
    assert!(bundle > 1 && gm.carried(&crypt.raglin, "arrows") == 2 * bundle && purse() != [Some(22), Some(5)]);
    assert_eq!(ann.submit(page, &[("do", "hand-out"), ("other", "100 gp"), ("to", &own)]).status, 422);
}

#[test]
fn a_group_roll_asks_each_player_for_her_own() {
    let crypt = Crypt::new();
    let (gm, ann, page) = (&crypt.server.gm, &crypt.ann, &crypt.page);
    gm.commands(&crypt.table, &["ask all boons auto", "ask all fate never"]);
    gm.press(
        page,
        "Ask the players",
        &[("who", &gm.option(page, "Party")), ("test", "skill|perception"), ("tn", "15")],
    );
    assert!(!ann.get(page).text().contains("Roll for Ysolde"));
    let own = ann.get(page).button("Roll for Raglin");
    assert_eq!([(); 2].map(|()| ann.submit(page, &[("do", &own)]).status), [200, 422]);
    gm.press(page, "Roll for the rest", &[]);
    let events = gm.table(&crypt.table)["events"].take();
    assert_eq!(
        events
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["kind"] == "check" && event["actor"].is_string())
            .count(),
        2
    );
}

#[test]
fn a_potion_reaches_a_friend_between_fights_wherever_he_stands() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["place all 0,0", "place ysolde 90,0", "hits ysolde 1"]);
    crypt.ann.press(&crypt.page, "use Healing: Ysolde", &[]);
    assert!(gm.carried(&crypt.raglin, "healing") == 1 && gm.figure(&crypt.ysolde, "current.hits") != Some(1));
}

#[test]
fn the_clock_runs_on_from_fight_to_fight_and_an_undo_reaches_back_to_the_last() {
    let mut crypt = Crypt::new();
    crypt.win();
    crypt.server.gm.press(&crypt.page, "Wrap up", &[("xp", "15")]);
    crypt.server.gm.press(&crypt.page, "Sleep until morning", &[]);
    crypt.server.gm.commands(&crypt.table, &["add orc", "damage raglin 9"]);
    crypt.server.restart();
    let gm = &crypt.server.gm;
    assert!(gm.get("/").text().contains("Day 2, 08:00"));
    gm.commands(&crypt.table, &["undo"; 4]);
    assert!(gm.get("/").text().contains("Day 1, 08:00") && gm.figure(&crypt.raglin, "xp").unwrap_or(0) == 0);
    assert!(gm.fighter(&crypt.table, "Old Tom").is_object() && !gm.evenings().to_string().contains("XP"));
}

#[test]
fn players_get_the_recap_without_its_secrets_and_in_the_gms_words() {
    let crypt = Crypt::new();
    let (gm, ann) = (&crypt.server.gm, &crypt.ann);
    gm.commands(&crypt.table, &["note The door was open.", "secret note The abbot did it."]);
    crypt.win();
    assert_eq!(ann.evenings()[0]["notes"], json!(["The door was open."]));
    assert_eq!(gm.evenings()[0]["notes"].as_array().unwrap().len(), 2);
    assert!(ann.evenings()[0]["recap"].as_str().unwrap().contains("The party beat Old Tom"));

    gm.submit("/journal", &[("do", "notes|1"), ("notes", "Bring the bishop back.")]).ok();
    gm.press("/journal", "Save the recap", &[("recap", "We <b>won</b>."), ("last", "1000")]);
    gm.commands(&crypt.table, &["xp all 5"]);
    let shown = crypt.all_that_ann_gets();
    assert!(shown.contains("We &lt;b&gt;won") && ann.evenings()[0]["recap"].as_str().unwrap().contains("5 XP"));
    assert!(["abbot", "bishop", "lich", "The party beat"].iter().all(|secret| !shown.contains(secret)));
    assert_eq!(ann.submit("/journal", &[("do", "end|1")]).status, 403);

    gm.press("/journal", "End the evening", &[]);
    gm.commands(&crypt.table, &["note A week later."]);
    assert_eq!(ann.evenings()[1]["notes"], json!(["A week later."]));
}

#[test]
fn a_scene_keeps_its_comments_through_the_workshop() {
    let crypt = Crypt::new();
    let (gm, page) = (&crypt.server.gm, format!("/encounters/{}", crypt.scene));
    assert!(gm.get(&page).text().contains("It is cold."));
    gm.press(&page, "add|0", &[("who", "wolf")]);
    gm.press(&page, "Take Goblin out", &[]);
    gm.press(&page, "Use the party", &[]);
    gm.press(&page, "Add a side", &[]);
    gm.press(&page, "Add the trap", &[("name", "A dart"), ("attack", "5"), ("damage", "3")]);
    gm.press(&page, "Add that", &[("own", "A ruby"), ("worth", "5 gp")]);
    let exported = gm.get(&format!("{page}/export")).text();
    for kept in ["# Written on the train.", "# They come first on purpose.", "# He never moves.", "**third**"] {
        assert!(exported.contains(kept), "{exported}");
    }
    let file: toml::Value = toml::from_str(&exported).unwrap();
    let members = |side: usize| {
        Vec::from_iter(file["side"][side]["members"].as_array().unwrap().iter().map(|it| it["who"].as_str().unwrap()))
    };
    assert_eq!(
        [members(0), members(1), members(2)],
        [vec!["zombie", "wolf"], vec!["raglin.toml", "ysolde.toml"], vec![]]
    );
    assert_eq!(
        (file["trap"][1]["attack"].as_integer(), file["treasure"]["items"][1]["worth"].as_str()),
        (Some(5), Some("5 gp"))
    );
}

#[test]
fn scenes_are_copied_and_put_in_order_and_a_new_one_has_the_party() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    for order in ["new", "sample|ambush.toml"] {
        let made = gm.submit("/encounters", &[("do", order)]).headers["location"].to_str().unwrap().to_owned();
        let table = gm.press(&made, "Bring to the table", &[]).headers["location"].clone();
        assert_eq!(table, crypt.page);
        assert!(!gm.get(&made).text().contains("Use the party as it is now"), "{order}");
    }
    gm.press("/encounters", "Copy The lich", &[]);
    gm.press("/encounters", "Move Ambush at the ford earlier", &[]);
    let page = gm.get("/encounters").text();
    assert!(["lair<", "(copy)<", "ford<", "New scene</a>"].map(|name| page.find(name).unwrap()).is_sorted());
}

#[test]
fn a_backup_holds_a_whole_campaign_with_its_pictures() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let upload = |bytes: &[u8]| {
        gm.send("POST", &format!("/encounters/{}/picture?file=a.gif&revision=1", crypt.scene), &[], bytes).unwrap()
    };
    assert_eq!(upload(b"<svg onload='x'/>").status, 400);
    let picture = format!(
        "/pictures/{}",
        upload(PICTURE).ok().text().split("/pictures/").nth(1).unwrap().split('"').next().unwrap()
    );
    assert_eq!(crypt.ann.get(&picture).body, PICTURE);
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
    let server = Server::start(&["--seed", "1"]);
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

#[test]
fn only_the_foes_that_a_scene_withholds_are_withheld() {
    let crypt = Crypt::new();
    crypt.server.gm.press(&crypt.page, "Reveal the hidden", &[]);
    let is_withheld = |name: &str| crypt.ann.fighter(&crypt.table, name)["hits"].is_null();
    assert_eq!(["Old Tom", "Goblin 1"].map(is_withheld), [true, false]);
}

#[test]
fn a_trap_catches_nobody_until_the_gm_says_whom() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let spring = gm.get(&crypt.page).button("Spring it");
    assert!(gm.submit(&crypt.page, &[("do", &spring), ("who", "")]).text().contains("Choose whom it catches"));
}

#[test]
fn the_gm_says_what_each_magic_item_is() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let stash = gm.option(&crypt.page, "The stash");
    for _ in 0..2 {
        gm.press(&crypt.page, "Hand that out", &[("other", "magic combat item"), ("to", &stash)]);
    }
    let sword = [("ware", "broadsword"), ("count", "1"), ("bonus", "2")];
    let identify = gm.get(&crypt.page).button("It is this");
    assert_eq!(crypt.ann.submit(&crypt.page, &[&[("do", &*identify)], &sword[..]].concat()).status, 422);
    gm.press(&crypt.page, "It is this", &sword);
    gm.commands(
        &crypt.table,
        &["give Broadsword +2 from stash to raglin", "give 1 magic combat item from stash to ysolde"],
    );
    assert!(gm.get(&crypt.page).text().contains("stash is empty"));
}

#[test]
fn a_hero_who_is_down_is_called_to_mind_and_walks_into_the_next_scene_once_healed() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["hits ysolde -2"]);
    assert!(crypt.ann.get(&crypt.page).text().contains("Ysolde is down."));
    let party = gm.option(&crypt.page, "Party");
    gm.press(&crypt.page, "Ask the players to roll", &[("who", &party), ("test", "skill|perception"), ("tn", "15")]);
    assert!(gm.get(&crypt.page).text().contains("Still to roll: Raglin."));

    gm.commands(table, &["heal ysolde 10", "condition ysolde prone"]);
    gm.submit(&crypt.page, &[("do", &format!("bring-in|{}", crypt.scene))]).ok();
    assert!(!gm.fighter(table, "Ysolde")["conditions"].to_string().contains("prone"));
}

#[test]
fn a_creature_does_not_join_a_side_that_was_left_in_an_earlier_scene() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let field = gm.scene("format = 1\nname = 'A field'\n[[side]]\nname = 'Party'");
    gm.submit(&crypt.page, &[("do", &format!("bring-in|{field}"))]).ok();
    gm.commands(&crypt.table, &["add wolf"]);
    assert_eq!(gm.fighter(&crypt.table, "Wolf")["side"], "Foes");
}

#[test]
fn a_rest_taken_alone_is_shown_to_the_gm_until_he_undoes_it() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["damage raglin 30"]);
    let rest = [("do", "rest"), ("time", "8 hours"), ("activity", "sleeping")];
    crypt.ann.submit(&format!("/characters/{}", crypt.raglin), &rest).ok();
    assert!(gm.get("/").text().contains("Edited by hand"));
    gm.commands(&crypt.table, &["undo"]);
    assert!(!gm.get("/").text().contains("Edited by hand"));
}

#[test]
fn a_hero_deleted_by_mistake_gets_his_seat_back() {
    let crypt = Crypt::new();
    for verb in ["delete", "undelete"] {
        crypt.ann.submit("/", &[("do", &format!("{verb}|{}", crypt.raglin))]).ok();
    }
    assert_eq!(crypt.ann.fighter(&crypt.table, "Raglin")["standing"], true);
}

#[test]
fn an_undo_after_a_reveal_hides_the_foes_again_and_no_more() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["damage raglin 2"]);
    let wounded = gm.fighter(table, "Raglin")["hits"].take();
    gm.press(&crypt.page, "Reveal the hidden", &[]);
    assert!(crypt.all_that_ann_gets().contains("Now in view: Goblin 1 and Goblin 2."));

    gm.commands(table, &["undo"]);
    assert!(!crypt.all_that_ann_gets().contains("Goblin"));
    assert_eq!(gm.fighter(table, "Raglin")["hits"], wounded);
    gm.commands(table, &["redo"]);
    assert_eq!(crypt.ann.fighter(table, "Goblin 2")["standing"], true);
}

#[test]
fn a_beaten_party_loots_nobody_and_the_gm_is_told_how_to_go_on() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["show all", "manual all", "go", "hits goblin 1 -100", "hits party -1"]);
    gm.press(&crypt.page, "Wrap up the fight", &[]);
    let page = gm.get(&crypt.page).text();
    assert!(page.contains("stash is empty") && page.contains("The party is beaten, and you say"));
}

#[test]
fn a_journey_names_who_is_bleeding_and_first_aid_shows_its_chance() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["bleed raglin 1"]);
    let camp = gm.get(&crypt.page).button("Camp until morning");
    assert!(gm.submit(&crypt.page, &[("do", &camp)]).text().contains("Raglin would bleed to death"));
    // At +1 against TN 18 he needs 17: 3% with no 10, 14% with one, and 1% with two.
    assert!(crypt.ann.get(&crypt.page).text().contains("Raglin <small>18%</small>"));
}

#[test]
fn new_stats_are_shown_to_the_gm_once_a_hero_has_been_played() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let stats = format!("/characters/{}/build?step=stats", crypt.raglin);
    crypt.ann.press(&stats, "Swap", &[("one", "str"), ("other", "chr")]);
    assert!(!gm.get("/").text().contains("New raw stats"));
    gm.commands(&crypt.table, &["xp raglin 10"]);
    crypt.ann.press(&stats, "Roll all eight", &[]);
    assert!(gm.get("/").text().contains("New raw stats"));
}

#[test]
fn a_side_that_is_all_dead_is_said_to_be() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["hits party -500"]);
    assert!(gm.command(&crypt.table, "heal party 5").text().contains("are dead"));
}
