//! Makes a script's OpenCL calls: logs each, judges its status, and keeps count of what it leaves to release.

use std::sync::atomic::Ordering;

use opencl3::error_codes::{CL_SUCCESS, error_text};

use super::arena::{CValue, Lvalue};
use super::foreign::NativeFunction;
use super::machine::{Ended, Machine};
use super::run::{GLOBALS, locked};
use crate::script::{CType, EntryPoint, Expression, ExpressionForm, Returns, ScriptEnd, WrongAnswer};

/// What a status is before the driver sets it.
const UNSET: i32 = 0x0dcd_cdcd;

pub struct MadeCall<'s> {
    pub entry: EntryPoint<'s>,
    pub result: CValue,
    pub status: i32,
}

fn status_name(status: i32) -> String {
    match error_text(status) {
        _ if status == UNSET => "no status".to_owned(),
        name if name.starts_with("CL_") => name.to_owned(),
        _ => status.to_string(),
    }
}

impl<'s> Machine<'_, 's> {
    pub fn call_that_must_succeed(&mut self, call: &Expression<'s>) -> Result<CValue, Ended> {
        let made = self.call(call)?;
        self.judge(call, &made, &[CL_SUCCESS]).map(|()| made.result)
    }

    pub fn judge(&self, call: &Expression, made: &MadeCall, allowed: &[i32]) -> Result<(), Ended> {
        self.run.checks.fetch_add(1, Ordering::Relaxed);
        let (MadeCall { entry, result, status }, succeeded) = (made, made.status == CL_SUCCESS);
        // A link that fails may still give a program, for its log.
        let is_consistent = matches!(entry.returns(), Returns::Status | Returns::Address)
            || (result.bits != 0) == succeeded
            || (entry.0 == "clLinkProgram" && !succeeded);
        if allowed.contains(status) && is_consistent {
            return Ok(());
        }
        let problem = match is_consistent {
            true => format!(
                "it must give {}",
                Vec::from_iter(allowed.iter().map(|&it| status_name(it))).join(" or ")
            ),
            false => format!("its result is {}NULL", if succeeded { "" } else { "not " }),
        };
        let problem = format!("{} gave {}, and {problem}", entry.0, status_name(*status));
        Err(self.wrong(call, problem, Some(*status), succeeded && entry.0.starts_with("clEnqueue")))
    }

    pub fn wrong(
        &self,
        check: &Expression,
        problem: String,
        status: Option<i32>,
        may_have_spoilt_memory: bool,
    ) -> Ended {
        let (check, within) = (one_line(check.text), self.within.map(one_line));
        self.end(ScriptEnd::Wrong(WrongAnswer {
            check,
            within,
            problem,
            unshrunk_problem: None,
            status,
            may_have_spoilt_memory,
        }))
    }

    pub fn call(&mut self, call: &Expression<'s>) -> Result<MadeCall<'s>, Ended> {
        let ExpressionForm::Call(name, written) = &call.form else {
            return Err(self.invalid("is no call", call));
        };
        let (entry, values) = (EntryPoint(name), self.values(written)?);
        if self.run.end.get().is_some() {
            return Err(Ended);
        } else if entry.since() > self.run.version {
            return Err(self.end(ScriptEnd::Lacks(format!("OpenCL {}", entry.since()))));
        }
        let is_news = |(written, value): &(&Expression, &CValue)| {
            let is_plain = written.text.starts_with(|c: char| !c.is_lowercase() && c != '(');
            !is_plain && (value.kind.target().is_none() || value.bits == 0)
        };
        let notes =
            written.iter().zip(&values).filter(is_news).map(|(it, value)| format!("{} = {value}", it.text));
        let arguments: Vec<u64> = values.iter().map(|value| value.bits).collect();
        self.make(entry, &arguments, call.text, notes.collect())
    }

    fn function_of(&self, entry: EntryPoint, call: &str) -> Result<NativeFunction, Ended> {
        if entry.extension_parameters().is_none() {
            let missing = || self.end(ScriptEnd::Lacks(format!("an ICD loader that has {}", entry.0)));
            return NativeFunction::of_loader(entry.0).ok_or_else(missing);
        }
        NativeFunction::of_extension(GLOBALS["platform"].load().bits, entry.0).ok_or_else(|| {
            let problem =
                format!("the platform has no address for {}, though its extension is listed", entry.0);
            self.end(ScriptEnd::Wrong(WrongAnswer { check: one_line(call), problem, ..Default::default() }))
        })
    }

    fn make<'e>(
        &self,
        entry: EntryPoint<'e>,
        arguments: &[u64],
        text: &str,
        mut notes: Vec<String>,
    ) -> Result<MadeCall<'e>, Ended> {
        let function = self.function_of(entry, text)?;
        let line = |notes: &[String]| match notes {
            [] => one_line(&format!("{text};")),
            notes => one_line(&format!("{text}; // {}", notes.join(", "))),
        };
        let gives_pointer = matches!(entry.returns(), Returns::Object | Returns::Mapping);
        let told =
            arguments.last().filter(|&&it| gives_pointer && it != 0).map(|&it| Lvalue::at(it, CType::INT));
        told.inspect(|status| status.store(UNSET as u64));

        let number = locked(&self.run.log).as_mut().map(|log| log.begin(&line(&notes)));
        let bits = function.call(arguments);
        let (result, status) = match entry.returns() {
            Returns::Status => (CValue::new(bits, CType::INT), bits as i32),
            Returns::Address => (CValue::new(bits, CType::POINTER), CL_SUCCESS),
            Returns::Object | Returns::Mapping => {
                let untold = if bits == 0 { UNSET } else { CL_SUCCESS };
                (CValue::new(bits, CType::POINTER), told.map_or(untold, |status| status.load().bits as i32))
            }
        };
        notes.extend((status != CL_SUCCESS).then(|| format!("gave {}", status_name(status))));
        if let Some((log, number)) = locked(&self.run.log).as_mut().zip(number) {
            // A helper's questions would bury the calls that matter.
            let is_aside = self.within.is_some() && status == CL_SUCCESS && entry.0.starts_with("clGet");
            if is_aside && log.count() == number + 1 {
                log.rewind(number)
            } else {
                log.end(number, &line(&notes))
            }
        }
        if status == CL_SUCCESS || (entry.0 == "clLinkProgram" && bits != 0) {
            self.count_references(entry, arguments, bits);
        }
        Ok(MadeCall { entry, result, status })
    }

    fn count_references(&self, entry: EntryPoint, arguments: &[u64], result: u64) {
        let (first, mut references) = (arguments.first().copied().unwrap_or(0), locked(&self.run.references));
        let event =
            entry.event_from_end().and_then(|at| arguments.iter().nth_back(at)).filter(|&&it| it != 0);
        let gained = match event {
            Some(&event) => Some(("clReleaseEvent", Lvalue::at(event, CType::POINTER).load().bits)),
            None if entry.returns() == Returns::Object => entry.release().zip(Some(result)),
            None if entry.0.starts_with("clRetain") => entry.release().zip(Some(first)),
            None => None,
        };
        references.extend(gained.filter(|reference| reference.1 != 0));
        if let Some(at) = references.iter().rposition(|&reference| reference == (entry.0, first)) {
            references.remove(at);
        }
        match entry.0 {
            "clCreateUserEvent" => locked(&self.run.unset_user_events).push(result),
            "clSetUserEventStatus" => locked(&self.run.unset_user_events).retain(|&event| event != first),
            _ => {}
        }
    }

    /// Lets held commands go, waits for them, and releases what the script has left.
    pub fn release_everything(&mut self) {
        // The log keeps the calls that led to a failure, unless one of these is the last.
        let length = locked(&self.run.log).as_ref().map_or(0, |log| log.count());
        let (unset, references) =
            (locked(&self.run.unset_user_events).clone(), locked(&self.run.references).clone());
        let held =
            references.iter().filter(|it| unset.contains(&it.1)).map(|it| ("clSetUserEventStatus", it.1));
        let queues =
            references.iter().filter(|it| it.0 == "clReleaseCommandQueue").map(|it| ("clFinish", it.1));
        for (name, handle) in held.chain(queues).chain(references.iter().rev().copied()) {
            let text = format!("{name}(/* one that the case has left */)");
            let made = self.make(EntryPoint(name), &[handle, 0], &text, Vec::new());
            if let Ok(MadeCall { status: status @ ..0, .. }) = made
                && name.starts_with("clRelease")
            {
                let problem = format!("{name} gave {}, and it must give CL_SUCCESS", status_name(status));
                self.end(ScriptEnd::Wrong(WrongAnswer {
                    check: text,
                    problem,
                    status: Some(status),
                    ..Default::default()
                }));
            }
            locked(&self.run.log).iter_mut().for_each(|log| log.rewind(length));
        }
    }
}

fn one_line(text: &str) -> String {
    console::truncate_str(&Vec::from_iter(text.split_whitespace()).join(" "), 360, "...").into_owned()
}
