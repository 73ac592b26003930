//! A fighter on the map.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::{
    app::web::{
        pages::parts::{Icon, Portrait},
        request::piece,
    },
    field::Point,
    play::is_near_falling,
};

/// In feet.
const GAUGE_WIDTH: f64 = 4.0;
/// Where the icons of his conditions go, from his middle.
const BADGES: [(f64, f64); 3] = [(1.7, -1.7), (-1.7, -1.7), (2.3, 0.0)];
/// In letters.
const LONGEST_LABEL: usize = 10;
/// These tell nobody apart.
const TITLES: [&str; 9] = ["Brother", "Sister", "Father", "Mother", "Sir", "Dame", "Lord", "Lady", "The"];

pub struct Token<'a> {
    /// What the page knows him by. Another token that is dropped on this one sends it as `onto`.
    pub id: String,
    pub name: &'a str,
    pub at: Point,
    pub portrait: Portrait<'a>,
    /// Classes of the stylesheet, such as `foe` and `now`.
    pub looks: Vec<&'static str>,
    /// What he has left, and his full hits.
    pub hits: Option<(i32, i32)>,
    pub badges: Vec<Icon>,
    /// It is shown when the pointer rests on him.
    pub about: String,
    pub actions: Actions,
}

/// What is sent when a token is tapped, dragged, or dragged with the tool that places it.
#[derive(Default)]
pub struct Actions {
    pub tap: Option<String>,
    pub drag: Option<String>,
    pub place: Option<String>,
}

pub fn tokens(all: &[Token<'_>]) -> Markup {
    let icons: BTreeSet<Icon> =
        all.iter().flat_map(|it| it.badges.iter().copied().chain([it.portrait.emblem()])).collect();
    html! {
        (piece("emblems", html! { defs #emblems { @for icon in icons { (icon.symbol()) } } }))
        g #tokens { @for token in all { (token.render()) } }
    }
}

fn drawn(icon: Icon, side: f64) -> Markup {
    html! { use href={ "#icon-" (icon.name()) } x=(-side / 2.0) y=(-side / 2.0) width=(side) height=(side) {} }
}

impl Token<'_> {
    fn render(&self) -> Markup {
        let (id, Point { x, y }) = (format!("token-{}", self.id), self.at.rounded());
        let token = html! {
            g class={ "token " (self.looks.join(" ")) } id=(id) transform={ "translate(" (x) " " (y) ")" }
                data-at={ (x) "," (y) } data-onto=(self.id) data-name-of=(self.name)
                data-tap=[&self.actions.tap] data-drag=[&self.actions.drag] data-place=[&self.actions.place]
            {
                title { (self.about) }
                circle.halo r="2.5" {}
                circle class={ "disc " (self.portrait.tint()) } r="2" {}
                @match self.portrait.picture {
                    Some(name) => image href={ "/pictures/" (name) } x="-1.85" y="-1.85" width="3.7" height="3.7" {},
                    None => (drawn(self.portrait.emblem(), 2.3)),
                }
                @if let Some((hits, full)) = self.hits { (gauge(hits, full)) }
                @for (&icon, (x, y)) in self.badges.iter().zip(BADGES) {
                    g.badge transform={ "translate(" (x) " " (y) ")" } { circle r="0.85" {} (drawn(icon, 1.2)) }
                }
                text y="3.4" { (label(self.name)) }
            }
        };
        piece(&id, token)
    }
}

fn gauge(hits: i32, full: i32) -> Markup {
    let width = (f64::from(hits) / f64::from(full.max(1))).clamp(0.0, 1.0) * GAUGE_WIDTH;
    html! {
        rect.empty x=(-GAUGE_WIDTH / 2.0) y="1.8" width=(GAUGE_WIDTH) height="0.6" {}
        rect.left.low[is_near_falling(hits, full)] x=(-GAUGE_WIDTH / 2.0) y="1.8" width=(format!("{width:.2}"))
            height="0.6" {}
    }
}

/// A name that fits under a token. Of a long one, that is the first word, or the last if it is numbered or a pet's.
fn label(name: &str) -> String {
    let words: Vec<&str> = name.split(' ').collect();
    let cut = |word: &str| word.chars().take(LONGEST_LABEL).collect::<String>();
    match words[..] {
        _ if name.chars().count() <= LONGEST_LABEL => name.into(),
        [.., kind, number] if number.parse::<u32>().is_ok() => format!("{} {number}", cut(kind)),
        [owner, .., pet] if owner.ends_with("'s") => cut(pet),
        [title, name, ..] if TITLES.contains(&title) => cut(name),
        _ => cut(words[0]),
    }
}
