//! A search pattern: terms with blanks between them, any of which may match as a substring,
//! in any case, with `%` for any run of characters.

pub struct Pattern(Vec<String>);

impl Pattern {
    pub fn new(written: &str) -> Pattern {
        Pattern(written.split_whitespace().map(str::to_lowercase).collect())
    }

    /// How many of its terms a text holds.
    pub fn count_in(&self, text: &str) -> usize {
        let text = text.to_lowercase();
        let holds =
            |term: &&String| term.split('%').try_fold(&*text, |rest, piece| Some(rest.split_once(piece)?.1)).is_some();
        self.0.iter().filter(holds).count()
    }

    /// Each term in lower case, for SQL's `LIKE ... ESCAPE '\'`.
    pub fn likes(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|term| format!("%{}%", term.replace('\\', "\\\\").replace('_', "\\_")))
    }
}
