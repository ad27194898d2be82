use std::borrow::Cow;

const NOT_UTF8: &str = "the text is not UTF-8; save the file as UTF-8";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Variable(&'a str),
    Name(&'a str),
    /// An atom in quotes, which is never an operator.
    Quoted(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// A text in back quotes, which is the list of its characters' codes.
    Codes(Cow<'a, str>),
    Integer(i64),
    Float(f64),
    /// A number that neither holds.
    Wide(&'a str),
    /// A bracket, a comma or a bar.
    Mark(u8),
    FullStop,
    EndOfText,
    Fault(&'static str),
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Where the latest token starts.
    pub start: usize,
    /// Where it ends.
    at: usize,
}

fn is_symbol(byte: u8) -> bool {
    matches!(byte, b'#' | b'$' | b'&' | b'*' | b'+' | b'-' | b'.' | b'/' | b':' | b'<'..=b'@' | b'^' | b'~' | b'\\')
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, start: 0, at: 0 }
    }

    /// The byte so far after the latest token, or 0 at the end.
    pub fn ahead(&self, by: usize) -> u8 {
        self.text.as_bytes().get(self.at + by).copied().unwrap_or(0)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, accept: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| accept(byte)).count();
    }

    fn character(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    pub fn next(&mut self) -> Token<'a> {
        loop {
            self.start = self.at;
            let Some(c) = self.character() else { return Token::EndOfText };
            return match c {
                '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' => Token::Mark(c as u8),
                'a'..='z' => Token::Name(self.word()),
                '0'..='9' => self.number(),
                '.' if matches!(self.ahead(0), 0..=b' ' | b'%') => Token::FullStop,
                '%' => {
                    self.skip(|byte| byte != b'\n' && byte != b'\r');
                    continue;
                }
                '/' if self.ahead(0) == b'*' => {
                    let end = self.rest()[1..].find("*/");
                    self.at = end.map_or(self.text.len(), |end| self.at + end + 3);
                    if end.is_some() {
                        continue;
                    }
                    Token::Fault("the comment does not end; close it with `*/`")
                }
                '\'' => self.quoted(c).map_or_else(Token::Fault, Token::Quoted),
                '"' => self.quoted(c).map_or_else(Token::Fault, Token::Text),
                '`' => self.quoted(c).map_or_else(Token::Fault, Token::Codes),
                '!' | ';' => Token::Name(&self.text[self.start..self.at]),
                '\u{fffd}' | '\0' => Token::Fault(NOT_UTF8),
                _ if c.is_whitespace() => continue,
                _ if c == '_' || c.is_uppercase() => Token::Variable(self.word()),
                _ if c.is_alphabetic() => Token::Name(self.word()),
                _ if c.is_ascii() && is_symbol(c as u8) => {
                    self.skip(is_symbol);
                    Token::Name(&self.text[self.start..self.at])
                }
                _ => Token::Fault("this character means nothing in Prolog; put the name in straight single quotes"),
            };
        }
    }

    fn word(&mut self) -> &'a str {
        loop {
            self.skip(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if self.ahead(0).is_ascii() || !self.rest().starts_with(char::is_alphanumeric) {
                return &self.text[self.start..self.at];
            }
            self.character();
        }
    }

    fn number(&mut self) -> Token<'a> {
        if self.text.as_bytes()[self.start] == b'0'
            && let Some(token) = self.prefixed_number()
        {
            return token;
        }
        self.skip(|byte| byte.is_ascii_digit());
        while self.ahead(0) == b'_' && self.ahead(1).is_ascii_digit() {
            self.at += 1;
            self.skip(|byte| byte.is_ascii_digit());
        }
        if let Some(token) = self.in_radix() {
            return token;
        }
        if matches!(self.ahead(0), b'.' | b'r') && self.ahead(1).is_ascii_digit() {
            self.at += 1;
            self.skip(|byte| byte.is_ascii_digit());
            self.at += ["Inf", "NaN"].iter().find(|it| self.rest().starts_with(**it)).map_or(0, |it| it.len());
        }
        let sign = usize::from(matches!(self.ahead(1), b'+' | b'-'));
        if matches!(self.ahead(0), b'e' | b'E') && self.ahead(1 + sign).is_ascii_digit() {
            self.at += 1 + sign;
            self.skip(|byte| byte.is_ascii_digit());
        }
        let written = &self.text[self.start..self.at];
        written.parse().map(Token::Integer).unwrap_or_else(|_| {
            let digits = written.replace('_', "");
            let float = digits.parse::<f64>().ok().filter(|it| it.is_finite() && digits.contains(['.', 'e', 'E']));
            digits.parse().ok().map(Token::Integer).or(float.map(Token::Float)).unwrap_or(Token::Wide(written))
        })
    }

    /// What follows the `16` of `16'ff`.
    fn in_radix(&mut self) -> Option<Token<'a>> {
        let digits = self.rest().strip_prefix('\'')?;
        let radix = self.text[self.start..self.at].parse().ok().filter(|radix| (2..=36).contains(radix))?;
        let digits = digits.split(|c: char| !c.is_digit(radix)).next()?;
        let number = i64::from_str_radix(digits, radix).ok()?;
        self.at += 1 + digits.len();
        Some(Token::Integer(number))
    }

    /// What follows the `0` of `0'a`, `0xff`, `0o17` or `0b11`.
    fn prefixed_number(&mut self) -> Option<Token<'a>> {
        let radix = match self.ahead(0) {
            b'x' => 16,
            b'o' => 8,
            b'b' => 2,
            b'\'' => {
                self.at += 1 + usize::from(self.rest().starts_with("'''"));
                let c = self.character().and_then(|c| if c == '\\' { self.escape() } else { Some(c) });
                return Some(c.map_or(Token::Fault("a character must follow `0'`"), |c| Token::Integer(c as i64)));
            }
            _ => return None,
        };
        let digits = self.rest()[1..].split(|c: char| !c.is_digit(radix)).next()?;
        let number = i64::from_str_radix(digits, radix).ok()?;
        self.at += 1 + digits.len();
        Some(Token::Integer(number))
    }

    fn quoted(&mut self, mark: char) -> Result<Cow<'a, str>, &'static str> {
        let mut text = String::new();
        loop {
            match self.character() {
                None | Some('\n') => return Err("the quotation does not end on its line; close it"),
                Some('\u{fffd}') => return Err(NOT_UTF8),
                Some(c) if c == mark && self.ahead(0) != mark as u8 => return Ok(text.into()),
                Some(c) if c == mark => text.extend(self.character()),
                Some('\\') if matches!(self.ahead(0), b'\n' | b'\r') => {
                    self.at += 1 + usize::from(self.rest().starts_with("\r\n"));
                }
                Some('\\') => text.push(self.escape().ok_or("unknown escape; write a backslash as two")?),
                Some(c) => text.push(c),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let (radix, most) = match self.character()? {
            'x' => (16, 8),
            'u' => (16, 4),
            'U' => (16, 8),
            '0'..='7' => {
                self.at -= 1;
                (8, 8)
            }
            c => return "abfnrtves\\'\"`".find(c).map(|at| char::from(b"\x07\x08\x0c\n\r\t\x0b\x1b \\'\"`"[at])),
        };
        let closed = !matches!(self.text.as_bytes()[self.at - 1], b'u' | b'U');
        let length = self.rest().chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let code = u32::from_str_radix(&self.rest()[..length], radix).ok()?;
        self.at += length + usize::from(closed && self.ahead(length) == b'\\');
        char::from_u32(code)
    }
}
