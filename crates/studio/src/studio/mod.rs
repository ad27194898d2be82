//! The labelling page and its server.

mod actions;
mod browse;
mod choice;
mod collection;
mod desk;
mod export;
mod guard;
mod history;
mod learning;
mod notes;
mod pinned;
mod queue;
mod reshape;
mod routes;
mod slips;
mod state;
mod strays;
mod task;
mod trial;

use crate::Error;
pub use choice::{Chooser, Merit, Opinion};
use collection::Collection;
use desk::Desk;
use guard::Token;
use indubi::formats::{Lines, Reading};
use indubi::{Inputs, Model, Notices};
use pinned::Pinned;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// A folder of pages, ready to be labelled in a browser.
///
/// Labels go into the folder's [`Labels`](indubi::Labels) file as they are given. The pages' files stay untouched.
pub struct Studio {
    desk: Desk,
    export: PathBuf,
    warnings: Vec<String>,
}

/// A studio that has its port, and answers once it [runs](Self::run).
pub struct Server {
    studio: Studio,
    listener: TcpListener,
    port: u16,
    token: Token,
}

/// What the requests and the learning share.
struct Shared {
    desk: Mutex<Desk>,
    /// Rings when learning is wanted, and when it has caught up.
    changed: Condvar,
    folder: PathBuf,
    export: PathBuf,
    /// For pictures and exports, which must not queue behind learning.
    errands: ThreadPool,
}

impl Studio {
    /// Reads the pages under `folder`. `watch` hears of each page and of each file that is passed over.
    pub fn open(folder: impl AsRef<Path>, watch: impl FnMut(Result<(), Error>)) -> Result<Self, Error> {
        let (given, notices) = (folder.as_ref(), Notices::default());
        let folder = given.canonicalize().map_err(Error::io(given))?;
        if !folder.is_dir() {
            return Err(Error::unusable(given, "the studio keeps its labels in a folder; give this file's folder"));
        }
        let mut export = folder.clone().into_os_string();
        export.push("-labelled");
        let reading = reading(&folder);
        let desk = Desk::new(Collection::read(folder, reading, &notices, watch)?)?;

        let of_pages = notices.take().into_iter().filter(|it| it.is_warning()).map(|it| it.to_string());
        let of_rules = match Pinned::read(&desk.collection.folder, &desk.collection.pages) {
            Ok(pinned) => pinned.complaints(),
            Err(unreadable) => vec![unreadable.to_string()],
        };
        let warnings = of_pages.chain(of_rules).collect();
        Ok(Self { desk, export: export.into(), warnings })
    }

    /// What is amiss with the pages, the saved labels or the user's rules, though the studio can go on.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Sets where the model and the labelled files are exported. The default is `FOLDER-labelled`, beside the folder.
    pub fn with_export_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { export: folder.into(), ..self }
    }

    /// Takes a port of the loopback interface; with 0, any that is free.
    pub fn listen(self, port: u16) -> Result<Server, Error> {
        let export = std::path::absolute(&self.export).map_err(Error::io(&self.export))?;
        let existing = export.ancestors().find(|above| above.exists()).unwrap_or(&export);
        if collection::is_within(existing, &self.desk.collection.folder) {
            let problem = "what is exported here would be read as more pages; name a folder outside the studio's";
            return Err(Error::unusable(&self.export, problem));
        }
        let bind = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok(Server { studio: self, port: listener.local_addr()?.port(), listener, token: Token::new()? })
        };
        bind().map_err(|cause| Error::Serve { port, cause })
    }
}

impl Server {
    /// The address to open. It holds a secret, without which nothing is answered.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token.0)
    }

    /// Answers until the process ends, which may be at any moment.
    pub fn run(self) -> Result<(), Error> {
        let port = self.port;
        self.serve().map_err(|cause| Error::Serve { port, cause })
    }

    fn serve(self) -> io::Result<()> {
        // This thread may belong to the caller's pool, and is about to block.
        let threads = rayon::current_num_threads();
        let pool =
            || ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build().map_err(io::Error::other);
        let Studio { desk, export, .. } = self.studio;
        let (folder, desk, changed) = (desk.collection.folder.clone(), Mutex::new(desk), Condvar::new());
        let shared = Arc::new(Shared { desk, changed, folder, export, errands: pool()? });
        let (learners, theirs) = (pool()?, shared.clone());
        learners.spawn(move || learning::keep_learning(&theirs));

        let app = routes::routes(shared).layer(axum::middleware::from_fn_with_state(self.token, guard::guard));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(8 << 20).build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await })
    }
}

impl Shared {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The desk, once all that it has is learned.
    fn caught_up(&self) -> MutexGuard<'_, Desk> {
        self.changed.wait_while(self.desk(), |desk| desk.reached < desk.wanted).unwrap_or_else(PoisonError::into_inner)
    }
}

/// Pages are read with all their structure, but a column such as `order` stays the user's own if their rules read it.
fn reading(folder: &Path) -> Reading {
    let inputs = Inputs::new([folder]).with_reading(Reading::structured());
    let rules = pinned::text(folder).ok().and_then(|text| Model::parse(&text).ok());
    rules.iter().fold(inputs, Inputs::starting_from).reading().clone().with_lines(Lines::Kept)
}
