//! The `novus` program.

fn main() -> std::process::ExitCode {
    novus::main()
}
