use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;

/// A fault at a place in a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    message: String,
    span: Range<usize>,
}

impl Diagnostic {
    /// A fault at these bytes.
    pub fn new(message: impl ToString, span: Range<usize>) -> Self {
        Self { message: message.to_string(), span }
    }

    /// The cause and the remedy.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes of the text that it is about.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line and the column in `text` at which it starts, from 1.
    pub fn position(&self, text: &str) -> (usize, usize) {
        let before = &text[..text.floor_char_boundary(self.span.start)];
        (before.matches('\n').count() + 1, before.chars().rev().take_while(|&c| c != '\n').count() + 1)
    }

    fn render(&self, file: &str, text: &str) -> String {
        // Only the line itself goes to the renderer, which would otherwise index a huge file for each fault.
        let start = text.floor_char_boundary(self.span.start);
        let from = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let to = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(self.span.end.clamp(start, to));
        let line = if from == to { " " } else { &text[from..to] };
        let snippet = Snippet::source(line)
            .line_start(self.position(text).0)
            .path(file)
            .annotation(AnnotationKind::Primary.span(start - from..end - from));
        Renderer::plain().render(&[Level::ERROR.primary_title(&self.message).element(snippet)])
    }
}

/// Everything that is wrong with a text. `Display` gives the messages alone, and [`render`](Self::render) their places.
#[derive(Clone, Debug, PartialEq)]
pub struct ParseError {
    diagnostics: Vec<Diagnostic>,
}

impl ParseError {
    /// Gathers faults, in the order of the text.
    pub fn new(mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        diagnostics.dedup();
        Self { diagnostics }
    }

    /// The faults.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Each fault with its line of `text` and a caret under the place.
    pub fn render(&self, file: &str, text: &str) -> String {
        let rendered: Vec<_> = self.diagnostics.iter().map(|diagnostic| diagnostic.render(file, text)).collect();
        rendered.join("\n\n")
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::message).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for ParseError {}

/// The known name that `name` is most likely a misspelling of, if any is near.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (lower, reach) = (name.to_lowercase(), (name.len() / 3).min(3));
    let near = known.into_iter().filter(|other| name.len() < 100 && other.len().abs_diff(name.len()) <= reach);
    let best = near.map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other)).min()?;
    (best.0 <= reach).then_some(best.1)
}
