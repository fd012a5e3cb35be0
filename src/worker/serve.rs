//! A worker's main loop.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::batch::BatchBuffers;
use super::link::Link;
use super::{build, run};
use crate::device::{NoDriver, Phase};
use crate::driver::{Loader, OpenDevice, flush_c_streams, hide_variables, run_script};
use crate::protocol::{Mapping, Reply, Request};
use crate::script::CallLog;

/// A worker under a debugger connects to `socket`. Any other has its own as its standard input.
pub fn serve(socket: Option<&Path>) -> io::Result<()> {
    hide_variables();
    let mut link = socket.map_or_else(Link::take_over, Link::connect)?;
    // Before the first request, so that loading overlaps whatever the supervisor is doing.
    let loader = Loader::load();
    loop {
        match link.receive() {
            Request::Discover => {
                let inventory = loader.as_ref().map(Loader::inventory).map_err(NoDriver::clone);
                link.send(&Reply::Discovered(inventory, binaries()));
            }
            Request::Open(device) => {
                let session = loader
                    .as_ref()
                    .map_err(NoDriver::clone)
                    .and_then(|loader| Ok(loader.open(&device, || link.enter(Phase::Context))?));
                link.send(&Reply::Opened(session.as_ref().map(drop).map_err(NoDriver::clone)));
                if let Ok(session) = session {
                    serve_device(&mut link, &session)?;
                    drop(session);
                    if socket.is_some() {
                        link.send(&Reply::Released);
                    }
                    return Ok(());
                }
            }
            Request::Exit => return Ok(()),
            _ => return Err(io::Error::other("no device is open")),
        }
    }
}

fn binaries() -> BTreeSet<PathBuf> {
    let maps = fs::read("/proc/self/maps").unwrap_or_default();
    let maps = String::from_utf8_lossy(&maps);
    Mapping::all(&maps).filter(|it| it.is_code && it.path.is_file()).map(|it| it.path.to_owned()).collect()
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
            Request::Run(procedure, guards) => {
                Reply::Ran(run::run(session, &programs, &procedure, guards, link))
            }
            Request::Sweep { program, kernel, batch, start, transfer } => {
                let program = programs.get(&program).ok_or(io::Error::other("the program was not built"))?;
                Reply::Swept(bench.run(program, &kernel, &batch, (start, transfer), link))
            }
            Request::Script(text) => {
                Reply::ScriptEnded(run_script(session, &text, link.window(0..CallLog::BYTES)))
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
