//! A progress bar on stderr. It shows only on a terminal, and only once there is work to do.

use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

#[derive(Default)]
pub struct Bar(OnceLock<ProgressBar>);

impl Bar {
    pub fn show(&self, stage: &str, done: usize, total: usize) {
        let bar = self.0.get_or_init(|| {
            let style = ProgressStyle::with_template("{msg:12} {bar:30} {pos}/{len}")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
        });
        if done == 0 {
            bar.set_length(total as u64);
            bar.set_message(stage.to_string());
        }
        bar.set_position(done as u64);
    }
}
