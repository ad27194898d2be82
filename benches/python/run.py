"""Measures the Python package beside its peers, and prints the tables of the manual."""

import argparse
import warnings

import accuracy
import speed
import tables

PARTS = ["tables", "others", "predict", "pages", "cluster"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="cargo xtask bench-python", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of {', '.join(PARTS)} [default: all]")
    parser.add_argument("--rounds", type=int, default=5, help="of three folds each [default: 5]")
    arguments = parser.parse_args()
    for unknown in set(arguments.parts).difference(PARTS):
        parser.error(f"there is no part {unknown}")
    # The peers warn of much that has no bearing here.
    warnings.simplefilter("ignore")
    measures = {
        "tables": lambda: accuracy.report(tables.shared(), arguments.rounds),
        "others": lambda: accuracy.report(tables.others(), arguments.rounds),
        "predict": speed.predict,
        "pages": speed.pages,
        "cluster": speed.cluster,
    }
    for part in arguments.parts or PARTS:
        measures[part]()
        print(flush=True)


if __name__ == "__main__":
    main()
