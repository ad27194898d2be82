"""What the package needs, what its stubs say, and what its manual shows."""

import subprocess
import sys
from pathlib import Path

import manual
import pytest


def run(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], check=False, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_importing_it_imports_no_other_package():
    added = "{name.partition('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names"
    assert run("-c", f"import sys; before = set(sys.modules); from indubi import *; print({added})") == "{'indubi'}\n"


def test_pandas_needs_no_pyarrow():
    code = """
import sys
sys.modules["pyarrow"] = None
import indubi, pandas
frame = pandas.DataFrame({"colour": ["red", "blue", None, "red"] * 20, "kind": ["a", "b", "b", "a"] * 20})
print(*indubi.learn(frame, target="kind").apply(frame).to_pandas().value[:4])
"""
    assert run("-c", code) == "a b b a\n"


def test_the_classifier_says_what_it_needs():
    code = "import sys; sys.modules['sklearn'] = None\ntry: from indubi import RuleClassifier\nexcept ImportError as it: print(it)"
    assert "pip install scikit-learn" in run("-c", code)


def test_the_stubs_are_those_of_the_module(tmp_path):
    (tmp_path / "mypy.ini").write_text("[mypy]\nignore_missing_imports = True\ndisable_error_code = misc\n")
    run("-m", "mypy.stubtest", "indubi._indubi", "--mypy-config-file=mypy.ini", cwd=tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_manual_run(page, tmp_path):
    examples = [it.code for it in manual.listings(page) if it.language == "python" and not it.file]
    assert examples
    run("-m", "indubi", "demo", "demo", cwd=tmp_path)
    Path(tmp_path, "examples.py").write_text("\n".join(examples))
    run("-W", "error::UserWarning", "examples.py", cwd=tmp_path)
