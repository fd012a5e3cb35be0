//! A script's last calls, in memory that the worker shares with the supervisor. Each is written before
//! it is made, so the log names the call that a lost worker was in.

const SLOTS: usize = 40;
const SLOT_BYTES: usize = 384;
/// A slot starts with whether its call has returned, and its text ends with a NUL.
const TEXT: usize = 1;
const COUNTER_BYTES: usize = size_of::<u64>();

pub struct CallLog<'w>(pub &'w mut [u8]);

pub struct LoggedCall {
    pub text: String,
    pub has_returned: bool,
}

impl CallLog<'_> {
    pub const BYTES: usize = COUNTER_BYTES + SLOTS * SLOT_BYTES;

    pub fn count(&self) -> u64 {
        self.0.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
    }

    /// Forgets the calls from this number on.
    pub fn rewind(&mut self, count: u64) {
        self.0[..COUNTER_BYTES].copy_from_slice(&count.to_le_bytes());
    }

    fn slot(&mut self, number: u64) -> &mut [u8] {
        &mut self.0[COUNTER_BYTES + (number % SLOTS as u64) as usize * SLOT_BYTES..][..SLOT_BYTES]
    }

    /// Returns the call's number.
    pub fn begin(&mut self, text: &str) -> u64 {
        let number = self.count();
        self.write(number, text, false);
        self.rewind(number + 1);
        number
    }

    pub fn end(&mut self, number: u64, text: &str) {
        if self.count().saturating_sub(number) <= SLOTS as u64 {
            self.write(number, text, true);
        }
    }

    fn write(&mut self, number: u64, text: &str, has_returned: bool) {
        let (slot, length) = (self.slot(number), text.floor_char_boundary(SLOT_BYTES - TEXT - 1));
        slot[0] = has_returned.into();
        slot[TEXT..][..length].copy_from_slice(&text.as_bytes()[..length]);
        slot[TEXT + length] = 0;
    }

    /// The oldest first.
    pub fn calls(&mut self) -> Vec<LoggedCall> {
        let count = self.count();
        let read = |number| {
            let slot = self.slot(number);
            let text = slot[TEXT..].split(|&byte| byte == 0).next().unwrap_or_default();
            LoggedCall { text: String::from_utf8_lossy(text).into_owned(), has_returned: slot[0] != 0 }
        };
        (count.saturating_sub(SLOTS as u64)..count).map(read).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_calls_are_kept_with_the_one_that_never_returned() {
        let mut memory = vec![0; CallLog::BYTES];
        let mut log = CallLog(&mut memory);
        for number in 0..100 {
            let call = log.begin(&"é".repeat(500));
            log.end(call, &number.to_string());
        }
        log.begin("lost");
        let calls: Vec<_> = log.calls().into_iter().map(|it| (it.text, it.has_returned)).collect();
        assert_eq!(
            (calls.len(), &calls[0], &calls[SLOTS - 1]),
            (SLOTS, &("61".into(), true), &("lost".into(), false))
        );
    }
}
