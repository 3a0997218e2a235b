//! Follows a game's text, to know what would get the player's seat back on a new connection.

use crate::base::language::Language;
use crate::base::{limits, token};
use crate::prose::recognising::{self, Seating};

#[derive(Default)]
pub struct WayBack {
    /// The last `/login` line that was typed or shown, and the last that was known to work.
    tried: Option<String>,
    login: Option<String>,
    rejoin: Option<String>,
    /// The server has said that it stops and keeps the room, so its goodbye is not for good.
    is_kept: bool,
    /// Of the last prompt.
    pub language: Language,
    /// The latest text, in which the last line may be unfinished.
    recent: String,
}

impl WayBack {
    pub fn typed(&mut self, line: &str) {
        if line.trim_start().to_lowercase().starts_with("/login ") {
            self.tried = Some(line.trim().to_owned());
        }
    }

    pub fn shown(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            self.recent += piece;
            let surplus = self.recent.len().saturating_sub(limits::LINE_BYTES);
            self.recent.drain(..self.recent.floor_char_boundary(surplus));
            if piece.ends_with('\n') {
                self.read_last_line();
            }
        }
        self.language = recognising::language(&self.recent).unwrap_or(self.language);
    }

    fn read_last_line(&mut self) {
        let Some(line) = self.recent.lines().last().filter(|it| !it.is_empty()) else { return };
        if line.starts_with("    /login ") {
            self.login = Some(line.trim().to_owned());
        }
        let ticket = line.rsplit(' ').next().filter(|it| token::appears_in(it));
        let rejoin = ticket.map(|it| format!("/rejoin {it}"));
        match recognising::seating(&self.recent) {
            Some(Seating::Ticket | Seating::Kept) if rejoin.is_none() => {}
            Some(Seating::Ticket) => self.rejoin = rejoin,
            Some(Seating::Kept) => (self.rejoin, self.is_kept) = (rejoin, true),
            Some(Seating::LoggedIn) => self.login = self.tried.take(),
            Some(Seating::Guest) => self.login = None,
            Some(Seating::LoggedOut) => (self.login, self.rejoin) = (None, None),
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
        let kept = "The server has to stop, but your room is kept.\n\
            When it's back, type: /rejoin QJT4T7-667mt-bxktv\n";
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
