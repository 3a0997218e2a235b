//! The port for monitoring. Its requests are no visits, and take no player's place.

use super::Admin;
use crate::base::limits;
use crate::server::accept::request_limit::RequestLimit;
use crate::server::accept::{acceptor, door};
use crate::server::socket::{deadline, linger};
use crate::web::metrics;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Instant;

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
    acceptor::run(listener, receive).await
}

fn serve(mut socket: &TcpStream, admin: &Admin) -> io::Result<()> {
    let (mut received, due) = (Vec::new(), Instant::now() + limits::REQUEST_TIME);
    socket.set_write_timeout(Some(limits::REQUEST_TIME))?;
    loop {
        deadline::read_more(socket, &mut received, due)?;
        if let Some(answer) = metrics::answer(&received, || admin.status()) {
            return socket.write_all(&answer).map(|()| linger::close(socket));
        }
    }
}
