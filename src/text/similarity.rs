//! Ratcliff/Obershelp similarity, with the results of Python's `difflib`.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

/// From this length on, `difflib` starts no match at a character that makes up over 1% of the second text.
const POPULAR_FROM: usize = 200;

/// The positions of each character in the second text.
type Places = HashMap<char, Vec<usize>>;

/// Twice the matching characters over the characters of both texts: 1 for equal texts, 0 for unrelated ones.
pub fn ratio(a: &str, b: &str) -> f64 {
    let (a, b): (Vec<char>, Vec<char>) = (a.chars().collect(), b.chars().collect());
    if a.is_empty() && b.is_empty() {
        return 1.0;
    }
    let mut places: Places = b.iter().copied().zip(0..).into_group_map();
    if b.len() >= POPULAR_FROM {
        places.retain(|_, at| at.len() <= b.len() / 100 + 1);
    }
    let mut matching = 0;
    let mut pending = vec![(0..a.len(), 0..b.len())];
    while let Some((in_a, in_b)) = pending.pop() {
        let (mut i, mut j, mut len) = longest_match(&a, &places, &in_a, &in_b);
        while i > in_a.start && j > in_b.start && a[i - 1] == b[j - 1] {
            (i, j, len) = (i - 1, j - 1, len + 1);
        }
        while i + len < in_a.end && j + len < in_b.end && a[i + len] == b[j + len] {
            len += 1;
        }
        if len > 0 {
            matching += len;
            pending.push((in_a.start..i, in_b.start..j));
            pending.push((i + len..in_a.end, j + len..in_b.end));
        }
    }
    2.0 * matching as f64 / (a.len() + b.len()) as f64
}

/// The earliest longest common block: its start in each text, and its length.
fn longest_match(a: &[char], places: &Places, in_a: &Range<usize>, in_b: &Range<usize>) -> (usize, usize, usize) {
    let mut best = (in_a.start, in_b.start, 0);
    // For each place in `b`: the place in `a` after the latest block that ended there, and that block's length.
    let mut blocks = vec![(usize::MAX, 0); in_b.len() + 1];
    for i in in_a.clone() {
        for &j in places.get(&a[i]).into_iter().flatten().rev().filter(|j| in_b.contains(j)) {
            let (next, len) = blocks[j - in_b.start];
            let len = if next == i { len + 1 } else { 1 };
            blocks[j - in_b.start + 1] = (i + 1, len);
            if len > best.2 || (len == best.2 && i + 1 - len == best.0) {
                best = (i + 1 - len, j + 1 - len, len);
            }
        }
    }
    best
}
