//! Talks to the web port, as a page or a program does.

use super::{PATIENCE, Player, Server};
use serde_json::{Value, json};
use std::net::{SocketAddr, TcpStream};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

impl Server {
    /// With the address of its web port.
    pub fn with_web(words: &str, arguments: &[&str]) -> (Self, SocketAddr) {
        let mut server = Self::start(words, &[&["--web-port", "0"], arguments].concat());
        let address = server.logged_address("listening for browsers on ");
        (server, address)
    }
}

/// The whole response.
pub fn fetch(address: SocketAddr, request: impl AsRef<[u8]>) -> String {
    let mut client = Player::connect(address);
    client.send(request);
    client.rest()
}

pub struct Browser {
    pub socket: WebSocket<TcpStream>,
    /// Every message so far.
    pub seen: Vec<Value>,
}

impl Browser {
    /// It has not said hello.
    pub fn connect(address: SocketAddr) -> Self {
        Self::connect_from(1, address)
    }

    pub fn connect_from(last: u8, address: SocketAddr) -> Self {
        let config = Some(WebSocketConfig::default().read_buffer_size(4096));
        let (url, socket) =
            (format!("ws://{address}/ws"), Player::connect_from(last, address).socket);
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let (socket, _) = tungstenite::client::client_with_config(url, socket, config).unwrap();
        Self { socket, seen: Vec::new() }
    }

    /// It has had its first prompt.
    pub fn arrive(address: SocketAddr) -> Self {
        Self::resume(address, &Value::Null)
    }

    pub fn resume(address: SocketAddr, visit: &Value) -> Self {
        Self::resume_from(1, address, visit)
    }

    pub fn resume_from(last: u8, address: SocketAddr, visit: &Value) -> Self {
        let mut browser = Self::connect_from(last, address);
        browser.send(json!({"type": "hello", "version": 1, "visit": visit}));
        browser.until("prompt");
        browser
    }

    pub fn join(address: SocketAddr, code: &str, name: &str) -> Self {
        let mut browser = Self::arrive(address);
        browser.run(json!({"type": "name", "name": name}));
        browser.run(json!({"type": "join", "code": code}));
        browser
    }

    /// Answers the room's code.
    pub fn host(&mut self, mode: &str) -> String {
        self.run(json!({"type": "host", "mode": mode}));
        self.last("seated")["code"].as_str().unwrap().to_owned()
    }

    pub fn visit(&self) -> Value {
        self.last("welcome")["visit"].clone()
    }

    pub fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    #[track_caller]
    pub fn next(&mut self) -> Value {
        loop {
            match self.socket.read() {
                Ok(Message::Text(json)) => self.seen.push(serde_json::from_str(&json).unwrap()),
                Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                other => panic!("{other:?} after {:#?}", self.seen),
            }
            return self.seen.last().unwrap().clone();
        }
    }

    /// The next message of one of `types`, which have spaces between them.
    #[track_caller]
    pub fn until(&mut self, types: &str) -> Value {
        loop {
            let message = self.next();
            if types.split(' ').any(|wanted| message["type"] == wanted) {
                return message;
            }
        }
    }

    /// Answers the outcome.
    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        self.until("done refused error")
    }

    #[track_caller]
    pub fn run(&mut self, request: Value) {
        let outcome = self.ask(request);
        assert_eq!(outcome["type"], "done", "{outcome}");
    }

    #[track_caller]
    pub fn guess(&mut self, text: &str) {
        self.run(json!({"type": "guess", "text": text}));
    }

    #[track_caller]
    pub fn last(&self, wanted: &str) -> &Value {
        let found = self.seen.iter().rfind(|message| message["type"] == wanted);
        found.unwrap_or_else(|| panic!("no {wanted} in {:#?}", self.seen))
    }

    /// All that has been sent up to now, as text.
    pub fn everything(&mut self) -> String {
        self.run(json!({"type": "ping"}));
        Value::from(self.seen.clone()).to_string()
    }
}
