//! Small pieces of English that messages share.

use std::fmt::Display;

/// "A, B, C and 4 more".
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, limit: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(limit).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// "A, B or C".
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    match items.split_last() {
        Some((last, before @ [_, ..])) => format!("{} {conjunction} {last}", listed(before, usize::MAX)),
        _ => listed(items, 1),
    }
}

/// "1 member", "2 members".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The few candidates that are spelt most like `wanted`, best first.
pub fn nearest(wanted: &str, candidates: impl IntoIterator<Item = String>) -> Vec<String> {
    let scored = candidates.into_iter().map(|candidate| (strsim::jaro_winkler(wanted, &candidate), candidate));
    let mut close: Vec<(f64, String)> = scored.filter(|(likeness, _)| *likeness > 0.78).collect();
    close.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    close.dedup();
    close.into_iter().take(4).map(|(_, candidate)| candidate).collect()
}
