//! What commands do to the bytes of objects, and the order in which they must do it.

use std::fmt::Write;

use super::scene::{Scene, ViewKind};
use crate::plan::POISON;

/// The variables that hold the kernel, by its source and its target.
pub const BLENDS: [&str; 4] = ["buffer_to_buffer", "buffer_to_svm", "svm_to_buffer", "svm_to_svm"];

#[derive(Clone)]
pub struct ByteSpan {
    pub store: usize,
    pub at: Vec<usize>,
}

pub enum Payload {
    Bytes(Vec<u8>),
    /// What the command has read, each byte xor this.
    Read(u8),
}

/// Host memory that starts as poison, and gets what the command reads.
pub struct HostCheck {
    pub actual: String,
    pub size: usize,
    pub at: Vec<usize>,
}

#[derive(Default)]
pub struct Move {
    pub before: String,
    /// `#` stands for the queue, and `@` for the wait list and the event.
    pub call: String,
    pub after: String,
    pub reads: Option<ByteSpan>,
    pub writes: Option<(ByteSpan, Payload)>,
    pub check: Option<HostCheck>,
    /// A second call, for when the first is complete: the end of a mapping.
    pub sequel: Option<String>,
}

impl Move {
    pub fn of(call: String) -> Self {
        Self { call, ..Self::default() }
    }

    /// `None` if the two overlap.
    pub fn copying(call: String, source: ByteSpan, target: ByteSpan, key: u8) -> Option<Self> {
        let overlaps = source.store == target.store && source.at.iter().any(|at| target.at.contains(at));
        (!overlaps).then(|| Self {
            reads: Some(source),
            writes: Some((target, Payload::Read(key))),
            ..Self::of(call)
        })
    }

    fn touches(&self, store: usize) -> bool {
        self.reads.iter().chain(self.writes.iter().map(|it| &it.0)).any(|span| span.store == store)
    }

    fn disturbs(&self, other: &Self) -> bool {
        let mapped = self.reads.iter().filter(|_| self.sequel.is_some());
        self.writes.iter().map(|it| &it.0).chain(mapped).any(|span| other.touches(span.store))
    }
}

/// How a command comes to wait for those that it depends on.
#[derive(Clone, Copy)]
pub enum Waiting {
    OwnList,
    Barrier,
    Marker,
}

pub struct QueuedMove {
    pub number: usize,
    pub action: Move,
    pub queue: usize,
    pub waiting: Waiting,
    /// By a user event, until the host next waits. A later command that does not wait for it then overtakes it.
    pub is_held: bool,
    /// The host waits for it before it goes on.
    pub is_awaited: bool,
    /// If it can block, it does so, on a user event that another thread completes.
    pub is_blocking: bool,
}

/// The user events that are not complete yet, and the commands that they hold back.
#[derive(Default)]
struct Gates {
    closed: Vec<usize>,
    held: Vec<usize>,
}

impl Gates {
    fn close(&mut self, number: usize) -> String {
        self.closed.push(number);
        format!("cl_event gate_{number} = new_gate();")
    }

    /// After `flush`, checks that nothing has got past, and opens them all, the last first.
    fn open(&mut self, flush: String) -> String {
        let pause = (!self.closed.is_empty()).then(|| "linger();".to_owned());
        let checks =
            self.held.drain(..).map(|number| format!("expect(state_of(event_{number}) > CL_RUNNING);"));
        let openings = self.closed.drain(..).rev().map(|number| format!("open_gate(gate_{number});"));
        Vec::from_iter([flush].into_iter().chain(pause).chain(checks).chain(openings)).join(" ")
    }
}

fn literal(bytes: &[u8]) -> String {
    let line = |bytes: &[u8]| {
        bytes.iter().fold("\"".to_owned(), |text, byte| text + &format!("\\x{byte:02x}")) + "\""
    };
    Vec::from_iter(bytes.chunks(32).map(line)).join("\n    ")
}

