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

pub fn printed(context: &mut Context, test: &Section) -> Option<Printed> {
    let order_entry = test.entry(Key::PrintfOrder);
    let Some(first) = test.all(Key::ExpectPrintf).next() else {
        context.report(order_entry?.error("`printf_order` needs an `expect_printf`"));
        return None;
    };
    let orders = [("written", LineOrder::AsWritten), ("any", LineOrder::Any)];
    let order =
        order_entry.and_then(|entry| context.keep(entry.parse(|words| words.choice("order", &orders))));
    let text: Vec<u8> =
        test.all(Key::ExpectPrintf).filter_map(|entry| context.keep(text(entry))).flatten().collect();
    if text.len() > CAPTURED_BYTES {
        context.report(
            first.error(format!(
                "a test can expect at most {} of output",
                describe_bytes(CAPTURED_BYTES as u64)
            )),
        );
    }
    Some(Printed { line: context.line(&first.key_span), text, order: order.unwrap_or(LineOrder::AsWritten) })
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
