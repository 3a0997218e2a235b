//! HTTP and WebSocket frames, without I/O. Programs rely on the routes: see `docs/json.md`.
//!
//! A connection carries one request.

pub mod files;
pub mod frames;
mod head;
#[cfg(test)]
mod tests;

pub use frames::{Decoder, Incoming, Wire};
pub use head::PublicUrl;

use crate::base::Language;
use crate::visit::NoPlace;
use files::File;
use head::Request;
use headers::{ETag, HeaderMapExt, IfMatch, IfNoneMatch};
use std::time::SystemTime;
use tungstenite::handshake::derive_accept_key;
use tungstenite::http::{Method, StatusCode};

/// Sixteen bytes in Base64.
const KEY_LENGTH: usize = 24;

pub struct Head {
    pub answer: Answer,
    /// All the X-Forwarded-For headers, as one list.
    pub forwarded_for: String,
}

pub enum Answer {
    /// Send this, and close.
    Response(Vec<u8>),
    WebSocket(Upgrade),
}

pub struct Upgrade {
    pub response: Vec<u8>,
    /// What follows them is frames.
    pub head_bytes: usize,
    pub is_on_localhost: bool,
}

/// `None` while the head is not whole. `usual` is for a browser that asks for none of our languages.
pub fn read(
    received: &[u8],
    public: Option<&PublicUrl>,
    usual: Language,
    is_draining: bool,
) -> Option<Head> {
    read_with(received, |request| match request.path.as_str() {
        "/ws" => upgrade(request, public).map_or_else(Answer::Response, Answer::WebSocket),
        "/health" => Answer::Response(health(is_draining)),
        path => Answer::Response(match files::find(path, request.language().unwrap_or(usual)) {
            Some(file) => serve(request, file, public),
            None => failure(StatusCode::NOT_FOUND, ""),
        }),
    })
}

/// `route` is given only a GET or a HEAD.
pub fn read_with(received: &[u8], route: impl FnOnce(&Request) -> Answer) -> Option<Head> {
    const REFUSED: [&str; 7] = ["POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH"];
    let request = match head::read(received)? {
        Ok(request) => request,
        Err(status) => {
            let answer = Answer::Response(failure(status, ""));
            return Some(Head { answer, forwarded_for: String::new() });
        }
    };
    let mut answer = match request.method.as_str() {
        "GET" | "HEAD" => route(&request),
        method if REFUSED.contains(&method) => {
            Answer::Response(failure(StatusCode::METHOD_NOT_ALLOWED, "Allow: GET, HEAD\r\n"))
        }
        _ => Answer::Response(failure(StatusCode::NOT_IMPLEMENTED, "")),
    };
    if let (Answer::Response(response), &Method::HEAD) = (&mut answer, &request.method) {
        let blank_line = response.windows(4).position(|bytes| bytes == b"\r\n\r\n");
        response.truncate(blank_line.map_or(0, |at| at + 4));
    }
    Some(Head { answer, forwarded_for: request.joined("X-Forwarded-For") })
}

pub fn health(is_draining: bool) -> Vec<u8> {
    let (status, body) = match is_draining {
        false => (StatusCode::OK, "ok\n"),
        true => (StatusCode::SERVICE_UNAVAILABLE, "draining\n"),
    };
    response(status, "Cache-Control: no-store\r\n", "text/plain", body.as_bytes())
}

pub fn banned(language: Language) -> Vec<u8> {
    let body = format!("{}\n", NoPlace::Banned.explain().text(language));
    response(StatusCode::FORBIDDEN, "", "text/plain; charset=utf-8", body.as_bytes())
}

pub fn garbled() -> Vec<u8> {
    failure(StatusCode::BAD_REQUEST, "")
}

pub fn too_slow() -> Vec<u8> {
    failure(StatusCode::REQUEST_TIMEOUT, "")
}

pub fn too_busy() -> Vec<u8> {
    failure(StatusCode::SERVICE_UNAVAILABLE, "Retry-After: 2\r\n")
}

fn upgrade(request: &Request, public: Option<&PublicUrl>) -> Result<Upgrade, Vec<u8>> {
    let host = &request.host;
    // A program sends no Origin. A browser always does, and no page can forge it.
    if request.header("Origin").is_some_and(|origin| !head::is_own(origin, host, public)) {
        return Err(failure(StatusCode::FORBIDDEN, ""));
    } else if request.method != Method::GET
        || request.is_version_1_0
        || !request.lists("Upgrade", "websocket")
        || !request.lists("Connection", "upgrade")
        || !request.lists("Sec-WebSocket-Version", "13")
    {
        let wanted = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n";
        return Err(failure(StatusCode::UPGRADE_REQUIRED, wanted));
    }
    let key = request.header("Sec-WebSocket-Key").filter(|key| key.len() == KEY_LENGTH);
    let key = key.ok_or_else(|| failure(StatusCode::BAD_REQUEST, ""))?;
    let response = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key.as_bytes())
    );
    Ok(Upgrade {
        response: response.into(),
        head_bytes: request.bytes,
        is_on_localhost: head::is_localhost(host),
    })
}

fn serve(request: &Request, file: &File, public: Option<&PublicUrl>) -> Vec<u8> {
    let sockets = head::own_sockets(&request.host, public);
    let caching = format!(
        "Cache-Control: no-cache\r\nETag: {}\r\nVary: Accept-Encoding, Accept-Language, Cookie\r\n",
        file.etag
    );
    let (etag, headers) =
        (file.etag.parse::<ETag>().expect("it is made of a hash"), &request.headers);
    if headers.typed_get::<IfMatch>().is_some_and(|it| !it.precondition_passes(&etag)) {
        return failure(StatusCode::PRECONDITION_FAILED, "");
    } else if headers.typed_get::<IfNoneMatch>().is_some_and(|it| !it.precondition_passes(&etag)) {
        return format!("{}{caching}\r\n", opening(StatusCode::NOT_MODIFIED, &sockets)).into();
    }
    let (encoding, body) = match request.accepts_gzip() {
        true => ("Content-Encoding: gzip\r\n", &file.gzipped[..]),
        false => ("", file.text.as_bytes()),
    };
    with_body(opening(StatusCode::OK, &sockets) + &caching + encoding, file.content_type, body)
}

/// The lines of every answer. Before version 15.4, Safari counts no WebSocket as `'self'`.
fn opening(status: StatusCode, sockets: &str) -> String {
    let date = httpdate::fmt_http_date(SystemTime::now());
    format!(
        "HTTP/1.1 {status}\r\nDate: {date}\r\nConnection: close\r\n\
         Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
         img-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'; require-trusted-types-for 'script'\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Referrer-Policy: no-referrer\r\n"
    )
}

pub fn failure(status: StatusCode, headers: &str) -> Vec<u8> {
    response(status, headers, "text/plain", format!("{status}\n").as_bytes())
}

pub fn response(status: StatusCode, headers: &str, content_type: &str, body: &[u8]) -> Vec<u8> {
    with_body(opening(status, "") + headers, content_type, body)
}

fn with_body(head: String, content_type: &str, body: &[u8]) -> Vec<u8> {
    let head =
        format!("{head}Content-Type: {content_type}\r\nContent-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}
