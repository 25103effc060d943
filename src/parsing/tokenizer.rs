//! From text to lines of words.

use std::mem;

use super::{Line, Word};

/// What parts the cells of a table.
const DELIMITERS: &str = ",;|\t";
/// What else parts words besides white space: marks after labels, quotes, and invisible leftovers.
const SEPARATORS: &str = ":=`\"'“”‘’\u{feff}\u{200b}\u{1a}";
const OPENING: &str = "[({";
const CLOSING: &str = "])}";

/// The lines that have words or cells. `#` starts a comment, and each list inside a list is a line.
pub fn table(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut tokenizer = Tokenizer::default();
    let lines = split_lines(text).map(Some).chain([None]).zip(1..);
    lines.flat_map(move |(text, number)| {
        match text {
            Some(text) => tokenizer.read(text.split('#').next().unwrap_or_default(), number),
            None => tokenizer.end_line(),
        }
        mem::take(&mut tokenizer.finished)
    })
}

/// Lines end in LF, CRLF or a lone CR.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}

#[derive(Default)]
struct Tokenizer<'a> {
    finished: Vec<Line<'a>>,
    line: Line<'a>,
    /// How many lists are open, and whether the innermost is still empty.
    depth: usize,
    is_list_empty: bool,
}

impl<'a> Tokenizer<'a> {
    fn read(&mut self, text: &'a str, number: usize) {
        let is_mark = |c: char| {
            c.is_whitespace()
                || [DELIMITERS, SEPARATORS, OPENING, CLOSING].iter().any(|m| m.contains(c))
        };
        let (mut column, mut has_list) = (1, false);
        if self.line.words.is_empty() {
            self.line.number = number;
        }
        for piece in text.split_inclusive(is_mark) {
            let (text, mark) = piece.split_at(piece.trim_end_matches(is_mark).len());
            let word = Word { text, line: number, column, field: self.line.delimiters };
            column += piece.chars().count();
            if !text.is_empty() {
                self.push(word);
            }
            match mark.chars().next() {
                Some(c) if DELIMITERS.contains(c) => self.line.delimiters += 1,
                // Lists side by side may be cells or rows, so the bracket stays, to be refused.
                Some('[') if self.depth == 0 && has_list => {
                    self.push(Word { text: mark, column: column - 1, ..word });
                    self.depth += 1;
                }
                Some(c) if OPENING.contains(c) => {
                    has_list |= c == '[';
                    self.open();
                }
                Some(c) if CLOSING.contains(c) && self.depth > 0 => self.close(),
                Some(':' | '=' | ')') if !self.line.words.is_empty() => {
                    self.line.before_colon.get_or_insert(self.line.words.len());
                }
                _ => {}
            }
        }
        if self.depth < 2 {
            // A lone pair of quotes is how a row of one blank cell is written.
            if ["\"\"", "''"].contains(&text.trim().trim_end_matches(',')) {
                self.line.is_empty_list = true;
            }
            self.end_line();
        }
    }

    fn push(&mut self, word: Word<'a>) {
        self.line.words.push(word);
        self.is_list_empty = false;
    }

    fn open(&mut self) {
        self.depth += 1;
        self.is_list_empty = true;
        if self.depth >= 2 {
            self.line.delimiters = 0;
            self.end_line();
        }
    }

    fn close(&mut self) {
        self.line.is_empty_list |= mem::take(&mut self.is_list_empty);
        if self.depth >= 2 {
            self.end_line();
        }
        self.depth -= 1;
    }

    fn end_line(&mut self) {
        let next = Line { number: self.line.number, ..Line::default() };
        let line = mem::replace(&mut self.line, next);
        // One delimiter alone is a stray tab, or the comma after a list.
        if !line.words.is_empty() || line.is_empty_list || line.delimiters > 1 {
            self.finished.push(line);
        }
    }
}
