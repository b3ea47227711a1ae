//! Keeps other sites out. A page elsewhere can make a browser post here, and then its `Origin` is
//! foreign. It can also point its own name at this machine, and then the `Host` is.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use unriddle_text::quoted;

use crate::refusal::Refusal;

/// The static site has it too.
const POLICY: &str = include_str!("policy.txt").trim_ascii();

const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-frame-options", "DENY"),
    ("cache-control", "no-cache"),
];

/// The address of this machine that a connection came to.
#[derive(Clone, Copy)]
pub(crate) struct Arrival(pub IpAddr);

pub(crate) async fn guard(
    State(hosts): State<Arc<[String]>>,
    request: Request,
    next: Next,
) -> Response {
    let arrival = request.extensions().get().map(|&Arrival(address)| address);
    let mut response = match objection(request.headers(), arrival, &hosts) {
        Some(message) => Refusal::new(StatusCode::FORBIDDEN, message).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap, arrival: Option<IpAddr>, hosts: &[String]) -> Option<String> {
    let all = |name| headers.get_all(name).iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
    let host = all(header::HOST).collect::<Vec<_>>().join(", ");
    if !is_own(&host, arrival, hosts) {
        return Some(format!(
            "found the host {}; expected localhost, an address of this server, or a name given to --allow-host",
            quoted(&host)
        ));
    }
    let is_same = |origin: &str| {
        let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        authority.is_some_and(|authority| authority.eq_ignore_ascii_case(&host))
    };
    let foreign = all(header::ORIGIN).find(|origin| !is_same(origin))?;
    Some(format!("found the origin {}; expected none, or this server's own page", quoted(&foreign)))
}

/// Any port will do, since a tunnel or a container may change it.
fn is_own(host: &str, arrival: Option<IpAddr>, hosts: &[String]) -> bool {
    let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
        return false;
    };
    let name = authority.host().trim_start_matches('[').trim_end_matches(']');
    let is_here = |address: IpAddr| {
        address.is_loopback() || arrival.is_some_and(|it| it.to_canonical() == address)
    };
    name.parse().is_ok_and(is_here)
        || hosts
            .iter()
            .map(String::as_str)
            .chain(["localhost"])
            .any(|it| it.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_let_in(host: &str, origin: Option<&str>) -> bool {
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        objection(&headers, "::ffff:192.0.2.7".parse().ok(), &["puzzles.example".into()]).is_none()
    }

    #[test]
    fn only_the_servers_own_names_are_hosts() {
        for host in [
            "localhost",
            "LocalHost:1",
            "127.0.0.1:80",
            "[::1]:9",
            "192.0.2.7:1",
            "Puzzles.example",
        ] {
            assert!(is_let_in(host, None), "{host}");
        }
        for host in
            ["", "localhost.example", "127.0.0.1.example:1", "a@localhost", "192.0.2.8", "0.0.0.0"]
        {
            assert!(!is_let_in(host, None), "{host}");
        }
    }

    #[test]
    fn an_origin_must_be_the_host_itself() {
        assert!(is_let_in("localhost:1", Some("http://localhost:1")));
        assert!(is_let_in("puzzles.example", Some("https://puzzles.example")));
        for origin in
            ["null", "", "http://localhost:2", "http://localhost", "http://localhost:1.example"]
        {
            assert!(!is_let_in("localhost:1", Some(origin)), "{origin}");
        }
    }
}
