//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names. A panic does not end the run: for each line
//! that panics, the shortest input is kept in the current folder, with the message beside it.

#![no_main]

use std::sync::{Mutex, OnceLock};
use std::{env, fs, panic};

use fieldguide::fuzz::{TARGETS, Target};

static TARGET: OnceLock<Target> = OnceLock::new();
static INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn start() {
    let wanted = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGET.set(TARGETS.iter().find(|(name, _)| *name == wanted).expect("FUZZ_TARGET names no target").1).unwrap();
    // A hook also sees the panics that fieldguide catches.
    panic::set_hook(Box::new(|panic| {
        let (place, input) = (panic.location().unwrap(), INPUT.lock().unwrap());
        let file = place.file().rsplit("src/").next().unwrap().trim_start_matches("../").replace('/', "-");
        let name = format!("panic-{file}-{}", place.line());
        if !fs::metadata(&name).is_ok_and(|kept| kept.len() <= input.len() as u64) {
            fs::write(&name, &*input).unwrap();
            fs::write(name + ".why", format!("{panic}\n")).unwrap();
        }
    }));
}

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| {
    bytes.clone_into(&mut INPUT.lock().unwrap());
    _ = panic::catch_unwind(|| TARGET.get().unwrap()(bytes));
});