/// Plays the commands on the scene, and writes them as a script that expects the same.
pub fn script(mut scene: Scene, commands: &[QueuedMove]) -> String {
    let mut text = String::new();
    let mut line = |line: &str| _ = writeln!(text, "{line}");
    let is_used = |store| commands.iter().any(|it| it.action.touches(store));
    scene.views.iter().filter(|view| is_used(view.store)).for_each(|view| line(&view.declaration));
    for kernel in BLENDS.iter().filter(|&name| commands.iter().any(|it| it.action.call.contains(name))) {
        line(&format!("cl_kernel {kernel} = new_kernel(\"blend\");"));
    }
    let queues =
        Vec::from_iter((0..scene.queues.len()).filter(|&queue| commands.iter().any(|it| it.queue == queue)));
    for &queue in &queues {
        let properties = if scene.queues[queue] { "0" } else { "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" };
        let profiling = if (queue + scene.stores[0].len()).is_multiple_of(3) {
            " | CL_QUEUE_PROFILING_ENABLE"
        } else {
            ""
        };
        line(&format!("cl_command_queue queue_{queue} = new_queue({properties}{profiling});"));
    }
    let for_each_queue =
        |call: &str| Vec::from_iter(queues.iter().map(|queue| format!("{call}(queue_{queue});"))).join(" ");
    let (mut gates, mut checks) = (Gates::default(), Vec::new());
    let let_go = |gates: &mut Gates| gates.open(for_each_queue("clFlush"));

    for (place, QueuedMove { number, action, queue, waiting, is_held, is_awaited, is_blocking }) in
        commands.iter().enumerate()
    {
        let read = Vec::from_iter(
            action.reads.iter().flat_map(|span| span.at.iter().map(|&at| scene.stores[span.store][at])),
        );
        if let Some((span, payload)) = &action.writes {
            for (index, &at) in span.at.iter().enumerate() {
                scene.stores[span.store][at] = match payload {
                    Payload::Bytes(bytes) => bytes[index],
                    Payload::Read(key) => read[index] ^ key,
                };
            }
        }
        let check = action.check.as_ref().map(|HostCheck { actual, size, at }| {
            let mut bytes = vec![POISON; *size];
            at.iter().zip(&read).for_each(|(&at, &byte)| bytes[at] = byte);
            format!("expect_bytes({actual}, {}, {size});", literal(&bytes))
        });

        let is_needed = |other: &&QueuedMove| {
            (other.queue != *queue || !scene.queues[*queue])
                && (other.action.disturbs(action) || action.disturbs(&other.action))
        };
        let mut waits = Vec::from_iter(
            commands[..place].iter().filter(is_needed).map(|it| format!("event_{}", it.number)),
        );
        let list = |waits: &[String]| match waits.len() {
            0 => "0, NULL".to_owned(),
            count => format!("{count}, (cl_event[]){{{}}}", waits.join(", ")),
        };
        let (on, event) = (format!("queue_{queue}"), format!("event_{number}"));
        line(&format!("\ncl_event {event};"));
        match waiting {
            Waiting::Barrier if !waits.is_empty() => {
                line(&format!("clEnqueueBarrierWithWaitList({on}, {}, NULL);", list(&waits)));
                waits.clear();
            }
            Waiting::Marker if !waits.is_empty() => {
                line(&format!(
                    "cl_event mark_{number}; clEnqueueMarkerWithWaitList({on}, {}, &mark_{number});",
                    list(&waits)
                ));
                waits = vec![format!("mark_{number}")];
            }
            _ => {}
        }
        let is_blocking = *is_blocking && action.call.contains("CL_FALSE");
        if is_blocking {
            line(&let_go(&mut gates));
            line(&format!(
                "cl_event gate_{number} = new_gate(); in_background(open_after_a_while, gate_{number});"
            ));
            waits.push(format!("gate_{number}"));
        } else if *is_held {
            line(&gates.close(*number));
            waits.insert(number % (waits.len() + 1), format!("gate_{number}"));
        }
        let is_behind =
            |other: &QueuedMove| is_needed(&other) || other.queue == *queue && scene.queues[*queue];
        let follows_held =
            commands[..place].iter().any(|it| gates.held.contains(&it.number) && is_behind(it));
        if !is_blocking && (*is_held || follows_held) {
            gates.held.push(*number);
        }
        let made = |call: &str, waits| {
            let call = call.replace('#', &on).replace('@', &format!("{}, &{event}", list(waits)));
            let call = if is_blocking { call.replace("CL_FALSE", "CL_TRUE") } else { call };
            let reuse = if call.contains("xyz(") { " reuse_triples();" } else { "" };
            format!("{};{reuse}", call.replace(" xyz(", " lent_xyz("))
        };
        [&action.before, &made(&action.call, &waits), &action.after]
            .into_iter()
            .filter(|it| !it.is_empty())
            .for_each(|it| line(it));
        if is_blocking || *is_awaited || action.sequel.is_some() {
            line(&match (is_blocking, number % 2) {
                // A write that blocks need only have taken its bytes.
                (true, _) if action.reads.is_none() => "await_background();".to_owned(),
                (true, _) => format!("expect(state_of(gate_{number}) == CL_COMPLETE); await_background();"),
                (false, 0) => format!("{} expect_completion({event});", let_go(&mut gates)),
                (false, _) => format!("{} clFinish({on});", let_go(&mut gates)),
            });
            check.iter().for_each(|check| line(check));
            if let Some(call) = &action.sequel {
                // The end of a mapping waits for a gate of its own.
                let gate = is_held.then_some(commands[commands.len() - 1].number + 1 + number);
                if let Some(gate) = gate {
                    line(&gates.close(gate));
                    gates.held.push(*number);
                }
                line(&made(call, &Vec::from_iter(gate.map(|gate| format!("gate_{gate}")))));
            }
        } else {
            checks.extend(check);
        }
    }

    line(&format!("\n{}\n{}", let_go(&mut gates), for_each_queue("clFinish")));
    checks.iter().for_each(|check| line(check));
    for (store, bytes) in scene.stores.iter().enumerate().filter(|it| is_used(it.0)) {
        let Some(view) = scene.views.iter().find(|view| view.store == store) else { continue };
        let actual = match view.kind {
            ViewKind::Buffer => format!("bytes_of({})", view.name),
            ViewKind::Image(_) => format!("pixels_of({})", view.name),
            ViewKind::Svm => format!("bytes_of_svm({}, {})", view.name, view.size),
        };
        line(&format!("expect_bytes({actual}, {}, {});", literal(bytes), view.size));
    }
    text
}
