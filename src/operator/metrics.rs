//! The port for monitoring. Its requests are no visits, and take no player's place.

use super::Admin;
use super::protocol::Status;
use crate::base::limits;
use crate::net::{self, RequestLimit, door, outbox, proxy};
use crate::web::{self, Answer, failure, response};
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Instant;
use tungstenite::http::StatusCode;

/// It never returns.
pub async fn run(listener: TcpListener, admin: Arc<Admin>) {
    let requests = RequestLimit::new(limits::METRICS_REQUESTS, limits::METRICS_REQUESTS);
    let receive = |socket, _| {
        let (Some(place), admin) = (requests.enter(), admin.clone()) else { return };
        let _ = door::spawn(move || {
            let _ = serve(&socket, &admin);
            drop(place);
        });
    };
    net::accept_forever(listener, receive).await
}

fn serve(mut socket: &TcpStream, admin: &Admin) -> io::Result<()> {
    let (mut received, due) = (Vec::new(), Instant::now() + limits::REQUEST_TIME);
    socket.set_write_timeout(Some(limits::REQUEST_TIME))?;
    loop {
        proxy::read_more(socket, &mut received, due)?;
        if let Some(answer) = answer(&received, || admin.status()) {
            return socket.write_all(&answer).map(|()| outbox::close(socket));
        }
    }
}

// prometheus-client writes only OpenMetrics, whose counters `promtool check metrics` faults.

/// `None` while the request's head is not whole.
pub fn answer(received: &[u8], status: impl FnOnce() -> Status) -> Option<Vec<u8>> {
    let head = web::read_with(received, |request| {
        Answer::Response(match request.path.as_str() {
            "/metrics" => response(
                StatusCode::OK,
                "",
                "text/plain; version=0.0.4",
                metrics(&status()).as_bytes(),
            ),
            "/health" => web::health(status().draining),
            _ => failure(StatusCode::NOT_FOUND, ""),
        })
    });
    match head?.answer {
        Answer::Response(answer) => Some(answer),
        Answer::WebSocket(_) => None,
    }
}

fn metrics(status: &Status) -> String {
    let all: [(&str, &str, u64); 14] = [
        ("players", "Connections that are playing.", status.players as u64),
        ("max_players", "The most players at once.", status.max_players as u64),
        ("rooms", "Open rooms.", status.rooms as u64),
        ("words", "Words that may be secrets.", status.words as u64),
        ("records_bytes", "The size of the records.", status.records_bytes.unwrap_or(0)),
        ("max_records_bytes", "The bound on that size.", status.max_records_bytes.unwrap_or(0)),
        ("bans", "Bans that hold.", status.bans as u64),
        ("reports", "Reports from players that are kept.", status.reports as u64),
        ("draining", "1 if the server starts no new round.", status.draining.into()),
        ("uptime_seconds", "Time since the start.", status.uptime_seconds),
        ("rounds_total", "Rounds that were started.", status.rounds),
        ("visits_total", "Connections that were let in.", status.visits),
        ("refusals_total", "Connections that were turned away.", status.refusals),
        ("wrong_keys_total", "Logins with a wrong key.", status.wrong_keys),
    ];
    let mut text: String = all.into_iter().map(metric).collect();
    text += "# HELP cowsbulls_limited_total Refusals by each limit.\n";
    text += "# TYPE cowsbulls_limited_total counter\n";
    for (name, times) in &status.limits {
        text += &format!("cowsbulls_limited_total{{limit=\"{name}\"}} {times}\n");
    }
    text
}

fn metric((name, help, value): (&str, &str, u64)) -> String {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    format!(
        "# HELP cowsbulls_{name} {help}\n# TYPE cowsbulls_{name} {kind}\ncowsbulls_{name} {value}\n"
    )
}
