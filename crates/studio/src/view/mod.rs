//! Pages, decisions and rules as the browser is told of them. `web/types` has the same shapes.

mod reasons;
mod rules;

pub(crate) use reasons::example_reasons;
pub(crate) use rules::{example_rules, rules};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use indubi::classify::Explanation;
use indubi::layout::{Block, Link, Page, Question};
use indubi::{Answers, Model};
use reasons::Teller;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

/// A decision that is less certain is in doubt, as in `web/chips.mjs`. The browser is told three decimals.
pub(crate) const DOUBTFUL: f64 = 0.7495;
/// The longer side of a page's picture, in pixels.
const PICTURE_SIDE: u32 = 1400;
/// The most characters of a block's text that are shown.
const TEXT: usize = 1500;

/// A page with its own labels and, if there is a model, what that says of it.
pub(crate) fn page(name: &str, page: &Page, why: Option<(&Model, &Answers<Explanation>)>) -> Value {
    let teller = why.map(|(model, _)| Teller::of_page(model, page));
    let asked = why.iter().flat_map(|(_, answers)| answers.with_questions());
    let asked: HashMap<Question, &Explanation> = asked.collect();
    let reasons = |question: Question| Some(teller.as_ref()?.reasons(asked.get(&question)?));
    let block = |block: &Block, question: Question| {
        let rect = block.rect();
        json!({
            "id": block.id(),
            "box": [rect.x0(), rect.y0(), rect.x1(), rect.y1()],
            "kind": block.kind().name(),
            "text": shortened(block.text(), TEXT),
            "label": block.label().as_str(),
            "why": reasons(question),
        })
    };
    let (mut blocks, mut lines) = (Vec::new(), Vec::new());
    for (at, own) in page.blocks().iter().enumerate() {
        blocks.push(block(own, Question::Label(at)));
        for (number, line) in own.lines().iter().enumerate() {
            let mut line = block(line, Question::LineLabel { block: at, line: number });
            line["block"] = at.into();
            lines.push(line);
        }
    }
    let given = page.links();
    let suggested = asked.iter().filter_map(|(question, why)| match question {
        Question::Link(link) if *why.decision().value() == true.into() => Some(*link),
        _ => None,
    });
    let link = |link: Link| {
        let label = if given.binary_search(&link).is_ok() { "true" } else { "" };
        json!({ "from": link.from(), "to": link.to(), "label": label, "why": reasons(Question::Link(link)) })
    };
    let links: BTreeSet<Link> = given.iter().copied().chain(suggested).collect();
    json!({
        "name": name,
        "size": [page.width(), page.height()],
        "label": page.class().as_str(),
        "why": reasons(Question::Class),
        "blocks": blocks,
        "lines": lines,
        "links": links.into_iter().map(link).collect::<Value>(),
    })
}

/// The page's scan as a `data:` address, or null if it has none.
pub(crate) fn picture(page: &Page) -> Result<Value, indubi::Error> {
    let Some(picture) = indubi::formats::preview(page, PICTURE_SIDE)? else { return Ok(Value::Null) };
    let address = format!("data:{};base64,{}", picture.mime_type(), BASE64_STANDARD.encode(picture.bytes()));
    Ok(json!({ "address": address, "size": picture.extent() }))
}

fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}
