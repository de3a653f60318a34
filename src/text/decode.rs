//! Finds and decodes obfuscated text: URL-encoded, escaped, base64, hexadecimal, spaced out, or in look-alike letters.

use std::ops::Range;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use regex::{Captures, Regex, regex};

/// A stretch of text, and what it says once decoded.
#[derive(Debug)]
pub struct Decoded {
    pub span: Range<usize>,
    pub text: String,
}

/// The fewest characters in a part of a URL or file name that is tried as base64.
const MIN_BASE64_PART: usize = 8;

type Decoder = fn(&str) -> Option<String>;

static DISGUISES: LazyLock<Vec<(Regex, Decoder)>> = LazyLock::new(|| {
    let disguises: [(&str, Decoder); 6] = [
        (r"[!-~]*%[0-9A-Fa-f]{2}[!-~]*", url),
        (r"[^ \n]*(?:&#x?[0-9A-Fa-f]+;|\\u[0-9A-Fa-f]{4}|\\x[0-9A-Fa-f]{2})[^ \n]*", escapes),
        (r"(?:[A-Za-z0-9+/]{60,}\r?\n)*[A-Za-z0-9+/_-]{6,}={0,2}", base64),
        (r"(?:[0-9A-Fa-f]{2}[ :]?){4,}", hexadecimal),
        (r"(?:^|[^\pL\pN'’])[\pL\pN](?:[ ._*/|·-]{1,3}[\pL\pN]){2,}(?:$|[^\pL\pN])", spaced_out),
        (r"[^ \n]*(?:[A-Za-z][013457@$]+[A-Za-z]|[A-Za-z][Ͱ-ӿ]|[Ͱ-ӿ][A-Za-z])[^ \n]*", look_alikes),
    ];
    disguises.into_iter().map(|(pattern, decoder)| (Regex::new(pattern).expect("a valid pattern"), decoder)).collect()
});

/// Every stretch of the text that decodes to something readable, through up to two layers of encoding.
pub fn disguised(text: &str) -> Vec<Decoded> {
    let mut found = one_layer(text);
    let inner = |outer: &Decoded| {
        let span = outer.span.clone();
        one_layer(&outer.text).into_iter().map(move |inner| Decoded { span: span.clone(), text: inner.text })
    };
    found.extend(found.iter().flat_map(inner).collect::<Vec<_>>());
    found
}

fn one_layer(text: &str) -> Vec<Decoded> {
    let mut found = Vec::new();
    for (pattern, decoder) in DISGUISES.iter() {
        let decode = |stretch: regex::Match| Some(Decoded { span: stretch.range(), text: decoder(stretch.as_str())? });
        found.extend(pattern.find_iter(text).filter_map(decode));
    }
    found
}

fn url(text: &str) -> Option<String> {
    Some(percent_decode_str(text).decode_utf8_lossy().into_owned())
}

fn escapes(text: &str) -> Option<String> {
    let character = |found: &Captures| {
        let digits = found.iter().skip(1).flatten().next().map_or("", |digits| digits.as_str());
        let code = u32::from_str_radix(digits, if found.get(1).is_some() { 10 } else { 16 });
        code.ok().and_then(char::from_u32).unwrap_or(' ').to_string()
    };
    let escape = regex!(r"&#([0-9]+);|&#x([0-9A-Fa-f]+);|\\u([0-9A-Fa-f]{4})|\\x([0-9A-Fa-f]{2})");
    Some(escape.replace_all(text, character).into_owned())
}

fn base64(text: &str) -> Option<String> {
    // An ordinary word has no capital or digit after its first letter.
    if !text.bytes().skip(1).any(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()) {
        return None;
    }
    let decode = |text: &str| {
        let standard = text.replace(['\r', '\n', '='], "").replace('-', "+").replace('_', "/");
        readable(STANDARD_NO_PAD.decode(standard).ok()?)
    };
    // In a URL or a file name, only a part between separators may be encoded.
    decode(text)
        .or_else(|| text.split(['/', '_', '-', '\n']).filter(|part| part.len() >= MIN_BASE64_PART).find_map(decode))
}

fn hexadecimal(text: &str) -> Option<String> {
    readable(hex::decode(text.replace([' ', ':'], "")).ok()?)
}

fn readable(bytes: Vec<u8>) -> Option<String> {
    String::from_utf8(bytes).ok().filter(|text| !text.contains(|c: char| c.is_control() && !c.is_whitespace()))
}

/// Turns `m-y d-e-b-t` into `my debt`. The first gap is taken to separate letters, and any other to separate words.
fn spaced_out(text: &str) -> Option<String> {
    let text = text.trim_matches(|c: char| !c.is_alphanumeric());
    let gaps: Vec<&str> = text.split(char::is_alphanumeric).skip(1).collect();
    let between_letters = *gaps.first()?;
    let letters = text.chars().filter(|c| c.is_alphanumeric()).zip(gaps);
    Some(letters.flat_map(|(letter, gap)| [Some(letter), (gap != between_letters).then_some(' ')]).flatten().collect())
}

/// Digits, and Cyrillic or Greek letters, that stand for the Latin letters they resemble.
fn look_alikes(text: &str) -> Option<String> {
    const WRITTEN: &str = "013457@$аеорсухіјѕАВЕКМНОРСТХοαιν";
    const MEANT: &[u8] = b"oieastasaeopcyxijsABEKMHOPCTXoaiv";
    Some(text.chars().map(|c| WRITTEN.chars().position(|other| other == c).map_or(c, |i| MEANT[i].into())).collect())
}
