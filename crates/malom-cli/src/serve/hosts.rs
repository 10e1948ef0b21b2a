//! Which names the server answers to.
//!
//! A foreign page can point its own name at this machine, and then read our answers as its own. The
//! `Host` header still shows that name.

use std::net::IpAddr;

use axum::http::uri::Authority;

pub struct Hosts {
    names: Vec<String>,
}

/// Checks the value of `--host-name`.
pub fn name(text: &str) -> Result<String, &'static str> {
    match text.parse::<Authority>() {
        Ok(authority) if authority.host() == text => Ok(text.to_owned()),
        _ => Err("give the name alone, with no http:// and no port"),
    }
}

impl Hosts {
    pub fn new(mut names: Vec<String>) -> Hosts {
        names.push("localhost".to_owned());
        Hosts { names }
    }

    /// `own` is the address that the connection came to. Any port will do, since a tunnel changes it.
    pub fn allow(&self, header: &[u8], own: IpAddr) -> bool {
        let Ok(authority) = Authority::try_from(header) else { return false };
        let host = authority.host();
        let is_own = |address: IpAddr| address.is_loopback() || address == own.to_canonical();
        !header.contains(&b'@')
            && (self.names.iter().any(|name| name.eq_ignore_ascii_case(host))
                || host.trim_matches(['[', ']']).parse().is_ok_and(is_own))
    }
}
