//! Maps: what each player is sent, moving by pointing, and the files that maps come from.

use base64::Engine;
use serde_json::{Value, json};

use crate::{
    crypt::Crypt,
    pictures::png,
    server::{Answer, Client, novus},
};

/// The party is in the west room. Door 1 leads to Grub's, and the secret door 2 to a third, in which nobody has been.
const VAULT: &str = r#"format = 1
name = "The vault"
side = [
    { name = "Party", at = [12.5, 12.5] },
    { name = "Guards", members = [{ who = "goblin", name = "Grub", at = [47.5, 12.5] }] },
]

[ground]
size = [60, 50]
walls = ["30,0 30,25", "0,25 60,25", "41.25,31.25 48.75,43.75"]
doors = [{ from = [30, 10], to = [30, 15] }, { from = [10, 25], to = [15, 25], state = "secret" }]
"#;

fn in_the_vault() -> Crypt {
    let crypt = Crypt::new();
    let scene = crypt.server.gm.scene(VAULT);
    crypt.server.gm.submit("/encounters", &[("do", &format!("bring-in|{scene}"))]).ok();
    crypt.server.gm.commands(&crypt.table, &["place raglin 12.5,12.5", "place ysolde 7.5,7.5", "manual all"]);
    Crypt { scene, ..crypt }
}

impl Answer {
    /// An attribute of someone's token.
    #[track_caller]
    fn of_token(&self, name: &str, attribute: &str) -> Option<String> {
        let page = self.text();
        let mut tags = page.split("<g class=\"token").filter_map(|rest| rest.split('>').next());
        let tag = tags.find(|tag| tag.contains(&format!("data-name-of=\"{name}\""))).unwrap();
        Some(tag.split_once(&format!(" {attribute}=\""))?.1.split('"').next()?.to_owned())
    }
}

impl Crypt {
    fn drag(&self, player: &Client, name: &str, fields: &[(&str, &str)]) -> Answer {
        let action = player.get(&self.page).of_token(name, "data-drag").unwrap();
        player.submit(&self.page, &[&[("do", action.as_str())], fields].concat())
    }

    fn preview(&self, player: &Client, fields: &[(&str, &str)]) -> String {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        player.get(&format!("{}/preview?{query}", self.page)).ok().words_between("<p", "</p>")
    }

    fn position(&self, name: &str) -> String {
        self.server.gm.get(&self.page).of_token(name, "data-at").unwrap()
    }

    /// Rolls initiative, and has the others wait until it is his turn.
    fn until_the_turn_of(&self, name: &str) {
        self.server.gm.commands(&self.table, &["ask all fate never", "go"]);
        while !self.server.gm.table(&self.table)["prompt"].as_str().unwrap().starts_with(name) {
            self.server.gm.commands(&self.table, &["wait"]);
        }
    }
}

#[test]
fn players_are_sent_nothing_of_what_their_side_has_not_seen() {
    let vault = in_the_vault();
    let Crypt { server, ann, table, page, .. } = &vault;
    server.gm.commands(table, &["damage grub 3", "place grub 52.5,17.5", "door 2 lock", "door 2 secret"]);
    let everything = || vault.all_that_ann_gets() + &ann.get(&format!("{page}/tv")).text();
    for secret in ["Grub", "52.5", "53,18", "41.25", "door-2", "Door 2"] {
        assert!(server.gm.get(page).text().contains(secret) && !everything().contains(secret), "{secret}");
    }
    assert!(ann.get(page).text().contains("M0,25L30,25"), "the wall has no seam at the secret door");
    assert!(ann.command(table, "raglin: door 2 open").text().contains("no such door"));
    assert!(ann.command(table, "fog lift").status >= 400);

    server.gm.commands(table, &["place grub 52.5,12.5", "door 1 open"]);
    assert!(everything().contains("Now in sight: Grub") && !everything().contains("Grub takes 3"));
    server.gm.commands(table, &["damage grub 2", "place grub 32.5,2.5"]);
    let told = everything();
    assert!(told.contains("Grub takes 2") && told.contains("Out of sight: Grub") && !told.contains("33,3"), "{told}");
    assert!(!told.contains("data-name-of=\"Grub\""));
    server.gm.commands(table, &["undo 3"]);
    assert!(!everything().contains("Grub"));
}

