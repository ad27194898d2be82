use crate::Name;
use logos::{Lexer, Logos};

/// Why a piece of text is no token.
#[derive(Clone, Copy, Debug, Default, PartialEq, thiserror::Error)]
pub enum LexError {
    #[default]
    #[error("this character means nothing here; put a name or value that has it in straight double quotes")]
    Character,
    #[error("the string does not end on its line; close it with `\"`")]
    OpenString,
    #[error("unknown escape in the string; the escapes are \\\\, \\\", \\n, \\r, \\t and \\u{{..}}")]
    Escape,
    #[error("the number is too large; numbers go up to about 1e308")]
    Overflow,
}

#[derive(Clone, Debug, Logos, PartialEq)]
#[logos(error = LexError)]
#[logos(skip r"[ \t\r\n\f\u{a0}\u{feff}]+")]
#[logos(skip(r"%[^\r\n]*", allow_greedy = true))]
pub enum Token<'a> {
    /// A symbol or, if it starts with a capital, a variable.
    #[regex(r"\p{XID_Start}\p{XID_Continue}*")]
    Word(&'a str),
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#, unescape)]
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*"#, open_string)]
    Quoted(Name),
    /// With its spelling, for when it names an object.
    #[regex(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?", number)]
    Number((f64, &'a str)),
    #[token("descriptor")]
    Descriptor,
    #[token("concept")]
    Concept,
    #[token("setting")]
    Setting,
    #[token("format")]
    Format,
    #[token("with")]
    With,
    #[token("in")]
    In,
    #[token("v", priority = 10)]
    V,
    #[token("∨")]
    Or,
    #[token("∧")]
    #[token("&")]
    And,
    #[token("::>")]
    Decides,
    #[token(":-")]
    If,
    #[token(":")]
    Colon,
    #[token(",")]
    Comma,
    #[token(".")]
    Stop,
    #[token("..")]
    Through,
    #[token("/")]
    Slash,
    #[token("?")]
    Question,
    #[token("@")]
    At,
    #[token("=")]
    Equal,
    #[token("<")]
    Less,
    #[token("<=")]
    LessEqual,
    #[token(">")]
    Greater,
    #[token(">=")]
    GreaterEqual,
    #[token("(")]
    OpenRound,
    #[token(")")]
    CloseRound,
    #[token("[")]
    OpenSquare,
    #[token("]")]
    CloseSquare,
    #[token("{")]
    OpenCurly,
    #[token("}")]
    CloseCurly,
}

fn number<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> Result<(f64, &'a str), LexError> {
    let value = lexer.slice().parse().ok().filter(|value: &f64| value.is_finite());
    Ok((value.ok_or(LexError::Overflow)?, lexer.slice()))
}

fn open_string<'a>(_: &mut Lexer<'a, Token<'a>>) -> Result<Name, LexError> {
    Err(LexError::OpenString)
}

fn unescape<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> Result<Name, LexError> {
    let mut rest = &lexer.slice()[1..lexer.slice().len() - 1];
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let mut chars = escape.chars();
        text += plain;
        text.push(match chars.next() {
            Some(c @ ('"' | '\\')) => c,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('u') => {
                let (code, after) =
                    escape.strip_prefix("u{").and_then(|it| it.split_once('}')).ok_or(LexError::Escape)?;
                chars = after.chars();
                u32::from_str_radix(code, 16).ok().and_then(char::from_u32).ok_or(LexError::Escape)?
            }
            _ => return Err(LexError::Escape),
        });
        rest = chars.as_str();
    }
    Ok((text + rest).into())
}

fn is_word(text: &str) -> bool {
    Token::lexer(text).next() == Some(Ok(Token::Word(text)))
}

/// Whether the text, unquoted, reads as a variable.
pub fn is_variable(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && is_word(text)
}

/// Whether the text, unquoted, reads as the symbol of that name.
pub fn is_symbol(text: &str) -> bool {
    !text.starts_with(char::is_uppercase) && is_word(text) && !matches!(text, "true" | "false")
}
