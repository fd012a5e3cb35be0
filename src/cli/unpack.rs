//! `unpack`, which writes out the bundled suite for editing.

use std::path::Path;

use super::error::{Error, Status};
use super::start::print;
use crate::plan::printable;
use crate::suite::bundled;

pub fn unpack(folder: &Path) -> Result<Status, Error> {
    let written = bundled::unpack(folder).map_err(|error| Error::Usage(error.to_string()))?;
    let news = match written {
        0 => "The bundled suite is already in",
        _ => "Unpacked the bundled suite into",
    };
    print(&format!(
        "{news} {}; `clcheck run` in that folder runs it.\n",
        printable(&folder.to_string_lossy())
    ))?;
    Ok(Status::AsExpected)
}
