use crate::support::{column, write};
use indubi_export::{Exporter, Format, Role};

#[test]
fn each_role_is_known_by_its_own_name() {
    Role::all().for_each(|role| assert_eq!(Role::named(role.name()), Some(role)));
}

#[test]
fn the_usual_names_are_known_in_any_spelling() {
    let known = [
        (Role::Header, ["Page-header", "running head", "RunningTitleZone"]),
        (Role::PageNumber, ["page-number", "NumberingZone:page", "CustomZone#pageNumber"]),
        (Role::Heading, ["Section-header", "MainZone:Head", "HeadingLine"]),
        (Role::Footnote, ["FOOTNOTE", "MarginTextZone:footnote", "MarginTextZone:criticalApparatus"]),
        (Role::Marginalia, ["marginalia", "MarginTextZone:note", "MarginTextZone:commentary"]),
        (Role::Caption, ["caption", "GraphicZone:Head", "TableZone:caption"]),
        (Role::Body, ["MainZone", "MainZone:commentary", "MainZone:column#2"]),
    ];
    for (role, labels) in known {
        labels.iter().for_each(|label| assert_eq!(Role::named(label), Some(role), "{label}"));
    }
    assert_eq!(["signature", "CustomZone#Address", ""].map(Role::named), [None; 3]);
}

#[test]
fn the_user_gives_roles_and_drops_labels_and_hears_of_those_that_match_nothing() {
    let page =
        || column(1, &[("header", "Form"), ("Stamp:red", "Paid."), ("oddity", "Kept."), ("Kolumnen-Titel", "Gone.")]);
    let exporter = Exporter::new(Format::Markdown).with_role("header", Role::Title).dropping("stamp").dropping("stomp");
    let exporter = exporter.with_role("kolumnen titel", Role::Header);
    assert_eq!(write(&exporter, [page()]), "# Form\n\nKept.\n");
    let report = exporter.write([exporter.order(page())], &mut Vec::new()).unwrap();
    assert_eq!(report.warnings(), ["no block or line has the label `stomp`; check its spelling"]);
    assert_eq!(report.left_out().collect::<Vec<_>>(), [("Kolumnen-Titel", 1)]);
}
