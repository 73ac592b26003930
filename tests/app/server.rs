//! Starts the program, and talks to it.

use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use ureq::http::Request;

pub const RAGLIN: &str = include_str!("../../samples/raglin.toml");
pub const YSOLDE: &str = include_str!("../../samples/ysolde.toml");

pub fn novus(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_novus"));
    command.env("NOVUS_DATA", data);
    command
}

pub struct Server {
    pub data: tempfile::TempDir,
    pub process: Child,
    flags: Vec<String>,
    pub gm: Client,
    pub invitation: String,
}

fn launch(data: &Path, flags: &[String]) -> (Child, Client, String) {
    let mut process = novus(data)
        .args(["serve", "--json", "--no-open", "--port", "0"])
        .args(flags)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let links: Value =
        serde_json::Deserializer::from_reader(process.stdout.take().unwrap()).into_iter().next().unwrap().unwrap();
    let invitation = links["invitation"].as_str().and_then(|link| link.split_once("key=")).map_or("", |it| it.1);
    (process, Client::at(links["url"].as_str().unwrap()), invitation.into())
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), flags)
    }

    pub fn start_in(data: tempfile::TempDir, flags: &[&str]) -> Self {
        // Unseeded dice would fail a test now and then, as when a Nova on initiative changes a hero's file.
        let flags: Vec<String> = ["--seed", "1"].iter().chain(flags).map(ToString::to_string).collect();
        let (process, gm, invitation) = launch(data.path(), &flags);
        Self { data, process, flags, gm, invitation }
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Sends a signal such as `TERM`, and waits for the server to stop by itself.
    pub fn signal(&mut self, name: &str) {
        let order = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &order]).status().unwrap().success());
        assert!(self.process.wait().unwrap().success());
    }

    pub fn restart(&mut self) {
        self.kill();
        self.start_again();
    }

    pub fn start_again(&mut self) {
        (self.process, self.gm, self.invitation) = launch(self.data.path(), &self.flags);
    }

    /// A new player, with the id of his key.
    pub fn join(&self, name: &str) -> (Client, String) {
        let joined = self.gm.with_key(&self.invitation).post("/api/v1/join", &json!({ "name": name })).json();
        (self.gm.with_key(joined["key"].as_str().unwrap()), joined["id"].as_str().unwrap().into())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert!(self.status < 400, "{}: {}", self.status, self.text().rsplit("id=\"notice\"").next().unwrap());
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_slice(&self.ok().body).unwrap()
    }
}

#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    pub origin: String,
    pub key: String,
}

impl Client {
    /// Whoever has this link, with or without a key in it.
    pub fn at(link: &str) -> Self {
        let (origin, key) = link.rsplit_once('/').unwrap();
        let agent = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = agent.timeout_recv_response(Some(Duration::from_secs(120))).build().into();
        Self { agent, origin: origin.into(), key: key.trim_start_matches("?key=").into() }
    }

    pub fn with_key(&self, key: &str) -> Self {
        Self { key: key.into(), ..self.clone() }
    }

    fn run(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Option<ureq::http::Response<ureq::Body>> {
        let request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.origin))
            .header("authorization", format!("Bearer {}", self.key));
        self.agent
            .run(
                headers
                    .iter()
                    .fold(request, |request, (name, value)| request.header(*name, *value))
                    .body(body)
                    .unwrap(),
            )
            .ok()
    }

    /// None if the server did not answer.
    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Option<Answer> {
        let ((head, body), mut bytes) = (self.run(method, path, headers, body)?.into_parts(), Vec::new());
        body.into_reader().read_to_end(&mut bytes).ok()?;
        Some(Answer { status: head.status.as_u16(), headers: head.headers, body: bytes })
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, &[], b"").unwrap()
    }

    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.send("POST", path, &[], body.to_string().as_bytes()).unwrap()
    }

    pub fn submit(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.send("POST", path, &[("content-type", "application/x-www-form-urlencoded")], body.as_bytes()).unwrap()
    }

    /// The data of each message of a stream, keep-alives aside.
    pub fn listen(&self, path: &str) -> impl Iterator<Item = String> + Send + use<> {
        let lines = BufReader::new(self.run("GET", path, &[], b"").unwrap().into_body().into_reader()).lines();
        let mut lines = lines.map_while(Result::ok).peekable();
        let messages = std::iter::from_fn(move || {
            lines.peek()?;
            let of_message = lines.by_ref().take_while(|line| !line.is_empty());
            let data: Vec<_> = of_message.filter_map(|line| Some(line.strip_prefix("data: ")?.to_owned())).collect();
            Some(data.join("\n"))
        });
        messages.filter(|data| !data.is_empty() && data != "1")
    }

    /// Stores a character, and gives its id.
    pub fn store(&self, text: &str) -> String {
        self.post("/api/v1/characters", &json!({ "text": text })).json()["id"].as_str().unwrap().into()
    }

    pub fn character(&self, id: &str) -> Value {
        self.get(&format!("/api/v1/characters/{id}")).json()
    }

    /// Gives a builder's order, as from a page that showed `revision`.
    pub fn build(&self, id: &str, revision: i64, order: &str) -> Answer {
        self.submit(
            &format!("/characters/{id}/build?step=skills"),
            &[("do", order), ("revision", &revision.to_string())],
        )
    }

    /// Opens a table with stored characters against creatures, and gives its id.
    pub fn open_table(&self, heroes: &[&str], foes: &[&str], commands: &[&str]) -> String {
        let heroes: Vec<_> = heroes.iter().map(|id| format!("{id}.toml")).collect();
        let encounter = format!(
            "format = 1\nname = 'A test'\nside = [{{ name = 'Party', members = {heroes:?} }}, {{ name = 'Foes', members = {foes:?} }}]"
        );
        self.post("/api/v1/tables", &json!({ "encounter": encounter, "commands": commands })).json()["id"]
            .as_str()
            .unwrap()
            .into()
    }

    pub fn table(&self, id: &str) -> Value {
        self.get(&format!("/api/v1/tables/{id}")).json()
    }

    pub fn command(&self, table: &str, command: &str) -> Answer {
        self.post(&format!("/api/v1/tables/{table}/commands"), &json!({ "command": command }))
    }
}
