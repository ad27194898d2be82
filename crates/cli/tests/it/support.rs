use indubi::formats::{TableWriter, to_alto};
use indubi::layout::{Label, Page};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, fs};

pub const INDUBI: &str = env!("CARGO_BIN_EXE_indubi");

/// Rules with known scores, so that no snapshot depends on the learner.
pub const RULES: &str = r#"
class = letter :- kind(X) = image with right 9, wrong 0.
label(X) = date :- width(X) in [100 .. 300], on_top(X, Y), width(Y) >= 500 with weight 4.
label(X) = logo :- kind(X) = image with weight 3.
concept label/1 : weighted bias {"": 1, date: 0, logo: 0}.
"#;

/// Two pages. The rules miss the date of the second, which is too wide.
pub const PAGES: &str = "\
page,page_class,page_width,page_height,block,x0,y0,x1,y1,kind,text,label
one,letter,1000,1000,b1,50,40,400,120,image,,logo
one,letter,1000,1000,b2,700,200,900,220,text,3 May 1997,date
one,letter,1000,1000,b3,100,300,900,700,text,Dear reader,
two,,1000,1000,b1,570,250,900,270,text,4 May 1997,date
two,,1000,1000,b2,100,300,900,400,text,Gone fishing,
";

/// An empty folder in which to run the command.
pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With [`RULES`] in `m.rules` and [`PAGES`] in `pages.csv`.
    pub fn with_rules() -> Self {
        let desk = Self::new();
        desk.put("m.rules", RULES).put("pages.csv", PAGES);
        desk
    }

    /// With generated letters as ALTO in `letters/`.
    pub fn with_letters(count: usize) -> Self {
        let desk = Self::new();
        (0..count).for_each(|at| _ = desk.put(&format!("letters/{at:02}.xml"), to_alto(&letter(at))));
        desk
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(INDUBI);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env("COLUMNS", "120");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }

    /// The standard output of a run that must succeed.
    pub fn ok(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "indubi {arguments}\n{outcome}");
        outcome.out
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --format json"))).unwrap()
    }

    /// What these runs print, one after another.
    pub fn transcript(&self, runs: &[&str]) -> String {
        runs.iter().map(|arguments| format!("$ indubi {arguments}\n{}\n", self.run(arguments))).collect()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.out)?;
        self.err.lines().try_for_each(|line| writeln!(f, "{}", format!("! {line}").trim_end()))?;
        if self.status == 0 { Ok(()) } else { writeln!(f, "(exit {})", self.status) }
    }
}

pub fn letter(index: usize) -> Page {
    indubi_samples::letter(index, 1).with_class(Label::Empty)
}

pub fn table_of(pages: impl IntoIterator<Item = Page>) -> Vec<u8> {
    let mut table = TableWriter::new(Vec::new());
    pages.into_iter().for_each(|page| table.write(&page).unwrap());
    table.finish().unwrap()
}
