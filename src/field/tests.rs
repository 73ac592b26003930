//! Sight and routes on random maps, against twins that try every wall and every foot of ground.

use geo::{Distance, Euclidean, Intersects};
use pathfinding::prelude::dijkstra;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::Rules;

const SIDE: i32 = 40;

fn ground(layout: Layout) -> Ground {
    static RULES: std::sync::LazyLock<Rules> = std::sync::LazyLock::new(|| Rules::built_in().unwrap());
    Ground::new(layout, None, &RULES.book().map).unwrap()
}

fn lines(typed: &[&str]) -> Vec<Line> {
    typed.iter().map(|line| line.parse().unwrap()).collect()
}

fn walled(walls: &[&str]) -> Ground {
    ground(Layout { walls: lines(walls), ..Layout::blank([100.0, 100.0]) })
}

fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn point(&mut self) -> Point {
        at(self.0.random_range(0.0..SIDE.into()), self.0.random_range(0.0..SIDE.into()))
    }

    fn ground(&mut self) -> Ground {
        let walls = (0..6).map(|_| Line(vec![self.point(), self.point()])).collect();
        ground(Layout { walls, ..Layout::blank([SIDE.into(); 2]) })
    }
}

fn geo_walls(ground: &Ground) -> Vec<geo::Line> {
    ground.layout().walls.iter().flat_map(Line::segments).map(|it| geo::Line::new(it.from, it.to)).collect()
}

fn crosses_any(walls: &[geo::Line], from: Point, to: Point) -> bool {
    walls.iter().any(|wall| wall.intersects(&geo::Line::new(from, to)))
}

/// The shortest walk over points a foot apart, for a body that keeps so many feet from every wall and edge.
fn brute_force(walls: &[geo::Line], from: (i32, i32), to: (i32, i32), clearance: f64) -> Option<f64> {
    let point = |(x, y): (i32, i32)| at(x.into(), y.into());
    let is_roomy = |(x, y): (i32, i32)| {
        let from_walls = walls.iter().map(|wall| Euclidean.distance(&geo::Point::new(x.into(), y.into()), wall));
        from_walls.chain([x, y, SIDE - x, SIDE - y].map(f64::from)).all(|feet| feet >= clearance)
    };
    let steps: Vec<(i32, i32)> = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy))).collect();
    let next = |&(x, y): &(i32, i32)| {
        let near = steps.iter().map(move |(dx, dy)| (x + dx, y + dy));
        let open = near.filter(move |&it| is_roomy(it) && !crosses_any(walls, point((x, y)), point(it)));
        open.map(move |it| (it, (point((x, y)).gap(point(it)) * 1000.0) as u32))
    };
    dijkstra(&from, next, |&it| it == to).filter(|_| is_roomy(from)).map(|(_, cost)| f64::from(cost) / 1000.0)
}

#[test]
fn a_line_is_clear_just_when_no_wall_crosses_it() {
    let mut random = Random(SeedableRng::seed_from_u64(1));
    let (doors, mut through_cracks, mut clear) = (Doors::default(), 0, 0);
    for _ in 0..40 {
        let ground = random.ground();
        let (terrain, walls) = (ground.with(&doors), geo_walls(&ground));
        for _ in 0..100 {
            let (from, to) = (random.point(), random.point());
            let is_blocked = crosses_any(&walls, from, to);
            assert!(!(is_blocked && terrain.is_clear(from, to)), "{from:?} {to:?}");
            assert_eq!(terrain.sees(from, to), terrain.sees(to, from));
            through_cracks += i32::from(!is_blocked && !terrain.is_clear(from, to));
            clear += i32::from(!is_blocked);
        }
    }
    assert!(clear > 1000 && through_cracks < 10, "{clear} {through_cracks}");
}

