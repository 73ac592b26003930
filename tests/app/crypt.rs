//! A small campaign for tests to start from, and ways to use its pages.

use serde_json::Value;

use crate::{
    ledgers::raglin,
    server::{Answer, Client, Server, YSOLDE},
};

pub const CRYPT: &str = r#"# Written on the train.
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
    pub fn scene(&self, text: &str) -> String {
        let made = self.submit("/encounters", &[("do", "import"), ("text", text)]).ok();
        made.headers["location"].to_str().unwrap().rsplit('/').next().unwrap().into()
    }

    /// Presses the first button of a page that has these words.
    #[track_caller]
    pub fn press(&self, page: &str, words: &str, fields: &[(&str, &str)]) -> Answer {
        let shown = self.get(page).ok();
        let text = shown.text();
        let revision = text.split("data-revision=\"").nth(1).unwrap().split('"').next().unwrap();
        self.submit(page, &[&[("do", &*shown.button(words)), ("revision", revision)], fields].concat()).ok()
    }

    /// The value of the first option with this text.
    #[track_caller]
    pub fn option(&self, page: &str, text: &str) -> String {
        let page = self.get(page).text();
        let (before, _) = page.split_once(&format!("\">{text}</option>")).unwrap();
        before.rsplit('"').next().unwrap().into()
    }

    pub fn evenings(&self) -> Value {
        let campaign = self.get("/api/v1/campaigns").json()["campaigns"][0]["id"].take();
        self.get(&format!("/api/v1/campaigns/{}/recap", campaign.as_str().unwrap())).json()["evenings"].take()
    }
}

/// Ann's Raglin and Bob's Ysolde have come to the crypt.
pub struct Crypt {
    pub server: Server,
    pub ann: Client,
    pub bob: Client,
    pub raglin: String,
    pub ysolde: String,
    pub scene: String,
    pub table: String,
    pub page: String,
}

impl Crypt {
    pub fn new() -> Self {
        let server = Server::start(&["--lan"]);
        let ((ann, _), (bob, _)) = (server.join("Ann"), server.join("Bob"));
        let (raglin, ysolde) = (ann.store(&raglin()), server.gm.store(YSOLDE));
        bob.submit("/", &[("do", &format!("take|{ysolde}"))]).ok();
        let (scene, table) = (server.gm.scene(CRYPT), server.gm.live_table());
        let page = format!("/tables/{table}");
        server.gm.press(&page, "Next scene", &[]);
        Self { server, ann, bob, raglin, ysolde, scene, table, page }
    }

    pub fn win(&self) {
        self.server.gm.commands(&self.table, &["manual all", "go", "hits \"The dead\" -100"]);
        if self.server.gm.table(&self.table)["fighting"] == true {
            self.server.gm.commands(&self.table, &["end party"]);
        }
    }

    pub fn all_that_ann_gets(&self) -> String {
        let api = format!("/api/v1/tables/{}", self.table);
        let paths = [&self.page, &api, "/", "/journal", "/npcs", "/tables", "/api/v1/campaigns/first/recap"];
        paths.map(|path| self.ann.get(path).ok().text()).concat()
    }
}
