//! Players reach the game: the GM's switch, the names and links that work, and being known again.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc,
    time::Duration,
};

use serde_json::json;

use crate::server::{Answer, Client, RAGLIN, Server};

impl Answer {
    /// The secret that it has the browser keep.
    #[track_caller]
    fn key_given(&self) -> String {
        let cookie = self.headers["set-cookie"].to_str().unwrap();
        cookie.split(['=', ';']).nth(1).unwrap().into()
    }

    fn has_secure_cookie(&self) -> bool {
        self.headers["set-cookie"].to_str().unwrap().contains("Secure")
    }
}

impl Server {
    fn port(&self) -> u16 {
        self.gm.origin.rsplit(':').next().unwrap().parse().unwrap()
    }

    /// On Linux all of 127.x is this computer, but only a server that listens on every address answers there.
    #[cfg(target_os = "linux")]
    fn listens_widely(&self) -> bool {
        TcpStream::connect(("127.0.0.2", self.port())).is_ok()
    }
}

/// Asks, as the holder of the invitation, to be a player. Gives the address of the page where he then waits.
fn claim(guest: &Client, fields: &[(&str, &str)]) -> String {
    guest.submit("/join", fields).ok().location()
}

#[cfg(target_os = "linux")]
#[test]
fn the_gm_lets_players_in_and_shuts_them_out_with_a_switch() {
    let server = Server::start(&[]);
    let stranger = server.gm.with_key("");
    let gm = stranger.with_key(&stranger.get("/settings").key_given());
    let proxied = stranger.send("GET", "/settings", &[("x-forwarded-for", "192.0.2.1")], b"").unwrap();
    assert!(!proxied.headers.contains_key("set-cookie"));
    let mut keyless_stream = stranger.listen("/settings/stream");
    keyless_stream.next().unwrap();
    assert!(!server.listens_widely());

    gm.submit("/settings", &[("do", "let-in")]).ok();
    assert_eq!(keyless_stream.next(), None);
    assert!(server.listens_widely());
    assert_eq!(stranger.get("/").status, 401);
    let invitation = gm.post("/api/v1/campaigns", &json!({ "name": "Fridays" })).json()["invitation"].take();
    let guest = gm.with_key(invitation.as_str().unwrap().split_once("key=").unwrap().1);
    let ann = gm.with_key(&guest.submit("/join", &[("name", "Ann")]).key_given());
    ann.store(RAGLIN);
    let mut stream = ann.listen("/party/stream");
    stream.next().unwrap();
    assert_eq!(ann.submit("/settings", &[("do", "shut-out")]).status, 403);

    gm.submit("/settings", &[("do", "shut-out")]).ok();
    assert!(!server.listens_widely());
    assert_eq!(stream.next(), None);
    // A connection that was open before must not become the GM's by dropping its key.
    assert_eq!((ann.get("/").status, stranger.get("/").status), (403, 401));

    gm.submit("/settings", &[("do", "let-in")]).ok();
    ann.get("/").ok();
}

#[cfg(target_os = "linux")]
#[test]
fn if_players_cannot_be_let_in_the_gm_is_told_and_keeps_his_page() {
    let server = Server::start(&[]);
    let gm = server.gm.with_key(&server.gm.get("/settings").key_given());
    let _rival = TcpListener::bind(("127.0.0.2", server.port())).unwrap();
    assert!(gm.submit("/settings", &[("do", "let-in")]).text().contains("Cannot listen on port"));
    assert!(TcpStream::connect(("127.0.0.1", server.port())).is_ok());
    assert!(gm.get("/settings").ok().text().contains("Let players in"));
}

#[test]
fn a_link_works_whatever_a_chat_app_has_added_to_it() {
    let server = Server::start(&["--lan"]);
    let (stranger, key) = (server.gm.with_key(""), &server.invitation);
    for query in [format!("key={key}&fbclid=IwAR_x-1"), format!("utm_source=chat&key={key}"), format!("key={key}).")] {
        assert_eq!(stranger.get(&format!("/join?{query}")).key_given(), *key, "{query}");
    }
    assert_eq!(stranger.get(&format!("/join?key={key}0")).status, 401);
}

#[test]
fn any_name_of_the_computer_works_once_keys_are_needed() {
    let (open, shut) = (Server::start(&["--lan"]), Server::start(&[]));
    for host in ["laptop.local:7210", "LAPTOP:7210", "laptop.fritz.box", "[fd00::5]:7210"] {
        let origin = format!("http://{}", host.to_lowercase());
        let status = |client: &Client| {
            client.send("POST", "/api/v1/roll", &[("host", host), ("origin", &origin)], b"{}").unwrap().status
        };
        assert_eq!([status(&open.gm), status(&open.gm.with_key("")), status(&shut.gm)], [200, 401, 403], "{host}");
    }
}

#[test]
fn it_answers_over_ipv6_where_the_computer_has_that() {
    let has_ipv6 = TcpListener::bind("[::1]:0").is_ok();
    let server = Server::start(&["--lan"]);
    let mut by_ipv6 = server.gm.clone();
    by_ipv6.origin = format!("http://[::1]:{}", server.port());
    assert_eq!(by_ipv6.send("GET", "/", &[], b"").map(|answer| answer.status), has_ipv6.then_some(200));
}

#[test]
fn behind_a_tls_proxy_only_the_cookies_that_go_through_it_are_secure() {
    let server = Server::start(&["--lan", "--public-url", "https://Novus.example:443/"]);
    let (stranger, link) = (server.gm.with_key(""), format!("/?key={}", server.gm.key));
    assert!(!stranger.get(&link).has_secure_cookie(), "Safari would drop it on plain HTTP");
    for header in [("host", "novus.example"), ("host", "novus.example:443"), ("x-forwarded-proto", "https")] {
        assert!(stranger.send("GET", &link, &[header], b"").unwrap().has_secure_cookie(), "{header:?}");
        server.gm.send("POST", "/api/v1/roll", &[header, ("origin", "https://novus.example")], b"{}").unwrap().ok();
    }
    assert!(server.gm.get("/settings").text().contains("https://novus.example/join?key="));
}

