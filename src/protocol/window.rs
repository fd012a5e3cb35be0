//! Memory that a supervisor shares with one worker, for batches too bulky for the socket. It costs
//! nothing until it is first used.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

pub struct Window {
    file: File,
    map: Option<MmapMut>,
}

impl Window {
    /// Makes a window, and sends it as the first thing on `socket`.
    pub fn offer(socket: &UnixStream) -> io::Result<Self> {
        let file = memfd_create("clcheck-batches", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        // A worker that cut the file short would make the supervisor's reads fault.
        fcntl_add_seals(&file, SealFlags::SHRINK)?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let (mut control, files) = (SendAncillaryBuffer::new(&mut space), [file.as_fd()]);
        control.push(SendAncillaryMessage::ScmRights(&files));
        sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
        Ok(Self { file: file.into(), map: None })
    }

    pub fn accept(socket: &UnixStream) -> io::Result<Self> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)?;
        let file = control.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut files) => files.next(),
            _ => None,
        });
        Ok(Self { file: file.ok_or(io::ErrorKind::InvalidData)?.into(), map: None })
    }

    /// The bytes in `range`, which the window grows to hold.
    pub fn bytes(&mut self, range: std::ops::Range<usize>) -> io::Result<&mut [u8]> {
        let map = match self.map.take().filter(|map| map.len() >= range.end) {
            Some(map) => map,
            None => {
                if self.file.metadata()?.len() < range.end as u64 {
                    self.file.set_len(range.end as u64)?;
                }
                // SAFETY: the file cannot shrink, and the two sides take turns with each part of it. A
                // driver that writes out of turn changes only plain bytes, which are never used as indices.
                unsafe { MmapMut::map_mut(&self.file)? }
            }
        };
        Ok(&mut self.map.insert(map)[range])
    }
}
