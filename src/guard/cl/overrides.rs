//! An override sends whatever names one file to another, an outfile included. So the guard
//! follows those that are in force in a job.

use rustc_hash::FxHashMap;

use super::Effect;
use crate::domain::Name;
use crate::guard::{Refusal, require};

/// Each overridden file, and whether it leads into QTEMP.
#[derive(Clone, Debug, Default)]
pub struct Overrides(FxHashMap<Name, bool>);

impl Overrides {
    /// Call it before an override runs, and after any other command has.
    pub fn follow(&mut self, effect: &Effect) {
        match *effect {
            Effect::Overrides { file, to_qtemp } => {
                _ = self.0.insert(file, to_qtemp && self.0.get(&file) != Some(&false))
            }
            Effect::Restores(Some(file)) => _ = self.0.remove(&file),
            Effect::Restores(None) => self.0.clear(),
            _ => {}
        }
    }

    pub(in crate::guard) fn stays_in_qtemp(&self, file: Name) -> bool {
        self.0.get(&file) == Some(&true) && !self.leads_out(|_| true)
    }

    pub(super) fn check(&self, effect: &Effect) -> Result<(), Refusal> {
        // Commands also open files of IBM's own: model outfiles, printer files and the compilers' work files.
        let is_ibms = |file: Name| file.as_str().starts_with('Q') || file.as_str().starts_with("EVF");
        let is_safe = match *effect {
            Effect::Fills(own) => !self.0.contains_key(&own) && !self.leads_out(is_ibms),
            Effect::Compiles { .. } => !self.leads_out(is_ibms),
            _ => true,
        };
        require(is_safe, || {
            "an override in this job could send the output to another file: run DLTOVR FILE(*ALL) first".into()
        })
    }

    fn leads_out(&self, among: impl Fn(Name) -> bool) -> bool {
        self.0.iter().any(|(file, to_qtemp)| among(*file) && !to_qtemp)
    }
}
