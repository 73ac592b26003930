//! Portraits, and what the GM shows everyone.

use std::io::Cursor;

use image::{GenericImageView, GrayImage, ImageFormat};

use crate::{
    crypt::Crypt,
    server::{Answer, Client},
};

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    GrayImage::new(width, height).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

impl Answer {
    pub fn size_of_picture(self) -> (u32, u32) {
        image::load_from_memory(&self.ok().body).unwrap().dimensions()
    }

    /// The address of the first picture on a page.
    fn picture(&self) -> Option<String> {
        let page = self.text();
        let (_, onward) = page.split_once("src=\"/pictures/")?;
        Some(format!("/pictures/{}", onward.split('"').next()?))
    }
}

fn upload(client: &Client, address: &str, bytes: &[u8]) -> Answer {
    client.send("POST", &format!("{address}&file=upload"), &[], bytes).unwrap()
}

#[test]
fn a_players_portrait_is_cut_down_and_shown_to_the_table() {
    let Crypt { server: _server, ann, bob, raglin, page, .. } = Crypt::new();
    let address = format!("/portraits?do=portrait&stored={raglin}");
    assert!(upload(&bob, &address, &png(8, 8)).status >= 400);
    assert!(upload(&ann, "/portraits?do=portrait&creature=zombie", &png(8, 8)).status >= 400);
    assert_eq!(bob.get(&page).picture(), None);

    upload(&ann, &address, &png(600, 900)).ok();
    assert_eq!(bob.get(&bob.get(&page).picture().unwrap()).size_of_picture(), (256, 256));
    ann.submit("/portraits", &[("do", "drop-portrait"), ("stored", &raglin)]).ok();
    assert_eq!(bob.get(&page).picture(), None);
}

#[test]
fn the_portrait_of_a_hidden_creature_is_not_on_a_players_page() {
    let Crypt { server, ann, page, .. } = Crypt::new();
    upload(&server.gm, "/portraits?do=portrait&creature=goblin", &png(8, 8)).ok();
    assert!(server.gm.get(&page).picture().is_some());
    assert_eq!(ann.get(&page).picture(), None);
}

#[test]
fn what_is_no_picture_or_too_large_is_refused_with_the_reason() {
    let Crypt { server: _server, ann, raglin, .. } = Crypt::new();
    let refusal = |bytes: &[u8]| {
        let answer = upload(&ann, &format!("/portraits?do=portrait&stored={raglin}"), bytes);
        assert!(answer.status >= 400);
        answer.text()
    };
    assert!(refusal(b"").contains("not a JPEG, PNG or WebP"));
    assert!(refusal(b"<svg onload='x'/>").contains("not a JPEG, PNG or WebP"));
    assert!(refusal(&png(300, 300)[..60]).contains("damaged"));
    assert!(refusal(&png(7_300, 7_300)).contains("at most 52 megapixels"));
}

#[test]
fn players_see_a_picture_or_a_note_for_as_long_as_the_gm_shows_it() {
    let Crypt { server, ann, page, .. } = Crypt::new();
    let (gm, address) = (&server.gm, format!("{page}/handout?do=picture"));
    assert!(upload(&ann, &address, &png(8, 8)).status >= 400);
    assert!(ann.submit(&page, &[("do", "show-note"), ("note", "Boo")]).status >= 400);

    upload(gm, &address, &png(2_000, 100)).ok();
    let picture = ann.get(&page).picture().unwrap();
    assert_eq!(ann.get(&picture).size_of_picture(), (1_600, 80));

    gm.tap(&page, "Show the note", &[("note", "Speak **friend** <script>")]);
    assert_eq!(ann.get(&picture).status, 404);
    let shown = ann.get(&format!("{page}/tv")).text();
    assert!(shown.contains("Speak <strong>friend</strong> &lt;script&gt;"));
    gm.tap(&page, "Put it away", &[]);
    assert!(!ann.get(&page).text().contains("id=\"handout\""));
}

#[test]
fn the_emblem_of_a_withheld_creature_tells_no_more_than_his_name() {
    let Crypt { server, ann, table, page, .. } = Crypt::new();
    let has_zombies_emblem = || ann.get(&page).text().contains("icon Bone");
    assert!(!has_zombies_emblem());
    server.gm.commands(&table, &["add zombie"]);
    assert!(has_zombies_emblem());
}

#[test]
fn a_picture_that_was_put_away_comes_back_with_an_undo_after_a_restart() {
    let Crypt { mut server, table, page, .. } = Crypt::new();
    upload(&server.gm, &format!("{page}/handout?do=picture"), &png(8, 6)).ok();
    server.gm.tap(&page, "Put it away", &[]);
    server.restart();
    server.gm.commands(&table, &["undo"]);
    assert_eq!(server.gm.get(&server.gm.get(&page).picture().unwrap()).size_of_picture(), (8, 6));
}