#[test]
fn a_route_crosses_no_wall_and_is_as_short_as_the_brute_force_one() {
    let mut random = Random(SeedableRng::seed_from_u64(2));
    let (doors, mut detours) = (Doors::default(), 0);
    for _ in 0..25 {
        let ground = random.ground();
        let (terrain, walls) = (ground.with(&doors), geo_walls(&ground));
        for _ in 0..3 {
            let ends = [random.point(), random.point()].map(|it| at(it.x.round(), it.y.round()));
            let [from, to] = ends.map(|it| (it.x as i32, it.y as i32));
            let walk = terrain.walk(ends[0], Heading::To(ends[1]), Allowance::unlimited(10), |_| true);
            let feet = terrain.shortest_walk(ends[0], ends[1]);
            // Where a stout body gets through, he must. Where a point cannot, he must not.
            if let Some(stout) = brute_force(&walls, from, to, 1.8) {
                assert!(feet.is_some_and(|feet| feet <= stout * 1.03), "{ends:?} {feet:?} {stout} {walls:?}");
            }
            let Some((walk, feet)) = walk.zip(feet) else { continue };
            assert!(walk.path.windows(2).all(|leg| !crosses_any(&walls, leg[0], leg[1])), "{walk:?}");
            assert_eq!(walk.end(), ends[1]);
            detours += i32::from(feet > ends[0].gap(ends[1]) + 1.0);
        }
    }
    assert!(detours > 15, "{detours}");
}

#[test]
fn no_move_of_any_kind_goes_through_a_wall_or_past_its_allowance() {
    let mut random = Random(SeedableRng::seed_from_u64(3));
    let doors = Doors::default();
    for _ in 0..30 {
        let mut layout = random.ground().layout().clone();
        layout.rough.push(Line(vec![random.point(), random.point()]));
        layout.obstacles.push(Line(vec![random.point(), random.point()]));
        layout.doors.push(Door { from: random.point(), to: random.point(), state: DoorState::Closed });
        let ground = ground(layout);
        let (terrain, walls) = (ground.with(&doors), geo_walls(&ground));
        let door = ground.layout().doors[0];
        for ap in (1..=3).cycle().take(12) {
            let (from, to, body) = (random.point(), random.point(), random.point());
            let is_free = |spot: Point| spot.gap(body) >= 4.0 && spot.gap(from.toward(to, 100, 5)) >= 4.0;
            let headings = [Heading::To(to), Heading::UpTo(to, 5), Heading::AwayFrom(to)];
            let walks = headings.map(|heading| terrain.walk(from, heading, Allowance { speed: 10, ap }, is_free));
            for walk in walks.into_iter().flatten().chain([terrain.dash(from, to, 10 * ap, is_free)]) {
                let crosses = |walls: &[geo::Line]| walk.path.windows(2).any(|leg| crosses_any(walls, leg[0], leg[1]));
                assert!(!crosses(&walls), "{walk:?}");
                assert!(!crosses(&[geo::Line::new(door.from, door.to)]) || !walk.opened.is_empty(), "{walk:?}");
                assert!(walk.effort() + 10 * walk.tolls <= 10 * ap + 1, "{walk:?}");
                assert!(walk.end() == from || is_free(walk.end()), "{walk:?}");
                assert!(ground.layout().bounds().contains(walk.end()), "{walk:?}");
            }
        }
    }
}

#[test]
fn a_gap_of_2_feet_is_passed_and_a_narrower_one_is_not() {
    let doors = Doors::default();
    for (walls, feet) in [
        (["50,0 50,30", "50,32 50,100"], Some(20.0)),
        (["50,0 50,30.1", "50,32 50,100"], None),
        // It is as narrow between the end of one wall and the side of another, or the edge of the map.
        (["50,0 50,30.5", "30,32 100,32 100,100 30,100 30,32"], None),
        (["50,1.5 50,99", "0,0 0,1"], None),
    ] {
        assert_eq!(
            walled(&walls).with(&doors).shortest_walk(at(40.0, 31.0), at(60.0, 31.0)).filter(|&it| it < 90.0),
            feet
        );
    }
}

