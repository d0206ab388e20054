"""`python -m svmgui`."""

import sys

from svmgui.app.main import main

if __name__ == "__main__":
    sys.exit(main())
