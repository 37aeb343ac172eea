fn main() -> std::process::ExitCode {
    judge::cli::main()
}
