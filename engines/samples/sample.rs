// Answers `start`, to show that Rust works on this machine.
fn main() {
    if std::io::stdin().read_line(&mut String::new()).is_ok() {
        println!("{{\"ready\":true}}");
    }
}
