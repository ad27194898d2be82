//! The two HTML documents, each put together from the files in `web/`.

macro_rules! web {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../web/", $name))),+) };
}

/// The report, with its data as JSON.
pub(crate) fn report(data: &serde_json::Value) -> String {
    // In JSON a `<` stands only within strings, and without one no text can end the element.
    let data = data.to_string().replace('<', "\\u003c");
    let body = format!("{}<script type=\"application/json\" id=\"data\">{data}</script>", web!("report.html"));
    document("img-src data:", &body, web!("report.css"), web!("scores.mjs", "report.mjs"))
}

/// The labelling page, which asks the server for its data.
pub(crate) fn studio() -> String {
    let script = web!("labelling.mjs", "client.mjs", "editor.mjs", "panels.mjs", "studio.mjs");
    document("img-src data:; connect-src 'self'", web!("studio.html"), web!("studio.css"), script)
}

fn document(sources: &str, body: &str, style: &str, script: &str) -> String {
    // The modules become one, so each has its imports on lines of their own and no two share a name.
    let lines = web!("dom.mjs", "layout.mjs", "sheet.mjs", "rules.mjs").lines().chain(script.lines());
    let script = lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n");
    let common = web!("common.css", "sheet.css");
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
