//! The head of a request, read as RFC 9112 has it, and whether it names our own page.

use crate::base::{Language, limits};
use fly_accept_encoding::Encoding;
use headers::{ContentLength, HeaderMapExt, TransferEncoding};
use httparse::{EMPTY_HEADER, Status};
use std::net::IpAddr;
use std::str::FromStr;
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
        // The crate's `Cookie` reads none of them if another program's has an accent.
        let cookies = self.joined("Cookie");
        let picked = cookies
            .split([';', ','])
            .find_map(|it| Language::find(it.trim().strip_prefix("cowsbulls-language=")?));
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

/// The value of `--web-url`.
#[derive(Debug, Clone)]
pub struct PublicUrl {
    /// As a browser sends it, with no default port.
    origin: String,
    /// It ends in a slash.
    pub url: String,
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let expected = || "expected an address such as https://example.org/cows/".to_owned();
        let uri: Uri = typed.parse().map_err(|_| expected())?;
        let (scheme, default_port) = match uri.scheme_str() {
            _ if typed.contains(['?', '#', '@']) || !typed.is_ascii() => return Err(expected()),
            Some(scheme @ "http") => (scheme, ":80"),
            Some(scheme @ "https") => (scheme, ":443"),
            _ => return Err(expected()),
        };
        let host = uri.authority().ok_or_else(expected)?.as_str().to_ascii_lowercase();
        let origin = format!("{scheme}://{}", host.strip_suffix(default_port).unwrap_or(&host));
        match format!("{origin}{}/", uri.path().trim_end_matches('/')) {
            url if url.len() <= limits::WEB_URL_BYTES => Ok(Self { origin, url }),
            _ => Err(format!("expected {} characters at most", limits::WEB_URL_BYTES)),
        }
    }
}

/// Whether a page from `origin` is our own, when the request was for `host`.
pub fn is_own(origin: &str, host: &str, public: Option<&PublicUrl>) -> bool {
    origin.split_once("://").is_some_and(|(_, its_host)| its_host.eq_ignore_ascii_case(host))
        || public.is_some_and(|public| public.origin.eq_ignore_ascii_case(origin))
}

/// Sources for a content security policy, each after a space. Its grammar has no IPv6 addresses.
pub fn own_sockets(host: &str, public: Option<&PublicUrl>) -> String {
    let public = public.and_then(|it| Some(it.origin.split_once("://")?.1));
    let is_plain = |host: &&str| {
        !host.is_empty() && host.chars().all(|it| it.is_ascii_alphanumeric() || ".-:".contains(it))
    };
    let hosts = [host].into_iter().chain(public).filter(is_plain);
    hosts.map(|host| format!(" ws://{host} wss://{host}")).collect()
}

/// Whether a Host header names an address that works only on this machine.
pub fn is_localhost(host: &str) -> bool {
    let Ok(uri) = host.parse::<Uri>() else { return false };
    let name = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost")
        || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_tidied_or_refused() {
        let url = |typed: &str| typed.parse::<PublicUrl>().map(|it| it.url);
        assert_eq!(url("https://Example.org:443/Cows").unwrap(), "https://example.org/Cows/");
        assert_eq!(url("http://[::1]:61680").unwrap(), "http://[::1]:61680/");
        let long = format!("http://example.org/{}", "a".repeat(50));
        for typed in ["example.org", "ftp://example.org", "http://a/?b", "http://a b", "", &long] {
            assert!(url(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_policy_names_our_own_hosts_and_nothing_that_a_request_adds() {
        assert_eq!(own_sockets("cows.test:81", None), " ws://cows.test:81 wss://cows.test:81");
        let public = "https://example.org/cows".parse().ok();
        for host in ["a; script-src *", "*", "[::1]:80", ""] {
            assert_eq!(own_sockets(host, public.as_ref()), " ws://example.org wss://example.org");
        }
    }

    #[test]
    fn localhost_has_many_names() {
        for host in ["localhost", "LOCALHOST:80", "127.0.0.1:61680", "[::1]:61680", "0.0.0.0:1"] {
            assert!(is_localhost(host), "{host}");
        }
        for host in ["localhost.example.org", "192.0.2.1:61680", ""] {
            assert!(!is_localhost(host), "{host}");
        }
    }
}
