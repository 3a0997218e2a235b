//! The addresses under which the page is known.

use crate::base::limits;
use std::net::IpAddr;
use std::str::FromStr;
use tungstenite::http::Uri;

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
