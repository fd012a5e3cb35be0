//! The cases that every `clEnqueue` call gets: its event, its place in the order of commands, and its wait list.

use super::table::TableBlock;

/// What `@` stands for in the call.
pub const EVENT_ARGUMENTS: &str = "wait_count, wait_list, event_out";

const VARIABLES: &str = "cl_command_queue on = queue; cl_uint wait_count = 0; cl_event *wait_list = NULL, event = NULL, *event_out = &event;";

const HOLD: &str = "cl_event gate = new_gate();";
const OUT_OF_ORDER: &str = "new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)";
const LET_GO: &str =
    "expect_held(event); expect_host_untouched(); open_gate(gate); expect_completion(event);";

const REFUSALS: [(&str, &str, &str); 6] = [
    ("NULL as the queue", "COMMAND_QUEUE", "on = NULL;"),
    ("a count with no wait list", "EVENT_WAIT_LIST", "wait_count = 1;"),
    ("a wait list with no count", "EVENT_WAIT_LIST", "wait_list = list_of(done_event(), NULL);"),
    ("NULL in the wait list", "EVENT_WAIT_LIST", "wait_count = 2; wait_list = list_of(done_event(), NULL);"),
    ("an event of another context", "CONTEXT", "wait_count = 1; wait_list = list_of(foreign_event(), NULL);"),
    (
        "a later event of another context",
        "CONTEXT",
        "wait_count = 2; wait_list = list_of(done_event(), foreign_event());",
    ),
];

/// A driver often has a short cut for some shape of a command, and that must keep the order too.
fn in_shape(block: &TableBlock, command: &str, [_, change, after, _]: [&str; 4]) -> String {
    let TableBlock { given, call, .. } = block;
    let (ways, blocking) = match call.contains("is_blocking") && !command.contains("WRITE") {
        true => (4, "is_blocking = way >= 2; if (is_blocking) in_background(open_after_a_while, gate);"),
        false => (2, ""),
    };
    format!(
        "for (int way = 0; way < {ways}; way++) {{\n{given}\n{change}\n{HOLD}\n\
         if (way % 2) command_after(on, gate); else {{ wait_count = 1; wait_list = &gate; }}\n{blocking}\n{call};\n\
         if (way < 2) {{ {LET_GO} }} else expect(state_of(gate) == CL_COMPLETE);\n\
         await_background(); expect_event_of(event, on, {command});\n{after}\nwatched_host = NULL;\n}}"
    )
}

/// A short cut may also forget to let go of an object. A mapping holds on to its object until `after` ends it.
fn lets_go_in_shape(block: &TableBlock, command: &str, [_, change, after, _]: [&str; 4]) -> String {
    let TableBlock { given, call, .. } = block;
    let end = if command.contains("_MAP") { after } else { "" };
    format!(
        "for (int way = 0; way < 2; way++) {{\n{given}\n{change}\nclFinish(queue); cl_ulong references = count_references();\n{call};\n\
         expect_completion(event); {end}\nclFinish(on); clReleaseEvent(event); expect_no_leak(references);\nwatched_host = NULL;\n}}"
    )
}

