fn main() -> std::process::ExitCode {
    judge::sandbox::serve_as_helper()
}
