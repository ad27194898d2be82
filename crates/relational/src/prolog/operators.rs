//! SWI-Prolog's operators, and those that a file declares.

use hashbrown::HashMap;

/// An operator's priority, and the greatest priorities of its operands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operator {
    pub priority: u16,
    pub left: u16,
    pub right: u16,
}

/// Where an operator stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fix {
    Prefix,
    Infix,
    Postfix,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Operators {
    /// A priority of 0 takes an operator away.
    declared: HashMap<String, HashMap<Fix, Operator>>,
}

impl Operator {
    /// In `kind`, such as `xfy`, an `x` is an operand of lower priority than the operator.
    fn new(priority: u16, kind: &str) -> Self {
        let limit = |is_lower: bool| priority.saturating_sub(is_lower.into());
        Self { priority, left: limit(kind.starts_with('x')), right: limit(kind.ends_with('x')) }
    }
}

impl Operators {
    /// Does what `op(Priority, Kind, Name)` does, unless Prolog would refuse that.
    pub fn declare(&mut self, priority: usize, kind: &str, name: &str) -> bool {
        let fix = match kind {
            "fx" | "fy" => Fix::Prefix,
            "xfx" | "xfy" | "yfx" => Fix::Infix,
            "xf" | "yf" => Fix::Postfix,
            _ => return false,
        };
        if priority <= 1200 {
            self.declared.entry_ref(name).or_default().insert(fix, Operator::new(priority as u16, kind));
        }
        priority <= 1200
    }

    pub(super) fn get(&self, name: &str, fix: Fix) -> Option<Operator> {
        match self.declared.get(name).and_then(|own| own.get(&fix)) {
            Some(declared) => Some(*declared).filter(|it| it.priority > 0),
            None => standard(name, fix).map(|(priority, kind)| Operator::new(priority, kind)),
        }
    }
}

/// With Aleph's `#`, the `not` of other Prologs, and those of the library for constraints on whole numbers.
fn standard(name: &str, fix: Fix) -> Option<(u16, &'static str)> {
    Some(match (fix, name) {
        (Fix::Infix, ":-" | "-->" | "=>") => (1200, "xfx"),
        (Fix::Infix, ";" | "|") => (1100, "xfy"),
        (Fix::Infix, "->" | "*->") => (1050, "xfy"),
        (Fix::Infix, ":=") => (800, "xfx"),
        (Fix::Infix, "=" | "\\=" | "==" | "\\==" | "@<" | "@>" | "@=<" | "@>=" | "=@=" | "\\=@=" | "=..")
        | (Fix::Infix, "is" | "=:=" | "=\\=" | "<" | ">" | "=<" | ">=" | "as" | ">:<" | ":<")
        | (Fix::Infix, "#=" | "#\\=" | "#<" | "#>" | "#=<" | "#>=" | "in" | "ins") => (700, "xfx"),
        (Fix::Infix, "+" | "-" | "/\\" | "\\/" | "xor") => (500, "yfx"),
        (Fix::Infix, "..") => (450, "xfx"),
        (Fix::Infix, "*" | "/" | "//" | "mod" | "rem" | "div" | "rdiv" | "divmod" | "tdiv" | "<<" | ">>") => {
            (400, "yfx")
        }
        (Fix::Infix, "**") => (200, "xfx"),
        (Fix::Infix, "^" | ":") => (200, "xfy"),
        (Fix::Prefix, ":-" | "?-") => (1200, "fx"),
        (Fix::Prefix, "dynamic" | "discontiguous" | "multifile" | "initialization" | "table" | "meta_predicate")
        | (Fix::Prefix, "module_transparent" | "public" | "volatile" | "thread_local" | "thread_initialization") => {
            (1150, "fx")
        }
        (Fix::Prefix, "\\+" | "not" | "tnot") => (900, "fy"),
        (Fix::Prefix, "-" | "+" | "\\" | "#") => (200, "fy"),
        (Fix::Prefix, "$") => (1, "fx"),
        _ => return None,
    })
}