/// Ways to use any command's event, each as a name, a count of rounds, and what comes before and after the call.
const EVENT_USES: [(&str, u32, &str, &str); 6] = [
    (
        "waits for the last of several queues",
        3,
        "cl_event gates[3] = {new_gate(), new_gate(), new_gate()}, gate = gates[round], list[3]; wait_count = 3; wait_list = list;\n\
         for (int i = 0; i < 3; i++) list[i] = held_by(gates[i], (i + round) % 3 != 1);",
        "open_gate(gates[(round + 1) % 3]); open_gate(gates[(round + 2) % 3]);\n\
         expect_held(event); expect_host_untouched(); open_gate(gate); expect_completion(event);",
    ),
    (
        "is waited for by the host and by another queue",
        3,
        "cl_event gate = new_gate(); wait_count = 1; wait_list = &gate;",
        "expect(event_info(event, CL_EVENT_COMMAND_QUEUE) == (size_t)on); if (round == 2) clFlush(on); in_background(open_soon, gate);\n\
         if (round == 1) clFinish(on); else expect_completion(held_by(event, round));\n\
         expect(state_of(event) == CL_COMPLETE); await_background(); expect_completion(event);",
    ),
    (
        "calls back for each status",
        1,
        "require(version >= 12, \"OpenCL 1.2\"); cl_event gate = new_gate(); wait_count = 1; wait_list = &gate; int *seen[3];",
        "for (int i = 0; i < 3; i++) { seen[i] = new_witness(); clSetEventCallback(event, i, witness_status, seen[i]); }\n\
         clFlush(on); expect_no_call(seen[CL_RUNNING]); expect(*seen[CL_COMPLETE] == 0); open_gate(gate); expect_completion(event);\n\
         for (int i = 0; i < 3; i++) expect_calls(seen[i], 1);",
    ),
    (
        "outlives its event and its queue",
        1,
        "on = new_queue(0); cl_event gate = new_gate(); wait_count = 1; wait_list = &gate;",
        "clReleaseEvent(event); event = command_after(on, NULL); expect_held(event);\n\
         open_gate(gate); clReleaseCommandQueue(on); expect_completion(event);",
    ),
    ("needs only a flush", 1, "", "clFlush(on); expect_progress(event); expect_completion(event);"),
    (
        "has no times unless its queue is profiled",
        1,
        "new_queue(CL_QUEUE_PROFILING_ENABLE); cl_ulong time;",
        "expect_completion(event);\n\
         fails(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, 8, &time, NULL), CL_PROFILING_INFO_NOT_AVAILABLE);",
    ),
];

/// The command is enqueued between two others, and only then may it run.
const STAMPED: [&str; 2] = [
    "on = new_queue(CL_QUEUE_PROFILING_ENABLE | (device_info(CL_DEVICE_QUEUE_PROPERTIES) & round));\n\
     cl_event gate = new_gate(), earlier = command_after(on, NULL); expect_completion(earlier); usleep(1000); wait_count = 1; wait_list = &gate;",
    "usleep(1000); cl_event later = command_after(on, event); clFlush(on); usleep(1000); open_gate(gate); expect_completion(later);\n\
     expect(time_of(earlier, CL_PROFILING_COMMAND_QUEUED) < time_of(event, CL_PROFILING_COMMAND_QUEUED));\n\
     expect(time_of(event, CL_PROFILING_COMMAND_QUEUED) < time_of(later, CL_PROFILING_COMMAND_QUEUED));\n\
     expect(time_of(later, CL_PROFILING_COMMAND_QUEUED) < time_of(event, CL_PROFILING_COMMAND_START));\n\
     expect(time_of(event, CL_PROFILING_COMMAND_END) <= time_of(later, CL_PROFILING_COMMAND_START)); expect_times_in_order(event);",
];

