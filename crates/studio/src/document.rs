//! An HTML document, put together from the files in `web/`.

/// The text of these files.
macro_rules! web {
    ($($name:literal),+) => { concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $name))),+) };
}
pub(crate) use web;

/// What a document has beside the modules and styles that both share.
pub(crate) struct Parts<'a> {
    /// What its content security policy allows.
    pub sources: &'a str,
    pub body: &'a str,
    pub style: &'a str,
    pub script: &'a str,
}

pub(crate) fn document(Parts { sources, body, style, script }: Parts) -> String {
    // The modules become one, so each has its imports on lines of their own and no two share a name.
    let sheet = web!("dom.mjs", "chips.mjs", "layout.mjs", "writing.mjs", "margins.mjs", "tags.mjs", "sheet.mjs");
    let reasons = web!("rules.mjs", "reasons.mjs");
    let lines = [sheet, reasons, script].into_iter().flat_map(str::lines);
    let script = lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n");
    let common = web!("common.css", "sheet.css", "reasons.css");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; {sources}">
<title>indubi</title>
<link rel="icon" href="data:,">
<style>{common}{style}</style>
<noscript>This page needs JavaScript.</noscript>
{body}
<script type="module">{script}</script>
</html>
"#
    )
}