#[test]
fn a_foe_who_steps_out_and_back_is_seen_only_while_he_is_out() {
    let vault = in_the_vault();
    let Crypt { server, table, .. } = &vault;
    server.gm.commands(table, &["door 1 open", "place grub 32.5,2.5"]);
    vault.until_the_turn_of("Grub");
    assert!(!vault.all_that_ann_gets().contains("is declaring"));
    server.gm.commands(table, &["move 2 to 32.5,12.5; move 2 to 32.5,22.5"]);
    while !server.gm.get(&vault.page).text().contains("Round 2") {
        server.gm.commands(table, &["wait"]);
    }
    assert_eq!(vault.position("Grub"), "32.5,22.5");
    let told = vault.all_that_ann_gets();
    assert!(told.contains("to 33,13") && !told.contains("33,23"), "{told}");
}

#[test]
fn a_plan_does_not_bend_round_a_hidden_foe() {
    let vault = in_the_vault();
    let Crypt { server, ann, table, page, .. } = &vault;
    server.gm.commands(table, &["hide grub", "place grub 22.5,12.5"]);
    vault.until_the_turn_of("Raglin");
    vault.drag(ann, "Raglin", &[("at", "22.5,12.5")]).ok();
    assert!(ann.get(page).text().contains("cx=\"22.5\" cy=\"12.5\""), "his ghost is on the spot");
}

#[test]
fn between_fights_a_player_walks_freely_but_not_into_the_fog() {
    let vault = in_the_vault();
    let Crypt { server, ann, bob, table, page, .. } = &vault;
    vault.drag(ann, "Raglin", &[("at", "2.5,22.5")]).ok();
    assert_eq!(vault.position("Raglin"), "2.5,22.5");
    assert!(vault.drag(ann, "Raglin", &[("at", "42.5,12.5")]).text().contains("has not seen that spot"));
    assert_eq!(bob.get(page).of_token("Raglin", "data-drag"), None);
    let anns = ann.get(page).of_token("Raglin", "data-drag").unwrap();
    assert!(bob.submit(page, &[("do", &anns), ("at", "7.5,22.5")]).text().contains("not yours"));

    let door = ann.get(page).button("Open door 1");
    ann.submit(page, &[("do", &door)]).ok();
    assert!(ann.get(page).text().contains("Now in sight: Grub"));
    assert_eq!(ann.submit(page, &[("do", &door)]).status, 409, "a second tap does not close it");
    server.gm.commands(table, &["undo"]);
    assert_eq!(vault.position("Raglin"), "2.5,22.5");
    assert!(vault.drag(ann, "Raglin", &[("at", "42.5,12.5")]).status >= 400, "the fog is back");
}

#[test]
fn a_lock_is_found_by_walking_up_and_trying_it() {
    let vault = in_the_vault();
    let Crypt { server, ann, table, page, .. } = &vault;
    server.gm.commands(table, &["door 1 lock"]);
    ann.submit(page, &[("do", &ann.get(page).button("Open door 1"))]).ok();
    assert!(ann.get(page).words_between("id=\"latest-news\"", "</div>").contains("tries door 1, and it is locked"));
    assert!(vault.position("Raglin").starts_with("27."));
}

#[test]
fn a_walker_stops_when_a_foe_comes_into_sight() {
    let vault = in_the_vault();
    vault.server.gm.commands(&vault.table, &["fog lift", "place grub 57.5,2.5"]);
    vault.drag(&vault.ann, "Raglin", &[("at", "57.5,22.5")]).ok();
    let x: f64 = vault.position("Raglin").split(',').next().unwrap().parse().unwrap();
    assert!((29.0..45.0).contains(&x) && vault.all_that_ann_gets().contains("Now in sight: Grub"), "{x}");
}

