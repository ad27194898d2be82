//! What all rows need: pages, a folder, the command and a clock.

use crate::Options;
use anyhow::{Context, Result, ensure};
use indubi::layout::Page;
use indubi_benches::block_table;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How many pages a person is asked to label, and so how many a model that is applied has learned from.
pub const TRAINING_PAGES: usize = 30;
/// No further turn starts after this. Work that long has averaged over the machine's slow spells by itself.
const TIME_FOR_TURNS: Duration = Duration::from_secs(15);

pub struct Bench {
    pub options: Options,
    indubi: PathBuf,
    /// Those of `--data`, if any.
    pub real: Vec<Page>,
    folder: TempDir,
}

/// One run of a command.
pub struct Watched {
    pub seconds: f64,
    /// The peak of resident memory.
    pub megabytes: f64,
    pub output: String,
}

impl Bench {
    pub fn new(options: Options) -> Result<Self> {
        // Cargo puts the two programs of a profile side by side.
        let indubi = options.indubi.clone().unwrap_or(std::env::current_exe()?.with_file_name("indubi"));
        let indubi = indubi.canonicalize().with_context(|| format!("{}: build it first", indubi.display()))?;
        let real = options.data.as_ref().map(|path| indubi::Inputs::new([path]).pages()).transpose()?;
        ensure!(
            real.as_ref().is_none_or(|pages| pages.len() > TRAINING_PAGES),
            "--data needs more than {TRAINING_PAGES} pages"
        );
        let folder = tempfile::Builder::new().prefix("indubi-bench-").disable_cleanup(options.keep).tempdir()?;
        if options.keep {
            eprintln!("The inputs are kept in {}.", folder.path().display());
        }
        Ok(Self { options, indubi, real: real.unwrap_or_default(), folder })
    }

    pub fn size(&self, full: usize, quick: usize) -> usize {
        if self.options.quick { quick } else { full }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Labelled pages, each with a name of its own. Real ones are taken evenly from all, or repeated.
    pub fn pages(&self, count: usize) -> Result<Vec<Page>> {
        let page = |at: usize| {
            let page = match self.real.len() {
                0 => &indubi_samples::letter(at, 1997),
                real => &self.real[at * real / count.min(real) % real],
            };
            Ok(Page::new(format!("p{at}"), Some((page.width(), page.height())), page.blocks().to_vec())?)
        };
        (0..count).map(page).collect()
    }

    /// Saves pages as a block table of this name, in the folder where commands run.
    pub fn save(&self, name: &str, pages: &[Page]) -> Result<()> {
        Ok(fs::write(self.path(name), block_table(pages)?)?)
    }

    /// Makes sure of `model.rules`, the default model of 30 pages.
    pub fn model(&self) -> Result<PathBuf> {
        if !self.path("model.rules").exists() {
            self.save("thirty.csv", &self.pages(TRAINING_PAGES)?)?;
            output(&mut self.indubi("learn thirty.csv -o model.rules", 1))?;
        }
        Ok(self.path("model.rules"))
    }

    /// The command with these arguments, which are parted by spaces.
    pub fn indubi(&self, arguments: &str, threads: usize) -> Command {
        self.command(&self.indubi, arguments, threads)
    }

    /// The same for any build of indubi.
    pub fn command(&self, program: &Path, arguments: &str, threads: usize) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).args(arguments.split(' '));
        command.args(["--quiet", "--threads", &threads.to_string()]);
        command
    }

    /// The seconds of a whole process, whose output is thrown away.
    pub fn process(&self, mut command: Command) -> Result<f64> {
        self.time(|| output(command.stdout(Stdio::null())))
    }

    /// The least seconds of several runs. Long work is run only once.
    pub fn time<T>(&self, work: impl FnMut() -> Result<T>) -> Result<f64> {
        self.time_by(self.options.cpu, work)
    }

    pub fn time_by<T>(&self, cpu: bool, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
        let (start, enough, mut least) = (Instant::now(), self.size(1500, 200) as u128, f64::INFINITY);
        while least.is_infinite() || start.elapsed().as_millis() < enough {
            least = least.min(once(cpu, &mut work)?.0);
        }
        Ok(least)
    }

    /// The least seconds of each of two sides. They take turns, so that a slow spell of the machine favours neither.
    pub fn in_turns(&self, mut time: impl FnMut(usize) -> Result<f64>) -> Result<[f64; 2]> {
        let (start, mut least) = (Instant::now(), [f64::INFINITY; 2]);
        for _ in 0..self.size(4, 1) {
            least = [least[0].min(time(0)?), least[1].min(time(1)?)];
            if start.elapsed() > TIME_FOR_TURNS {
                break;
            }
        }
        Ok(least)
    }

    /// Runs a command once, under GNU time.
    pub fn watch(&self, command: &Command, stdout: Stdio) -> Result<Watched> {
        // A child's peak starts at its parent's, so the parent must be small.
        let mut watched = Command::new("time");
        watched.current_dir(self.path("")).args(["--format=%M", "--output=peak"]).stdout(stdout);
        watched.arg(command.get_program()).args(command.get_args());
        let (seconds, text) = once(self.options.cpu, || output(&mut watched))?;
        let kibibytes: f64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;
        Ok(Watched { seconds, megabytes: kibibytes * 1024.0 / 1e6, output: text })
    }
}

fn once<T>(cpu: bool, work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let (start, used) = (Instant::now(), processor_seconds()?);
    let result = black_box(work()?);
    Ok((if cpu { processor_seconds()? - used } else { start.elapsed().as_secs_f64() }, result))
}

/// Of this process and of its children that have ended.
fn processor_seconds() -> Result<f64> {
    let usages = [getrusage(UsageWho::RUSAGE_SELF)?, getrusage(UsageWho::RUSAGE_CHILDREN)?];
    Ok(usages.iter().map(|it| (it.user_time() + it.system_time()).num_microseconds() as f64 / 1e6).sum())
}

/// What a program prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}; docs/speed.md says what to install"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// A path in the folder of public data and baselines beside the checkout.
pub fn shared(path: &str) -> Result<PathBuf> {
    let found = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(path).canonicalize();
    found.with_context(|| format!("../shared/{path} is missing; put the shared folder beside the checkout"))
}
