"""From starting the command until the field is on the screen, against importing its two big libraries."""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np

from tests.benchmarks.screen import display


def shaded(screen):
    """Whether much of the screen has the second class's warm tint, which only a fitted model brings."""
    sample = screen[::24, ::24].astype(int)
    return np.mean(sample[..., 2] - sample[..., 0] > 20) > 0.03


def launch(screen, **variables):
    while shaded(screen):
        time.sleep(0.01)
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "svmgui"], env=os.environ | variables) as program:
        while not shaded(screen):
            assert program.poll() is None
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        program.kill()
    return seconds


def imports():
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import pyqtgraph, numba"], check=True)
    return time.perf_counter() - start


def run(quick):
    with display() as screen, tempfile.TemporaryDirectory() as cache:
        first = launch(screen, XDG_CACHE_HOME=cache)
        pairs = [(launch(screen, XDG_CACHE_HOME=cache), imports()) for _ in range(3 if quick else 9)]
        later, reference = np.median(pairs, axis=0)
        yield "Launch to the first boundary (import pyqtgraph, numba)", later, reference, 1 / 2
        yield "The very first launch, which compiles (the same)", first, reference, round(1 / 12, 4)
