//! What the server itself has to say about a connection.

use crate::prose::page::count;
use std::time::Duration;

pub const SERVER_FULL: &str = "Sorry, this server is full right now. Please try again soon.\n";
pub const ADDRESS_FULL: &str =
    "Sorry, too many players are here from your address. Please try again soon.\n";
pub const STOPPING: &str = "\nThe server is shutting down. Goodbye, and thanks for playing!\n";
pub const END_OF_INPUT: &str = "\nGoodbye! Thanks for playing.\n";
pub const HOW_TO_LEAVE: &str = "To leave, type /quit or press Ctrl-C again.";
pub const FAULT: &str = "\nSorry, something went wrong on my side. Please connect again.\n";
pub const IDLE_GOODBYE: &str = "\nYou've been idle for a long time, so goodbye for now!\n";

pub fn idle_warning(left: Duration) -> String {
    format!("Are you still there? Press Enter within {} to keep playing.", span(left))
}

/// "90 seconds", "2 minutes".
pub fn span(time: Duration) -> String {
    match time.as_millis().div_ceil(1000) as usize {
        seconds if seconds > 0 && seconds % 60 == 0 => count(seconds / 60, "minute").to_string(),
        seconds => count(seconds, "second").to_string(),
    }
}