#[test]
fn a_drag_shows_its_price_and_the_odds_from_there_and_goes_into_the_plan() {
    let vault = in_the_vault();
    let Crypt { server, ann, table, page, .. } = &vault;
    server.gm.commands(table, &["place grub 27.5,12.5"]);
    vault.until_the_turn_of("Raglin");
    let shown = ann.get(page);
    let (action, grub) = (shown.of_token("Raglin", "data-drag").unwrap(), shown.of_token("Grub", "data-onto").unwrap());
    let words = vault.preview(ann, &[("do", &action), ("at", "22.5,12.5")]);
    assert!(words.starts_with("Walk 10' for 1 AP Then") && words.contains("on Grub") && words.contains('%'), "{words}");
    assert!(vault.preview(ann, &[("do", &action), ("at", "2.5,22.5")]).contains("for 2 AP No attack from there"));

    vault.drag(ann, "Raglin", &[("at", "2.5,22.5")]).ok();
    vault.drag(ann, "Raglin", &[("at", "27.5,12.5"), ("onto", &grub)]).ok();
    assert!(ann.get(page).prompt().contains("1 of 5 AP Move toward Grub for 1 AP"), "{}", ann.get(page).prompt());
    assert_eq!(vault.position("Raglin"), "12.5,12.5");
    ann.tap(page, "on Grub</b>", &[]);
    assert!(vault.all_that_ann_gets().contains("Raglin declares: move toward Grub for 1 AP, "));
}

#[test]
fn an_area_spell_says_whom_it_would_catch_and_marks_the_friends() {
    let vault = in_the_vault();
    let Crypt { server, table, page, .. } = &vault;
    let gm = &server.gm;
    let mage = gm.store(include_str!("../../samples/minstrel-5.toml"));
    gm.submit(page, &[("do", &format!("seat|{mage}"))]).ok();
    let name = gm.character(&mage)["sheet"]["name"].as_str().unwrap().to_owned();
    gm.commands(table, &["place grub 17.5,12.5", &format!("place \"{name}\" 12.5,22.5")]);
    vault.until_the_turn_of(&name);
    let aim = gm.get(page).button("Aim Dazzling Motes there");
    assert!(vault.preview(gm, &[("do", &aim), ("at", "15,12")]).ends_with("Catches Raglin (a friend) , Grub."));
    assert!(vault.preview(gm, &[("do", &aim), ("at", "21,12")]).ends_with("Catches Grub."));
    assert!(vault.preview(gm, &[("do", &aim), ("at", "33,20")]).contains("in the way"));
    gm.submit(page, &[("do", &aim), ("at", "15,12")]).ok();
    assert_eq!(gm.get(page).text().matches("class=\"caught friend\"").count(), 1);
}

#[test]
fn a_group_that_is_dragged_keeps_its_formation() {
    let vault = in_the_vault();
    let gm = &vault.server.gm;
    gm.submit(&vault.page, &[("do", "select-party")]).ok();
    vault.drag(gm, "Ysolde", &[("at", "12.5,12.5")]).ok();
    assert_eq!([vault.position("Ysolde"), vault.position("Raglin")], ["12.5,12.5", "17.5,17.5"]);
}

#[test]
fn a_secret_door_that_the_party_has_not_seen_open_is_secret_again_when_it_is_shut() {
    let vault = in_the_vault();
    let Crypt { server, table, page, .. } = &vault;
    server.gm.commands(table, &["door 2 open"]);
    assert!(server.gm.get(page).text().contains("set-door|2|closed"));
    server.gm.commands(table, &["fog lay"]);
    assert!(server.gm.get(page).text().contains("set-door|2|secret"));
}

#[test]
fn a_ping_reaches_everyone() {
    let vault = in_the_vault();
    vault.ann.submit(&vault.page, &[("do", "ping"), ("at", "20,15")]).ok();
    assert_eq!(vault.bob.get(&vault.page).words_between("class=\"ping\"", "</g>"), "Raglin");
}

#[test]
fn doors_and_fog_outlast_a_restart_and_the_next_chapter() {
    let mut vault = in_the_vault();
    let (table, page) = (vault.table.clone(), vault.page.clone());
    vault.server.gm.commands(&table, &["door 1 open", "go", "end party", "place raglin 2.5,2.5", "door 1 close", "go"]);
    vault.server.restart();
    let shown = vault.server.gm.get(&format!("{page}/tv")).text();
    assert!(shown.contains("Door 1, closed") && shown.contains("V25") && shown.contains("H60"));
    assert!(!shown.contains("data-name-of=\"Grub\""));
}

