//! Fills in the templates. The content security policy allows only this script and style sheet, by
//! their hashes, and no request at all.

use std::io::{self, Write};

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

use super::details::Details;
use super::grid::ResultGrid;
use super::matrix::Matrix;
use super::overview::Overview;
use crate::baseline::Assessment;
use crate::coverage::Coverage;
use crate::plan::printable;

const STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("style/frame.css"),
    include_str!("style/list.css"),
    include_str!("style/detail.css"),
    include_str!("style/accuracy.css"),
);

/// One module, in which each file may use those before it.
const SCRIPT: &str = concat!(
    include_str!("script/dom.js"),
    include_str!("script/model.js"),
    include_str!("script/query.js"),
    include_str!("script/tree.js"),
    include_str!("script/pictures.js"),
    include_str!("script/detail.js"),
    include_str!("script/lists.js"),
    include_str!("script/causes.js"),
    include_str!("script/accuracy.js"),
    include_str!("script/builds.js"),
    include_str!("script/scheme.js"),
    include_str!("script/main.js"),
);

#[derive(Template)]
#[template(path = "report.html", config = "src/report/html/askama.toml")]
struct Report<'a> {
    overview: Overview,
    coverage: Vec<Coverage>,
    matrix: Matrix<'a>,
    details: Details<'a>,
}

#[derive(Template)]
#[template(path = "refusal.html", config = "src/report/html/askama.toml")]
struct Refusal<'a> {
    cause: &'a str,
}

pub fn write(assessment: &Assessment, sink: &mut dyn Write) -> io::Result<()> {
    let grid = ResultGrid::of(assessment);
    let matrix = Matrix::of(&grid);
    let details = Details::of(&grid, matrix.urgent_rows());
    Report { overview: Overview::of(&grid), coverage: Coverage::of(assessment.record), matrix, details }
        .write_into(sink)
}

/// A page for a run that could not begin, so that an older, greener one is not taken for it.
pub fn write_refusal(cause: &str, sink: &mut dyn Write) -> io::Result<()> {
    Refusal { cause: &printable(cause) }.write_into(sink)
}

/// A browser turns CRLF into LF before it hashes, and a checkout may have either.
fn hash(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(text.replace("\r\n", "\n"))))
}

pub fn is_ours(text: &str) -> bool {
    text.contains(" · clcheck</title>")
}
