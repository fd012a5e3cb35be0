//! The keys that say what a test's kernels must print.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while_m_n};
use nom::character::complete::char;
use nom::combinator::{all_consuming, value};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::keys::Key;
use super::sections::Section;
use super::words::{KeyLine, ValueResult};
use crate::format::context::Context;
use crate::plan::limits::{CAPTURED_BYTES, describe_bytes};
use crate::plan::{LineOrder, Printed};

const MOST_TEXTS: usize = 64;

pub fn printed(context: &mut Context, test: &Section) -> Option<Printed> {
    let order_entry = test.entry(Key::PrintfOrder);
    let entries = test.entries.iter().filter(|it| matches!(it.key, Key::ExpectPrintf | Key::OrPrintf));
    let entries = Vec::from_iter(entries);
    let Some(&first) = entries.first().filter(|it| it.key == Key::ExpectPrintf) else {
        let stray = entries.first().copied().or(order_entry)?;
        context.report(stray.error(format!("`{}` needs an `expect_printf`", stray.key)));
        return None;
    };
    let orders = [("written", LineOrder::AsWritten), ("any", LineOrder::Any)];
    let order =
        order_entry.and_then(|entry| context.keep(entry.parse(|words| words.choice("order", &orders))));
    let texts = all_texts(&entries);
    let (line, texts) = (context.line(&first.key_span), context.keep(texts).unwrap_or(vec![Vec::new()]));
    let spent = context.spend(texts[1..].iter().map(|it| it.len() as u64).sum(), &first.span());
    context.keep(spent);
    Some(Printed { line, texts, order: order.unwrap_or(LineOrder::AsWritten) })
}

/// Each way to take one text from each `expect_printf` or the `or_printf` entries after it.
fn all_texts(entries: &[&KeyLine]) -> ValueResult<Vec<Vec<u8>>> {
    let mut texts = vec![Vec::new()];
    for choices in entries.chunk_by(|_, next| next.key == Key::OrPrintf) {
        if texts.len() * choices.len() > MOST_TEXTS {
            return Err(choices[0].error(format!("the choices of a test come to at most {MOST_TEXTS} texts")));
        }
        let earlier = texts.len();
        (1..choices.len()).for_each(|_| texts.extend_from_within(..earlier));
        for (choice, texts) in choices.iter().zip(texts.chunks_mut(earlier)) {
            let piece = text(choice)?;
            if texts.iter().any(|text| text.len() + piece.len() > CAPTURED_BYTES) {
                let most = describe_bytes(CAPTURED_BYTES as u64);
                return Err(choice.error(format!("a test can expect at most {most} of output")));
            }
            texts.iter_mut().for_each(|text| text.extend(&piece));
        }
    }
    Ok(texts)
}

/// A bare value is one line. A quoted one is taken to the byte.
fn text(entry: &KeyLine) -> ValueResult<Vec<u8>> {
    let written = entry.value();
    // A bare line in such quotes would be expected with them, and the driver blamed.
    if written.starts_with(['\u{201c}', '\u{201d}', '\u{201e}']) {
        entry.plain_text()?;
    }
    if !written.starts_with('"') {
        return Ok(format!("{written}\n").into_bytes());
    }
    quoted(written).map(|(_, bytes)| bytes).map_err(|_| {
        entry
            .error("this is not one quoted string")
            .with_help(r#"the escapes are \n, \t, \\, \" and \xHH; write `#` as \x23"#)
    })
}

fn quoted(input: &str) -> IResult<&str, Vec<u8>> {
    let hex = take_while_m_n(2, 2, |c: char| c.is_ascii_hexdigit())
        .map_res(|digits| u8::from_str_radix(digits, 16));
    let escape = alt((
        value(b'\n', char('n')),
        value(b'\t', char('t')),
        value(b'\\', char('\\')),
        value(b'"', char('"')),
        preceded(char('x'), hex),
    ));
    let piece = alt((
        is_not("\\\"").map(|text: &str| text.as_bytes().to_vec()),
        preceded(char('\\'), escape).map(|byte| vec![byte]),
    ));
    all_consuming(delimited(char('"'), many0(piece), char('"'))).map(|pieces| pieces.concat()).parse(input)
}
