//! The room that an elementary item takes, from its PICTURE and USAGE.

pub fn is_usage(word: &str) -> bool {
    const WORDS: &[&str] = &[
        "BINARY",
        "BINARY-LONG",
        "PACKED-DECIMAL",
        "DISPLAY",
        "DISPLAY-1",
        "NATIONAL",
        "INDEX",
        "POINTER",
        "PROCEDURE-POINTER",
    ];
    WORDS.contains(&word) || matches!(computational(word), Some("" | "-1" | "-2" | "-3" | "-4" | "-5"))
}

/// What follows COMP or COMPUTATIONAL.
fn computational(usage: &str) -> Option<&str> {
    usage.strip_prefix("COMPUTATIONAL").or_else(|| usage.strip_prefix("COMP"))
}

/// `None` for a pointer too, since the compiler puts unseen padding before it.
pub fn bytes(picture: Option<&str>, usage: &str) -> Option<u32> {
    let positions = || picture.and_then(positions);
    match computational(usage).unwrap_or(usage) {
        "DISPLAY" | "DISPLAY-1" | "NATIONAL" => positions(),
        "" if usage.is_empty() => positions(),
        // On IBM i, plain COMP is packed.
        "" | "-3" | "PACKED-DECIMAL" => Some(positions()? / 2 + 1),
        "-4" | "-5" | "BINARY" => Some(match positions()? {
            0..=4 => 2,
            5..=9 => 4,
            _ => 8,
        }),
        "-1" | "BINARY-LONG" | "INDEX" => Some(4),
        "-2" => Some(8),
        _ => None,
    }
}

/// The bytes of a picture when it is stored as characters.
fn positions(mut picture: &str) -> Option<u32> {
    let mut total = 0_u32;
    while let Some(symbol) = picture.chars().next() {
        picture = &picture[symbol.len_utf8()..];
        let mut count = 1_u32;
        if let Some(repeated) = picture.strip_prefix('(') {
            let (digits, rest) = repeated.split_once(')')?;
            (count, picture) = (digits.parse().ok()?, rest);
        }
        let width = match symbol {
            'S' | 'V' | 'P' => 0,
            'G' | 'N' => 2,
            _ => 1,
        };
        total = total.checked_add(count.checked_mul(width)?)?;
    }
    Some(total)
}
