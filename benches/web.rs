//! The app under load, over loopback: the builder, the workshop's first estimate, 50 tables, a table beside advice,
//! very long and large fights, a long campaign, how often players are asked something, and a tap in a slow browser.

#![allow(clippy::unwrap_used, clippy::panic, dead_code, missing_docs, reason = "it shares the tests' client")]

#[path = "../tests/app/page.rs"]
mod page;
#[path = "../tests/app/server.rs"]
mod server;

use std::{
    io::Write,
    process::Command,
    sync::mpsc::{Receiver, channel},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;
use server::{Client, Server};

const HEROES: [&str; 5] = [
    include_str!("../samples/fighter-5.toml"),
    include_str!("../samples/thief-5.toml"),
    include_str!("../samples/archer-5.toml"),
    include_str!("../samples/dual-mage-5.toml"),
    include_str!("../samples/martial-artist-5.toml"),
];

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Prints the median and the 99th percentile, and gives the median.
fn report(name: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
    println!("{name}: median {:.1} ms, 99th percentile {:.1} ms, of {}", at(50), at(99), times.len());
    at(50)
}

fn builder() {
    let server = Server::start(&[]);
    let (gm, ids) = (&server.gm, Vec::from_iter((0..1_000).map(|nth| server.gm.store(HEROES[nth % 5]))));
    ids.iter().take(500).for_each(|id| drop(gm.build(id, 1, "level-up").ok()));
    let orders = ids.iter().take(500).flat_map(|id| [(id, 2, "buy|skill|riding"), (id, 3, "refund|skill|riding")]);
    let change = report(
        "a builder change, 1,000 characters stored",
        orders.map(|(id, revision, order)| timed(|| drop(gm.build(id, revision, order).ok()))).collect(),
    );
    let mut file = std::fs::File::create(server.data.path().join("floor")).unwrap();
    let page = gm.get("/").text();
    let icon = page.split('"').find(|attribute| attribute.ends_with("icon.svg")).unwrap();
    let floor = (0..200).map(|_| {
        timed(|| {
            gm.get(icon).ok();
            file.write_all(HEROES[0].as_bytes()).and_then(|()| file.sync_all()).unwrap();
        })
    });
    println!(
        "  {:.1} times the floor",
        change / report("  the floor: a static file and a synced write", floor.collect())
    );

    let made = gm.submit("/encounters", &[("do", "sample|orc-raid.toml")]);
    let path = made.headers["location"].to_str().unwrap();
    let workshop = gm.get(path).text();
    let first_foe = workshop.split('"').find(|attribute| attribute.starts_with("member|1|")).unwrap();
    let estimate = |revision: u16| {
        thread::sleep(Duration::from_millis(100));
        timed(|| {
            gm.submit(
                path,
                &[("do", first_foe), ("count", &(3 + revision % 4).to_string()), ("revision", &revision.to_string())],
            )
            .ok();
            gm.listen(&format!("{path}/estimate")).next().unwrap();
        })
    };
    report("a workshop change to its first estimate", (1..=30).map(estimate).collect());
}

/// Five players' heroes against five orcs, all with hits enough to last, and the GM's and each player's screen.
struct Table {
    gm: Client,
    id: String,
    screens: Vec<Receiver<Instant>>,
}

impl Table {
    fn open(server: &Server) -> Self {
        let players = HEROES.map(|_| server.join("A player").0);
        let heroes = Vec::from_iter(HEROES.iter().zip(&players).map(|(text, player)| {
            let id = server.gm.store(text);
            player.submit("/", &[("do", &format!("take|{id}"))]).ok();
            id
        }));
        let id = server.gm.open_table(
            &Vec::from_iter(heroes.iter().map(String::as_str)),
            &["orc"; 5],
            &["hits all 10000", "go"],
        );
        let watch = |client: &Client| {
            let ((sender, screen), stream) = (channel(), client.listen(&format!("/tables/{id}/stream")));
            thread::spawn(move || stream.into_iter().try_for_each(|_| sender.send(Instant::now())));
            screen.recv().unwrap();
            screen
        };
        Self { screens: players.iter().chain([&server.gm]).map(watch).collect(), gm: server.gm.clone(), id }
    }

    /// Answers whatever is asked, and gives the time until the last screen that it changes has it.
    fn act(&self, nth: usize, patience: Duration) -> Duration {
        let start = Instant::now();
        self.gm
            .submit(
                &format!("/tables/{}", self.id),
                &[("do", "command"), ("command", "auto"), ("request", &nth.to_string())],
            )
            .ok();
        // Declining to defend can change nothing on some screens, so each is waited for only so long.
        let seen =
            self.screens.iter().filter_map(|screen| screen.recv_timeout(patience.saturating_sub(start.elapsed())).ok());
        seen.max().map_or(patience, |last| last - start)
    }
}

fn tables() {
    let server = Server::start(&["--lan"]);
    let (tables, start) = (Vec::from_iter((0..50).map(|_| Table::open(&server))), Instant::now());
    let play = |(place, table): (u32, Table)| {
        let act = move |second: u32| {
            thread::sleep(
                (Duration::from_secs(second.into()) + Duration::from_millis(20) * place)
                    .saturating_sub(start.elapsed()),
            );
            table.act(second as usize, Duration::from_millis(900))
        };
        thread::spawn(move || Vec::from_iter((0..30).map(act)))
    };
    let playing: Vec<_> = (0..).zip(tables).map(play).collect();
    report("an action on all 6 screens, 50 tables", playing.into_iter().flat_map(|it| it.join().unwrap()).collect());
    report_peak_memory(&server);
}

/// A table is played alone and then while five players ask for advice, in turn, so that drift falls on both alike.
fn beside_advice() {
    let server = Server::start(&["--lan"]);
    let (table, players) = (Table::open(&server), HEROES.map(|_| server.join("An asker").0));
    let mut actions = 0..;
    let mut act = || {
        thread::sleep(Duration::from_millis(20));
        table.act(actions.next().unwrap(), Duration::from_millis(100))
    };
    let ask = |player: &Client, hero: &str| {
        let with_a_level_to_spend = format!("{hero}\n[[level]]\n");
        player.post("/api/v1/advise", &json!({ "text": with_a_level_to_spend, "fights": 20_000 })).ok();
    };
    let (mut alone, mut beside) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        alone.extend((0..100).map(|_| act()));
        thread::scope(|scope| {
            let askers = players.iter().zip(HEROES).map(|(player, hero)| scope.spawn(move || ask(player, hero)));
            let askers: Vec<_> = askers.collect();
            while !askers.iter().all(|asker| asker.is_finished()) {
                beside.push(act());
            }
        });
    }
    let alone = report("an action on all 6 screens", alone);
    println!("  {:.2} times as long", report("  while five players ask for advice", beside) / alone);
}

