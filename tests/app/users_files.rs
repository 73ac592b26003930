//! No file of the user's is written over unread.

use std::{fs, path::Path};

use crate::server::{Server, novus};

const PASTE: &str = include_str!("../fixtures/paste/creature.txt");

fn server_with_pack(file: &str, content: &[u8]) -> Server {
    let data = tempfile::tempdir().unwrap();
    fs::create_dir(data.path().join("packs")).unwrap();
    fs::write(data.path().join("packs").join(file), content).unwrap();
    Server::start_in(data, &[])
}

fn packs_of(server: &Server) -> Vec<(String, Vec<u8>)> {
    let entries = server.data.path().join("packs").read_dir().unwrap().map(Result::unwrap);
    entries.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())).collect()
}

fn save_paste(server: &Server) -> crate::server::Answer {
    server.gm.submit("/import", &[("do", "save"), ("text", PASTE)])
}

#[test]
fn a_pack_that_is_not_utf_8_is_left_untouched_and_is_backed_up_as_it_is() {
    let utf_16: Vec<u8> = "\u{feff}format = 1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252 = b"format = 1\n# Caf\xE9\n".to_vec();
    for content in [utf_16, windows_1252] {
        let server = server_with_pack("my-book.toml", &content);
        let gm = &server.gm;
        let refusals = [
            save_paste(&server),
            gm.submit("/entries/rule.rolls", &[("do", "confirm"), ("rolls.fate_bonus", "4")]),
            gm.submit("/entries/creature?from=orc", &[("do", "save"), ("creatures._.name", "Brute")]),
            gm.submit("/packs/my-book/edit", &[("do", "save"), ("text", "format = 1")]),
        ];
        for refusal in refusals {
            assert_eq!(refusal.status, 400);
            assert!(refusal.text().contains("is not UTF-8 text; it may be UTF-16 or Windows-1252"));
        }
        gm.submit("/packs", &[("do", "off|my-book")]).ok();
        let untouched = [("my-book.toml".to_owned(), content.clone())];
        assert_eq!(packs_of(&server), untouched);
        assert_eq!(gm.get("/packs/my-book/export").body, content);

        let other = Server::start(&[]);
        other.gm.send("POST", "/backup", &[], &gm.get("/backup").body).unwrap().ok();
        assert_eq!(packs_of(&other), untouched);
    }
}

#[test]
fn two_packs_names_never_differ_only_in_letter_case() {
    let mine = b"format = 1\n# Mine\n";
    let server = server_with_pack("House.toml", mine);
    let refused = server.gm.submit("/packs", &[("do", "new"), ("name", "House")]);
    assert_eq!(refused.status, 422);
    assert!(refused.text().contains("There is already a pack called House"));
    server.gm.submit("/packs", &[("do", "upload"), ("file", "HOUSE.toml"), ("text", "format = 1")]).ok();
    let mut packs = packs_of(&server);
    packs.sort();
    assert_eq!(packs, [("House.toml".into(), mine.to_vec()), ("house-2.toml".into(), b"format = 1".to_vec())]);

    let server = server_with_pack("My-Book.toml", mine);
    save_paste(&server).ok();
    let [(name, content)] = &packs_of(&server)[..] else { panic!("there is not just one pack") };
    assert!(name == "My-Book.toml" && content.starts_with(b"format = 1") && content.len() > mine.len());

    let other = server_with_pack("my-book.toml", mine);
    other.gm.send("POST", "/backup", &[], &server.gm.get("/backup").body).unwrap().ok();
    assert_eq!(packs_of(&other), [("my-book.toml".into(), content.clone())]);
}

#[test]
fn an_upload_keeps_every_byte() {
    let server = Server::start(&[]);
    let content = "\u{feff}format = 1\r\n# Café\r\n".as_bytes();
    server.gm.send("POST", "/packs?do=upload&file=house.toml", &[], content).unwrap().ok();
    assert_eq!(packs_of(&server), [("house.toml".into(), content.to_vec())]);
}

/// Runs a command in a folder, and gives what it warned of.
fn run(folder: &Path, line: &str) -> String {
    let output = novus(&folder.join("data")).current_dir(folder).args(line.split(' ')).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    warnings
}

#[test]
fn saving_over_another_fight_keeps_it_and_says_so() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    run(folder, "samples .");
    assert_eq!(run(folder, "play old-mine.toml --auto --save f.json"), "");
    let first = fs::read(folder.join("f.json")).unwrap();

    fs::write(folder.join("script"), "damage raglin 1\nsave\ndamage raglin 1\n").unwrap();
    let warnings = run(folder, "play ambush.toml --script script --save f.json");
    assert_eq!(warnings, "warning: f.json held another fight, which is kept as f.old-1.json\n");
    assert_eq!(fs::read(folder.join("f.old-1.json")).unwrap(), first);

    // A fight that is resumed is saved over itself.
    assert_eq!(run(folder, "play f.json --script script --save ./f.json"), "");
    let others = folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut others: Vec<String> = others.filter(|name| !name.ends_with(".toml")).collect();
    others.sort();
    assert_eq!(others, ["f.json", "f.old-1.json", "script"]);
}

#[test]
fn a_sheet_replaces_an_older_sheet_and_nothing_else() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    run(folder, "samples .");
    assert!(run(folder, "sheet raglin.toml --html ysolde.toml").contains("is kept as ysolde.old-1.toml"));
    assert_eq!(fs::read_to_string(folder.join("ysolde.old-1.toml")).unwrap(), crate::server::YSOLDE);
    for _ in 0..2 {
        assert_eq!(run(folder, "sheet raglin.toml --html raglin.html"), "");
    }
}
