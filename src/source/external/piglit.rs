//! Piglit's `cl` profile, from the list that its build writes for its own runner.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use flate2::read::GzDecoder;

use super::catalogue::{ProgramFile, ProgramTest, TreeError};
use crate::plan::limits::FILE_BYTES;
use crate::plan::{CaseName, ExternalOrigin, ExternalSuite, FileId, Requirement};

const PROFILE: &str = "tests/cl.xml.gz";

#[derive(Default)]
pub struct PiglitProfile {
    pub kernel_files: Vec<PathBuf>,
    pub(super) programs: Vec<ProgramFile>,
}

impl PiglitProfile {
    pub fn read(root: &Path) -> Result<Self, TreeError> {
        let path = root.join(PROFILE);
        Self::parse(root, &path).map_err(|cause| TreeError::NoProfile { path, cause: cause.to_string() })
    }

    fn parse(root: &Path, path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let (mut profile, mut text) = (Self::default(), String::new());
        GzDecoder::new(File::open(path)?).take(FILE_BYTES).read_to_string(&mut text)?;
        for test in roxmltree::Document::parse(&text)?.descendants().filter(|it| it.has_tag_name("Test")) {
            let option = |name| {
                let option = test.children().find(|it| it.attribute("name") == Some(name));
                strings_in(option.and_then(|it| it.attribute("value")).unwrap_or_default())
            };
            let name = test.attribute("name").unwrap_or_default();
            match (test.attribute("type"), &option("filename")[..], &option("command")[..]) {
                (Some("cl_prog"), [file], _) => profile.kernel_files.push(root.join(file)),
                (Some("cl"), _, [program, arguments @ ..]) => {
                    let program = path::absolute(root.join("bin").join(program))?;
                    profile.programs.push(c_program(root, name, &program, arguments));
                }
                _ => return Err(format!("`{name}` is a kind of test that clcheck does not know").into()),
            }
        }
        match profile.kernel_files.len() + profile.programs.len() {
            0 => Err("it lists no test".into()),
            _ => Ok(profile),
        }
    }
}

/// Of a string or a list, as Python prints one.
fn strings_in(literal: &str) -> Vec<String> {
    shlex::split(&literal.trim_matches(['[', ']']).replace("', ", "' ")).unwrap_or_default()
}

fn c_program(root: &Path, name: &str, program: &Path, arguments: &[String]) -> ProgramFile {
    let suite = ExternalSuite::Piglit;
    let test = |requirement| {
        let (name, arguments) = (CaseName::whole_program(), arguments.to_vec());
        Ok(vec![ProgramTest { name, arguments, needs_whole_device: false, requirement }])
    };
    let tests = match program.is_file() {
        true => test(None),
        // The profile lists these even where the build has left them out, for want of EGL.
        false if name.starts_with("interop@") => {
            test(Some(Requirement::Impossible("Piglit was built without it".to_owned())))
        }
        false => Err(format!("{} is not built", program.display())),
    };
    let id = FileId::new(&format!("{}{}", suite.prefix(), name.replace('@', "/")));
    let origin = ExternalOrigin { suite, flags: vec![format!("--{suite}"), root.display().to_string()] };
    let mut file = ProgramFile::new(id, origin, program, tests);
    file.listing.piglit_name = Some(name.to_lowercase());
    file
}
