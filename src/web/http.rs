//! Reads the head of a request, and decides the answer. A connection carries one request.

use super::files::{self, File};
use super::site::{self, PublicUrl};
use crate::base::limits;
use crate::prose::render::connection::BANNED;
use httparse::{EMPTY_HEADER, Request, Status};
use tungstenite::handshake::derive_accept_key;
use tungstenite::http::StatusCode;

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

/// `None` while the head is not whole.
pub fn read(received: &[u8], public: Option<&PublicUrl>) -> Option<Head> {
    read_with(received, |request, head_bytes| route(request, head_bytes, public))
}

pub(super) fn read_with(
    received: &[u8],
    route: impl FnOnce(&Request, usize) -> Answer,
) -> Option<Head> {
    let mut space = vec![EMPTY_HEADER; limits::HEADERS];
    let mut request = Request::new(&mut space);
    let status = match request.parse(&received[..received.len().min(limits::HEAD_BYTES)]) {
        Ok(Status::Complete(head_bytes)) => {
            let named =
                request.headers.iter().filter(|it| it.name.eq_ignore_ascii_case("X-Forwarded-For"));
            // Bytes that a stranger made up must not hide the address that a proxy put after them.
            let hops = Vec::from_iter(named.map(|it| String::from_utf8_lossy(it.value)));
            return Some(Head {
                answer: route(&request, head_bytes),
                forwarded_for: hops.join(","),
            });
        }
        Ok(Status::Partial) if received.len() < limits::HEAD_BYTES => return None,
        Ok(Status::Partial) if request.path.is_none() => StatusCode::URI_TOO_LONG,
        Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE
        }
        Err(_) => StatusCode::BAD_REQUEST,
    };
    Some(Head { answer: Answer::Response(failure(status, "")), forwarded_for: String::new() })
}

pub fn banned() -> Vec<u8> {
    response(StatusCode::FORBIDDEN, "", "text/plain", format!("{BANNED}\n").as_bytes())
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

fn route(request: &Request, head_bytes: usize, public: Option<&PublicUrl>) -> Answer {
    let path = path(request);
    let mut response = match (request.method, files::find(path)) {
        _ if request.version == Some(1) && headers(request, "Host").count() != 1 => {
            failure(StatusCode::BAD_REQUEST, "")
        }
        (Some("GET"), _) if path == "/ws" => match upgrade(request, head_bytes, public) {
            Ok(upgrade) => return Answer::WebSocket(upgrade),
            Err(response) => response,
        },
        (Some("GET" | "HEAD"), Some(file)) => serve(request, file, public),
        (Some("GET" | "HEAD"), None) => failure(StatusCode::NOT_FOUND, ""),
        _ => failure(StatusCode::METHOD_NOT_ALLOWED, "Allow: GET, HEAD\r\n"),
    };
    trim_for_head(request, &mut response);
    Answer::Response(response)
}

pub(super) fn path<'a>(request: &Request<'_, 'a>) -> &'a str {
    request.path.and_then(|target| target.split('?').next()).unwrap_or_default()
}

pub(super) fn trim_for_head(request: &Request, response: &mut Vec<u8>) {
    if request.method == Some("HEAD") {
        let blank_line = response.windows(4).position(|bytes| bytes == b"\r\n\r\n");
        response.truncate(blank_line.map_or(0, |at| at + 4));
    }
}

fn upgrade(
    request: &Request,
    head_bytes: usize,
    public: Option<&PublicUrl>,
) -> Result<Upgrade, Vec<u8>> {
    let host = header(request, "Host").unwrap_or_default();
    // A program sends no Origin. A browser always does, and no page can forge it.
    if header(request, "Origin").is_some_and(|origin| !site::is_own(origin, host, public)) {
        return Err(failure(StatusCode::FORBIDDEN, ""));
    } else if !lists(request, "Upgrade", "websocket")
        || !lists(request, "Connection", "upgrade")
        || !lists(request, "Sec-WebSocket-Version", "13")
    {
        let wanted = "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n";
        return Err(failure(StatusCode::UPGRADE_REQUIRED, wanted));
    }
    let key = header(request, "Sec-WebSocket-Key").filter(|key| key.len() == KEY_LENGTH);
    let key = key.ok_or_else(|| failure(StatusCode::BAD_REQUEST, ""))?;
    let response = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key.as_bytes())
    );
    Ok(Upgrade { response: response.into(), head_bytes, is_on_localhost: site::is_localhost(host) })
}

fn serve(request: &Request, file: &File, public: Option<&PublicUrl>) -> Vec<u8> {
    let sockets = site::own_sockets(header(request, "Host").unwrap_or_default(), public);
    let caching =
        format!("Cache-Control: no-cache\r\nETag: {}\r\nVary: Accept-Encoding\r\n", file.etag);
    if lists(request, "If-None-Match", &file.etag) {
        return format!("{}{caching}\r\n", opening(StatusCode::NOT_MODIFIED, &sockets)).into();
    }
    let (encoding, body) = match lists(request, "Accept-Encoding", "gzip") {
        true => ("Content-Encoding: gzip\r\n", &file.gzipped[..]),
        false => ("", file.text.as_bytes()),
    };
    with_body(opening(StatusCode::OK, &sockets) + &caching + encoding, file.content_type, body)
}

/// The lines of every answer. Before version 15.4, Safari counts no WebSocket as `'self'`.
fn opening(status: StatusCode, sockets: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nConnection: close\r\n\
         Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
         img-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'; require-trusted-types-for 'script'\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Referrer-Policy: no-referrer\r\n"
    )
}

pub(super) fn failure(status: StatusCode, headers: &str) -> Vec<u8> {
    response(status, headers, "text/plain", format!("{status}\n").as_bytes())
}

pub(super) fn response(
    status: StatusCode,
    headers: &str,
    content_type: &str,
    body: &[u8],
) -> Vec<u8> {
    with_body(opening(status, "") + headers, content_type, body)
}

fn with_body(head: String, content_type: &str, body: &[u8]) -> Vec<u8> {
    let head =
        format!("{head}Content-Type: {content_type}\r\nContent-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

/// A value that is not UTF-8 reads as empty.
fn headers<'a>(request: &Request<'_, 'a>, name: &str) -> impl Iterator<Item = &'a str> {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| str::from_utf8(header.value).unwrap_or_default())
}

fn header<'a>(request: &Request<'_, 'a>, name: &str) -> Option<&'a str> {
    headers(request, name).next()
}

fn lists(request: &Request, name: &str, item: &str) -> bool {
    let mut items = headers(request, name).flat_map(|value| value.split(','));
    items.any(|other| other.trim().eq_ignore_ascii_case(item))
}
