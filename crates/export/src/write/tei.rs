//! TEI P5: one `TEI` element, or a `teiCorpus` of several.

use super::{Pages, SPOOL, Writer, each_passage};
use crate::Role;
use crate::compose::{Milestone, Note, Passage, Run, Shape, clean};
use std::io::{self, BufWriter, Seek, Write};
use tempfile::SpooledTempFile;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const NAMESPACE: &str = r#" xmlns="http://www.tei-c.org/ns/1.0""#;

pub(super) struct Tei<'a> {
    out: &'a mut dyn Write,
    state: State,
}

enum State {
    Empty,
    /// The content of the first document, which waits until it is known whether it is the root.
    Holding(SpooledTempFile),
    Corpus,
}

/// Writes the passages of one document.
struct Body<'a> {
    out: &'a mut dyn Write,
    /// The levels of the open divisions.
    divisions: Vec<usize>,
    is_in_list: bool,
    has_content: bool,
}

impl<'a> Tei<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, state: State::Empty }
    }

    fn release(&mut self, mut held: SpooledTempFile, attributes: &str) -> io::Result<()> {
        writeln!(self.out, "<TEI{attributes}>")?;
        held.rewind()?;
        io::copy(&mut held, self.out).map(drop)
    }
}

impl Writer for Tei<'_> {
    fn document(&mut self, name: &str, pages: &mut Pages<'_>) -> io::Result<()> {
        match std::mem::replace(&mut self.state, State::Corpus) {
            State::Empty => {
                let mut held = BufWriter::new(SpooledTempFile::new(SPOOL));
                content(name, pages, &mut held)?;
                self.state = State::Holding(held.into_inner()?);
                return Ok(());
            }
            State::Holding(held) => {
                writeln!(self.out, "{DECLARATION}\n<teiCorpus{NAMESPACE}>\n{}", header("Documents"))?;
                self.release(held, "")?;
            }
            State::Corpus => {}
        }
        writeln!(self.out, "<TEI>")?;
        content(name, pages, self.out)
    }

    fn finish(&mut self) -> io::Result<()> {
        match std::mem::replace(&mut self.state, State::Empty) {
            State::Empty => Ok(()),
            State::Holding(held) => writeln!(self.out, "{DECLARATION}").and_then(|()| self.release(held, NAMESPACE)),
            State::Corpus => writeln!(self.out, "</teiCorpus>"),
        }
    }
}

/// All of a `TEI` element but its start tag.
fn content(name: &str, pages: &mut Pages<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n<text>\n<body>", header(name))?;
    let mut body = Body { out, divisions: Vec::new(), is_in_list: false, has_content: false };
    each_passage(pages, |passage| body.passage(passage))?;
    body.close_divisions(0)?;
    // The schema wants more in a body than page breaks and figures.
    let filler = if body.has_content { "" } else { "<p/>\n" };
    writeln!(out, "{filler}</body>\n</text>\n</TEI>")
}

fn header(title: &str) -> String {
    let title = escaped(&clean(title));
    format!(
        "<teiHeader>\n<fileDesc>\n<titleStmt><title>{title}</title></titleStmt>\n\
         <publicationStmt><p>Exported by indubi.</p></publicationStmt>\n\
         <sourceDesc><p>{title}</p></sourceDesc>\n</fileDesc>\n</teiHeader>"
    )
}

impl Body<'_> {
    fn passage(&mut self, passage: &Passage) -> io::Result<()> {
        let is_item = matches!(passage.shape, Shape::Item(_));
        if self.is_in_list && !is_item {
            writeln!(self.out, "</list>")?;
        }
        if let Shape::Heading(level) = passage.shape {
            self.close_divisions(level)?;
        }
        passage.before.iter().try_for_each(|it| writeln!(self.out, "{}", milestone(it)))?;
        if is_item && !self.is_in_list {
            writeln!(self.out, "<list>")?;
        }
        self.is_in_list = is_item;

        let text = inline(passage);
        let head = || if text.is_empty() { String::new() } else { format!("<head>{text}</head>") };
        let element = match &passage.shape {
            Shape::Paragraph if text.is_empty() => return Ok(()),
            Shape::Paragraph => format!("<p{}>{text}</p>", attribute("n", own_label(&passage.label))),
            Shape::Heading(level) => {
                self.divisions.push(*level);
                format!("<div>\n{}", head())
            }
            Shape::Item(number) => format!("<item{}>{text}</item>", attribute("n", number.as_deref())),
            Shape::Quote => format!("<quote>{text}</quote>"),
            Shape::Verse => format!("<lg>\n<l>{}</l>\n</lg>", text.replace('\n', "</l>\n<l>")),
            Shape::Formula => format!("<p><formula>{text}</formula></p>"),
            Shape::Code => format!("<ab type=\"code\" xml:space=\"preserve\">{text}</ab>"),
            Shape::Figure(inner) if !inner.is_empty() => {
                format!("<figure>{}<p>{}</p></figure>", head(), escaped(inner))
            }
            Shape::Table(rows) if !rows.is_empty() => format!("<table>{}\n{}</table>", head(), table_rows(rows)),
            Shape::Table(_) => format!("<figure type=\"table\">{}</figure>", head()),
            Shape::Caption | Shape::Figure(_) => format!("<figure>{}</figure>", head()),
        };
        self.has_content |= !element.starts_with("<figure");
        writeln!(self.out, "{element}")
    }

    /// Closes those of this level and under it.
    fn close_divisions(&mut self, level: usize) -> io::Result<()> {
        while self.divisions.pop_if(|open| *open >= level).is_some() {
            writeln!(self.out, "</div>")?;
        }
        Ok(())
    }
}

/// The label, if it says more than the element does.
fn own_label(label: &str) -> Option<&str> {
    Some(label).filter(|label| !label.is_empty() && (Role::named(label).is_none() || label.contains([':', '#'])))
}

fn inline(passage: &Passage) -> String {
    let run = |run| match run {
        Run::Text(text) => escaped(text),
        Run::Note(it) => note(it),
        Run::Milestone(it) => milestone(it),
    };
    passage.runs().into_iter().map(run).collect()
}

fn note(note: &Note) -> String {
    let place = if note.is_marginal { "margin" } else { "foot" };
    let anchored = attribute("anchored", (!note.is_anchored).then_some("false"));
    format!("<note place=\"{place}\"{}{anchored}>{}</note>", attribute("n", note.mark.as_deref()), escaped(&note.text))
}

fn milestone(milestone: &Milestone) -> String {
    match milestone {
        Milestone::Page { number, splits_word } => {
            let number = attribute("n", number.map(|it| it.to_string()).as_deref());
            format!("<pb{number}{}/>", attribute("break", splits_word.then_some("no")))
        }
        Milestone::Furniture { role, text } => {
            let kind = match role {
                Role::PageNumber => "pageNum",
                Role::Catchword => "catch",
                Role::SignatureMark => "sig",
                other => other.name(),
            };
            format!("<fw type=\"{kind}\">{}</fw>", escaped(text))
        }
    }
}

fn table_rows(rows: &[Vec<String>]) -> String {
    let cells = |row: &[String]| row.iter().map(|cell| format!("<cell>{}</cell>", escaped(cell))).collect::<String>();
    rows.iter().map(|row| format!("<row>{}</row>\n", cells(row))).collect()
}

fn attribute(name: &str, value: Option<&str>) -> String {
    value.map_or_else(String::new, |value| format!(" {name}=\"{}\"", escaped(&clean(value)).replace('"', "&quot;")))
}

/// For text that is [clean], and so has no characters that XML forbids.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