fn report_peak_memory(server: &Server) {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("  peak memory: {}", peak.map_or("known only on Linux", str::trim));
}

/// An old fight and a young one take turns, so that the machine's drift falls on both alike.
fn long_fight() {
    let (server, patience) = (Server::start(&["--lan"]), Duration::from_millis(100));
    let (young, old) = (Table::open(&server), Table::open(&server));
    for (table, actions) in [(&young, 100), (&old, 1_900)] {
        (0..actions).for_each(|nth| _ = table.act(nth, patience));
    }
    let (early, late) = (1_900..2_100).map(|nth| (young.act(nth, patience), old.act(nth, patience))).unzip();
    let (early, late) = (report("actions 100 to 300 of a fight", early), report("actions 1,900 to 2,100", late));
    println!("  {:.2} times as long, in round {}", late / early, server.gm.table(&old.id)["rounds"]);
}

/// Opens a table with so many orcs on each side, all played by tactics.
fn open_battle(gm: &Client, orcs: usize) -> String {
    let side = |name: &str| format!("{{ name = '{name}', members = [{{ who = 'orc', count = {orcs} }}] }}");
    let encounter = format!("format = 1\nside = [{}, {}]", side("Red"), side("Blue"));
    let opened = gm.post("/api/v1/tables", &json!({ "encounter": encounter, "commands": ["auto all"] })).json();
    opened["id"].as_str().unwrap().into()
}

fn save_size() {
    let server = Server::start(&["--seed", "1"]);
    let table = open_battle(&server.gm, 40);
    server.gm.command(&table, "go").ok();
    let log = server.gm.command(&table, "log 1000000").json();
    // A line's arithmetic is indented under it.
    let lines = log["text"].as_str().unwrap().lines().filter(|line| !line.starts_with(' ')).count();
    let bytes = server.gm.get(&format!("/tables/{table}/export")).ok().body.len();
    println!("a saved fight of 40 a side: {} bytes a log line, of {lines}", bytes / lines);
}

