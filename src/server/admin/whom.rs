//! Whom the operator means.

use crate::app::App;
use crate::app::presence::Connection;
use crate::base::address::ConnectionId;
use anyhow::bail;
use std::sync::Arc;

/// By name or by id. A name has a letter in it, so a number is an id.
pub fn find(app: &App, typed: &str) -> anyhow::Result<Option<Arc<Connection>>> {
    if let Ok(id) = typed.parse() {
        return Ok(app.services.directory.get(ConnectionId(id)));
    }
    let mut holders = app.services.visitors.connected_holders(typed);
    if holders.len() > 1 {
        holders.sort_by_key(|(connection, _)| connection.id);
        let lines = holders.iter().map(|(it, visitor)| {
            let place = visitor.room().map_or("alone".to_owned(), |code| format!("in room {code}"));
            format!("\n  {}  from {}, {place}", it.id, it.peer.ip())
        });
        bail!(
            "{} players are called {typed}; give one's ID in its place:{}",
            holders.len(),
            String::from_iter(lines)
        );
    }
    Ok(holders.pop().map(|(connection, _)| connection))
}
