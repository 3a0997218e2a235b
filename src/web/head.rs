//! The head of a request, read as RFC 9112 has it.

use crate::base::language::Language;
use crate::base::limits;
use fly_accept_encoding::Encoding;
use headers::{ContentLength, Cookie, HeaderMapExt, TransferEncoding};
use httparse::{EMPTY_HEADER, Status};
use tungstenite::http::header::{ACCEPT_ENCODING, CONTENT_LENGTH, HOST, TRANSFER_ENCODING};
use tungstenite::http::uri::Authority;
use tungstenite::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri};

pub struct Request {
    pub method: Method,
    pub path: String,
    /// Empty if it names none.
    pub host: String,
    pub is_version_1_0: bool,
    pub headers: HeaderMap,
    /// The length of the head.
    pub bytes: usize,
}

/// `None` while the head is not whole.
pub fn read(received: &[u8]) -> Option<Result<Request, StatusCode>> {
    let mut space = vec![EMPTY_HEADER; limits::HEADERS];
    let mut raw = httparse::Request::new(&mut space);
    Some(match raw.parse(&received[..received.len().min(limits::HEAD_BYTES)]) {
        Ok(Status::Complete(bytes)) => Request::of(&raw, bytes).ok_or(StatusCode::BAD_REQUEST),
        Ok(Status::Partial) if received.len() < limits::HEAD_BYTES => return None,
        Ok(Status::Partial) if raw.path.is_none() => Err(StatusCode::URI_TOO_LONG),
        Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            Err(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE)
        }
        Err(_) => Err(StatusCode::BAD_REQUEST),
    })
}

impl Request {
    fn of(raw: &httparse::Request, bytes: usize) -> Option<Self> {
        let mut headers = HeaderMap::new();
        for header in &*raw.headers {
            let name: HeaderName = header.name.parse().ok()?;
            headers.append(name, HeaderValue::from_bytes(header.value).ok()?);
        }
        let (target, is_version_1_0): (Uri, bool) =
            (raw.path?.parse().ok()?, raw.version == Some(0));
        let named_host = match Vec::from_iter(headers.get_all(HOST))[..] {
            [] if is_version_1_0 => None,
            [host] if host.is_empty() => None,
            [host] => Some(Authority::try_from(host.as_bytes()).ok()?),
            _ => return None,
        };
        // A host in the target comes before the header's.
        let host = target
            .authority()
            .or(named_host.as_ref())
            .map(Authority::to_string)
            .unwrap_or_default();
        let is_framed = match headers.contains_key(TRANSFER_ENCODING) {
            true => headers.typed_get::<TransferEncoding>()?.is_chunked(),
            false => {
                !headers.contains_key(CONTENT_LENGTH)
                    || headers.typed_get::<ContentLength>().is_some()
            }
        };
        let (method, path) = (raw.method?.parse().ok()?, target.path().to_owned());
        (is_framed && !host.contains('@')).then_some(Self {
            method,
            path,
            host,
            is_version_1_0,
            headers,
            bytes,
        })
    }

    /// A value that is not plain text reads as empty.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap_or_default())
    }

    /// All the headers of that name, as one list. Stray bytes do not hide what a proxy put after them.
    pub fn joined(&self, name: &str) -> String {
        let values = self.headers.get_all(name).iter();
        Vec::from_iter(values.map(|it| String::from_utf8_lossy(it.as_bytes()))).join(",")
    }

    pub fn lists(&self, name: &str, item: &str) -> bool {
        self.joined(name).split(',').any(|other| other.trim().eq_ignore_ascii_case(item))
    }

    /// The one that was picked on the page, or else the browser's favourite among ours.
    pub fn language(&self) -> Option<Language> {
        let picked = self
            .headers
            .typed_get::<Cookie>()
            .and_then(|it| Language::find(it.get("cowsbulls-language")?));
        let tags = accept_language::parse_with_quality(&self.joined("Accept-Language"));
        let mut wanted = tags.iter().filter(|(_, weight)| *weight > 0.0);
        picked.or_else(|| wanted.find_map(|(tag, _)| Language::find(tag)))
    }

    pub fn accepts_gzip(&self) -> bool {
        // The crate knows only lower case, no spaces before a weight, and not the old name.
        let plain = self
            .joined("Accept-Encoding")
            .to_lowercase()
            .replace([' ', '\t'], "")
            .replace("x-gzip", "gzip");
        let headers = HeaderMap::from_iter(plain.parse().map(|value| (ACCEPT_ENCODING, value)));
        let weights = fly_accept_encoding::encodings(&headers).unwrap_or_default();
        let weight =
            |wanted| weights.iter().find(|(encoding, _)| *encoding == wanted).map(|it| it.1);
        let [gzip, identity] = [Encoding::Gzip, Encoding::Identity]
            .map(|it| weight(Some(it)).or(weight(None)).unwrap_or(0.0));
        gzip > 0.0 && gzip >= identity
    }
}
