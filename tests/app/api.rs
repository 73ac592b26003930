use serde_json::{Value, json};

use crate::server::{RAGLIN, Server, YSOLDE};

const DUEL: &str =
    "format = 1\nside = [{ name = 'A', members = ['raglin.toml'] }, { name = 'B', members = ['zombie'] }]";

#[test]
fn each_call_gives_the_worked_answer() {
    let server = Server::start(&[]);
    let (gm, ysolde) = (&server.gm, server.gm.store(YSOLDE));
    let bolt = |more: Value| json!({ "caster": ysolde, "spell": "arcane-bolt", "options": ["increased-base-damage=2"], "dice": more });
    let calls = [
        ("/roll", json!({ "bonus": 3, "tn": 15, "dice": [10, 4, 10, 3] }), "/boons", json!(1)),
        (
            "/check",
            json!({ "text": RAGLIN.replace("heavy-blades = 5", "heavy-blades = 6") }),
            "/problems/0/rule",
            json!("ranks-per-level"),
        ),
        ("/sheet", json!({ "text": RAGLIN }), "/hits", json!(63)),
        // 11 + 12 against DEF 16: 10 Base and 7 Scaled.
        ("/attack", json!({ "attacker": "raglin.toml", "target": "zombie", "dice": [4, 7] }), "/damage", json!(17)),
        ("/cast", bolt(json!([7, 7])), "/ctn", json!(24)),
        ("/odds/check", json!({ "bonus": 4, "tn": 15 }), "/success", json!(0.55)),
        // +12 against DEF 23 needs 11, and +10 against CTN 23 + 2 needs 15.
        ("/odds/attack", json!({ "attacker": "raglin.toml", "target": "raglin.toml" }), "/hit", json!(0.55)),
        (
            "/odds/cast",
            json!({ "caster": ysolde, "spell": "alarum", "options": ["range-20"] }),
            "/success",
            json!(0.264),
        ),
        ("/simulate", json!({ "encounter": DUEL, "fights": 50 }), "/fights", json!(50)),
        ("/characters", json!({ "text": RAGLIN }), "/revision", json!(1)),
    ];
    for (path, body, pointer, expected) in calls {
        let path = format!("/api/v1{path}");
        let answer = gm.post(&path, &body).json();
        let found = answer.pointer(pointer).unwrap();
        assert!(
            *found == expected || found.as_f64().zip(expected.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-9),
            "{path}: {found}"
        );
    }
    assert_eq!(gm.get("/api/v1/rules?query=fient").json()["entries"][0]["id"], "feint");
}

#[test]
fn bad_requests_get_a_reason_and_the_right_status() {
    let server = Server::start(&[]);
    let calls = [
        ("/roll", json!({ "bonsu": 3 }), 400, "unknown field `bonsu`"),
        ("/roll", json!({ "dice": [10, 4] }), 400, "the re-roll of the exploding first die"),
        ("/attack", json!({ "attacker": "raglin.toml", "target": "orc", "move": "haymaker" }), 422, "does not know"),
        ("/simulate", json!({ "encounter": DUEL, "fights": 1_000_001 }), 400, "1 to 1000000"),
        ("/characters", json!({ "text": "format = 1\nnmae = 'x'" }), 400, "line 2"),
        ("/characters", json!({ "text": "#".repeat(2 << 20) }), 413, "limit of 1 MB"),
        ("/tables/none/commands", json!({ "command": "go" }), 404, "no such table"),
    ];
    for (path, body, status, reason) in calls {
        let answer = server.gm.post(&format!("/api/v1{path}"), &body);
        assert!(
            answer.status == status && answer.text().contains(reason),
            "{path}: {} {}",
            answer.status,
            answer.text()
        );
    }
}

#[test]
fn a_body_over_the_limit_is_refused_before_it_is_sent() {
    use std::io::{BufRead, Write};
    let server = Server::start(&[]);
    let mut socket = std::net::TcpStream::connect(server.gm.origin.trim_start_matches("http://")).unwrap();
    socket.write_all(b"POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000\r\n\r\n").unwrap();
    assert_eq!(std::io::BufReader::new(socket).lines().next().unwrap().unwrap(), "HTTP/1.1 413 Payload Too Large");
}
