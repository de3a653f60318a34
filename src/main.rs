fn main() -> std::process::ExitCode {
    overshare::main()
}
