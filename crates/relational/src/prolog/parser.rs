use super::lexer::{Lexer, Token};
use super::{PARTIAL_LIST, Term};
use crate::error::SyntaxError;
use std::borrow::Cow;

const MAX_NESTING: usize = 200;
const TOO_DEEP: &str = "terms may be nested 200 deep at most; flatten this one";
/// The greatest priority of an argument: just under that of the comma.
const ARGUMENT: u16 = 999;

type Parsed<T> = Result<T, &'static str>;

/// The clauses of a text. After an error it goes on from the next full stop.
pub(crate) struct Reader<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    nesting: usize,
    clause_start: usize,
}

/// An infix operator's priority, and the greatest priorities of its left and right operands.
fn infix(name: &str) -> Option<(u16, u16, u16)> {
    let (priority, left, right) = match name {
        ":-" | "-->" | "=>" => (1200, 1, 1),
        ";" => (1100, 1, 0),
        "->" | "*->" => (1050, 1, 0),
        "=" | "\\=" | "==" | "\\==" | "@<" | "@>" | "@=<" | "@>=" | "=.." | "is" | "=:=" | "=\\=" | "<" | ">"
        | "=<" | ">=" | "as" | "=@=" | "\\=@=" | "#=" | "#\\=" | "#<" | "#>" | "#=<" | "#>=" | "in" => (700, 1, 1),
        "+" | "-" | "/\\" | "\\/" | "xor" => (500, 0, 1),
        ".." => (450, 1, 1),
        "*" | "/" | "//" | "mod" | "rem" | "div" | "<<" | ">>" => (400, 0, 1),
        "**" => (200, 1, 1),
        "^" | ":" => (200, 1, 0),
        _ => return None,
    };
    Some((priority, priority - left, priority - right))
}

