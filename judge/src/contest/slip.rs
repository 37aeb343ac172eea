//! What a team signs in with, to print.

use super::store::Login;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use qrcode::{EcLevel, QrCode, render::svg};
use std::net::{IpAddr, Ipv4Addr};

#[derive(Template)]
#[template(path = "contest/slip.html", config = ".config/askama.toml")]
pub struct Slip<'a> {
    pub title: &'a str,
    pub address: &'a str,
    pub login: &'a Login,
}

impl Slip<'_> {
    /// The token is in the address's fragment, which a browser sends to no server or log.
    fn code(&self) -> String {
        let link = format!("{}/sign-in#{}", self.address, self.login.token);
        let code = QrCode::with_error_correction_level(link, EcLevel::L).ok();
        BASE64_STANDARD.encode(code.map(|it| it.render::<svg::Color>().build()).unwrap_or_default())
    }
}

/// Where other computers are likeliest to reach this one.
pub fn own_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward =
        interfaces.filter(|it| !it.is_loopback() && !it.is_link_local() && it.is_oper_up());
    let is_virtual = |name: &str| regex!("^(docker|br-|veth|virbr|tun|wg)").is_match(name);
    let best = outward.min_by_key(|it| (is_virtual(&it.name), it.ip().is_ipv6()));
    best.map_or(Ipv4Addr::LOCALHOST.into(), |it| it.ip())
}
