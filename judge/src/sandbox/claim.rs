//! A name that one holder on the machine has at a time, such as a core or a uid.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

/// An abstract socket address: it needs no file, works across users and dies with its holder.
#[derive(Debug)]
pub struct Claim {
    _bound: UnixDatagram,
}

impl Claim {
    pub fn take(kind: &str, number: usize) -> Option<Claim> {
        let address =
            SocketAddr::from_abstract_name(format!("memory-judge/{kind}/{number}")).ok()?;
        UnixDatagram::bind_addr(&address).ok().map(|_bound| Claim { _bound })
    }
}
