//! Finds the buttons of a page, so that a test presses what a user would see.

use crate::server::Answer;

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
