//! The ground: its floor or picture, the grid, walls, doors and fog.

use std::fmt::Write;

use maud::{Markup, html};

use crate::{
    app::web::services::pictures::small_copy_of,
    field::{Door, DoorId, Line, Point, Rect, Segment},
    play::Chart,
};

/// The open plane is drawn this many feet in each direction, which is past any position.
const PLANE: f64 = 11_000.0;

/// As SVG's `points` has them.
pub fn points(all: impl IntoIterator<Item = Point>) -> String {
    Line(all.into_iter().collect()).to_string()
}

/// As one path.
pub fn lines(segments: &[Segment]) -> String {
    let mut path = String::new();
    let mut pen = None;
    for &Segment { from, to } in segments {
        let (start, end) = (from.rounded(), to.rounded());
        if pen.replace(to) != Some(from) {
            let _ = write!(path, "M{},{}", start.x, start.y);
        }
        let _ = write!(path, "L{},{}", end.x, end.y);
    }
    path
}

/// As one path.
pub fn patches(rectangles: &[Rect]) -> String {
    let mut path = String::new();
    for rectangle in rectangles {
        let (Point { x: left, y: top }, Point { x: right, y: bottom }) =
            (rectangle.top_left.rounded(), rectangle.bottom_right.rounded());
        let _ = write!(path, "M{left},{top}H{right}V{bottom}H{left}Z");
    }
    path
}

fn grid(square: u16, crossing: Point, over: Rect) -> Markup {
    html! {
        pattern #squares patternUnits="userSpaceOnUse" x=(crossing.x) y=(crossing.y) width=(square) height=(square) {
            rect.square width=(square) height=(square) {}
        }
        path.squares d=(patches(&[over])) {}
    }
}

pub fn open_plane(square: u16, crossing: Point) -> Markup {
    let all = Rect::around([Point::default()]).widened(PLANE);
    html! { g #floor { path.floor d=(patches(&[all])) {} (grid(square, crossing, all)) } }
}

/// `picture_query` is what a request for the picture has to say besides its name. None if the picture is not there.
pub fn floor(chart: &Chart<'_>, picture_query: Option<&str>) -> Markup {
    let (layout, picture) = (chart.ground.layout(), chart.ground.picture().zip(picture_query));
    html! {
        g #floor.pictured[picture.is_some()] {
            path.floor d=(patches(&[layout.bounds()])) {}
            @if let Some((name, query)) = picture {
                // The script gives it whichever address suits the screen.
                image width=(layout.size[0]) height=(layout.size[1]) preserveAspectRatio="none"
                    data-large={ "/pictures/" (name) (query) }
                    data-small={ "/pictures/" (small_copy_of(name)) (query) } {}
            }
            pattern #rubble patternUnits="userSpaceOnUse" width="2.5" height="2.5" {
                path.rubble d="M0.3,0.9l0.4,-0.5l0.4,0.5M1.5,2.1l0.4,-0.5l0.4,0.5" {}
            }
            @for patch in &chart.rough {
                @let outline = patch.outline();
                polygon.rough points=(outline) {}
                polygon.stones points=(outline) {}
            }
            (grid(chart.ground.rules().square, layout.grid, layout.bounds()))
            path.obstacles d=(lines(&chart.obstacles)) {}
        }
    }
}

/// `on_tap` is the action for a tap on it.
pub fn door(id: DoorId, door: Door, on_tap: Option<String>) -> Markup {
    let (line, middle) = (points([door.from, door.to]), door.segment().middle().rounded());
    html! {
        g class={ "door " (door.state) } id={ "door-" (id) } data-onto={ "door-" (id) } data-tap=[on_tap] {
            title { "Door " (id) ", " (door.state) }
            polyline.frame points=(line) {}
            polyline.leaf points=(line) {}
            circle cx=(middle.x) cy=(middle.y) r="1" {}
            text x=(middle.x) y=(middle.y) { (id) }
        }
    }
}

/// The GM sees through it.
pub fn fog(chart: &Chart<'_>, is_thin: bool) -> Markup {
    let all = patches(&[chart.ground.layout().bounds().widened(1.0)]);
    html! {
        @if let Some(explored) = &chart.explored {
            g #fog.thin[is_thin] {
                mask #seen { path.unseen-ground d=(all) {} path.seen-ground d=(patches(explored)) {} }
                path.fog d=(all) mask="url(#seen)" {}
            }
        }
    }
}
