//! The messages between the judge and a helper.

use super::protection::Guards;
use super::{Ending, Policy, Protection, Side, TimeLimit};
use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::Arc;

const MAX_MESSAGE_BYTES: usize = 128 << 10;
const DESCRIPTOR_SPACE: usize = rustix::cmsg_space!(ScmRights(4));

/// The first message to a helper.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub policy: Policy,
    pub folder: PathBuf,
    pub protection: Protection,
    pub uid: Option<u32>,
    pub guards: Guards,
    /// Files that no grant may include.
    pub hidden: Vec<PathBuf>,
    pub allowed_cores: Vec<usize>,
    /// The judge's process, and the thread in it that talks to the program.
    pub referee: (u32, u32),
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with the program's input, its output, its pair and its standard error, as far as it has them.
    Start {
        limit: TimeLimit,
        core: Option<usize>,
        arguments: Vec<String>,
        side: Option<Side>,
        is_overheard: bool,
    },
    Stop,
}

/// One for each `Start`. An error is the host's fault.
pub type Reply = Result<Ending, String>;

pub struct Channel {
    pub socket: Arc<OwnedFd>,
    inbox: Vec<u8>,
}

impl Channel {
    pub fn new(socket: OwnedFd) -> Channel {
        Channel { socket: Arc::new(socket), inbox: vec![0; MAX_MESSAGE_BYTES] }
    }

    /// A channel, and the socket for its other end.
    pub fn open() -> io::Result<(Channel, OwnedFd)> {
        let (family, kind) = (AddressFamily::UNIX, SocketType::SEQPACKET);
        let (near, far) = net::socketpair(family, kind, SocketFlags::CLOEXEC, None)?;
        Ok((Channel::new(near), far))
    }

    pub fn send(&self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        self.send_bytes(&postcard::to_vec(message).map_err(io::Error::other)?, descriptors)
    }

    pub fn send_bytes(&self, bytes: &[u8], descriptors: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        retry_on_intr(|| {
            net::sendmsg(&self.socket, &[IoSlice::new(bytes)], &mut control, SendFlags::NOSIGNAL)
        })?;
        Ok(())
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        let (bytes, descriptors) = self.receive_bytes()?;
        Ok((postcard::from_bytes(bytes).map_err(io::Error::other)?, descriptors))
    }

    pub fn receive_bytes(&mut self) -> io::Result<(&[u8], Vec<OwnedFd>)> {
        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let received = loop {
            let buffers = &mut [IoSliceMut::new(&mut self.inbox)];
            match net::recvmsg(&self.socket, buffers, &mut control, RecvFlags::CMSG_CLOEXEC) {
                // A peer that exits with a message unread resets the socket; its last words follow.
                Err(rustix::io::Errno::INTR | rustix::io::Errno::CONNRESET) => {}
                other => break other?,
            }
        };
        if received.bytes == 0 {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the other process has gone"));
        }
        let mut descriptors = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(rights) = message {
                descriptors.extend(rights);
            }
        }
        Ok((&self.inbox[..received.bytes], descriptors))
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
