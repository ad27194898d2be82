use super::lexer::{Lexer, Token};
use super::operators::{Fix, Operator, Operators};
use super::{PARTIAL_LIST, Term};
use crate::error::SyntaxError;
use std::borrow::Cow;

const MAX_NESTING: usize = 200;
const TOO_DEEP: &str = "terms may be nested 200 deep at most; flatten this one";
const ANY_PRIORITY: u16 = 1200;
const COMMA: Operator = Operator { priority: 1000, left: 999, right: 999 };

type Parsed<T> = Result<T, &'static str>;

/// The clauses of a text. After an error it goes on from the next full stop.
pub(crate) struct Reader<'a> {
    pub operators: Operators,
    lexer: Lexer<'a>,
    token: Token<'a>,
    nesting: usize,
    clause_start: usize,
}

/// The marks that end a term where it stands, and so are no operators there.
#[derive(Clone, Copy, PartialEq)]
enum Separators {
    None,
    Comma,
    CommaAndBar,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer = Lexer::new(text);
        Self { operators: Operators::default(), token: lexer.next(), lexer, nesting: 0, clause_start: 0 }
    }

    pub fn with_operators(self, operators: Operators) -> Self {
        Self { operators, ..self }
    }

    /// Whether the latest clause is a rule or a directive, and no more than one, even if it could not be read.
    pub fn has_neck(&self) -> bool {
        let mut lexer = Lexer::new(self.clause_text());
        let tokens = std::iter::from_fn(|| Some(lexer.next()).filter(|token| *token != Token::EndOfText));
        let (mut necks, mut open) = (0, 0_i64);
        for token in tokens {
            match token {
                Token::Name(":-") if open == 0 => necks += 1,
                Token::Mark(b'(' | b'[' | b'{') => open += 1,
                Token::Mark(b')' | b']' | b'}') => open -= 1,
                _ => {}
            }
        }
        necks == 1
            && open == 0
            && self.clause_text().split_once(":-").is_some_and(|(head, _)| head.is_empty() || self.head().is_some())
    }

    /// The head of the latest clause, if it is a rule and that much of it can be read.
    pub fn head(&self) -> Option<Term<'a>> {
        let mut reader = Self::new(self.clause_text()).with_operators(self.operators.clone());
        reader.term(ANY_PRIORITY - 1, Separators::None).ok().filter(|_| reader.token == Token::Name(":-"))
    }

    /// The line on which the latest clause starts.
    pub fn line(&self) -> usize {
        self.lexer.text[..self.clause_start].matches('\n').count() + 1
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

    fn term(&mut self, limit: u16, separators: Separators) -> Parsed<Term<'a>> {
        let outer = self.nesting;
        self.deepen()?;
        let (mut left, mut priority) = self.primary(limit, separators)?;
        while let Some((name, fix, operator)) = self.operator(separators) {
            if operator.priority > limit || priority > operator.left {
                break;
            }
            self.deepen()?;
            let mut args = vec![left];
            if name == "," {
                // Popper writes a tuple of one as `(a,)`.
                while self.accept(b',') && !self.is_at(b')') {
                    args.push(self.term(operator.right, separators)?);
                }
            } else {
                self.advance();
                args.extend((fix == Fix::Infix).then(|| self.term(operator.right, separators)).transpose()?);
            }
            (left, priority) = (Term::Compound(name.into(), args), operator.priority);
        }
        self.nesting = outer;
        Ok(left)
    }

    /// The present token, if it is an operator that follows a term.
    fn operator(&self, separators: Separators) -> Option<(&'a str, Fix, Operator)> {
        let name = match self.token {
            Token::Mark(b',') if separators == Separators::None => return Some((",", Fix::Infix, COMMA)),
            Token::Mark(b'|') if separators != Separators::CommaAndBar => "|",
            Token::Name(name) => name,
            _ => return None,
        };
        [Fix::Infix, Fix::Postfix].into_iter().find_map(|fix| Some((name, fix, self.operators.get(name, fix)?)))
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING { Err(TOO_DEEP) } else { Ok(()) }
    }

    /// SWI-Prolog takes an argument of any priority, where the standard wants brackets around it.
    fn arguments(&mut self, separators: Separators) -> Parsed<Vec<Term<'a>>> {
        let mut args = Vec::with_capacity(4);
        loop {
            args.push(self.term(ANY_PRIORITY, separators)?);
            if !self.accept(b',') {
                return Ok(args);
            }
        }
    }

    fn primary(&mut self, limit: u16, separators: Separators) -> Parsed<(Term<'a>, u16)> {
        if matches!(self.token, Token::FullStop | Token::EndOfText | Token::Fault(_)) || !self.starts_term() {
            return Err("expected a term; add one, or remove what stands before this");
        }
        let next = self.lexer.ahead(0);
        let term = match self.advance() {
            Token::Name(name) if next == b'(' => self.compound(name.into())?,
            Token::Quoted(name) if next == b'(' => self.compound(name)?,
            Token::Name("-") if next.is_ascii_digit() => match self.primary(0, separators)?.0 {
                Term::Integer(number) => Term::Integer(number.wrapping_neg()),
                Term::Float(number) => Term::Float(-number),
                other => Term::Wide(format!("-{other}").into()),
            },
            Token::Name(tag) | Token::Variable(tag)
                if next == b'{' && self.operators.get(tag, Fix::Prefix).is_none() =>
            {
                Term::Compound("dict".into(), vec![Term::Atom(tag.into()), self.primary(0, separators)?.0])
            }
            Token::Name(name) => match self.starts_term().then(|| self.operators.get(name, Fix::Prefix)).flatten() {
                Some(own) if !matches!(self.token, Token::Name(next) if self.is_only_infix(next)) => {
                    let priority = own.priority.min(limit);
                    return Ok((Term::Compound(name.into(), vec![self.term(priority, separators)?]), priority));
                }
                _ => Term::Atom(name.into()),
            },
            Token::Quoted(name) => Term::Atom(name),
            Token::Variable(name) => Term::Variable(name.into()),
            Token::Text(text) => Term::Text(text),
            Token::Codes(text) => Term::List(text.chars().map(|c| Term::Integer(c as i64)).collect()),
            Token::Wide(text) => Term::Wide(text.into()),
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
        let is = |fix| self.operators.get(name, fix).is_some();
        is(Fix::Infix) && !is(Fix::Prefix) && self.lexer.ahead(0) != b'('
    }

    fn bracketed(&mut self, closing: u8) -> Parsed<Term<'a>> {
        let term = self.term(ANY_PRIORITY, Separators::None)?;
        self.close(closing).map(|()| term)
    }

    fn compound(&mut self, name: Cow<'a, str>) -> Parsed<Term<'a>> {
        self.accept(b'(');
        let args = self.arguments(Separators::Comma)?;
        self.close(b')').map(|()| Term::Compound(name, args))
    }

    fn list(&mut self) -> Parsed<Term<'a>> {
        let mut items = if self.is_at(b']') { Vec::new() } else { self.arguments(Separators::CommaAndBar)? };
        let partial = self.accept(b'|');
        if partial {
            items.push(self.term(ANY_PRIORITY, Separators::CommaAndBar)?);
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
        let clause = match (self.term(ANY_PRIORITY, Separators::None), &self.token) {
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
