//! Follows a game's text, to know what would get the player's seat back on a new connection.

use crate::base::limits;
use crate::prose::reading::{self, Seating};

#[derive(Default)]
pub struct WayBack {
    /// The last `/login` line that was typed or shown, and the last that was known to work.
    tried: Option<String>,
    login: Option<String>,
    rejoin: Option<String>,
    /// The server has said that it stops and keeps the room, so its goodbye is not for good.
    is_kept: bool,
    unfinished_line: String,
}

impl WayBack {
    pub fn typed(&mut self, line: &str) {
        if line.trim_start().to_lowercase().starts_with("/login ") {
            self.tried = Some(line.trim().to_owned());
        }
    }

    pub fn shown(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            if self.unfinished_line.len() < limits::LINE_BYTES {
                self.unfinished_line += piece;
            }
            if piece.ends_with('\n') {
                let line = std::mem::take(&mut self.unfinished_line);
                self.read(line.trim_end());
            }
        }
    }

    fn read(&mut self, line: &str) {
        match reading::seating(line) {
            Some(Seating::Rejoin(line)) => self.rejoin = Some(line.to_owned()),
            Some(Seating::Key(line)) => self.login = Some(line.to_owned()),
            Some(Seating::LoggedIn) => self.login = self.tried.take(),
            Some(Seating::Guest) => self.login = None,
            Some(Seating::LoggedOut) => (self.login, self.rejoin) = (None, None),
            Some(Seating::RoomKept) => self.is_kept = true,
            Some(Seating::Shutdown) if self.is_kept => {}
            Some(Seating::Shutdown | Seating::Lost) => self.rejoin = None,
            None => {}
        }
    }

    /// What to type on a new connection. `None` if there is no seat to go back to.
    pub fn lines(&mut self) -> Option<String> {
        self.is_kept = false;
        let lines = self.login.iter().chain([self.rejoin.as_ref()?]);
        Some(lines.map(|line| format!("{line}\n")).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEATED: &str =
        "Keep this to yourself. If you get cut off, type: /rejoin QJT4T7-667mt-bxktv\n";
    const STOPPING: &str = "The server is shutting down. Goodbye, and thanks for playing!\n";

    fn after(shown: &[&str]) -> Option<String> {
        let mut way = WayBack::default();
        way.typed("/login Ann KEY\n");
        shown.concat().chars().for_each(|it| way.shown(&it.to_string()));
        way.lines()
    }

    #[test]
    fn it_goes_back_only_to_a_seat_that_is_still_the_players() {
        let rejoin = Some("/rejoin QJT4T7-667mt-bxktv\n".to_owned());
        assert_eq!(after(&[SEATED]), rejoin);
        let kept = "The server has to stop, but your room is kept.\n";
        assert_eq!(after(&[SEATED, kept, STOPPING]), rejoin);
        for end in [
            STOPPING,
            "You've left the room.\n",
            "> You've left, and the class has closed.\n",
            "The host has removed you from the room. You're on your own again.\n",
            "You've logged out, and are now the guest Owl.\n",
            "Goodbye! Thanks for playing.\n",
            "The operator of this server has disconnected you.\n",
        ] {
            assert_eq!(after(&[SEATED, end]), None, "{end}");
        }
    }

    #[test]
    fn it_logs_in_again_only_to_a_name_that_is_still_the_players() {
        let logs_in = |shown: &[&str]| after(shown).unwrap().starts_with("/login Ann KEY\n/rejoin");
        let welcome = "Welcome back, Ann! Try /daily, /stats or /top.\n";
        let lost = "Ann has come back on another connection, so here you are the guest Owl.\n";
        assert!(logs_in(&[welcome, SEATED]) && logs_in(&["    /login Ann KEY\n", SEATED]));
        assert!(!logs_in(&[SEATED]) && !logs_in(&[welcome, SEATED, lost]));
    }
}
