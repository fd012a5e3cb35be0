//! A worker's main loop.

use std::collections::HashMap;
use std::io;

use super::batch::BatchBuffers;
use super::link::Link;
use super::{build, run};
use crate::device::{NoDriver, Phase};
use crate::driver::{Loader, OpenDevice, flush_c_streams};
use crate::protocol::{Reply, Request};

pub fn serve() -> io::Result<()> {
    let mut link = Link::take_over()?;
    // Before the first request, so that loading overlaps whatever the supervisor is doing.
    let loader = Loader::load();
    loop {
        match link.receive() {
            Request::Discover => {
                link.send(&Reply::Discovered(loader.as_ref().map(Loader::inventory).map_err(NoDriver::clone)))
            }
            Request::Open(device) => {
                let session = loader
                    .as_ref()
                    .map_err(NoDriver::clone)
                    .and_then(|loader| Ok(loader.open(&device, || link.enter(Phase::Context))?));
                link.send(&Reply::Opened(session.as_ref().map(drop).map_err(NoDriver::clone)));
                if let Ok(session) = session {
                    return serve_device(&mut link, &session);
                }
            }
            Request::Exit => return Ok(()),
            _ => return Err(io::Error::other("no device is open")),
        }
    }
}

fn serve_device(link: &mut Link, session: &OpenDevice) -> io::Result<()> {
    let mut programs = HashMap::new();
    let mut bench = BatchBuffers::new(session);
    loop {
        let reply = match link.receive() {
            Request::Build { program: id, recipe } => {
                let (program, report) = build::build(session, &recipe);
                programs.extend(program.map(|program| (id, program)));
                Reply::Built(report)
            }
            Request::Run(procedure) => Reply::Ran(run::run(session, &programs, &procedure, link)),
            Request::Sweep { program, kernel, batch, start } => {
                let program = programs.get(&program).ok_or(io::Error::other("the program was not built"))?;
                Reply::Swept(bench.run(program, &kernel, &batch, start, link))
            }
            Request::Describe(id) => {
                Reply::Described(programs.get(&id).and_then(|it| session.declarations(it).ok()))
            }
            Request::Forget => {
                programs.clear();
                Reply::Forgotten
            }
            Request::Exit => return Ok(()),
            Request::Discover | Request::Open(_) => return Err(io::Error::other("a device is open already")),
        };
        flush_c_streams();
        link.send(&reply);
    }
}
