//! Kills commands at seeded moments. `KILLS` in the environment says how many, and `KILL_SEED` which.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Killer {
    pub rounds: u64,
    state: u64,
    /// How long the command takes when it is left alone.
    span: Duration,
    landed: u64,
}

impl Killer {
    pub fn timing(mut command: Command) -> Killer {
        let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
        let start = Instant::now();
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        Killer { rounds: number("KILLS", 8), state: number("KILL_SEED", 1), span: start.elapsed(), landed: 0 }
    }

    /// Half of the moments are late in the run, where files are written.
    pub fn kill(&mut self, mut command: Command) {
        self.state = xxhash_rust::xxh3::xxh3_64(&self.state.to_le_bytes());
        let share = (self.state >> 1 & 1023) as f64 / 1024.0;
        let delay = self.span.mul_f64(if self.state & 1 == 0 { share } else { 0.7 + 0.4 * share });
        let (start, mut child) = (Instant::now(), command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        while start.elapsed() < delay && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        child.kill().unwrap();
        // The span follows the machine's load.
        if child.wait().unwrap().success() {
            self.span = start.elapsed().mul_f64(0.9);
        } else {
            (self.landed, self.span) = (self.landed + 1, self.span.mul_f64(1.03));
        }
    }

    pub fn finish(self, what: &str) {
        println!("{what}: {} of {} kills landed before the command ended", self.landed, self.rounds);
        assert!(self.landed > 0);
    }
}