#[test]
fn a_long_narrow_passage_is_found_though_it_misses_every_square() {
    let ground = walled(&["10,0 10,49 90,49 90,0", "10,100 10,51 90,51 90,100"]);
    let feet = ground.with(&Doors::default()).shortest_walk(at(5.0, 40.0), at(95.0, 60.0)).unwrap();
    // It is 80' along the passage, and a little over 10' to either end.
    assert!((100.0..104.0).contains(&feet), "{feet}");
}

#[test]
fn a_crack_lets_no_sight_through_but_a_slit_does() {
    let doors = Doors::default();
    let [from, to] = [at(30.0, 50.0), at(52.0, 50.0)];
    assert!(!walled(&["50,0 50,49.9", "50,50.1 50,100"]).with(&doors).sees(from, to));
    let slit = walled(&["50,0 50,49.5", "50,50.5 50,100"]);
    assert_eq!((slit.with(&doors).cover(from, to), slit.with(&doors).cover(to, from)), (Some(Cover::Full), None));
}

#[test]
fn someone_who_stands_on_a_wall_is_on_one_side_of_it() {
    let (ground, doors) = (walled(&["50,0 50,50", "50,100 50,50"]), Doors::default());
    for y in [20.0, 80.0] {
        let ways = [40.0, 60.0].map(|x| ground.with(&doors).shortest_walk(at(50.0, y), at(x, y)));
        assert_eq!(ways, [Some(10.0), None]);
    }
}

#[test]
fn fog_lifts_from_the_room_and_a_secret_door_leaves_no_seam() {
    let secret = Door { from: at(20.0, 5.0), to: at(20.0, 10.0), state: DoorState::Secret };
    let layout = Layout { walls: lines(&["20,0 20,20 0,20"]), doors: vec![secret], ..Layout::blank([40.0, 40.0]) };
    let (ground, doors, mut explored) = (ground(layout), Doors::default(), Explored::default());
    explored.look_from(ground.with(&doors), &[at(2.5, 2.5)]);
    assert_eq!(explored.patches(&ground), [Rect::around([at(0.0, 0.0), at(20.0, 20.0)])]);
    let wider = self::ground(Layout::blank([65.0, 40.0]));
    assert_eq!(explored.resized(&ground, &wider).patches(&wider), explored.patches(&ground));
    let walls = [Segment::new(at(0.0, 20.0), at(20.0, 20.0)), Segment::new(at(20.0, 0.0), at(20.0, 20.0))];
    assert_eq!(explored.seen_walls(ground.with(&doors)), walls);
}

#[test]
fn an_eraser_takes_a_door_before_its_wall_and_one_side_of_a_room() {
    let mut layout = Layout::blank([40.0, 40.0]);
    layout.draw(Stroke::Room, at(10.0, 10.0), at(30.0, 30.0)).unwrap();
    layout.draw(Stroke::Door(DoorState::Closed), at(30.0, 15.0), at(30.0, 20.0)).unwrap();
    assert_eq!(ground(layout.clone()).walls().len(), 5);
    assert_eq!([0; 3].map(|_| layout.erase(at(30.5, 17.0))), [Some("door"), Some("wall"), None]);
    assert_eq!(layout.walls, lines(&["10,10 30,10", "30,30 10,30 10,10"]));
}

#[test]
fn a_cropped_export_keeps_what_is_inside_it() {
    let text = r#"{"format": 0.2, "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 4}},
        "line_of_sight": [[{"x": 12, "y": 20}, {"x": 12, "y": 22}, {"x": 12, "y": 24}], [{"x": 0, "y": 0}, {"x": 5, "y": 0}]],
        "portals": [{"bounds": [{"x": 12, "y": 21}, {"x": 12, "y": 22}], "closed": false},
                    {"bounds": [{"x": 1, "y": 0}, {"x": 2, "y": 0}], "closed": true}]}"#;
    let door = Door { from: at(10.0, 5.0), to: at(10.0, 10.0), state: DoorState::Open };
    let expected = Layout { walls: lines(&["10,0 10,20"]), doors: vec![door], ..Layout::blank([40.0, 20.0]) };
    assert_eq!(UniversalVtt::parse(text).unwrap().layout(5).unwrap(), expected);
}
