//! The report's data and the studio's server. What they look like is checked in a browser, by `cargo xtask verify`.

mod browsing;
mod client;
mod corrections;
mod report;
mod studio;

use std::fmt::Write;

/// A block table of made-up pages, each with a heading and a body. `row` gives a page's class and its heading's label.
fn table(pages: impl IntoIterator<Item = usize>, row: impl Fn(usize) -> [&'static str; 2]) -> String {
    let mut table = "page,page_class,page_width,page_height,block,x0,y0,x1,y1,label\n".to_owned();
    for page in pages {
        let [class, label] = row(page);
        writeln!(table, "p{page},{class},600,800,a,{},50,400,80,{label}", 100 + page).unwrap();
        writeln!(table, "p{page},{class},600,800,b,60,{},540,700,", 200 + page).unwrap();
    }
    table
}
