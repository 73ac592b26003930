//! A map on a page, for the table and for the workshop. It is an SVG drawing in feet, which `map.js` pans and zooms.

mod ground;
mod token;

use maud::{Markup, html};

pub use self::{
    ground::{door, floor, fog, lines, open_plane, patches, points},
    token::{Actions, Token, tokens},
};
use super::icons::{Icon, icon};
use crate::{
    field::{Point, Rect},
    text::keywords,
};

keywords! {
    /// How a tool is used. `gestures.js` has one for each.
    pub enum Gesture {
        /// Drags tokens, taps what is on the map, and pans.
        Move = "move",
        /// The same, but puts a token down wherever it is dropped.
        Place = "place",
        /// From one crossing of the grid to another.
        Line = "line",
        Box = "box",
        /// The same between any two points.
        FreeBox = "free-box",
        Point = "point",
        /// A point, with a preview from the server until it is let go.
        Aim = "aim",
        Ruler = "ruler",
    }
}

pub struct Tool {
    pub label: String,
    pub icon: Icon,
    pub gesture: Gesture,
    /// What is sent as the pressed button, with the points as `from` and `at`.
    pub action: String,
    /// How to use it.
    pub hint: &'static str,
}

impl Tool {
    pub fn new(label: &str, icon: Icon, gesture: Gesture, action: impl ToString, hint: &'static str) -> Self {
        Self { label: label.into(), icon, gesture, action: action.to_string(), hint }
    }

    pub fn ruler() -> Self {
        Self::new("Ruler", Icon::Ruler, Gesture::Ruler, "", "Drag from one point to another.")
    }
}

pub struct MapFrame {
    /// The view starts afresh when this changes.
    pub key: String,
    /// All that there is to see.
    pub bounds: Rect,
    /// What is shown first, if all of it would be too small.
    pub focus: Point,
    pub square: u16,
    /// Where two lines of the grid cross.
    pub grid: Point,
    /// With none, it is only to be looked at.
    pub tools: Vec<Tool>,
    /// The action for a tap on bare ground.
    pub on_tap: Option<String>,
    /// Where previews are asked for.
    pub preview: Option<String>,
    /// The prompt that the actions answer.
    pub prompt: Option<String>,
}

impl MapFrame {
    /// `under` goes below the drawing.
    pub fn render(self, drawing: Markup, under: Markup) -> Markup {
        let bounds = points([self.bounds.top_left, self.bounds.bottom_right]);
        let label = "The map. Arrow keys move a cursor, Enter acts on it, and plus and minus zoom.";
        html! {
            section #map.map data-panel="map" aria-label="Map" data-scene=(self.key) data-bounds=(bounds)
                data-focus=(points([self.focus])) data-square=(self.square) data-grid=(points([self.grid]))
                data-on-tap=[self.on_tap] data-preview=[self.preview] data-prompt=[self.prompt]
            {
                @if !self.tools.is_empty() {
                    div #map-tools.map-tools role="group" aria-label="Tools" {
                        @for tool in &self.tools { (button_for(tool)) }
                    }
                }
                div #map-window.map-window {
                    div #viewport.viewport tabindex="0" role="application" aria-label=(label) data-key="m" {
                        svg #board aria-hidden="true" { (drawing) }
                    }
                    div #zoom.zoom {
                        @for (way, picture, name) in ZOOMS {
                            button.square type="button" data-zoom=(way) aria-label=(name) title=(name) {
                                (icon(picture))
                            }
                        }
                    }
                }
                (under)
            }
        }
    }
}

const ZOOMS: [(&str, Icon, &str); 3] =
    [("in", Icon::Plus, "Zoom in"), ("out", Icon::Minus, "Zoom out"), ("fit", Icon::Fit, "Show all of the map")];

fn button_for(tool: &Tool) -> Markup {
    html! {
        button type="button" data-tool=(tool.label) data-gesture=(tool.gesture) data-action=(tool.action)
            data-hint=(tool.hint) title=(tool.hint) { (icon(tool.icon)) (tool.label) }
    }
}
