//! What is made from the one definition of the command line: examples in `--help`, shell
//! completions and the manual page.

use std::io;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::arguments::Arguments;
use crate::report::print;
use crate::session::{Conclusion, SessionError};

/// Paragraphs of examples. Each starts with the name of its subcommand, or with `clcheck`.
const EXAMPLES: &str = include_str!("examples.txt");

/// The command line, with examples at the end of each help text.
pub fn command() -> Command {
    with_examples(Arguments::command()).mut_subcommands(with_examples)
}

fn examples_of(name: &str) -> Option<&'static str> {
    EXAMPLES.trim_end().split("\n\n").find_map(|paragraph| paragraph.strip_prefix(name)?.strip_prefix('\n'))
}

fn with_examples(command: Command) -> Command {
    let Some(examples) = examples_of(command.get_name()) else { return command };
    let heading = command.get_styles().get_header();
    let rest = command.get_after_help().map_or(String::new(), |text| format!("\n\n{text}"));
    let text = format!("{heading}Examples:{heading:#}\n{examples}{rest}");
    command.after_help(text)
}

pub fn completions(shell: Shell) -> Result<Conclusion, SessionError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "clcheck", &mut script);
    print(&String::from_utf8_lossy(&script))?;
    Ok(Conclusion::AsExpected)
}

/// One page, in which each subcommand has a section.
pub fn man() -> Result<Conclusion, SessionError> {
    let mut top = Arguments::command().disable_help_subcommand(true);
    top.build();
    let man = Man::new(top.clone());
    let mut page =
        rendered(|sink| man.render_title(sink))? + &rendered(|sink| man.render_name_section(sink))?;
    page += &rendered(|sink| man.render_synopsis_section(sink))?;
    page += &rendered(|sink| man.render_options_section(sink))?;
    page += &closing(&top);
    for command in top.get_subcommands() {
        let own = command.clone().mut_args(|it| if it.is_global_set() { it.hide(true) } else { it });
        let man = Man::new(own.mut_arg("help", |help| help.hide(true)));
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let title = format!("CLCHECK {}", command.get_name().to_uppercase());
        page += &Roff::new().control("SH", [title.as_str()]).text([roman(about + ".")]).to_roff();
        let mut sections = rendered(|sink| man.render_synopsis_section(sink))?;
        sections += &rendered(|sink| man.render_options_section(sink))?;
        page += &format!("\n{sections}{}", closing(command)).replace("\n.SH ", "\n.SS ")[1..];
    }
    print(&page)?;
    Ok(Conclusion::AsExpected)
}

fn rendered(render: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    render(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The examples, which must keep their lines, and what else follows the options in `--help`.
fn closing(command: &Command) -> String {
    let mut roff = Roff::new();
    if let Some(text) = examples_of(command.get_name()) {
        roff.control("SH", ["EXAMPLES"]).control("nf", []).text([roman(text)]).control("fi", []);
    }
    if let Some(text) = command.get_after_help() {
        roff.control("PP", []).text([roman(text.to_string())]);
    }
    roff.render()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_and_each_one_parses() {
        let top = command();
        for name in top.get_subcommands().chain([&top]).map(Command::get_name) {
            let examples = examples_of(name).unwrap_or_else(|| panic!("`{name}` has no examples"));
            for line in examples.lines().filter(|line| !line.trim_start().starts_with('#')) {
                let words = shlex::split(line).unwrap();
                let words: Vec<_> =
                    words.iter().take_while(|word| ![">", "|"].contains(&word.as_str())).collect();
                // The tester's own parser gets its arguments before clap does.
                let end = words
                    .iter()
                    .position(|word| *word == "cl-program-tester")
                    .map_or(words.len(), |at| at + 1);
                let matches =
                    command().try_get_matches_from(&words[..end]).unwrap_or_else(|error| panic!("{error}"));
                assert!(name == "clcheck" || matches.subcommand_name() == Some(name), "{line}");
            }
        }
    }
}
