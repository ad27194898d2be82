"""The `indubi` command."""

import signal
import sys

from indubi import _indubi


def main() -> None:
    # Python's own handler would only note Ctrl-C, for when the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_indubi.main(["indubi", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
