//! Finds the buttons of a page, so that a test presses what a user would see.

use crate::server::{Answer, Client};

impl Answer {
    /// The value of the first button whose markup holds these words.
    #[track_caller]
    pub fn button(&self, words: &str) -> String {
        let page = self.text();
        let mut buttons = page.split("<button").skip(1).filter_map(|rest| rest.split("</button>").next());
        let button = buttons.find(|button| button.contains(words)).unwrap_or_else(|| panic!("no `{words}` in {page}"));
        let (_, value) = button.split_once("value=\"").unwrap();
        value.split('"').next().unwrap().to_owned()
    }
}

impl Client {
    /// Presses the first button of a table's page whose markup holds these words.
    #[track_caller]
    pub fn tap(&self, page: &str, words: &str, fields: &[(&str, &str)]) -> Answer {
        let button = self.get(page).ok().button(words);
        self.submit(page, &[&[("do", button.as_str())], fields].concat()).ok()
    }
}

impl Answer {
    /// What a user reads between two pieces of markup, with a space for each tag.
    #[track_caller]
    pub fn words_between(&self, start: &str, end: &str) -> String {
        let page = self.text();
        let (_, onward) = page.split_once(start).unwrap_or_else(|| panic!("no `{start}` in {page}"));
        let part = onward.split(end).next().unwrap();
        let texts = part.split('<').filter_map(|tag_and_text| Some(tag_and_text.split_once('>')?.1));
        texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }

    /// The words of the panel that asks something.
    #[track_caller]
    pub fn prompt(&self) -> String {
        self.words_between("id=\"prompt\"", "</section>")
    }
}
