//! Reads text files in UTF-8 or UTF-16, with any kind of line ending.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The size limit of every input file.
pub const MAX_BYTES: u64 = 64 << 20;

/// The file's text with Unix line ends, from UTF-8 or UTF-16, with or without a byte-order mark.
pub fn read(path: &Path) -> Result<String> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).with_context(|| path.display().to_string())
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe has no length, so the read is bounded too.
    if file.metadata()?.len() > MAX_BYTES || file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        bail!("the file is larger than the limit of {} MiB; split it", MAX_BYTES >> 20);
    }
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        bail!("the file is in UTF-32; save it as UTF-8");
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=255, ..] => (UTF_16BE, 0),
        [1..=255, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if malformed {
        let line = text.split('\u{FFFD}').next().unwrap_or_default().matches('\n').count() + 1;
        let name = encoding.name();
        bail!("line {line} is not valid {name} (a legacy encoding such as Windows-1252?); save it as UTF-8");
    }
    // Files joined with `cat` have a byte-order mark at the start of a later line too.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{FEFF}", "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unicode_form_reads_alike() {
        let clean = "{\"to\": \"Zoë 李\"}\n{}\n";
        let windows = clean.replace('\n', "\r\n");
        for text in [windows.clone(), format!("\u{FEFF}{windows}")] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.into_bytes(), little, big] {
                assert_eq!(decode(&bytes).unwrap(), clean);
            }
        }
    }

    #[test]
    fn a_legacy_encoding_is_named_with_its_line() {
        assert!(decode(b"{}\n\"caf\xE9\"").unwrap_err().to_string().contains("line 2 is not valid UTF-8"));
    }
}
