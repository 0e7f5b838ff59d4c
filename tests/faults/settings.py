"""The standalone site, in which a text can ask for a fault in the scorer."""

import os
import signal
import sys
import time

from contributions.standalone.settings import *  # noqa: F403
from gate import pipeline
from tests.faults.triggers import KILLS_ANY_PROCESS, KILLS_WORKERS, RAISES, STALLS_WORKERS

_judge = pipeline.judge


def _faulty_judge(reading, **options):
    text = str(reading.fields)
    if RAISES in text:
        raise RuntimeError(f"Cannot score {text}")
    if KILLS_ANY_PROCESS in text or (KILLS_WORKERS in text and "worker" in sys.argv):
        os.kill(os.getpid(), signal.SIGKILL)
    if STALLS_WORKERS in text and "worker" in sys.argv:
        time.sleep(3)
    return _judge(reading, **options)


pipeline.judge = _faulty_judge
