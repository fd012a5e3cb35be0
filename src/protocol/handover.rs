//! Open files that a supervisor gives to a worker, as the first thing on their socket.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

pub struct SharedFiles {
    /// Behind the [`super::Window`].
    pub window: File,
    /// Where a dying worker leaves its [`super::RawTrace`].
    pub trace: File,
    /// A standard output and error, for a worker that a debugger has started with its own.
    pub streams: Vec<OwnedFd>,
}

impl SharedFiles {
    /// Makes the files and sends them. The supervisor keeps none of `streams`.
    pub fn offer(socket: &UnixStream, streams: &[BorrowedFd]) -> io::Result<Self> {
        let in_memory = |name| {
            let file = memfd_create(name, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
            // A worker that cut the file short would make the supervisor's reads fault.
            fcntl_add_seals(&file, SealFlags::SHRINK).map(|()| File::from(file))
        };
        let (window, trace) = (in_memory("clcheck-batches")?, in_memory("clcheck-trace")?);
        let files = [&[window.as_fd(), trace.as_fd()], streams].concat();
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&files));
        sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
        Ok(Self { window, trace, streams: Vec::new() })
    }

    pub fn accept(socket: &UnixStream) -> io::Result<Self> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)?;
        let Some(RecvAncillaryMessage::ScmRights(mut files)) = control.drain().next() else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let mut next = || files.next().map(File::from).ok_or(io::ErrorKind::InvalidData);
        Ok(Self { window: next()?, trace: next()?, streams: files.collect() })
    }
}