/// Ten squares by five, cropped from a larger map, with a wall down the middle that has a door in it.
fn exported(image: &[u8]) -> Value {
    let at = |x: f64, y: f64| json!({ "x": x + 3.0, "y": y + 2.0 });
    json!({
        "format": 0.3,
        "resolution": { "map_origin": at(0.0, 0.0), "map_size": { "x": 10, "y": 5 }, "pixels_per_grid": 64 },
        "line_of_sight": [[at(5.0, -2.0), at(5.0, 1.0)], [at(5.0, 2.0), at(5.0, 9.0)], [at(20.0, 0.0), at(25.0, 0.0)]],
        "objects_line_of_sight": [],
        "portals": [{ "bounds": [at(5.0, 1.0), at(5.0, 2.0)], "closed": true }],
        "image": base64::engine::general_purpose::STANDARD.encode(image),
    })
}

fn edit(gm: &Client, scene: &str, query: &str, body: &[u8]) -> Answer {
    let page = format!("/encounters/{scene}/map");
    let shown = gm.get(&page).text();
    let revision = shown.split("data-revision=\"").nth(1).unwrap().split('"').next().unwrap();
    gm.send("POST", &format!("{page}?{query}&revision={revision}&file=map"), &[], body).unwrap()
}

fn picture(page: &Answer, size: &str) -> String {
    page.text().split_once(&format!("data-{size}=\"")).unwrap().1.split('"').next().unwrap().into()
}

#[test]
fn a_universal_vtt_file_gives_a_picture_for_each_screen_and_goes_round_in_an_export() {
    let crypt = Crypt::new();
    let Crypt { server, ann, scene, page, .. } = &crypt;
    let gm = &server.gm;
    let editor = edit(gm, scene, "do=upload", exported(&png(5_000, 2_500)).to_string().as_bytes()).ok();
    assert!(editor.text().contains("50' by 25', with 1 door"));
    assert_eq!(gm.get(&picture(&editor, "large")).size_of_picture(), (4_096, 2_048));
    assert_eq!(ann.get(&picture(&editor, "small")).status, 404);
    gm.submit("/encounters", &[("do", &format!("bring-in|{scene}"))]).ok();
    assert_eq!(ann.get(&picture(&ann.get(page), "small")).size_of_picture(), (2_048, 1_024));

    let bundle = gm.get(&format!("/encounters/{scene}/export")).ok().body;
    let elsewhere = crate::server::Server::start(&[]);
    let made = elsewhere.gm.send("POST", "/encounters?do=import&file=crypt.zip", &[], &bundle).unwrap().ok();
    let copy = elsewhere.gm.get(&format!("{}/map", made.headers["location"].to_str().unwrap()));
    assert!(copy.text().contains("50' by 25', with 1 door"));
    assert_eq!(elsewhere.gm.get(&picture(&copy, "small")).size_of_picture(), (2_048, 1_024));

    let mut restored = crate::server::Server::start(&[]);
    restored.gm.send("POST", "/backup", &[], &gm.get("/backup").body).unwrap().ok();
    restored.restart();
    assert_eq!(restored.gm.get(&picture(&editor, "small")).size_of_picture(), (2_048, 1_024));
}

