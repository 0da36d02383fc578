//! The short form of the soak.

use std::process::Command;

#[test]
fn minutes_of_random_play_break_nothing_and_replay_bit_for_bit() {
    let soak = |arguments: &[&str]| {
        let mut soak = Command::new(env!("CARGO_BIN_EXE_soak"));
        let output = soak.arg("--minutes=6").args(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    };
    let (first, other) = (soak(&[]), soak(&["--seed=2", "--once"]));
    assert!(first.ends_with("replay identical\n"), "{first}");
    let poses = |report: &str| {
        report
            .lines()
            .find(|line| line.starts_with("poses "))
            .map(String::from)
    };
    assert_ne!(poses(&first), poses(&other));
}
