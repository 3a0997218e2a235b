//! A server with a web port, which can be stopped and started again on the same records.

use super::web::Browser;
use super::*;
use rusqlite::Connection;

pub const FLAGS: [&str; 4] = ["--state-dir", "state", "--web-port", "0"];

pub struct School {
    pub server: Server,
    pub web: SocketAddr,
    pub home: TempDir,
}

impl School {
    pub fn open(words: &str) -> Self {
        Self::in_home(home_with(words))
    }

    pub fn in_home(home: TempDir) -> Self {
        let (server, web) = start(home.path());
        Self { server, web, home }
    }

    pub fn start_again(&mut self) {
        (self.server, self.web) = start(self.home.path());
    }

    pub fn restart(&mut self) {
        self.server.stop();
        self.start_again();
    }

    pub fn kill(&mut self) {
        self.server.child.kill().unwrap();
        self.server.child.wait().unwrap();
    }

    pub fn resume(&self, browser: &Browser) -> Browser {
        let back = Browser::resume(self.web, &browser.visit());
        assert_eq!(back.last("welcome")["resumed"], true);
        back
    }

    pub fn records(&self) -> Connection {
        Connection::open(self.home.path().join("state/records.db")).unwrap()
    }

    pub fn count(&self, rows: &str) -> usize {
        self.records()
            .query_row(&format!("SELECT count(*) FROM {rows}"), [], |it| it.get(0))
            .unwrap()
    }

    pub fn admin(&self, line: &str) -> String {
        stdout(
            command(CLIENT, self.home.path()).arg("admin").args(line.split(' ')).args(&FLAGS[..2]),
        )
    }
}

fn start(home: &Path) -> (Server, SocketAddr) {
    let mut server = Server::start_in(home, &FLAGS);
    let web = server.logged_address("for browsers on ");
    (server, web)
}
