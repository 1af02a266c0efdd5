//! Which words tell one screen from another.

/// Screens of every shop, and IBM's own, have these.
const STOCK: &str = "and any bottom cancel change choice choices command commands confirm continue copy date delete \
    display enter exit following for help key keys more next one opt option options page position press previous \
    prompt refresh return select selection system the then time type user with work";

/// Each run of letters and digits, with its offset.
pub fn words(text: &[char]) -> impl Iterator<Item = (i32, String)> {
    let mut offset = 0;
    text.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric()).filter_map(move |run| {
        offset += run.len() as i32;
        run[0].is_alphanumeric().then(|| (offset - run.len() as i32, run.iter().collect()))
    })
}

pub fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphanumeric()).count()
}

/// Its words in lower case, but for stock words and legends such as `F3=Exit` or `4=Delete line`.
pub fn telling(text: &str) -> Vec<String> {
    let is_legend = |piece: &str| piece.split_once('=').is_some_and(|(key, _)| is_key(key));
    let phrases = text.split("  ").map(|phrase| phrase.replace(" =", "="));
    let mut found = Vec::new();
    for phrase in phrases {
        let pieces = phrase.split(' ').take_while(|piece| !is_legend(piece));
        let words = pieces.flat_map(|piece| piece.split(|c: char| !c.is_alphanumeric())).map(str::to_lowercase);
        found.extend(words.filter(|word| {
            let is_worded = word.chars().count() >= 3 && word.contains(char::is_alphabetic) && !is_key(word);
            is_worded && !STOCK.split(' ').any(|stock| stock == word)
        }));
    }
    found
}

fn is_key(word: &str) -> bool {
    let word = word.to_lowercase();
    let prefix = word.trim_end_matches(|c: char| c.is_ascii_digit());
    word == "enter" || word.len() == 1 || prefix != word && ["", "f", "pf", "cf", "cmd"].contains(&prefix)
}