/// The largest fight allowed is played to its end by one request, while a small table is kept busy.
fn largest_fight() {
    let server = Server::start(&["--seed", "1"]);
    let gm = &server.gm;
    let (large, small) = (open_battle(gm, 125), open_battle(gm, 1));
    let act_at_small_table = || {
        thread::sleep(Duration::from_millis(5));
        timed(|| drop(gm.command(&small, "note Still here.").ok()))
    };
    let idle = report("a small table, alone", (0..100).map(|_| act_at_small_table()).collect());

    let mut beside = Vec::new();
    thread::scope(|scope| {
        let battle = scope.spawn(|| timed(|| drop(gm.command(&large, "go").ok())));
        while !battle.is_finished() {
            beside.push(act_at_small_table());
        }
        println!("125 orcs a side, to the end: {:.1?}", battle.join().unwrap());
    });
    println!("  the small table's slowest answer meanwhile: {:.1?}", beside.iter().max().unwrap());
    println!("  {:.1} times its median alone", report("  the small table meanwhile", beside) / idle);
    report_peak_memory(&server);
    // The checkpoint follows the last commit.
    thread::sleep(Duration::from_secs(3));
    let size = |file| server.data.path().join(file).metadata().map_or(0, |file| file.len()) as f64 / 1e6;
    println!("  database: {:.1} MB, and {:.1} MB of write-ahead log", size("novus.db"), size("novus.db-wal"));
}

/// Five heroes fight four orcs again and again, and their table is then read by a server that has just started.
fn old_table() {
    let mut server = Server::start(&["--seed", "1"]);
    let heroes = HEROES.map(|text| server.gm.store(text));
    let mut opening = |fights: usize| {
        let table = server.gm.open_table(&heroes.each_ref().map(String::as_str), &["orc"], &["auto all"]);
        for _ in 0..fights {
            for command in ["hits party 500", "remove foes", "add 4 orc to Foes", "go"] {
                server.gm.command(&table, command).ok();
            }
        }
        let times = (0..11).map(|_| {
            server.restart();
            timed(|| drop(server.gm.get(&format!("/tables/{table}")).ok()))
        });
        report(&format!("opening a table after {fights} fights"), times.collect())
    };
    let (young, old) = (opening(3), opening(30));
    println!("  {:.1} times as long", old / young);
}

/// Five heroes at a campaign's live table, after so many fights with four orcs.
fn campaign_after(fights: usize) -> (Server, String) {
    let server = Server::start(&["--seed", "1"]);
    let gm = &server.gm;
    let table = gm.get("/api/v1/campaigns").json()["campaigns"][0]["table"].as_str().unwrap().to_owned();
    for hero in HEROES {
        gm.post(&format!("/api/v1/tables/{table}/seats"), &json!({ "character": gm.store(hero) })).ok();
    }
    for _ in 0..fights {
        for command in ["hits party 500", "add 4 orc", "manual all", "go"] {
            gm.command(&table, command).ok();
        }
        // Each choice is a request of its own, and so is stored on its own, as at a real table.
        while gm.table(&table)["fighting"] == true {
            gm.command(&table, "auto").ok();
        }
        gm.submit(&format!("/tables/{table}"), &[("do", "wrap-up"), ("xp", "15")]).ok();
    }
    (server, table)
}

/// A young campaign and an old one take turns, so that the machine's drift falls on both alike.
fn long_campaign() {
    let mut campaigns = [3, 100].map(campaign_after);
    let mut compare = |what: &str, times: usize, work: fn(&mut Server, &str, usize) -> Duration| {
        let both = |nth| campaigns.each_mut().map(|(server, table)| work(server, table, nth)).into();
        let (young, old): (Vec<_>, Vec<_>) = (0..times).map::<(_, _), _>(both).unzip();
        let (young, old) = (report(&format!("{what} after 3 fights"), young), report("  after 100", old));
        println!("  {:.2} times as long", old / young);
    };
    compare("a first opening of the home page and the table", 21, |server, table, _| {
        server.restart();
        timed(|| ["/", &format!("/tables/{table}")].into_iter().for_each(|page| drop(server.gm.get(page).ok())))
    });
    compare("a command, and the page after it,", 200, |server, table, nth| {
        timed(|| {
            server.gm.command(table, &format!("hits party {}", 20 + nth % 2)).ok();
            server.gm.get(&format!("/tables/{table}")).ok();
        })
    });
    let [_, (old, _)] = &mut campaigns;
    old.signal("TERM");
    println!("  database: {:.1} MB", old.data.path().join("novus.db").metadata().unwrap().len() as f64 / 1e6);
    old.start_again();
}

