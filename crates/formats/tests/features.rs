//! A reader is there exactly if its Cargo feature is on. `.ci/run` runs this with all features and with none.

use indubi_formats::{Cause, Source};

/// The feature that reading these bytes asks for, if any.
fn missing_feature(bytes: &[u8]) -> Option<&'static str> {
    let error = Source::from_bytes("page", bytes).pages().err()?;
    let &Cause::MissingFeature { feature, .. } = error.cause() else { return None };
    assert!(error.to_string().ends_with(&format!("turn on the Cargo feature `{feature}`")), "{error}");
    Some(feature)
}

#[test]
fn a_file_names_the_feature_that_it_lacks() {
    let unless = |is_on: bool, feature| (!is_on).then_some(feature);
    assert_eq!(missing_feature(b"%PDF-1.4"), unless(cfg!(feature = "pdf"), "pdf"));
    assert_eq!(missing_feature(b"\x89PNG"), unless(cfg!(feature = "scans"), "scans"));
    assert_eq!(missing_feature(b"<html><div class='ocr_page'></div></html>"), unless(cfg!(feature = "hocr"), "hocr"));
}

#[test]
fn a_block_table_needs_no_feature() {
    let table = Source::from_bytes("blocks.csv", &b"page,x0,y0,x1,y1\nletter,1,2,3,4\n"[..]);
    assert_eq!(table.pages().unwrap()[0].blocks().len(), 1);
}
