"""The standalone site, in which a text can ask for a fault in the scorer."""

import os
import signal
import sys
import time

import gate
from contributions.standalone.settings import *  # noqa: F403
from tests.faults.triggers import KILLS_ANY_PROCESS, KILLS_WORKERS, RAISES, STALLS_WORKERS

_check = gate.check


def _faulty_check(text, *arguments, **options):
    if RAISES in str(text):
        raise RuntimeError(f"Cannot score {text}")
    if KILLS_ANY_PROCESS in str(text) or (KILLS_WORKERS in str(text) and "worker" in sys.argv):
        os.kill(os.getpid(), signal.SIGKILL)
    if STALLS_WORKERS in str(text) and "worker" in sys.argv:
        time.sleep(3)
    return _check(text, *arguments, **options)


gate.check = _faulty_check
