use indubi::formats::{TableWriter, to_alto};
use indubi::layout::{Label, Page};
use std::fs;
use std::path::{Path, PathBuf};

/// Wide blocks are titles.
pub const TITLES: &str = "label(X) = title :- width(X) >= 500.";

/// A page with a wide and a narrow block.
pub const TABLE: &str =
    "page,page_width,page_height,block,x0,y0,x1,y1\np,100,100,wide,0,0,90,10\np,100,100,narrow,0,20,10,30\n";

pub fn put(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

pub fn letter(index: usize) -> Page {
    indubi_samples::letter(index, 1).with_class(Label::Empty)
}

pub fn put_letter(folder: &Path, name: &str, index: usize) -> PathBuf {
    put(folder, name, to_alto(&letter(index)))
}

pub fn table_of(pages: impl IntoIterator<Item = Page>) -> Vec<u8> {
    let mut table = TableWriter::new(Vec::new());
    pages.into_iter().for_each(|page| table.write(&page).unwrap());
    table.finish().unwrap()
}

pub fn labels(page: &Page) -> Vec<&str> {
    page.blocks().iter().map(|block| block.label().as_str()).collect()
}
