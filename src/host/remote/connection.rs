//! One run of the user's command, with a relay at its far end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::board::BoardAccess;
use super::duplex::Duplex;
use super::message::{BUILD, Greeting, News, RELAY_ARGUMENT};
use crate::host::capture::Captured;
use crate::host::child::GroupLeader;
use crate::host::process::TICK;
use crate::host::stop::Stop;
use crate::outcome::Loss;
use crate::protocol::frame::LONGEST_REPLY;

/// What a login may print before the greeting.
const MOST_BANNER_BYTES: u64 = 64 << 10;
/// In which a relay kills its worker and removes its files.
const CLOSING_GRACE: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum NoConnection {
    #[error("the board has clcheck {0}, and this is {BUILD}; copy a binary of the same source there")]
    OtherBuild(String),
    #[error("the --remote command has a terminal, which changes bytes; leave out its -t")]
    Terminal,
    #[error(
        "the board has no clcheck that takes {RELAY_ARGUMENT}\nhelp: copy a binary of the same source there, and name it with --remote-clcheck"
    )]
    NoRelay { words: String },
    #[error("cannot start the --remote command: {0}")]
    Start(#[from] io::Error),
    #[error("the --remote command {end}")]
    Unreachable { end: String, words: String },
}

impl NoConnection {
    /// The command's own words go to the log alone. They may repeat a password, and the message goes into reports.
    pub fn tell(&self) -> String {
        if let Self::NoRelay { words } | Self::Unreachable { words, .. } = self {
            words.lines().for_each(|line| log::warn!("the --remote command said: {line}"));
        }
        self.to_string()
    }
}

pub struct Connection {
    pub link: Duplex<News>,
    pub greeting: Greeting,
    command: GroupLeader,
}

impl Connection {
    pub fn open(access: &BoardAccess, stop: &Stop) -> Result<Self, NoConnection> {
        let ((stdin, mut orders), stdout, stderr) = (io::pipe()?, io::pipe()?, io::pipe()?);
        // ssh hands its words to a shell, and docker does not. Nothing that needs quotes is among them.
        let mut command = Command::new(&access.command[0]);
        command.args(&access.command[1..]).arg("sh").stdin(stdin).stdout(stdout.1).stderr(stderr.1);
        let mut command = GroupLeader::spawn(command)?;
        let (home, path) = access.clcheck.split_at(if access.clcheck.starts_with("~/") { 2 } else { 0 });
        let _ = writeln!(orders, "exec {home}'{}' {RELAY_ARGUMENT}", path.replace('\'', r"'\''"));

        let (sender, greetings) = mpsc::channel();
        thread::Builder::new().spawn(move || drop(sender.send(await_greeting(stdout.0))))?;
        let (sender, complaints) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(last_words(stderr.0)))?;
        let start = Instant::now();
        let greeted = loop {
            match greetings.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout)
                    if start.elapsed() < access.greeting && !stop.is_requested() => {}
                greeted => break greeted,
            }
        };
        let (line, greeting, news) = match greeted {
            Ok(Some(greeted)) => greeted,
            ungreeted => {
                drop(orders);
                let has_ended = ungreeted.is_ok() && command.await_end(CLOSING_GRACE);
                let (end, words) =
                    (command.kill(), complaints.recv_timeout(CLOSING_GRACE).unwrap_or_default());
                return Err(match end {
                    _ if !has_ended => NoConnection::Unreachable {
                        end: "did not reach clcheck; it must not ask for a password".to_owned(),
                        words,
                    },
                    Loss::Exited { status: 126 | 127 } => NoConnection::NoRelay { words },
                    _ if words.contains(RELAY_ARGUMENT) => NoConnection::NoRelay { words },
                    _ => NoConnection::Unreachable { end: end.to_string(), words },
                });
            }
        };
        if greeting.build != BUILD {
            return Err(NoConnection::OtherBuild(
                console::truncate_str(&greeting.build, 60, "...").into_owned(),
            ));
        } else if line.ends_with("\r\n") {
            return Err(NoConnection::Terminal);
        }
        Ok(Self {
            link: Duplex::new(news, orders, LONGEST_REPLY + (1 << 10), access.silence)?,
            greeting,
            command,
        })
    }

    pub fn is_lost(&self) -> bool {
        self.link.outbox.lost.is_requested()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.link.outbox.close();
        self.command.await_end(CLOSING_GRACE);
    }
}

fn await_greeting<R: Read>(stream: R) -> Option<(String, Greeting, BufReader<R>)> {
    let mut banner = BufReader::new(stream).take(MOST_BANNER_BYTES);
    loop {
        let mut line = Vec::new();
        banner.read_until(b'\n', &mut line).ok().filter(|_| line.ends_with(b"\n"))?;
        let line = String::from_utf8_lossy(&line).into_owned();
        if let Some(greeting) = Greeting::find_in(&line) {
            return Some((line, greeting, banner.into_inner()));
        }
    }
}

/// It reads to the end, so that the command never waits to write.
fn last_words(mut stream: impl Read) -> String {
    let (mut captured, mut scratch) = (Captured::default(), [0; 4096]);
    while let Ok(count @ 1..) = stream.read(&mut scratch) {
        captured.push(&scratch[..count]);
    }
    captured.excerpt()
}
