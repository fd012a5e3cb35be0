//! Leaves a backtrace when the driver crashes or hangs, with the unwinder that the program is linked
//! with. It runs in signal handlers, so it allocates nothing. Symbols are the supervisor's business.

use std::ffi::{c_int, c_void};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::time::{Duration, Instant};
use std::{mem, ptr, thread};

use crate::protocol::trace::{INTERRUPTED, RETURN};

const FAULTS: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGABRT];
/// Mesa's threads block every signal but this one and the faults.
const SAMPLE: c_int = libc::SIGSYS;
const MOST_FRAMES: usize = 64;
/// The unwinder may wait for ever on a lock that the crashed code holds.
const PATIENCE_SECONDS: u32 = 1;

static FILE: OnceLock<File> = OnceLock::new();
/// The thread that faulted first, and its signal.
static FAULTING_THREAD: AtomicI32 = AtomicI32::new(0);
static FAULT: AtomicI32 = AtomicI32::new(0);
static IS_SAMPLED: AtomicBool = AtomicBool::new(false);

type Visitor = extern "C" fn(*mut c_void, *mut c_void) -> c_int;

unsafe extern "C" {
    fn _Unwind_Backtrace(visit: Visitor, state: *mut c_void) -> c_int;
    fn _Unwind_GetIPInfo(context: *mut c_void, is_interrupted: *mut c_int) -> usize;
}

/// Call it before the driver is loaded, so that the driver's own handlers come first.
pub fn trace_faults(file: File) {
    // SAFETY: the name is a C string, and the result is only compared.
    let has_sanitizer =
        !unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"__sanitizer_print_stack_trace".as_ptr()) }.is_null();
    // A sanitizer's own handlers say more.
    if has_sanitizer || FILE.set(file).is_err() {
        return;
    }
    let stack = Vec::leak(vec![0_u8; 256 << 10]);
    let stack = libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.len() };
    // SAFETY: the memory is leaked, so it lasts as long as the thread.
    unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
    FAULTS.into_iter().for_each(|signal| handle(signal, on_fault));
}

/// LLVM takes SIGABRT over and does not pass it on.
pub fn reclaim_aborts() {
    if FILE.get().is_some() {
        handle(libc::SIGABRT, on_fault);
    }
}

/// Traces a thread that is running or, if all are waiting, the one that called the driver.
pub fn trace_hang() {
    let own = thread_id();
    let is_running = |id: &c_int| {
        let status = fs::read_to_string(format!("/proc/self/task/{id}/stat")).unwrap_or_default();
        *id != own && status.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with('R'))
    };
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let process = std::process::id() as c_int;
    let chosen = threads.filter_map(|it| it.file_name().to_str()?.parse().ok()).find(is_running);
    handle(SAMPLE, on_sample);
    // SAFETY: it only sends a signal, which has a handler, to a thread of this process.
    unsafe { libc::syscall(libc::SYS_tgkill, process, chosen.unwrap_or(process), SAMPLE) };
    let start = Instant::now();
    while !IS_SAMPLED.load(Ordering::Acquire) && start.elapsed().as_secs() < PATIENCE_SECONDS.into() {
        thread::sleep(Duration::from_millis(1));
    }
}

fn thread_id() -> c_int {
    // SAFETY: the call has no arguments and cannot fail.
    unsafe { libc::syscall(libc::SYS_gettid) as c_int }
}

fn handle(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: zeroes are an action with an empty mask, and each handler here keeps to what a handler may do.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (handler as usize, libc::SA_ONSTACK | libc::SA_NODEFER);
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

extern "C" fn on_fault(signal: c_int) {
    let own = thread_id();
    match FAULTING_THREAD.compare_exchange(0, own, Ordering::AcqRel, Ordering::Acquire) {
        Ok(_) => {
            FAULT.store(signal, Ordering::Release);
            handle(libc::SIGALRM, die_of_fault);
            // SAFETY: it only starts a timer.
            unsafe { libc::alarm(PATIENCE_SECONDS) };
            write_trace();
        }
        // The unwinder itself has faulted.
        Err(first) if first == own => {}
        Err(_) => thread::sleep(Duration::from_secs(PATIENCE_SECONDS.into())),
    }
    die_of_fault(signal);
}

/// The process ends as it would have with no handler.
extern "C" fn die_of_fault(_: c_int) {
    let signal = FAULT.load(Ordering::Acquire);
    // SAFETY: these calls are safe in a handler, and the set is initialised before it is used.
    unsafe {
        let mut none: libc::sigset_t = mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::signal(signal, libc::SIG_DFL);
        libc::pthread_sigmask(libc::SIG_SETMASK, &none, ptr::null_mut());
        libc::raise(signal);
    }
}

extern "C" fn on_sample(_: c_int) {
    write_trace();
    IS_SAMPLED.store(true, Ordering::Release);
}

/// Each frame is written as it is found, so that a damaged stack gives as many as it can.
fn write_trace() {
    extern "C" fn visit(context: *mut c_void, count: *mut c_void) -> c_int {
        let mut is_interrupted = 0;
        // SAFETY: the unwinder gives its own context, and the counter that is passed to it below.
        let (address, count) =
            unsafe { (_Unwind_GetIPInfo(context, &mut is_interrupted), &mut *count.cast::<usize>()) };
        *count += 1;
        let mark = if is_interrupted == 0 { RETURN } else { INTERRUPTED };
        let is_written = FILE.get().is_some_and(|mut file| writeln!(file, "{mark}{address:x}").is_ok());
        c_int::from(!is_written || *count == MOST_FRAMES)
    }
    let (Some(mut file), Ok(mut maps)) = (FILE.get(), File::open("/proc/self/maps")) else { return };
    let mut piece = [0; 1024];
    while let Ok(count @ 1..) = maps.read(&mut piece) {
        let _ = file.write_all(&piece[..count]);
    }
    // SAFETY: `visit` takes the counter for what it is, and that outlives the call.
    unsafe { _Unwind_Backtrace(visit, ptr::from_mut(&mut 0_usize).cast()) };
}
