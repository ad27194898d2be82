use super::{term, value};
use crate::prolog::{Atom, join};
use indubi_logic::{Example, Object, Observed};
use std::borrow::Borrow;
use std::io::{self, Write};

/// Lets any number of files hold facts, in any order.
pub(super) const DECLARATIONS: &str = "\
:- multifile indubi_objects/2, indubi_complete/1, indubi_head/3, indubi_fact/3.
:- discontiguous indubi_objects/2, indubi_complete/1, indubi_head/3, indubi_fact/3.
";

/// Writes examples as Prolog facts, one example at a time. The output of several calls may go into one file.
///
/// Each fact names its example, which keeps the objects of different examples apart, so different examples need
/// different names.
///
/// ```
/// let page = indubi_logic::Program::parse_facts("p1: label(b1) = date :- width(b1) = 44.5.")?;
/// let mut text = Vec::new();
/// indubi_relational::facts_to_prolog(page.examples(), &mut text)?;
/// assert!(String::from_utf8(text)?.ends_with("indubi_head(p1, label(b1), date).\nindubi_fact(p1, width(b1), 44.5).\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn facts_to_prolog(examples: impl IntoIterator<Item = impl Borrow<Example>>, out: impl Write) -> io::Result<()> {
    write_facts(examples, Heads::Partial, out)
}

/// The same for examples in which a concept has a head for every tuple that it applies to, as `label` has for each
/// block of a described page. An exported model then decides it for no other tuple, such as the page itself.
pub fn complete_facts_to_prolog(
    examples: impl IntoIterator<Item = impl Borrow<Example>>,
    out: impl Write,
) -> io::Result<()> {
    write_facts(examples, Heads::Complete, out)
}

#[derive(PartialEq)]
enum Heads {
    Partial,
    Complete,
}

fn write_facts(
    examples: impl IntoIterator<Item = impl Borrow<Example>>,
    heads: Heads,
    out: impl Write,
) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    writeln!(
        out,
        "% indubi_head(Example, Head, Value) is what is to be decided, and `_` stands for an unknown value."
    )?;
    writeln!(
        out,
        "% indubi_fact(Example, Term, Value) is what is known. An uncertain value is kept as uncertain(Text)."
    )?;
    if heads == Heads::Complete {
        writeln!(out, "% indubi_complete(Example) says that its concepts apply to its heads and to nothing else.")?;
    }
    write!(out, ":- encoding(utf8).\n{DECLARATIONS}")?;
    for example in examples {
        let example = example.borrow();
        let name = Atom(example.name()).to_string();
        let objects: Vec<String> = example.objects().map(|object| Atom(object).to_string()).collect();
        let ground =
            |descriptor: &str, args: &[Object]| term(descriptor, args.iter().map(|it| &objects[it.index() as usize]));
        writeln!(out, "\nindubi_objects({name}, [{}]).", join(&objects, ", "))?;
        if heads == Heads::Complete {
            writeln!(out, "indubi_complete({name}).")?;
        }
        for head in example.heads() {
            let known = head.value().map_or("_".into(), value);
            writeln!(out, "indubi_head({name}, {}, {known}).", ground(head.descriptor(), head.args()))?;
        }
        for table in example.tables() {
            for (args, observed) in table.facts() {
                let observed = match observed {
                    Observed::Exactly(known) => value(known),
                    Observed::Within(reference) => format!("uncertain({})", Atom(&reference.to_string())),
                    _ => continue,
                };
                writeln!(out, "indubi_fact({name}, {}, {observed}).", ground(table.descriptor(), args))?;
            }
        }
    }
    out.flush()
}
