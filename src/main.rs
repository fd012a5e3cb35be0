//! The `clcheck` command.

fn main() -> std::process::ExitCode {
    clcheck::main()
}