/// What the GM's screen is sent for each choice in a fight of 100 orcs, beside the whole board.
fn bytes_sent() {
    let server = Server::start(&["--seed", "1"]);
    let table = open_battle(&server.gm, 50);
    for command in ["manual all", "go"] {
        server.gm.command(&table, command).ok();
    }
    let mut stream = server.gm.listen(&format!("/tables/{table}/stream"));
    let whole = stream.next().unwrap().len();
    let choose = |_| {
        server.gm.command(&table, "auto").ok();
        stream.next().unwrap().len()
    };
    let mut sizes: Vec<usize> = (0..300).map(choose).collect();
    sizes.sort_unstable();
    let (median, most) = (sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    println!("a choice among 100 fighters sends {median} bytes, and at most {most}; the whole board is {whole}");
}

/// Plays the sample adventure with the heroes by hand, and gives each prompt that they had.
fn prompts_of_sample_adventure(seed: u32, settings: &[&str], answer_to_fate: &str) -> Vec<String> {
    let server = Server::start(&["--seed", &seed.to_string()]);
    let gm = &server.gm;
    gm.tap("/", "Play the sample", &[]);
    let table = gm.get("/api/v1/campaigns").json()["campaigns"][0]["table"].as_str().unwrap().to_owned();
    let page = format!("/tables/{table}");
    let command = |line: &&str| drop(gm.command(&table, line));
    let mut prompts = Vec::new();
    while gm.get(&page).text().contains(">Next scene") {
        gm.tap(&page, "Next scene", &[]);
        [settings, &["show all", "auto all", "manual party", "go"]].concat().iter().for_each(command);
        while gm.table(&table)["fighting"] == true {
            let prompt = gm.table(&table)["prompt"].to_string();
            gm.command(&table, if prompt.contains("Fate Point") { answer_to_fate } else { "auto" }).ok();
            prompts.push(prompt);
        }
        ["bleed party 0", "heal party 100"].iter().for_each(command);
    }
    prompts
}

fn interruptions() {
    let everything = ["ask party cancel ask", "ask party fate ask", "ask party boons ask", "ask party targets ask"];
    for (name, settings) in [("the usual settings", &[][..]), ("being asked everything", &everything)] {
        // One who keeps his Fate Points goes on being asked about them.
        for answer in ["yes", "no"] {
            let prompts = Vec::from_iter((1..=40).flat_map(|seed| prompts_of_sample_adventure(seed, settings, answer)));
            let count = |words: &str| prompts.iter().filter(|prompt| prompt.contains(words)).count() as f64;
            let declarations = count(" declares");
            let [questions, boons, cancels] =
                [prompts.len() as f64 - declarations, count("Boon"), count("Cancel")].map(|it| it / declarations);
            println!("{name}, {answer} to Fate: {questions:.3} questions a declaration, of {declarations}");
            println!("  Boons {boons:.3}, cancels {cancels:.3}");
        }
    }
}

/// It needs Chromium, and `npm ci`.
fn in_a_browser(script: &str) {
    let mut node = Command::new("node");
    node.arg(script).env("NOVUS_BIN", env!("CARGO_BIN_EXE_novus"));
    assert!(node.status().unwrap().success());
}

fn main() {
    let benchmarks: [(&str, fn()); 12] = [
        ("builder", builder),
        ("tables", tables),
        ("beside-advice", beside_advice),
        ("long-fight", long_fight),
        ("save-size", save_size),
        ("largest-fight", largest_fight),
        ("old-table", old_table),
        ("long-campaign", long_campaign),
        ("bytes", bytes_sent),
        ("interruptions", interruptions),
        ("paint", || in_a_browser("benches/paint.js")),
        ("drag", || in_a_browser("benches/drag.js")),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
