"""The `overshare` command."""

import signal
import sys

from overshare import _native


def main() -> int:
    """Run the command with this process's arguments, and return its exit code."""
    # Python's own handler would only note a Ctrl-C until the command had returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main([sys.executable, "-m", "overshare"], ["overshare", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
