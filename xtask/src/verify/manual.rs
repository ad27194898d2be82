//! The fenced blocks of a page of the manual, as lines for a shell. The command's test of the docs explains the markers.

/// What a reader does with a block.
pub struct Step {
    pub lines: Vec<String>,
    /// Whether it follows `<!-- verify -->`, as it needs other tools or outside data.
    pub is_marked: bool,
}

/// The saving of the files that a page shows, and its commands but for those of Cargo, from top to bottom.
pub fn steps(markdown: &str) -> Vec<Step> {
    let (mut steps, mut before, mut lines) = (Vec::new(), "", markdown.lines());
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let block: Vec<&str> = lines.by_ref().take_while(|line| !line.starts_with("```")).collect();
            let marker = before.strip_prefix("<!-- ").and_then(|it| it.strip_suffix(" -->")).unwrap_or("");
            steps.push(Step { lines: script(marker, language, &block), is_marked: marker == "verify" });
        }
        before = line;
    }
    steps
}

fn script(marker: &str, language: &str, block: &[&str]) -> Vec<String> {
    if let Some(name) = marker.strip_prefix("file: ") {
        let text = block.join("\n");
        return vec![format!("mkdir -p \"$(dirname {name})\"\ncat > {name} <<'END_OF_FILE'\n{text}\nEND_OF_FILE")];
    }
    let prompt = match language {
        _ if marker == "not run" => return Vec::new(),
        "sh" => "",
        "console" => "$ ",
        _ => return Vec::new(),
    };
    let commands = block.iter().filter_map(|line| line.strip_prefix(prompt));
    commands.filter(|line| !line.starts_with("cargo ")).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markers_and_languages_choose_the_lines() {
        let page = "```sh\ncargo build\na\n```\n<!-- verify -->\n```console\n$ b\noutput\n```\n```prolog\nc.\n```\n\
            <!-- not run -->\n```sh\nd\n```\n<!-- file: e/f -->\n```csv\ng\n```\n";
        let steps = super::steps(page);
        let saving = "mkdir -p \"$(dirname e/f)\"\ncat > e/f <<'END_OF_FILE'\ng\nEND_OF_FILE";
        assert_eq!(steps.iter().flat_map(|it| &it.lines).collect::<Vec<_>>(), ["a", "b", saving]);
        assert_eq!(steps.iter().map(|it| it.is_marked).collect::<Vec<_>>(), [false, true, false, false, false]);
    }
}
