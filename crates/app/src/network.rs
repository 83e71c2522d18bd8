//! What the screens for games on a server share: which server, under what name, and its links.

use std::collections::HashMap;

use qrcode::{Color, EcLevel, QrCode};
use starboard_protocol::{Channel, Link, ServerInfo, ServerUrl};

use crate::context::Context;
use crate::setup::typed_name;
use crate::view::Invitation;
use crate::{Effect, Error};

const NAME_SETTING: &str = "online name";
const SERVER_SETTING: &str = "online server";

pub(crate) struct Network {
    /// The name to play under, as it has been typed.
    name: String,
    /// The server's address as it has been typed, for when there is no other.
    pub(crate) typed_server: String,
    /// The page's address, in a browser.
    page: Option<String>,
    /// The server that the page came from.
    pub(crate) page_server: Option<ServerUrl>,
    pub(crate) can_host: bool,
    /// The server that this program runs.
    pub(crate) hosted: Option<ServerUrl>,
    /// Whether the program is ending, so that no socket may be opened.
    pub(crate) is_closed: bool,
}

impl Network {
    pub(crate) fn new(stored: &HashMap<String, String>, can_host: bool) -> Network {
        Network {
            name: stored.get(NAME_SETTING).cloned().unwrap_or_default(),
            typed_server: stored.get(SERVER_SETTING).cloned().unwrap_or_default(),
            page: None,
            page_server: None,
            can_host,
            hosted: None,
            is_closed: false,
        }
    }

    pub(crate) fn set_page(&mut self, url: String, is_server: bool) {
        self.page_server = if is_server { url.parse().ok() } else { None };
        self.page = Some(url);
    }

    pub(crate) fn typed_name(&self) -> &str {
        &self.name
    }

    pub(crate) fn name(&self) -> Option<String> {
        let name = self.name.trim();
        (!name.is_empty()).then(|| name.into())
    }

    pub(crate) fn set_name(&mut self, text: &str) -> Result<(), Error> {
        self.name = typed_name(text)?;
        Ok(())
    }

    /// The server that the page came from or that this program runs, if there is one.
    pub(crate) fn own_server(&self) -> Option<&ServerUrl> {
        self.page_server.as_ref().or(self.hosted.as_ref())
    }

    /// The server to use.
    pub(crate) fn server(&self) -> Result<ServerUrl, Error> {
        match self.own_server() {
            Some(server) => Ok(server.clone()),
            None if self.typed_server.trim().is_empty() => {
                Err(Error::because("a server's address is needed first"))
            }
            None => self.typed_server.parse().map_err(Error::Because),
        }
    }

    /// Whether a link to this server can be opened in a browser.
    pub(crate) fn has_site(&self, server: &ServerInfo) -> bool {
        server.has_site || self.page.is_some()
    }

    /// `link` as it is given to someone else. With no site to open it in, that is a command.
    pub(crate) fn invitation(&self, label: String, link: &Link, server: &ServerInfo) -> Invitation {
        let link = Link { server: server.url.clone(), ..link.clone() };
        let url = match &self.page {
            _ if server.has_site => link.to_string(),
            Some(page) => link.through(page),
            None => {
                let text = format!("starboard join '{link}'");
                return Invitation { label, text, is_link: false, qr_code: None };
            }
        };
        invitation_to(label, url, server)
    }
}

/// An invitation to `url`. It has a QR code for a phone to scan, unless only this machine can reach
/// the server.
pub(crate) fn invitation_to(label: String, url: String, server: &ServerInfo) -> Invitation {
    let qr_code = if server.url.is_loopback() { None } else { qr_code(&url) };
    Invitation { label, text: url, is_link: true, qr_code }
}

fn qr_code(text: &str) -> Option<Vec<String>> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let line = |modules: &[Color]| modules.iter().map(|module| module.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(line).collect())
}

impl Context {
    /// Lets time pass on `channel`, and asks the host for whatever it wants of the socket.
    pub(crate) fn tick_channel(&mut self, channel: &mut Channel) {
        if !self.network.is_closed {
            channel.tick(self.now.moment);
        }
        self.effects.extend(channel.take_orders().into_iter().map(Effect::Socket));
    }

    /// Closes the socket, as its screen is being left.
    pub(crate) fn hang_up(&mut self, channel: &mut Channel) {
        channel.close();
        self.effects.extend(channel.take_orders().into_iter().map(Effect::Socket));
    }

    /// Stores the name and the typed server, which have proved to work, for the next time.
    pub(crate) fn remember_network(&mut self) {
        let Network { name, typed_server, .. } = &self.network;
        self.store.write(|library| {
            library.set(NAME_SETTING, name)?;
            library.set(SERVER_SETTING, typed_server)
        });
    }
}
