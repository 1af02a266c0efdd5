//! Green screens.

use super::Tool;

pub fn tools() -> Vec<Tool> {
    Vec::new()
}