#[test]
fn a_player_on_a_new_phone_has_his_hero_again_once_the_gm_admits_him() {
    let server = Server::start(&["--lan"]);
    let (ann, _) = server.join("Ann");
    let hero = ann.store(RAGLIN);
    let guest = server.gm.with_key(&server.invitation);
    let by_button = claim(&guest, &[("do", &guest.get("/join").button("Ann"))]);
    let by_typing = claim(&guest, &[("name", " ann ")]);
    assert!(guest.get(&by_button).text().contains("Waiting for the GM"));

    for page in ["/".to_owned(), format!("/tables/{}", server.gm.live_table())] {
        let is_told = |client: &Client| client.get(&page).text().contains("Waiting to come in: Ann<");
        assert_eq!((is_told(&server.gm), is_told(&ann)), (true, false), "{page}");
    }
    let page = server.gm.get("/settings");
    assert_eq!(page.text().matches("Revoke Ann").count(), 1);
    assert_eq!(ann.submit("/settings", &[("do", &page.button("Let them in"))]).status, 403);
    server.gm.submit("/settings", &[("do", &page.button("Let them in"))]).ok();
    let new_phone = guest.with_key(&guest.get(&by_button).key_given());
    new_phone.build(&hero, 1, "set|notes|Back again").ok();

    // Admitting one device admits no other.
    assert!(!guest.get(&by_button).headers.contains_key("set-cookie"));
    assert!(guest.get(&by_typing).text().contains("Waiting for the GM"));
    server.gm.submit("/settings", &[("do", &server.gm.get("/settings").button("Refuse"))]).ok();
    let refused = guest.get(&by_typing);
    assert!(refused.text().contains("did not let you in") && !refused.headers.contains_key("set-cookie"));
}

#[test]
fn an_admission_is_void_once_the_player_has_been_revoked() {
    let server = Server::start(&["--lan"]);
    let (_, ann) = server.join("Ann");
    let guest = server.gm.with_key(&server.invitation);
    let waiting = claim(&guest, &[("name", "Ann")]);
    server.gm.submit("/settings", &[("do", &server.gm.get("/settings").button("Let them in"))]).ok();
    server.gm.submit("/settings", &[("do", &format!("revoke|{ann}"))]).ok();
    assert!(!guest.get(&waiting).ok().headers.contains_key("set-cookie"));

    server.join("Ann");
    assert_eq!(server.gm.submit("/settings", &[("do", &format!("reinstate|{ann}"))]).status, 409, "no second Ann");
}

#[test]
fn a_players_own_code_lets_him_in_as_himself() {
    let server = Server::start(&["--lan", "--public-url", "http://table.example"]);
    let (ann, _) = server.join("Ann");
    let link = format!("/?key={}", ann.key);
    assert!(server.gm.get("/settings").text().contains(&format!("http://table.example{link}")));
    assert_eq!(server.gm.with_key(&server.invitation).get(&link).key_given(), ann.key);
}

#[test]
fn a_connection_that_goes_quiet_is_closed() {
    let server = Server::start(&[]);
    let websocket = "GET /party/stream HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\nupgrade: websocket\r\n\
        sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    let openings = [
        ("", ""),
        ("GET / HT", ""),
        ("GET /nowhere HTTP/1.1\r\nhost: localhost\r\n\r\n", "HTTP/1.1 404"),
        ("POST /api/v1/roll HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n{", "HTTP/1.1 408"),
        (websocket, "HTTP/1.1 101"),
    ];
    let connections = openings.map(|(sent, answer)| {
        let mut connection = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
        connection.write_all(sent.as_bytes()).unwrap();
        (connection, sent, answer)
    });
    for (mut connection, sent, answer) in connections {
        let (tell, closed) = mpsc::channel();
        std::thread::spawn(move || {
            let mut heard = Vec::new();
            tell.send(connection.read_to_end(&mut heard).map(|_| heard))
        });
        // The limit only keeps a failure from hanging the test.
        let heard = closed.recv_timeout(Duration::from_secs(120)).unwrap().unwrap();
        assert!(heard.starts_with(answer.as_bytes()), "{sent}");
    }
}

#[test]
fn refusals_follow_http() {
    let server = Server::start(&["--lan"]);
    let stranger = server.gm.with_key("");
    assert_eq!(stranger.get("/api/v1/rules").headers["www-authenticate"], "Bearer realm=\"novus\"");

    let mut connection = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
    let credentials = format!("authorization: bEARER  {}", server.gm.key);
    write!(connection, "GET /api/v1/tables HTTP/1.0\r\nhost: localhost\r\n{credentials}\r\n\r\n").unwrap();
    assert!(std::io::read_to_string(connection).unwrap().starts_with("HTTP/1.0 200"));

    let wrong_method = server.gm.get("/api/v1/roll");
    assert_eq!((wrong_method.status, wrong_method.headers["allow"].to_str().unwrap()), (405, "POST"));
    assert!(wrong_method.text().starts_with("{\"error\":"));

    let over_1_mb = format!("{RAGLIN}#{}", "x".repeat(1 << 20));
    for (path, key) in [("characters", "text"), ("check", "text"), ("simulate", "encounter"), ("tables", "encounter")] {
        assert_eq!(server.gm.post(&format!("/api/v1/{path}"), &json!({ key: over_1_mb })).status, 413, "{path}");
    }
}
