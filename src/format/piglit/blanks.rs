//! Expected values that are left as `?`, and how a device's results are written in their place.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::data_file::{self, DataFormat};
use super::values::Direction;
use super::words::{ValueResult, Words};
use super::write::number;
use crate::format::Span;
use crate::format::context::Context;
use crate::format::text::{self, LineStarts};
use crate::plan::{CaseName, Data, ExpectationId, Line, printable};

/// More than this belong in a file of their own.
const MOST_LISTED: usize = 1 << 16;
const LINE_WIDTH: usize = 100;

/// One `?`, in one of the cases that its test gives.
pub struct Blank {
    pub span: Span,
    pub case: CaseName,
    pub expectation: ExpectationId,
    /// Where its `arg_out` starts.
    pub line: Line,
    pub(super) form: BlankForm,
    /// The output's type and size.
    pub(super) shape: Data,
    pub(super) is_hex: bool,
}

pub enum BlankForm {
    /// The value with this number.
    Value(usize),
    List,
    File(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum BlankError {
    #[error("line {0} would get more than {MOST_LISTED} values; write `? file NAME.bin`")]
    TooLong(Line),
    #[error("it is not UTF-8 text, so an edit could damage it")]
    NotPlainText,
}

pub fn admit(context: &Context, words: &Words, direction: Direction) -> ValueResult<()> {
    match direction {
        Direction::In => Err(words.error("an input needs one definite value; `?` is for `arg_out`")),
        Direction::Out if context.allows_blanks() => Ok(()),
        Direction::Out => Err(words
            .error("this expected value is still `?`")
            .with_help("write it, or take it from a device that you trust with `clcheck bless FILE`")),
    }
}

/// A `?` that stands alone or before `file PATH`, and so for a whole output.
pub fn whole(
    context: &Context,
    words: &mut Words,
    direction: Direction,
    ends_values: fn(&str) -> bool,
) -> ValueResult<Option<(Span, BlankForm)>> {
    let mut ahead = words.clone();
    if !ahead.eat("?")
        || !ahead.peek().is_none_or(|word| word.eq_ignore_ascii_case("file") || ends_values(word))
    {
        return Ok(None);
    }
    *words = ahead;
    admit(context, words, direction)?;
    let span = words.span();
    if !words.eat("file") {
        return Ok(Some((span, BlankForm::List)));
    }
    match data_file::path(context, words)? {
        path if DataFormat::of(&path) == DataFormat::Png => {
            Err(words.error("`bless` writes no PNG file; name a .bin or .txt file"))
        }
        path if path.symlink_metadata().is_ok() => {
            Err(words.error("this file exists, and `bless` replaces none; remove it first"))
        }
        path => Ok(Some((span, BlankForm::File(path)))),
    }
}

/// A test with its blanks filled in.
#[derive(Default)]
pub struct Filled {
    pub test: Vec<u8>,
    pub data_files: Vec<(PathBuf, Vec<u8>)>,
    /// Each line that has changed, as it was and as it is.
    pub changes: Vec<(Line, String, String)>,
}

/// Gives each blank, in file order, its values from the bytes of its output. Above each `arg_out` goes a
/// comment that names `source`. Every other byte of `original` stays.
pub fn fill_blanks(original: &[u8], results: &[(&Blank, &[u8])], source: &str) -> Result<Filled, BlankError> {
    let decoded = text::decode(original);
    let marks = Vec::from_iter((0..original.len()).filter(|&at| original[at] == b'?'));
    if original.contains(&0) || decoded.matches('?').count() != marks.len() {
        return Err(BlankError::NotPlainText);
    }
    let marks: BTreeMap<usize, usize> = decoded.match_indices('?').map(|it| it.0).zip(marks).collect();
    let is_break =
        |at: usize| original[at] == b'\n' || (original[at] == b'\r' && original.get(at + 1) != Some(&b'\n'));
    let starts = Vec::from_iter(
        [0].into_iter().chain((0..original.len()).filter(|&at| is_break(at)).map(|at| at + 1)),
    );
    let ending = ["\r\n", "\n", "\r"]
        .into_iter()
        .find(|it| original[..starts[1]].ends_with(it.as_bytes()))
        .unwrap_or("\n");
    let (lines, mut filled) = (LineStarts::new(&decoded), Filled::default());

    // By line: each range of the original that gives way, with its new text.
    let mut edits: BTreeMap<Line, Vec<(Span, String)>> = BTreeMap::new();
    let note = format!("# blessed on {}{ending}", printable(source).replace(['*', '\\', '\n'], " "));
    for &(blank, bytes) in results {
        let start = starts[blank.line.0 - 1];
        edits.entry(blank.line).or_insert_with(|| vec![(start..start, note.clone())]);
        let at = *marks.get(&blank.span.start).ok_or(BlankError::NotPlainText)?;
        let edit = match &blank.form {
            BlankForm::Value(index) => (at..at + 1, blank.words(bytes, *index..index + 1, false).concat()),
            BlankForm::List if blank.shape.value_count() > MOST_LISTED => {
                return Err(BlankError::TooLong(blank.line));
            }
            BlankForm::List => {
                let words = blank.words(bytes, 0..blank.shape.value_count(), blank.is_hex);
                let column = blank.span.start - lines.start_of(lines.line_of(blank.span.start));
                (at..at + 1, wrapped(&words, column).replace('\n', ending))
            }
            BlankForm::File(path) => {
                filled.data_files.push((path.clone(), blank.file_contents(DataFormat::of(path), bytes)));
                (at..at + 1 + usize::from(original.get(at + 1) == Some(&b' ')), String::new())
            }
        };
        edits.entry(lines.line_of(blank.span.start)).or_default().push(edit);
    }
    let mut copied = 0;
    for (line, edits) in edits {
        let (start, end) = (starts[line.0 - 1], starts.get(line.0).copied().unwrap_or(original.len()));
        filled.test.extend(&original[copied..start]);
        let (new_start, mut from) = (filled.test.len(), start);
        for (range, text) in edits {
            filled.test.extend(original[from..range.start].iter().chain(text.as_bytes()));
            from = range.end;
        }
        filled.test.extend(&original[from..end]);
        filled.changes.push((
            line,
            text::decode(&original[start..end]),
            text::decode(&filled.test[new_start..]),
        ));
        copied = end;
    }
    filled.test.extend(&original[copied..]);
    Ok(filled)
}

impl Blank {
    /// The values with these numbers, as a list has them.
    fn words(&self, bytes: &[u8], range: std::ops::Range<usize>, is_hex: bool) -> Vec<String> {
        let layout = &self.shape.layout;
        let word = |index: usize| {
            let (element, lane) =
                (index / layout.lanes().len(), layout.lanes()[index % layout.lanes().len()]);
            let bits = lane.scalar.load(&bytes[element * layout.size() + lane.offset..]);
            // A payload is lost. The run that follows shows whether it counts, and whether it was poison.
            if is_hex {
                format!("{bits:02x}")
            } else {
                number(lane.scalar, bits).unwrap_or_else(|| "nan".to_owned())
            }
        };
        range.map(word).collect()
    }

    fn file_contents(&self, format: DataFormat, bytes: &[u8]) -> Vec<u8> {
        if format != DataFormat::Text {
            return bytes.to_vec();
        }
        let words = self.words(bytes, 0..self.shape.value_count(), false);
        words
            .chunks(self.shape.layout.lanes().len())
            .flat_map(|row| (row.join(", ") + "\n").into_bytes())
            .collect()
    }
}

/// The first word starts at `column`.
fn wrapped(words: &[String], mut column: usize) -> String {
    let mut text = String::new();
    for word in words {
        if column + word.len() > LINE_WIDTH {
            text += "\\\n    ";
            column = 4;
        }
        text.extend([word, " "]);
        column += word.len() + 1;
    }
    text.trim_end().to_owned()
}
