//! The command installs and runs outside the checkout, and the small crates are of use alone.

use super::desk::{Desk, Variables, entries, output};
use crate::root;
use anyhow::{Result, ensure};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const MATCHING: &str = r#"
use indubi_logic::Program;
use indubi_matching::{CompiledExample, Matcher, Pattern};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = Program::parse_rules("big(X) :- on(X, Y), size(Y) > 2. e: big(a) = ?, big(b) = ? :- on(a, b), size(b) = 3.")?;
    let (clause, example) = (&program.clauses()[0], &program.examples()[0]);
    let schema = program.schema().infer([example], clause.body())?;
    let (pattern, facts) = (Pattern::new(&schema, clause)?, CompiledExample::new(&schema, example)?);
    for head in example.heads() {
        println!("{}", Matcher::default().covers(&pattern, &facts, head.args())?);
    }
    Ok(())
}
"#;

const DISCRETIZE: &str = r#"
fn main() {
    let table = indubi_discretize::Table::new([(0.5, false), (1.5, true), (1.7, true), (2.5, false)]);
    let best = table.best(1.5).unwrap();
    println!("{} {}", best.positives(), best.negatives());
}
"#;

/// Installs the last commit from a Git URL, and the working tree from its packages.
pub fn command() -> Result<()> {
    let desk = &Desk::new()?;
    let url = format!("file://{}", root().display());
    output(cargo(desk)?.args(["install", "--debug", "--locked", "--root", "git", "--git", &url, "indubi-cli"]))?;
    main_job(desk.path("git/bin/indubi"))?;
    println!("  installed from a Git URL, it runs demo, learn and apply");

    let packages = target().join("package");
    if packages.exists() {
        fs::remove_dir_all(&packages)?;
    }
    output(cargo(desk)?.current_dir(root()).args(["package", "--workspace", "--no-verify", "--allow-dirty"]))?;
    // The unpacked crates take the place of the registry's.
    let (mut patches, version) = (String::from("[patch.crates-io]\n"), env!("CARGO_PKG_VERSION"));
    for package in entries(&packages)? {
        let file = package.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = file.strip_suffix(&format!("-{version}.crate")) {
            output(desk.command("tar").arg("-xmzf").arg(&package))?;
            patches += &format!("{name}.path = {:?}\n", desk.path(&format!("{name}-{version}")));
        }
    }
    desk.write("patches.toml", &patches)?;
    let arguments = ["install", "--debug", "--config", "patches.toml", "--root", "packages", "--path"];
    output(cargo(desk)?.args(arguments).arg(format!("indubi-cli-{version}")))?;
    main_job(desk.path("packages/bin/indubi"))?;
    println!("  installed from `cargo package --workspace`, it runs demo, learn and apply");
    Ok(())
}

pub fn libraries() -> Result<()> {
    let desk = &Desk::new()?;
    for (crates, source, expected) in
        [(&["logic", "matching"][..], MATCHING, "true\nfalse\n"), (&["discretize"], DISCRETIZE, "2 0\n")]
    {
        let mut manifest = "[package]\nname = \"outside\"\nedition = \"2024\"\n\n[dependencies]\n".to_owned();
        manifest
            .extend(crates.iter().map(|name| format!("indubi-{name}.path = {:?}\n", root().join("crates").join(name))));
        desk.write("Cargo.toml", &manifest)?;
        desk.write("src/main.rs", source)?;
        let printed = output(cargo(desk)?.arg("run"))?;
        ensure!(printed == expected, "the program on {crates:?} printed {printed:?}, and not {expected:?}");
        println!("  a program on only indubi-{} builds and runs", crates.join(" and indubi-"));
    }
    Ok(())
}

/// Runs an installed command in a new folder, which it gives with the demo in it.
pub fn main_job(indubi: PathBuf) -> Result<Desk> {
    let user = Desk::new()?.with_indubi(indubi);
    user.indubi("demo demo", &[])?;
    user.indubi("learn demo/labelled -o letters.rules", &[])?;
    let decisions = user.indubi("apply letters.rules demo/new --format csv", &[])?;
    ensure!(decisions.contains(",label,receiver,"), "the installed command finds no receiver:\n{decisions}");
    Ok(user)
}

fn cargo(desk: &Desk) -> Result<Command> {
    let mut cargo = desk.command(env!("CARGO"));
    cargo.envs(shared_build()?);
    Ok(cargo)
}

/// Readies the folder that all these builds share, and gives the variables of the next one. They are not optimised,
/// so that each dependency is built once, and quickly.
pub fn shared_build() -> Result<Variables> {
    // Cargo does not tell our crates of one commit or copy from those of another, and would link the older ones.
    let mut clean = Command::new(env!("CARGO"));
    output(clean.current_dir(root()).args(["clean", "--workspace", "--target-dir"]).arg(target()))?;
    Ok(Variables::from([
        ("CARGO_TARGET_DIR", target().into()),
        ("CARGO_PROFILE_DEV_OPT_LEVEL", "0".into()),
        ("CARGO_PROFILE_DEV_DEBUG", "false".into()),
        ("CARGO_INCREMENTAL", "0".into()),
    ]))
}

fn target() -> PathBuf {
    root().join("target/verify")
}
