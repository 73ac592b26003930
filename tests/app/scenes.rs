//! Preparing scenes and bringing them to the table, with their secrets.

use serde_json::{Value, json};

use crate::crypt::Crypt;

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
fn a_creature_does_not_join_a_side_that_was_left_in_an_earlier_scene() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let field = gm.scene("format = 1\nname = 'A field'\n[[side]]\nname = 'Party'");
    gm.submit(&crypt.page, &[("do", &format!("bring-in|{field}"))]).ok();
    gm.commands(&crypt.table, &["add wolf"]);
    assert_eq!(gm.fighter(&crypt.table, "Wolf")["side"], "Foes");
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
