//! What a reader asks of an element, whichever parser found it.

use crate::text::line_at;
use roxmltree::Node;

pub(crate) trait Element<'a>: Copy {
    /// The local name: every version of a format has a namespace of its own, and some files have none.
    fn name(self) -> &'a str;

    /// The value of the first attribute with this local name.
    fn attribute(&self, name: &str) -> Option<&'a str>;

    /// The text that it starts with, without the space around it.
    fn leading_text(self) -> &'a str;

    /// The elements directly in it.
    fn elements(self) -> impl Iterator<Item = Self>;

    /// The element around it.
    fn outer(self) -> Option<Self>;

    /// The line on which it starts. It is counted anew, so this is for errors only.
    fn line(self) -> u64;

    /// Whether there is an element of this name anywhere in it.
    fn holds(self, name: &str) -> bool {
        self.elements().any(|part| part.name() == name || part.holds(name))
    }
}

impl<'a> Element<'a> for Node<'a, '_> {
    #[inline]
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn attribute(&self, name: &str) -> Option<&'a str> {
        Node::attribute(self, name)
    }

    fn leading_text(self) -> &'a str {
        self.text().unwrap_or("").trim()
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        self.children().filter(Node::is_element)
    }

    fn outer(self) -> Option<Self> {
        self.parent_element()
    }

    fn line(self) -> u64 {
        line_at(self.document().input_text(), self.range().start)
    }
}
