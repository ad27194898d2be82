//! The `indubi` command.

fn main() -> std::process::ExitCode {
    indubi_cli::main(std::env::args_os()).into()
}
