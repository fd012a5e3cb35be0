//! An argument's data from another file: numbers as text, a PNG picture, or bytes as they lie in memory.

use std::path::{Path, PathBuf};

use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::sequence::delimited;

use super::types::Type;
use super::words::{ValueResult, Words};
use crate::format::context::Context;
use crate::format::diagnostic::abbreviated;
use crate::format::picture::{PngFile, TEXEL_BYTES};
use crate::format::text;
use crate::value::{Scalar, literal};

pub enum FileData {
    Numbers(Vec<u64>),
    /// A picture has its width and height.
    Raw(Vec<u8>, Option<[u64; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DataFormat {
    Text,
    Png,
    Raw,
}

impl DataFormat {
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt" | "csv" | "tsv") => Self::Text,
            Some("png") => Self::Png,
            _ => Self::Raw,
        }
    }
}

/// One word, or any text in double quotes. It starts from the test's folder.
pub fn path(context: &Context, words: &mut Words) -> ValueResult<PathBuf> {
    let quoted = words.take_with(delimited(char('"'), take_till(|c| c == '"'), char('"')));
    Ok(context.folder().join(quoted.map_or_else(|| words.word("a file's name"), Ok)?))
}

pub fn read(context: &mut Context, words: &mut Words, element: &Type) -> ValueResult<FileData> {
    let path = path(context, words)?;
    let span = words.span();
    context.spend(path.metadata().map_or(0, |it| it.len()), &span)?;
    let bytes = context.read(&path, &span)?;
    let bad = |cause: String| words.error(format!("{}: {cause}", path.display()));
    let data = match DataFormat::of(&path) {
        DataFormat::Raw => FileData::Raw(bytes, None),
        DataFormat::Text => {
            let numbers = numbers(&text::decode(&bytes), element).map_err(bad)?;
            context.spend(size_of_val(&*numbers) as u64, &span)?;
            FileData::Numbers(numbers)
        }
        DataFormat::Png if element.layout.size() != TEXEL_BYTES => {
            return Err(bad(format!(
                "a PNG file gives pixels of 4 bytes, which `{}` is not",
                element.layout.name()
            )));
        }
        DataFormat::Png => {
            let picture = PngFile::open(&bytes).map_err(bad)?;
            context.spend(picture.byte_size() as u64, &span)?;
            let extent = picture.extent();
            FileData::Raw(picture.texels().map_err(bad)?, Some(extent))
        }
    };
    match &data {
        FileData::Numbers(numbers) if numbers.is_empty() => Err(bad("it holds no numbers".to_owned())),
        _ => Ok(data),
    }
}

/// As a spreadsheet or a script writes them. A first row with no number in it is a header.
fn numbers(text: &str, element: &Type) -> Result<Vec<u64>, String> {
    let (mut bits, mut is_first_row, mut is_all_pairs) = (Vec::new(), true, true);
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default();
        let is_separator = |c: char| c.is_whitespace() || ",;\"".contains(c);
        let cells = Vec::from_iter(line.split(is_separator).filter(|cell| !cell.is_empty()));
        let is_word = |cell: &&str| cell.starts_with(char::is_alphabetic) && literal::real(cell).is_err();
        if cells.is_empty() || (std::mem::take(&mut is_first_row) && cells.iter().all(is_word)) {
            continue;
        }
        // In `1,5;2,5` and in `"1,5"`, the commas do not part whole cells.
        let is_broken = |field: &str| {
            field.matches('"').count() == 1 || field.trim_matches(is_separator).contains(is_separator)
        };
        if line.contains(',') && line.split(',').any(is_broken) {
            return Err(format!(
                "line {number} has commas beside another separator, so they may be decimal commas; write 1.5"
            ));
        }
        if line.trim_matches(is_separator).split([',', ';']).any(|cell| cell.trim().is_empty()) {
            return Err(format!("line {number} has an empty cell between two numbers"));
        }
        is_all_pairs &= cells.len() == 2 && line.contains(',') && !line.contains(['.', ' ']);
        for cell in cells {
            let scalar = element.layout.scalar_at(bits.len());
            // A spreadsheet pads with zeros, and means no octal by it.
            let is_padded = !scalar.is_float()
                && cell
                    .trim_start_matches('-')
                    .strip_prefix('0')
                    .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
            let read_as = if element.is_generic() && !scalar.is_float() { Scalar::Long } else { scalar };
            let cause = match literal::parse(read_as, cell) {
                _ if is_padded => "a leading 0 could mean octal; leave it out".to_owned(),
                Ok(value) if !value.wrapped => {
                    bits.push(scalar.wrap(value.bits));
                    continue;
                }
                Ok(_) => "it does not fit".to_owned(),
                Err(error) => error.to_string(),
            };
            return Err(format!(
                "on line {number}, `{}` is not a valid {scalar}: {cause}",
                abbreviated(cell)
            ));
        }
    }
    if is_all_pairs && !bits.is_empty() && element.has_floats && element.layout.lanes().len() == 1 {
        return Err(
            "each line is two whole numbers with a comma, which may be a decimal comma; write 1.5, or 1, 5"
                .to_owned(),
        );
    }
    Ok(bits)
}
