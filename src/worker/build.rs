//! Turns a recipe into a built program, and gathers the compiler's logs.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::includes::BuildOptions;
use crate::device::ApiError;
use crate::driver::{Compiled, OpenDevice, ProgramHandle};
use crate::plan::limits::{CAPTURED_BYTES, SEARCHED_BINARY_BYTES};
use crate::plan::{Code, Linkage, Recipe, SourceText};
use crate::protocol::{BuildReport, RequestError};

pub fn build(session: &OpenDevice, recipe: &Recipe) -> (Option<ProgramHandle>, BuildReport) {
    let mut builder = Builder { session, options: BuildOptions::new(recipe), log: String::new() };
    let mut binary = Vec::new();
    let with_binary = |program| {
        if recipe.reports_binary {
            binary = Some(session.binary(&program)?)
                .filter(|it| it.len() <= SEARCHED_BINARY_BYTES)
                .unwrap_or_default();
        }
        Ok(program)
    };
    let built = builder.program(recipe).and_then(with_binary).map_err(|error| RequestError::Api {
        error,
        subject: "the program".to_owned(),
        line: None,
    });
    let checked = built.and_then(|program| match &recipe.required_kernel {
        Some(name) => match program.kernel(name) {
            Ok(_) => Ok(program),
            Err(error) => Err(RequestError::Api { error, subject: format!("kernel `{name}`"), line: None }),
        },
        None => Ok(program),
    });
    let log = capped(builder.options.without_aliases(builder.log));
    match checked {
        Ok(program) => (Some(program), BuildReport { status: Ok(()), log, binary }),
        Err(halt) => (None, BuildReport { status: Err(halt), log, binary }),
    }
}

struct Builder<'a> {
    session: &'a OpenDevice,
    options: BuildOptions,
    log: String,
}

impl Builder<'_> {
    fn program(&mut self, recipe: &Recipe) -> Result<ProgramHandle, ApiError> {
        let session = self.session;
        let program = match &recipe.code {
            Code::Source(source) => self.build(self.create(source)?, Some(source)),
            Code::Linked(linkage) => self.link(linkage),
            Code::Binary(binary) => self.build(session.program_from_binary(binary)?, None),
            Code::Spirv { module, constants } => {
                self.build(session.program_from_spirv(module, constants)?, None)
            }
        }?;
        if !recipe.round_trip {
            return Ok(program);
        }
        let binary = session.binary(&program)?;
        drop(program);
        self.build(session.program_from_binary(&binary)?, None)
    }

    /// Blank lines stand for what precedes the source in its file, so the log's line numbers are the file's.
    fn create(&self, source: &SourceText) -> Result<ProgramHandle, ApiError> {
        self.session.program_from_source(&("\n".repeat(source.lines_before) + &source.text))
    }

    fn build(
        &mut self,
        program: ProgramHandle,
        source: Option<&SourceText>,
    ) -> Result<ProgramHandle, ApiError> {
        self.logged(self.session.build(program, &self.options.text), source)
    }

    fn link(&mut self, linkage: &Linkage) -> Result<ProgramHandle, ApiError> {
        let session = self.session;
        let headers =
            linkage.headers.iter().map(|header| Ok((header.name.as_str(), self.create(&header.source)?)));
        let headers = headers.collect::<Result<Vec<_>, ApiError>>()?;
        let compile = |builder: &mut Self, source| {
            builder.logged(
                session.compile(builder.create(source)?, &builder.options.text, &headers),
                Some(source),
            )
        };
        let mut inputs =
            linkage.units.iter().map(|unit| compile(self, unit)).collect::<Result<Vec<_>, _>>()?;
        for library in &linkage.libraries {
            let object = compile(self, library)?;
            inputs.push(self.logged(session.link(&[object], "-create-library"), None)?);
        }
        self.logged(session.link(&inputs, &linkage.options), None)
    }

    fn logged(&mut self, compiled: Compiled, source: Option<&SourceText>) -> Result<ProgramHandle, ApiError> {
        let log = compiled.log.trim_end();
        if !log.is_empty() {
            self.log += &source.map_or(log.to_owned(), |source| with_origin(log, &source.origin));
            self.log.push('\n');
        }
        compiled.program
    }
}

/// Replaces the names that drivers make up for a program's source with the file that it came from.
fn with_origin(log: &str, origin: &str) -> String {
    static MADE_UP: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let names = r"<source>|<kernel>|<stdin>|<program source>|(?-u:\b)input\.cl|^[0-9]+|/[^ \n:=]*/(?:tempfile[^ \n:]*|CompileSource)(?:\.cl)?";
        Regex::new(&format!(r"(?m)(?:{names})(:[0-9]+:[0-9]+)")).ok()
    });
    match MADE_UP.as_ref().filter(|_| log.contains(':')) {
        Some(made_up) => {
            made_up.replace_all(log, |found: &Captures| format!("{origin}{}", &found[1])).into_owned()
        }
        None => log.to_owned(),
    }
}

fn capped(mut log: String) -> String {
    if log.len() > CAPTURED_BYTES {
        let kept = log.floor_char_boundary(CAPTURED_BYTES);
        let dropped = log.len() - kept;
        log.truncate(kept);
        log += &format!("\n[{dropped} more bytes]\n");
    }
    log
}

#[cfg(test)]
mod tests {
    #[test]
    fn made_up_names_become_the_file() {
        for name in ["error: /var/cache/pocl/tempfile-12-ab.cl", "input.cl", "<kernel>", "1"] {
            let log = super::with_origin(&format!("{name}:7:3: bad\nreal.h:1:2: note"), "a.cl");
            assert!(log.ends_with("a.cl:7:3: bad\nreal.h:1:2: note") && !log.contains("pocl"), "{log}");
        }
    }
}
