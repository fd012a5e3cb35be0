//! `unpack`, which writes out the bundled suite for editing, and `init`, which starts an empty one.

use std::path::Path;

use crate::plan::printable;
use crate::report::print;
use crate::session::{Conclusion, SessionError};
use crate::source::bundled;

pub fn unpack(folder: &Path) -> Result<Conclusion, SessionError> {
    let written = bundled::unpack(folder)?;
    let news = match written {
        0 => "The bundled suite is already in",
        _ => "Unpacked the bundled suite into",
    };
    print(&format!(
        "{news} {}; `clcheck run` in that folder runs it.\n",
        printable(&folder.to_string_lossy())
    ))?;
    Ok(Conclusion::AsExpected)
}

pub fn init(folder: &Path) -> Result<Conclusion, SessionError> {
    bundled::init(folder)?;
    let (folder, test) = (printable(&folder.to_string_lossy()).into_owned(), bundled::FIRST_TEST);
    print(&format!("{folder} has a runner.toml and {test}; `clcheck run --watch` there runs each edit.\n"))?;
    Ok(Conclusion::AsExpected)
}
