"""Threads, signals and processes. A pipe keeps a job waiting for as long as a test needs."""

import _thread
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import indubi
import pytest

TABLE = "page,x0,y0,x1,y1,text\np,0,0,9,9,3 May 1997\n"
# In seconds. It only ends a test that would otherwise hang.
GIVE_UP = 120


@pytest.fixture(autouse=True)
def ctrl_c():
    """A shell's background jobs start with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "blocks")
    return tmp_path / "blocks"


def test_other_threads_run_meanwhile(pipe):
    def write():
        # This returns once the job has opened the pipe, and goes on only if the GIL is free.
        with pipe.open("w") as out:
            out.write(TABLE)

    threading.Thread(target=write, daemon=True).start()
    assert len(indubi.read(pipe)) == 1


def test_ctrl_c_ends_a_job_that_cannot_report(pipe):
    returned = threading.Event()

    def interrupt():
        with pipe.open("w"):
            _thread.interrupt_main()
            returned.wait(GIVE_UP)

    waiter = threading.Thread(target=interrupt, daemon=True)
    waiter.start()
    with pytest.raises(KeyboardInterrupt):
        indubi.read(pipe)
    assert waiter.is_alive()
    returned.set()


def test_progress_is_heard_and_an_exception_in_it_ends_the_job(demo, model):
    heard = []
    model.apply(demo / "new", progress=heard.append)
    assert heard[-1] == indubi.Progress("Deciding pages", 4, None)

    def refuse(progress):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        indubi.learn(demo / "labelled", progress=refuse)


def test_a_status_line_is_shown_and_taken_away(demo, model, capsys, monkeypatch):
    monkeypatch.setattr("indubi._progress.PATIENCE", 0)
    model.apply(demo / "new")
    assert capsys.readouterr().err == ""
    model.apply(demo / "new", progress=True)
    *_, shown, blank, end = capsys.readouterr().err.split("\r")
    assert shown.startswith("Deciding pages: 4 in ")
    assert (blank, end) == (" " * len(shown), "")


def test_a_time_limit_gives_the_model_so_far(demo):
    with pytest.warns(indubi.InputWarning, match="time limit"):
        assert indubi.learn(demo / "labelled", time_limit=1e-6).concepts == ("label",)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_work(demo, model):
    expected = model.apply(demo / "new")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(model.apply, [demo / "new"]).get(GIVE_UP) == expected


def test_ctrl_c_ends_the_command(pipe):
    process = subprocess.Popen([sys.executable, "-m", "indubi", "check", pipe])
    with pipe.open("w"):
        process.send_signal(signal.SIGINT)
        assert process.wait(GIVE_UP) == -signal.SIGINT


def test_the_command_keeps_its_exit_status(command):
    assert command("learn", check=False).returncode == 2
    assert command("--version").stdout == f"indubi {indubi.__version__}\n"
