//! What can be told about a sentence of prose from its words alone. Nothing here confirms or
//! refutes: it only decides how much a challenge must show.

use crate::domain::is_name_char;

/// Where a new statement can begin.
const JOINTS: &[&str] = &[
    "; ",
    ": ",
    " and ",
    " but ",
    ", so ",
    " because ",
    ", which ",
    ", then ",
    ", while ",
    " whereas ",
    " although ",
    ", though ",
    ", yet ",
    " as well as ",
    " — ",
    " – ",
];

const SWEEPING: &[&str] = &[
    "the only program",
    "the only writer",
    "the only caller",
    "the only place",
    "the only one",
    "the only way",
    "the only table",
    "the only code",
    "the only routine",
    "the only procedure",
    "the only module",
    "the only member",
    "no other program",
    "no other code",
    "no other writer",
    "no other caller",
    "no other member",
    "no program",
    "no code",
    "nowhere",
    "anywhere",
    "nothing else",
    "nobody",
    "no one",
    "every program",
    "all programs",
    "any program",
    "sole",
    "solely",
    "exclusively",
    "never called",
    "never run",
];

const PURPOSE: &[&str] = &[
    "so that",
    "so as to",
    "in order to",
    "meant to",
    "meant for",
    "intended",
    "designed",
    "deliberate",
    "deliberately",
    "intentionally",
    "on purpose",
    "to avoid",
    "to prevent",
    "to ensure",
    "to make sure",
    "for performance",
    "to protect",
    "to guard against",
    "to comply",
    "the purpose",
    "the aim",
    "the goal",
    "the reason",
];

const NEGATIONS: &[&str] =
    &["no", "not", "never", "nothing", "without", "neither", "nor", "cannot", "unused", "instead", "rather", "t"];

pub struct Wording<'a> {
    text: &'a str,
    /// The same bytes, with whatever is in quotation marks blanked out.
    outside: String,
}

impl<'a> Wording<'a> {
    pub fn new(text: &'a str) -> Wording<'a> {
        let (mut outside, mut closing, mut previous) = (String::new(), None, ' ');
        for (index, c) in text.char_indices() {
            // An apostrophe opens nothing, and neither does a mark that is never closed.
            let opens = (c == '"' || c == '\'' && !previous.is_alphanumeric()) && text[index + 1..].contains(c);
            match closing {
                Some(mark) if c == mark => closing = None,
                None if opens => closing = Some(c),
                _ => {}
            }
            if closing.is_some() {
                outside.extend(std::iter::repeat_n('"', c.len_utf8()))
            } else {
                outside.push(c)
            }
            previous = c;
        }
        Wording { text, outside }
    }

    /// Each must be shown by itself, so that a claim is never confirmed on half.
    pub fn parts(&self) -> Vec<&'a str> {
        let (mut parts, mut start) = (Vec::new(), 0);
        let mut cuts: Vec<usize> =
            JOINTS.iter().flat_map(|joint| self.outside.match_indices(joint)).map(|(index, _)| index).collect();
        cuts.extend(self.sentence_ends());
        cuts.sort();
        let trimmed =
            |start: usize, end: usize| self.text[start..end].trim_matches([' ', ',', ';', ':', '.', '—', '–']);
        // One word is no statement, and stays with its neighbour.
        for cut in cuts {
            if trimmed(start, cut).contains(' ') && trimmed(cut, self.text.len()).contains(' ') {
                parts.push(trimmed(start, cut));
                start = cut;
            }
        }
        parts.extend(Some(trimmed(start, self.text.len())).filter(|last| !last.is_empty()));
        parts
    }

    /// What stands between double quotation marks.
    pub fn quotations(&self) -> Vec<&'a str> {
        self.text.split('"').skip(1).step_by(2).collect()
    }

    pub fn is_one_sentence(&self) -> bool {
        self.sentence_ends().next().is_none() && !self.text.contains('\n')
    }

    pub fn sentences(&self) -> Vec<&'a str> {
        let mut start = 0;
        let ends = self.sentence_ends().map(|end| end + 1).chain([self.text.len()]);
        let cut = ends.map(|end| self.text[std::mem::replace(&mut start, end)..end].trim());
        cut.filter(|sentence| !sentence.is_empty()).collect()
    }

    fn sentence_ends(&self) -> impl Iterator<Item = usize> {
        let starts_sentence = |index: &usize| self.outside[index + 2..].starts_with(char::is_uppercase);
        self.outside.match_indices(". ").map(|(index, _)| index).filter(starts_sentence)
    }

    /// It speaks of the whole system, which no excerpt can show.
    pub fn is_sweeping(&self) -> bool {
        let words = self.words();
        let opens_so = words.first().is_some_and(|first| first.eq_ignore_ascii_case("nothing"))
            && !words.get(1).is_some_and(|second| ["in", "is", "happens"].contains(second));
        opens_so || self.has_any(SWEEPING) || self.singled_out().any(|name| name.contains(|c: char| c.is_ascii_digit()))
    }

    /// The names that follow "only". One with a digit is taken for a program's.
    pub fn singled_out(&self) -> impl Iterator<Item = &str> {
        let words = self.words();
        let mut named = words.into_iter().filter(|word| !["by", "from", "in", "through"].contains(word)).peekable();
        let pairs = std::iter::from_fn(move || Some((named.next()?, *named.peek()?)));
        pairs.filter(|(word, next)| word.eq_ignore_ascii_case("only") && is_name_like(next)).map(|(_, name)| name)
    }

    /// It says what the code is for, which code cannot show.
    pub fn states_purpose(&self) -> bool {
        self.has_any(PURPOSE)
    }

    /// Whether a comment has any of the words that tell the purpose, in whatever form.
    pub fn shares_purpose(&self, comment: &str) -> bool {
        let stems = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= 4);
            words.map(|word| word.chars().take(4).collect()).collect()
        };
        let spaced = format!(" {} ", self.words().join(" ").to_lowercase());
        let after = PURPOSE.iter().find_map(|phrase| Some(spaced.split_once(&format!(" {phrase} "))?.1));
        let told = after.map(stems).filter(|told| !told.is_empty()).unwrap_or_else(|| stems(&spaced));
        stems(&comment.to_lowercase()).iter().any(|stem| told.contains(stem))
    }

    pub fn is_negated(&self) -> bool {
        self.has_any(NEGATIONS)
    }

    /// The words that are spelt as the names of objects, fields and variables are.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.words()
            .into_iter()
            .filter(|word| is_name_like(word))
            .for_each(|name| names.extend((!names.contains(&name)).then_some(name)));
        names
    }

    /// Outside quotation marks.
    pub fn words(&self) -> Vec<&str> {
        self.outside
            .split(|c| !is_name_char(c) || matches!(c, '’' | '‘' | '“' | '”' | '–' | '—'))
            .filter(|word| !word.is_empty())
            .collect()
    }

    pub fn has_any(&self, phrases: &[&str]) -> bool {
        let spaced = format!(" {} ", self.words().join(" ").to_lowercase());
        phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase} ")))
    }
}

fn is_name_like(word: &str) -> bool {
    word.chars().count() >= 3
        && !word.starts_with(|c: char| c.is_ascii_digit())
        && !word.contains(char::is_lowercase)
        && word.contains(char::is_alphabetic)
}