/// A prefix operator's priority. `#` is Aleph's.
fn prefix(name: &str) -> Option<u16> {
    match name {
        ":-" | "?-" => Some(1200),
        "dynamic" | "discontiguous" | "multifile" | "initialization" | "table" | "meta_predicate" => Some(1150),
        "\\+" | "not" => Some(900),
        "-" | "+" | "\\" | "#" => Some(200),
        _ => None,
    }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer = Lexer::new(text);
        Self { token: lexer.next(), lexer, nesting: 0, clause_start: 0 }
    }

    /// The latest clause as it is written, with any comments after it.
    pub fn clause_text(&self) -> &'a str {
        &self.lexer.text[self.clause_start..self.lexer.start]
    }

    /// The opening words of the latest clause, by which a message can name it.
    pub fn excerpt(&self) -> String {
        let text = self.clause_text();
        let words = text.lines().flat_map(|line| line.split('%').next()).flat_map(str::split_whitespace);
        let text = super::join(words.take(30), " ");
        let end = text.floor_char_boundary(60);
        format!("`{}{}`", &text[..end], if end < text.len() { "..." } else { "" })
    }

    /// An error at the start of the latest clause.
    pub fn refuse(&self, problem: &'static str) -> SyntaxError {
        SyntaxError::at(self.lexer.text, self.clause_start, problem)
    }

    fn advance(&mut self) -> Token<'a> {
        std::mem::replace(&mut self.token, self.lexer.next())
    }

    fn is_at(&self, mark: u8) -> bool {
        matches!(self.token, Token::Mark(found) if found == mark)
    }

    fn accept(&mut self, mark: u8) -> bool {
        let found = self.is_at(mark);
        if found {
            self.token = self.lexer.next();
        }
        found
    }

    fn close(&mut self, mark: u8) -> Parsed<()> {
        if self.accept(mark) {
            Ok(())
        } else {
            Err("expected a comma or a closing bracket; add the one that is missing")
        }
    }

    fn term(&mut self, limit: u16) -> Parsed<Term<'a>> {
        let outer = self.nesting;
        self.deepen()?;
        let (mut left, mut priority) = self.primary(limit)?;
        loop {
            let (name, (own, left_limit, right_limit)) = match self.token {
                Token::Mark(b',') if limit > ARGUMENT => (",", (1000, ARGUMENT, ARGUMENT)),
                Token::Name(name) => match infix(name) {
                    Some(priorities) => (name, priorities),
                    None => break,
                },
                _ => break,
            };
            if own > limit || priority > left_limit {
                break;
            }
            self.deepen()?;
            let mut args = vec![left];
            if name == "," {
                // Popper writes a tuple of one as `(a,)`.
                while self.accept(b',') && !self.is_at(b')') {
                    args.push(self.term(right_limit)?);
                }
            } else {
                self.advance();
                args.push(self.term(right_limit)?);
            }
            (left, priority) = (Term::Compound(name.into(), args), own);
        }
        self.nesting = outer;
        Ok(left)
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING { Err(TOO_DEEP) } else { Ok(()) }
    }

    fn arguments(&mut self) -> Parsed<Vec<Term<'a>>> {
        let mut args = Vec::with_capacity(4);
        loop {
            args.push(self.term(ARGUMENT)?);
            if !self.accept(b',') {
                return Ok(args);
            }
        }
    }

    fn primary(&mut self, limit: u16) -> Parsed<(Term<'a>, u16)> {
        if matches!(self.token, Token::FullStop | Token::EndOfText | Token::Fault(_)) || !self.starts_term() {
            return Err("expected a term; add one, or remove what stands before this");
        }
        let next = self.lexer.ahead(0);
        let term = match self.advance() {
            Token::Name(name) if next == b'(' => self.compound(name.into())?,
            Token::Quoted(name) if next == b'(' => self.compound(name)?,
            Token::Name("-") if next.is_ascii_digit() => match self.primary(0)?.0 {
                Term::Integer(number) => Term::Integer(number.wrapping_neg()),
                Term::Float(number) => Term::Float(-number),
                other => other,
            },
            Token::Name(name) => match self.starts_term().then(|| prefix(name)).flatten() {
                Some(own) if !matches!(self.token, Token::Name(next) if self.is_only_infix(next)) => {
                    let own = own.min(limit);
                    return Ok((Term::Compound(name.into(), vec![self.term(own)?]), own));
                }
                _ => Term::Atom(name.into()),
            },
            Token::Quoted(name) => Term::Atom(name),
            Token::Variable(name) => Term::Variable(name.into()),
            Token::Text(text) => Term::Text(text),
            Token::Integer(number) => Term::Integer(number),
            Token::Float(number) => Term::Float(number),
            Token::Mark(b'[') => self.list()?,
            Token::Mark(b'{') if self.accept(b'}') => Term::Atom("{}".into()),
            Token::Mark(b'{') => Term::Compound("{}".into(), vec![self.bracketed(b'}')?]),
            _ => self.bracketed(b')')?,
        };
        Ok((term, 0))
    }

    fn starts_term(&self) -> bool {
        !matches!(self.token, Token::Mark(b')' | b']' | b'}' | b',' | b'|') | Token::FullStop | Token::EndOfText)
    }

    fn is_only_infix(&self, name: &str) -> bool {
        infix(name).is_some() && prefix(name).is_none() && self.lexer.ahead(0) != b'('
    }

    fn bracketed(&mut self, closing: u8) -> Parsed<Term<'a>> {
        let term = self.term(1200)?;
        self.close(closing).map(|()| term)
    }

    fn compound(&mut self, name: Cow<'a, str>) -> Parsed<Term<'a>> {
        self.accept(b'(');
        let args = self.arguments()?;
        self.close(b')').map(|()| Term::Compound(name, args))
    }

    fn list(&mut self) -> Parsed<Term<'a>> {
        let mut items = if self.is_at(b']') { Vec::new() } else { self.arguments()? };
        let partial = self.accept(b'|');
        if partial {
            items.push(self.term(ARGUMENT)?);
        }
        self.close(b']')?;
        Ok(if partial { Term::Compound(PARTIAL_LIST.into(), items) } else { Term::List(items) })
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Term<'a>, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.token, Token::EndOfText) {
            return None;
        }
        (self.nesting, self.clause_start) = (0, self.lexer.start);
        let clause = match (self.term(1200), &self.token) {
            (_, Token::Fault(problem)) => Err(*problem),
            (Ok(term), Token::FullStop) => Ok(term),
            (Ok(_), _) => Err("expected an operator or a full stop; check that the clause before this point has ended"),
            (Err(problem), _) => Err(problem),
        };
        let clause = clause.map_err(|problem| SyntaxError::at(self.lexer.text, self.lexer.start, problem));
        while !matches!(self.advance(), Token::FullStop | Token::EndOfText) {}
        Some(clause)
    }
}
