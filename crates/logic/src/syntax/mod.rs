//! From text to a [`Program`]: tokens, a tree with places, then lowering, which checks it.

mod declarations;
// Generated from grammar.lalrpop.
#[allow(clippy::all)]
#[rustfmt::skip]
mod grammar;
mod lexer;
mod lower;
mod mentions;
mod tree;

pub(crate) use lexer::{is_symbol, is_variable};
pub use mentions::{Mention, Part};

use crate::{Diagnostic, FORMAT_VERSION, ParseError, Program};
use lexer::Token;
use logos::Logos;
use tree::Statement;

/// How deep sets may nest, which bounds the recursion over tree domains.
const MAX_NESTING: usize = 64;
/// More faults than this are seldom read, and a file that is not in the language at all has millions.
const MAX_FAULTS: usize = 25;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    Rules,
    Facts,
}

pub(crate) fn parse(text: &str, kind: FileKind) -> Result<Program, ParseError> {
    let mut faults = Vec::new();
    let mut lowering = lower::Lowering::new(kind);
    // Declarations hold wherever they stand, so the text is read twice. That spares holding a tree of all of it.
    for declarations in [true, false] {
        for tokens in statements(text, declarations) {
            let result = tokens.and_then(statement).and_then(|statement| match statement {
                Statement::Format(version) if version.text() != FORMAT_VERSION.to_string() => {
                    faults.clear();
                    let version_text = version.text();
                    let message = format!(
                        "the file is in format {version_text}, and this version of indubi reads format {FORMAT_VERSION}; \
                         install a newer version to open it"
                    );
                    faults.resize(MAX_FAULTS, Diagnostic::new(message, version.span));
                    Ok(())
                }
                other => lowering.lower(other, &mut faults),
            });
            faults.extend(result.err());
            if faults.len() >= MAX_FAULTS {
                faults.truncate(MAX_FAULTS);
                return Err(ParseError::new(faults));
            }
        }
    }
    if faults.is_empty() { Ok(lowering.finish()) } else { Err(ParseError::new(faults)) }
}

type Tokens<'a> = Vec<(usize, Token<'a>, usize)>;

/// The tokens of each statement that is a declaration, or of each that is not.
fn statements(text: &str, declarations: bool) -> impl Iterator<Item = Result<Tokens<'_>, Diagnostic>> {
    let mut lexer = Token::lexer(text).spanned().peekable();
    let all = std::iter::from_fn(move || {
        lexer.peek()?;
        let (mut tokens, mut fault, mut depth) = (Tokens::new(), None, 0);
        for (token, span) in lexer.by_ref() {
            let token = match token {
                Ok(token) => token,
                Err(error) => {
                    fault.get_or_insert_with(|| Diagnostic::new(error, span));
                    // An open string has swallowed the rest of its line, and with it the full stop.
                    if error == lexer::LexError::OpenString { break } else { continue }
                }
            };
            depth = (depth + usize::from(token == Token::OpenCurly))
                .saturating_sub(usize::from(token == Token::CloseCurly));
            if depth > MAX_NESTING && fault.is_none() {
                fault = Some(Diagnostic::new(
                    format!("sets nest {MAX_NESTING} deep at most; flatten this one"),
                    span.clone(),
                ));
            }
            let last = token == Token::Stop;
            if tokens.len() < 2 || (fault.is_none() && is_declaration(&tokens) == declarations) {
                tokens.push((span.start, token, span.end));
            }
            if last {
                break;
            }
        }
        Some((is_declaration(&tokens) == declarations).then(|| fault.map_or(Ok(tokens), Err)))
    });
    all.flatten()
}

fn is_declaration(tokens: &Tokens<'_>) -> bool {
    use Token::*;
    let keyword = |token: &Token<'_>| matches!(token, Descriptor | Concept | Setting | Format);
    match tokens.as_slice() {
        [(_, first, _), (_, second, _), ..] => {
            keyword(first) && (keyword(second) || matches!(second, Word(_) | Quoted(_) | Number(_) | With | V))
        }
        _ => false,
    }
}

fn statement(tokens: Tokens<'_>) -> Result<Statement<'_>, Diagnostic> {
    use lalrpop_util::ParseError::*;
    grammar::StatementParser::new().parse(tokens).map_err(|error| match error {
        UnrecognizedToken { token: (start, _, end), expected } => Diagnostic::new(expectation(&expected), start..end),
        UnrecognizedEof { location, expected } => {
            Diagnostic::new(format!("the text ends too soon: {}", expectation(&expected)), location..location)
        }
        ExtraToken { token: (start, _, end) } => Diagnostic::new("expected nothing more", start..end),
        InvalidToken { location } => Diagnostic::new("expected a statement", location..location),
        User { error } => match error {},
    })
}

fn expectation(expected: &[String]) -> String {
    let mut tokens: Vec<&str> = expected.iter().map(|token| token.trim_matches('"')).collect();
    if tokens.contains(&"word") {
        tokens.retain(|token| {
            !matches!(*token, "string" | "descriptor" | "concept" | "setting" | "format" | "with" | "v")
        });
    }
    let describe = |token: &&str| match *token {
        "word" => "a name".to_owned(),
        "number" => "a number".to_owned(),
        "." => "a full stop".to_owned(),
        other => format!("`{other}`"),
    };
    match tokens.iter().map(describe).collect::<Vec<_>>().as_slice() {
        [first @ .., last] if !first.is_empty() => format!("expected {} or {last}", first.join(", ")),
        only => format!("expected {}", only.join("")),
    }
}
