//! Where a worker was when it died, as it leaves that for the supervisor: the lines of
//! `/proc/self/maps`, and then an address on each line, from the innermost frame outwards.

use std::path::Path;

/// Before the address at which a signal interrupted the code.
pub const INTERRUPTED: char = '!';
/// Before an address that a call would have returned to.
pub const RETURN: char = '<';

/// A line of `/proc/self/maps` that is about a file.
pub struct Mapping<'t> {
    start: u64,
    end: u64,
    offset: u64,
    pub is_code: bool,
    pub path: &'t Path,
}

impl<'t> Mapping<'t> {
    pub fn all(maps: &'t str) -> impl Iterator<Item = Self> {
        maps.lines().filter_map(|line| {
            let mut fields = line.split(' ');
            let ((start, end), rights) = (fields.next()?.split_once('-')?, fields.next()?);
            let (offset, path) = (hex(fields.next()?)?, Path::new(&line[line.find('/')?..]));
            Some(Self { start: hex(start)?, end: hex(end)?, offset, is_code: rights.contains('x'), path })
        })
    }
}

fn hex(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok()
}

/// For each frame, its file and its address from where that was loaded. Generated code has neither.
pub struct RawTrace<'t>(pub Vec<Option<(&'t Path, u64)>>);

impl<'t> RawTrace<'t> {
    pub fn parse(text: &'t str) -> Self {
        let mappings: Vec<_> = Mapping::all(text).collect();
        let place = |address: u64| {
            let at = mappings.iter().position(|it| (it.start..it.end).contains(&address))?;
            let first = mappings[..=at].iter().rfind(|it| it.path == mappings[at].path && it.offset == 0)?;
            Some((first.path, address.checked_sub(first.start)?))
        };
        // What is further in than the outermost signal belongs to handlers, ours or the driver's.
        let frames = text.rfind(&format!("\n{INTERRUPTED}")).map_or("", |at| &text[at + 1..]);
        let address = |line: &str| match line.strip_prefix(RETURN) {
            Some(digits) => hex(digits)?.checked_sub(1),
            None => hex(line.strip_prefix(INTERRUPTED)?),
        };
        Self(frames.lines().filter_map(address).map(place).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_start_at_the_outermost_signal_and_count_from_their_library() {
        let text = "1000-2000 r--p 00000000 08:01 7 /a b/lib.so\n3000-4000 r-xp 00001000 08:01 7   /a b/lib.so\n\
                    5000-6000 rwxp 00000000 00:00 0\n<3001\n!3002\n<3003\n!5004\n<3005\n<zz\n";
        assert_eq!(RawTrace::parse(text).0, [None, Some((Path::new("/a b/lib.so"), 0x2004))]);
        assert!(RawTrace::parse("<3001\n").0.is_empty());
    }
}
