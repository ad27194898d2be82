//! PAGE in and back out.

use crate::support::*;

pub const PAGE: &str = r#"<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
<Page imageFilename="a.png" imageWidth="600" imageHeight="800" type="title">
  <TextRegion id="a" type="paragraph" custom="readingOrder {index:0;} structure {id:7; type:Main:old\u0020news;}">
    <Coords points="1,2 30,2 30,40"/>
    <TextRegion id="b" type="drop-capital"><Coords points="1,2 5,6"/></TextRegion>
    <TextLine><Word><TextEquiv><Unicode>Dear</Unicode></TextEquiv><TextStyle fontSize="9" bold="true"/></Word></TextLine>
    <TextLine><TextEquiv index="2"><Unicode>Sin</Unicode></TextEquiv><TextEquiv index="1"><Unicode>Sir</Unicode></TextEquiv></TextLine>
    <TextEquiv><Unicode/></TextEquiv>
  </TextRegion>
  <GraphicRegion id="c" type="stamp"><Coords><Point x="7" y="8"/><Point x="3" y="9"/></Coords></GraphicRegion>
  <TableRegion id="d"><Coords points="0,50 90,70"/>
    <TextRegion id="cell"><Coords points="0,50 9,70"/><TextEquiv><Unicode>12
      lire</Unicode></TextEquiv></TextRegion>
  </TableRegion>
</Page></PcGts>"#;

/// What becomes of a text region's attributes in a file of `year` when it is given `label`.
fn attributes(year: u16, old: &str, label: &str) -> (String, Vec<String>) {
    let start = format!("<PcGts xmlns='PAGE/{year}-07-15'><Page><TextRegion id='r'");
    let end = "><Coords points='0,0 1,1'/></TextRegion></Page></PcGts>";
    let (bytes, notices) = relabelled_bytes(format!("{start}{old}{end}").as_bytes(), &[label]);
    (str::from_utf8(&bytes).unwrap().strip_prefix(&start).unwrap().strip_suffix(end).unwrap().to_owned(), notices)
}

#[test]
fn reads_nested_regions_and_a_table_as_one_block() {
    let page = &pages(PAGE)[0];
    let expected = [
        "a 1 2 30 40 text Main:old news|Dear Sir",
        "b 1 2 5 6 text drop-capital|",
        "c 3 8 7 9 graphic |",
        "d 0 50 90 70 table |12 lire",
    ];
    assert_eq!(blocks(page), expected);
    assert_eq!(page.class().as_str(), "title");
    assert_eq!((page.blocks()[0].font_size(), page.blocks()[0].bold()), (Some(9.0), Some(true)));
}

#[test]
fn changes_nothing_but_the_labels() {
    assert_eq!(relabelled(PAGE, &["Main:old news", "drop-capital", "", ""]), PAGE);
    let expected = PAGE
        .replace("\"paragraph\"", "\"heading\"")
        .replace("Main:old\\u0020news", "heading")
        .replace("\"stamp\"", "\"stamp\" custom=\"structure {type:seal;}\"");
    assert_eq!(relabelled(PAGE, &["heading", "drop-capital", "seal", ""]), expected);
}

#[test]
fn follows_the_convention_of_the_file() {
    for (old, label, new) in [
        ("", "heading", r#" type="heading""#),
        ("", "date", r#" custom="structure {type:date;}""#),
        (" type='paragraph'", "heading", " type='heading'"),
        (" type='paragraph'", "", ""),
        (" type='paragraph' custom='#column'", "it's", " custom='#column structure {type:it&apos;s;}'"),
        (" custom='structure {type:a;}'", "heading", " custom='structure {type:heading;}'"),
        (" custom='structure {type:a;}'", "", ""),
        (" custom='order {index:1;} structure {type:a;}'", "", " custom='order {index:1;}'"),
        (" custom='structure {type:a; id:7;}'", "", " custom='structure { id:7;}'"),
        (" custom='structure {id:7;}'", "a;}", r" custom='structure {type:a\u003b\u007d;id:7;}'"),
    ] {
        assert_eq!(attributes(2019, old, label), (new.to_owned(), vec![]));
    }
}

#[test]
fn says_when_the_schema_of_2010_has_no_place_for_a_label() {
    assert!(attributes(2010, "", "heading").1.is_empty());
    assert!(attributes(2010, "", "endnote").1[0].contains("schema of 2010"));
}

#[test]
fn errors_give_the_line_and_the_cause() {
    assert_starts(&error(PAGE.replace("1,2 5,6", "")), "in:5: the region has no points");
    assert_starts(&error(PAGE.replace("1,2 5,6", "1,2 5")), "in:5: points has an x without a y");
    assert_starts(&error(PAGE.replace("id=\"c\"", "id=\"b\"")), "in:10: the block id `b` is used twice");
}