/// `command` is the type that the call's event must have. A shape is its name, a change, and what then holds.
pub fn add_cases(block: &mut TableBlock, command: &str, shapes: &[[&str; 4]]) {
    let can_block = block.call.contains("is_blocking");
    let blocking = if can_block { " cl_bool is_blocking = CL_FALSE;" } else { "" };
    block.given = format!("{VARIABLES}{blocking}\n{}", block.given);
    block.call = block.call.replace('@', EVENT_ARGUMENTS);
    let TableBlock { given, call, after, .. } = &*block;
    let between = |before: &str, then: &str| format!("{given}\n{before}\n{call};\n{then}\n{after}");
    let each_list = |queue: &str| {
        let before = format!("on = {queue}; {HOLD} wait_list = list_around(gate, shape, &wait_count);");
        format!(
            "for (int shape = 0; shape < 8; shape++) {{\n{}\nwatched_host = NULL;\n}}",
            between(&before, &format!("memset(wait_list, 0, 8 * wait_count); {LET_GO}"))
        )
    };
    let finishing = |before: &str, then: &str| {
        let finish =
            "in_background(open_after_a_while, gate); clFinish(on); expect(state_of(held) == CL_COMPLETE);";
        between(&format!("on = {OUT_OF_ORDER}; {HOLD} {before}"), &format!("{then} {finish}"))
    };
    let deletion = "clFinish(on); clReleaseEvent(event); clFinish(queue);\n\
                    for (int i = 0; i < watched_count; i++) expect_deletion(watched[i]);";
    let profiled = format!(
        "require(version >= 30 || {command} != CL_COMMAND_SVM_FREE, \"OpenCL 3.0\");\n\
         on = new_queue(CL_QUEUE_PROFILING_ENABLE);"
    );
    let mut cases = vec![
        ("does its work", between("", "expect_completion(event);")),
        ("needs no event", between("event_out = NULL;", "clFinish(on);")),
        ("gives an event of its own type", between("", &format!("expect_event_of(event, on, {command});"))),
        ("waits for each event in its list", each_list("queue")),
        ("waits for its list when out of order", each_list(OUT_OF_ORDER)),
        (
            "is waited for by clFinish",
            finishing(
                "wait_count = 1; wait_list = &gate;",
                "cl_event held = event; command_after(on, NULL);",
            ),
        ),
        ("hides no earlier command from clFinish", finishing("cl_event held = command_after(on, gate);", "")),
        (
            "waits for a barrier when out of order",
            between(
                &format!("on = {OUT_OF_ORDER}; {HOLD} clEnqueueBarrierWithWaitList(on, 1, &gate, NULL);"),
                LET_GO,
            ),
        ),
        (
            "waits for an event that is released and then calls back",
            between(
                &format!(
                    "{HOLD} cl_command_queue other = new_queue(0); cl_event earlier = command_after(other, gate); clFlush(other);\n\
                     wait_count = 1; wait_list = &earlier; int *seen = new_witness();"
                ),
                &format!(
                    "clReleaseEvent(earlier); clSetEventCallback(event, CL_COMPLETE, witness_status, seen);\n\
                     {LET_GO} expect_one_call(seen, event);"
                ),
            ),
        ),
        (
            "waits for its list with no event",
            between(
                &format!("{HOLD} wait_count = 1; wait_list = &gate; event_out = NULL;"),
                &format!("event = command_after(on, NULL); {LET_GO}"),
            ),
        ),
        (
            "is waited for by a marker when out of order",
            between(
                &format!("on = {OUT_OF_ORDER}; {HOLD} wait_count = 1; wait_list = &gate;"),
                &format!("clEnqueueMarkerWithWaitList(on, 0, NULL, &event); {LET_GO}"),
            ),
        ),
        (
            "starts after what it waits for",
            between(
                &format!(
                    "{profiled} {HOLD} cl_command_queue other = new_queue(CL_QUEUE_PROFILING_ENABLE);\n\
                     cl_event earlier = command_after(other, gate); clFlush(other); wait_count = 1; wait_list = &earlier;"
                ),
                &format!(
                    "{LET_GO} expect(time_of(earlier, CL_PROFILING_COMMAND_END) <= time_of(event, CL_PROFILING_COMMAND_START));"
                ),
            ),
        ),
        ("follows the commands before it", between(&format!("{HOLD} command_after(on, gate);"), LET_GO)),
        (
            "holds back the commands after it",
            between(
                &format!("{HOLD} wait_count = 1; wait_list = &gate;"),
                &format!("event = command_after(on, NULL); {LET_GO}"),
            ),
        ),
        ("is profiled", between(&profiled, "expect_completion(event); expect_times_in_order(event);")),
    ];
    let rounds = |count: u32, before: &str, then: &str| {
        format!(
            "for (int round = 0; round < {count}; round++) {{\n{}\nwatched_host = NULL;\n}}",
            between(before, then)
        )
    };
    cases.extend(EVENT_USES.map(|(name, count, before, then)| (name, rounds(count, before, then))));
    cases.push((
        "is stamped when it is enqueued and when it runs",
        rounds(2, &format!("{profiled} {}", STAMPED[0]), STAMPED[1]),
    ));
    // One case looks at the event, so that a driver which gives one still shows its codes in the others.
    let eventless = |codes, change| block.refusal(codes, &format!("event_out = NULL; {change}"), "");
    let mut refusals = Vec::from(REFUSALS.map(|(name, codes, change)| (name, eventless(codes, change))));
    let (_, codes, change) = REFUSALS[4];
    refusals.push(("a wait list and gives no event", block.refusal(codes, change, "")));
    // A kernel may keep its arguments.
    let has_objects =
        (given.contains("new_buffer") || given.contains("new_plane")) && !given.contains("cl_kernel");
    if has_objects {
        cases.push((
            "lets go of its objects",
            format!("{}\n{deletion}", between("", "expect_completion(event);")),
        ));
        // A mapping must end first, and a migration may have nothing to do.
        if !command.contains("MAP") && !command.contains("MIGRATE") {
            let release = "int *seen = new_witness();\n\
                for (int i = 0; i < watched_count; i++) { clSetMemObjectDestructorCallback(watched[i], witness_memory, seen); clReleaseMemObject(watched[i]); }\n\
                if (*seen) expect(state_of(event) <= CL_RUNNING); expect_completion(event);";
            cases.push((
                "keeps its objects until it runs",
                format!("{given}\nkeep_busy(on);\n{call};\n{release}"),
            ));
        }
    }
    if can_block {
        // Before OpenCL 3.0, a write that blocks need only have taken its bytes.
        let then = if command.contains("WRITE") {
            "await_background(); clFinish(on);"
        } else {
            "expect(state_of(gate) == CL_COMPLETE);"
        };
        let before = format!(
            "{HOLD} wait_count = 1; wait_list = &gate; is_blocking = CL_TRUE; in_background(open_after_a_while, gate);"
        );
        cases.push(("blocks until it is done", between(&before, then)));
        let before = format!(
            "on = new_queue(device_info(CL_DEVICE_QUEUE_PROPERTIES) & round); {HOLD} is_blocking = CL_TRUE; if (round % 3 == 0) event_out = NULL;\n\
             if (round % 2) {{ wait_count = 1; wait_list = list_of(held_by(gate, round == 3), NULL); }} else command_after(on, gate);\n\
             in_background(open_soon, gate);"
        );
        let then = format!(
            "if (version >= {}) expect(state_of(gate) == CL_COMPLETE); else clFinish(on); await_background();",
            if command.contains("WRITE") { 30 } else { 10 }
        );
        cases.push(("blocks on each kind of queue", rounds(4, &before, &then)));
        let change = "is_blocking = CL_TRUE; wait_count = 1; wait_list = list_of(failed_event(), NULL);";
        let script =
            block.refusal("CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", change, "use_scrap_context();");
        // What is left of the context after such a command is the driver's choice.
        let end = script.rfind("expect(event").unwrap_or(script.len());
        refusals
            .push(("to block on an event that has failed", format!("{}abandon_queue();", &script[..end])));
    }
    let mut shaped = Vec::from_iter(
        shapes.iter().map(|it| (format!("keeps its place with {}", it[0]), in_shape(block, command, *it))),
    );
    shaped.extend(
        shapes.iter().filter(|_| has_objects).map(|it| {
            (format!("lets go of its objects with {}", it[0]), lets_go_in_shape(block, command, *it))
        }),
    );
    block.cases.extend(shaped);
    block.cases.extend(cases.into_iter().map(|(name, script)| (name.to_owned(), script)));
    block.shared_cases.extend(refusals.into_iter().map(|(name, script)| (format!("refuses {name}"), script)));
}
