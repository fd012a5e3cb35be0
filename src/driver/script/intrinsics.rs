//! What a script can call besides OpenCL and its helpers. `repro/c/library/calls.c` has their twins.

use std::ffi::CStr;
use std::slice;
use std::sync::atomic::{AtomicI32, Ordering};

use super::arena::CValue;
use super::foreign::NativeFunction;
use super::machine::{Ended, Machine};
use super::run::{call_back, locked};
use crate::script::{CType, Expression, ExpressionForm, LIBRARY, ScriptEnd, pattern_byte};

/// Those of the C library, with what each returns.
const FROM_C: [(&str, CType); 12] = [
    ("memchr", CType::CHAR.pointer()),
    ("memset", CType::POINTER),
    ("memcpy", CType::POINTER),
    ("memcmp", CType::INT),
    ("strlen", CType::SIZE),
    ("strcspn", CType::SIZE),
    ("strcmp", CType::INT),
    ("strncmp", CType::INT),
    ("strstr", CType::CHAR.pointer()),
    ("strchr", CType::CHAR.pointer()),
    ("atoi", CType::INT),
    ("usleep", CType::INT),
];

/// # Safety
/// The script must own that many bytes at `address`, or have them mapped.
unsafe fn bytes<'m>(address: u64, length: u64) -> &'m mut [u8] {
    if length == 0 {
        return &mut [];
    }
    // SAFETY: the caller has said so.
    unsafe { slice::from_raw_parts_mut(address as *mut u8, length as usize) }
}

fn text(address: u64) -> String {
    // SAFETY: a script passes a literal, or its own memory, which starts as zeroes.
    unsafe { CStr::from_ptr(address as *const _) }.to_string_lossy().into_owned()
}

fn difference(actual: &[u8], expected: &[u8]) -> Option<String> {
    let wrong = || (0..actual.len()).filter(|&at| actual[at] != expected[at]);
    let first = (actual != expected).then(|| wrong().next()).flatten()?;
    let (count, last, all) = (wrong().count(), wrong().next_back()?, actual.len());
    let (actual, expected) = (actual[first], expected[first]);
    Some(format!(
        "{count} of {all} bytes differ, from {first} to {last}; the first is {actual:#04x} and must be {expected:#04x}"
    ))
}

impl<'s> Machine<'_, 's> {
    pub fn intrinsic(
        &mut self,
        name: &str,
        written: &[Expression<'s>],
        whole: &Expression<'s>,
    ) -> Result<CValue, Ended> {
        match (name, written) {
            ("expect", [condition]) => self.expect(condition, whole),
            ("status_of", [call]) => return Ok(CValue::new(self.call(call)?.status as u64, CType::INT)),
            ("fails", [call, allowed @ ..]) => {
                let allowed: Vec<i32> = self.values(allowed)?.iter().map(|it| it.bits as i32).collect();
                self.call(call).and_then(|made| self.judge(call, &made, &allowed))
            }
            ("in_background", [Expression { form: ExpressionForm::Name(name), .. }, argument]) => {
                let helper =
                    LIBRARY.helpers.get(*name).ok_or_else(|| self.invalid("names no helper", whole))?;
                let argument = self.value(argument)?.bits;
                locked(&self.run.threads).push(std::thread::spawn(move || call_back(helper, &[argument])));
                Ok(())
            }
            _ => {
                let arguments: Vec<u64> = self.values(written)?.iter().map(|value| value.bits).collect();
                return self.plain_intrinsic(name, &arguments, whole);
            }
        }
        .map(|()| CValue::NOTHING)
    }

    fn plain_intrinsic(&self, name: &str, arguments: &[u64], whole: &Expression) -> Result<CValue, Ended> {
        let problem = match (name, arguments) {
            ("reserve", &[size]) => return Ok(CValue::new(self.reserve(size as usize), CType::POINTER)),
            ("require", &[0, what]) => return Err(self.end(ScriptEnd::Lacks(text(what)))),
            ("require", [_, _]) => return Ok(CValue::NOTHING),
            ("keep", &[handle]) => {
                locked(&self.run.references).retain(|reference| reference.1 != handle);
                return Ok(CValue::new(handle, CType::POINTER));
            }
            ("await_background", []) => {
                self.run.join_threads();
                return Ok(CValue::NOTHING);
            }
            ("count_up", &[counter]) => {
                // SAFETY: the script passes the address of an `int` of its own.
                let before =
                    unsafe { AtomicI32::from_ptr(counter as *mut i32) }.fetch_add(1, Ordering::SeqCst);
                return Ok(CValue::new((before + 1) as u64, CType::INT));
            }
            ("fill_pattern", &[address, length, seed]) => {
                // SAFETY: the script says how much it has there.
                let bytes = unsafe { bytes(address, length) };
                (0..bytes.len()).for_each(|at| bytes[at] = pattern_byte(seed as u32, at));
                return Ok(CValue::new(address, CType::POINTER));
            }
            // SAFETY: as above.
            ("expect_bytes", &[actual, expected, length]) => unsafe {
                difference(bytes(actual, length), bytes(expected, length))
            },
            ("expect_text", &[actual, expected]) => {
                let (actual, expected) = (text(actual), text(expected));
                (actual != expected).then(|| format!("the text is {actual:?} and must be {expected:?}"))
            }
            _ => {
                let known = FROM_C.iter().find(|row| row.0 == name).zip(NativeFunction::of_c_library(name));
                let (row, function) =
                    known.ok_or_else(|| self.invalid("calls nothing that is known", whole))?;
                return Ok(CValue::new(function.call(arguments), row.1));
            }
        };
        self.run.checks.fetch_add(1, Ordering::Relaxed);
        problem.map_or(Ok(CValue::NOTHING), |problem| {
            Err(self.wrong(whole, problem, None, name == "expect_bytes"))
        })
    }

    fn expect(&mut self, condition: &Expression<'s>, whole: &Expression<'s>) -> Result<(), Ended> {
        self.run.checks.fetch_add(1, Ordering::Relaxed);
        let mut problem = format!("`{}` is false", condition.text);
        let holds = match &condition.form {
            ExpressionForm::Binary(operator, sides) if operator.compares() => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                problem += &format!(": its sides are {left} and {right}");
                self.combine(*operator, left, right, condition)?
            }
            _ => self.value(condition)?,
        };
        if holds.bits != 0 { Ok(()) } else { Err(self.wrong(whole, problem, None, false)) }
    }
}