#[test]
fn a_file_that_is_damaged_or_past_a_limit_is_refused_and_changes_nothing() {
    let Crypt { server, scene, .. } = in_the_vault();
    let whole = exported(&png(8, 8)).to_string();
    let with = |key: &str, value: Value| {
        let mut file = exported(&png(8, 8));
        file[key] = value;
        file.to_string().into_bytes()
    };
    let mut bomb = png(8, 8);
    bomb[16..24].copy_from_slice(&[0, 0, 0xc3, 0x50, 0, 0, 0xc3, 0x50]);
    let checksum = crc32fast::hash(&bomb[12..29]).to_be_bytes();
    bomb[29..33].copy_from_slice(&checksum);
    let walls: Vec<Value> = (0..20_001).map(|nth| json!([{ "x": 4, "y": 3 }, { "x": 5, "y": 3 + nth % 2 }])).collect();
    for (file, reason) in [
        (whole.as_bytes()[..200].to_vec(), "has been cut short"),
        (b"a shopping list".to_vec(), "is no Universal VTT file"),
        (with("image", json!("not base64!")), "picture is damaged"),
        (exported(&bomb).to_string().into_bytes(), "at most 140 megapixels, and this is 50000 by 50000"),
        (with("line_of_sight", walls.into()), "at most 20000 pieces of wall"),
        (with("resolution", json!({ "map_size": { "x": 1e9, "y": 5 } })), "each side of a map is from 5 to 1000 feet"),
    ] {
        let answer = edit(&server.gm, &scene, "do=upload", &file);
        assert!(answer.status >= 400 && answer.text().to_lowercase().contains(&reason.to_lowercase()), "{reason}");
        assert!(answer.text().contains("60' by 50', with 2 doors"));
    }
}

#[test]
fn two_clicks_line_a_picture_up_and_what_was_drawn_stays_on_it() {
    let Crypt { server, scene, .. } = Crypt::new();
    let gm = &server.gm;
    // It is taken for 20 squares by 10, and its own squares are twice as large.
    edit(gm, &scene, "do=upload", &png(1_400, 700)).ok();
    edit(gm, &scene, "do=wall&from=12,2&at=32,2", b"").ok();
    let editor = edit(gm, &scene, "do=line-up&from=12,2&at=32,22&squares=2", b"").ok().text();
    assert!(editor.contains("50' by 25'") && editor.contains("data-grid=\"6,1\"") && editor.contains("M6,1L16,1"));
}

#[test]
fn one_of_several_foes_is_placed_alone_and_the_table_takes_an_edited_map() {
    let vault = in_the_vault();
    let Crypt { server, page, .. } = &vault;
    let gm = &server.gm;
    let scene = gm.scene(&VAULT.replace("name = \"Grub\"", "count = 3"));
    let before = gm.get(&format!("/encounters/{scene}/map"));
    let after = edit(gm, &scene, &format!("do={}&at=2.5,47.5", "place%7C1%7C0"), b"").ok();
    gm.submit("/encounters", &[("do", &format!("bring-in|{scene}"))]).ok();
    assert_eq!(vault.position("Goblin 1"), "2.5,47.5");
    for other in ["Goblin 2", "Goblin 3"] {
        assert_eq!(after.of_token(other, "data-at"), before.of_token(other, "data-at"));
        assert_eq!(Some(vault.position(other)), before.of_token(other, "data-at"));
    }

    gm.commands(&vault.table, &["door 1 lock"]);
    edit(gm, &scene, "do=door&from=50,25&at=55,25", b"").ok();
    gm.tap(page, "Use the edited map here", &[]);
    assert!(["Door 1, locked", "Door 3, closed"].iter().all(|door| gm.get(page).text().contains(door)));
}

#[test]
fn the_command_line_reads_a_map_alone_or_beside_an_encounter() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = exported(b"");
    file.as_object_mut().unwrap().remove("objects_line_of_sight");
    let fight = "format = 1\nmap = 'keep.dd2vtt'\nside = [
        { name = 'A', at = [15, 7.5], members = ['ogre'] }, { name = 'B', at = [35, 20], members = ['goblin'] }]";
    std::fs::write(folder.path().join("keep.dd2vtt"), file.to_string()).unwrap();
    std::fs::write(folder.path().join("fight.toml"), fight).unwrap();
    let run = |line: &str| {
        let output = novus(folder.path()).current_dir(folder.path()).args(line.split(' ')).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let found: Value = serde_json::from_str(&run("map keep.dd2vtt --from 15,7.5 --to 35,7.5 --json")).unwrap();
    assert_eq!(found, json!({ "width": 50, "height": 25, "doors": 1, "walls": 2, "sight": false, "feet": 20.0 }));
    assert!(run("map fight.toml --from 15,7.5 --to 55,5").contains("55,5 is off the map"));
    assert!(run("play fight.toml --auto --seed 1").contains("opens door 1"));
}
