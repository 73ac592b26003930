//! The tabs at the foot of a phone's screen. Each shows the elements whose `data-panel` is its id.

use maud::{Markup, html};

use super::icons::{Icon, icon};

pub struct Tab {
    pub id: &'static str,
    pub label: &'static str,
    pub icon: Icon,
}

/// The first is open to begin with.
pub fn tabs<'a>(all: impl IntoIterator<Item = &'a Tab>) -> Markup {
    html! {
        nav #tabs.tabs aria-label="Parts of this page" {
            @for tab in all {
                button type="button" data-tab=(tab.id) { (icon(tab.icon)) (tab.label) }
            }
        }
    }
}
