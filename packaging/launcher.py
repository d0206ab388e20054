"""The script that the bundle starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A child process starts this same program, and must not open a second window.
    multiprocessing.freeze_support()

    from svmgui.app.main import main

    sys.exit(main())
