//! Rewrites a pattern for `regcomp`: an extended expression over UTF-8 bytes, for `REG_NEWLINE`,
//! with glibc's anchors.

use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind, Look, Repetition};
use regex_syntax::utf8::Utf8Sequences;

/// A class that takes more sequences than this beyond ASCII, as `\w` does, keeps only its ASCII.
const MOST_SEQUENCES: usize = 32;

pub fn translate(pattern: &str) -> Option<Vec<u8>> {
    expression(&regex_syntax::parse(pattern).ok()?)
}

fn expression(hir: &Hir) -> Option<Vec<u8>> {
    let all = |parts: &[Hir]| parts.iter().map(expression).collect::<Option<Vec<_>>>();
    Some(match hir.kind() {
        HirKind::Empty => b"()".to_vec(),
        // A log holds no NUL, and a C string cannot.
        HirKind::Literal(text) if text.0.contains(&0) => return None,
        HirKind::Literal(text) => text.0.iter().flat_map(|&byte| literal(byte)).collect(),
        HirKind::Class(Class::Unicode(class)) => characters(class)?,
        HirKind::Class(Class::Bytes(class)) => characters(&class.to_unicode_class()?)?,
        HirKind::Look(look) => anchor(*look)?.into(),
        HirKind::Capture(capture) => expression(&capture.sub)?,
        HirKind::Concat(parts) => all(parts)?.concat(),
        HirKind::Alternation(parts) => group(&all(parts)?),
        HirKind::Repetition(Repetition { min, max, sub, .. }) => {
            let times = match (min, max) {
                (0, None) => "*".to_owned(),
                (_, None) => format!("{{{min},}}"),
                (_, Some(max)) => format!("{{{min},{max}}}"),
            };
            [group(&[expression(sub)?]), times.into()].concat()
        }
    })
}

fn group(alternatives: &[Vec<u8>]) -> Vec<u8> {
    [&b"("[..], &alternatives.join(&b'|'), b")"].concat()
}

fn literal(byte: u8) -> Vec<u8> {
    if br"\.[]()*+?{}|^$".contains(&byte) { vec![b'\\', byte] } else { vec![byte] }
}

fn anchor(look: Look) -> Option<&'static str> {
    Some(match look {
        Look::Start => r"\`",
        Look::End => r"\'",
        Look::StartLF | Look::StartCRLF => "^",
        Look::EndLF | Look::EndCRLF => "$",
        Look::WordAscii | Look::WordUnicode => r"\b",
        Look::WordAsciiNegate | Look::WordUnicodeNegate => r"\B",
        Look::WordStartAscii | Look::WordStartUnicode => r"\<",
        Look::WordEndAscii | Look::WordEndUnicode => r"\>",
        _ => return None,
    })
}

fn characters(class: &ClassUnicode) -> Option<Vec<u8>> {
    let ranges = || class.ranges().iter().map(|range| (range.start(), range.end()));
    let ascii: Vec<u8> = ranges()
        .filter(|(start, end)| start.is_ascii() && *end > '\0')
        .flat_map(|(start, end)| span(start.max('\x01') as u8, end.min('\x7f') as u8))
        .collect();
    if ranges().any(|(start, end)| start <= '\u{80}' && end == char::MAX) {
        return Some([&b"["[..], &ascii, b"\xc0-\xff][\x80-\xbf]*"].concat());
    }
    let beyond = ranges().filter(|(_, end)| !end.is_ascii());
    let beyond: Vec<_> =
        beyond.flat_map(|(start, end)| Utf8Sequences::new(start.max('\u{80}'), end)).collect();
    let mut alternatives = Vec::from_iter((!ascii.is_empty()).then(|| bracket(&ascii)));
    if beyond.len() <= MOST_SEQUENCES {
        alternatives.extend(beyond.iter().map(|sequence| {
            sequence.as_slice().iter().flat_map(|bytes| bracket(&span(bytes.start, bytes.end))).collect()
        }));
    }
    if alternatives.len() > 1 { Some(group(&alternatives)) } else { alternatives.pop() }
}

fn bracket(spans: &[u8]) -> Vec<u8> {
    [b"[", spans, b"]"].concat()
}

/// Between brackets a backslash escapes nothing, but a collating symbol does.
fn span(first: u8, last: u8) -> Vec<u8> {
    let member =
        |byte: u8| if b"[]^-".contains(&byte) { vec![b'[', b'.', byte, b'.', b']'] } else { vec![byte] };
    if first == last { member(first) } else { [member(first), member(last)].join(&b'-') }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_posix_lacks_is_spelt_out() {
        let posix = |pattern| super::translate(pattern).map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(posix(r"(?i)no\.\d+").as_deref(), Some(r"[Nn][Oo]\.([0-9]){1,}"));
        assert_eq!(posix(r"^(?:ab|[\]^])\b").as_deref(), Some(r"\`(ab|[[.].]-[.^.]])\b"));
        assert_eq!(posix(r"\x00"), None);
    }
}
