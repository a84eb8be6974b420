"""`python -m tests.loopback.launch URL ARGS...` is `guesswork ARGS...` against the loopback Discord at URL."""

import signal
import sys

from tests.loopback.redirect import loopback_only, point_discord_py_at

if __name__ == "__main__":
    # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    loopback_only()
    point_discord_py_at(sys.argv[1])
    sys.argv = ["guesswork", *sys.argv[2:]]

    from bot.cli.main import main

    sys.exit(main())
