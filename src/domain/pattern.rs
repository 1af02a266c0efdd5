//! A search pattern: blank-separated terms, any of which may match as a substring, with `%` as wildcard.

/// Each term as the pieces between its wildcards, in upper case.
#[derive(Clone)]
pub struct Pattern(Vec<Vec<String>>);

impl Pattern {
    /// With no term, it matches everything.
    pub fn new(text: &str) -> Pattern {
        let text = if text.trim().is_empty() { "%".into() } else { text.to_uppercase() };
        let pieces = |term: &str| term.split('%').filter(|piece| !piece.is_empty()).map(String::from).collect();
        Pattern(text.split_whitespace().map(pieces).collect())
    }

    /// `text` is in upper case.
    pub fn matches(&self, text: &str) -> bool {
        self.terms_in(text).next().is_some()
    }

    /// Those that a text in upper case holds.
    pub fn terms_in(&self, text: &str) -> impl Iterator<Item = &Vec<String>> {
        let has = move |term: &&Vec<String>| {
            term.iter().try_fold(text, |rest, piece| Some(rest.split_once(piece.as_str())?.1)).is_some()
        };
        self.0.iter().filter(has)
    }

    /// The lower the better: a whole name, part of a name, part of a text. All are in upper case.
    pub fn rank(&self, names: &[&str], texts: &[&str]) -> Option<u8> {
        if names.iter().any(|name| self.0.iter().any(|term| term == &[*name])) {
            return Some(0);
        }
        [(1, names), (2, texts)]
            .into_iter()
            .find(|(_, all)| all.iter().any(|one| self.matches(one)))
            .map(|(rank, _)| rank)
    }

    /// The same test in SQL: one value for each `UPPER(x) LIKE ? ESCAPE '!'`, joined by OR.
    pub fn likes(&self) -> Vec<String> {
        let like = |term: &Vec<String>| format!("%{}%", term.join("%").replace('!', "!!").replace('_', "!_"));
        self.0.iter().map(like).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_term_matches_and_only_percent_is_wild() {
        let pattern = Pattern::new("cust%no a_b!");
        assert!(pattern.matches("THE CUSTOMER NO.") && pattern.matches("XA_B!"));
        assert!(!pattern.matches("NO CUSTOMER") && !pattern.matches("AXB!"));
        assert_eq!(pattern.likes(), ["%CUST%NO%", "%A!_B!!%"]);
        assert!(Pattern::new(" ").matches(""));
    }
}
