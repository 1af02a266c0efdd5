//! Moves the citations in a guide's text, and touches nothing else.

use rustc_hash::FxHashMap;

use crate::guide::{Link, escape};

/// All at once, since one citation's new place may be another's old one.
pub fn move_links(text: &str, moves: &[(Link, Link)]) -> String {
    let by_target: FxHashMap<String, &(Link, Link)> =
        moves.iter().filter(|(old, new)| old != new).map(|pair| (pair.0.target(), pair)).collect();
    let (mut mended, mut rest) = (String::new(), text);
    while let Some((start, length)) = rest.find("](").and_then(|start| Some((start, rest[start..].find(')')?))) {
        let (before, target) = (&rest[..start], &rest[start + 1..=start + length]);
        match by_target.get(target) {
            Some((old, new)) => {
                let labels = [(old.label(), new.label()), (escape(&old.path), escape(&new.path))];
                let relabelled = labels.iter().find_map(|(was, now)| {
                    Some(format!("{}[{now}", before.strip_suffix(was.as_str())?.strip_suffix('[')?))
                });
                mended.extend([relabelled.as_deref().unwrap_or(before), "]", &new.target()]);
            }
            None => mended += &rest[..=start + length],
        }
        rest = &rest[start + length + 1..];
    }
    mended + rest
}
