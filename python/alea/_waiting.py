"""Waits for the engine, which works on a thread of its own so that Ctrl-C is seen at once."""

import sys
from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

from . import _engine

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.05
SECONDS_TO_STOP = 0.7


def is_watched() -> bool:
    """Whether a person would see a progress bar: in a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def wait_for(call: _engine.Call, work: Callable[[], T]) -> T:
    def pass_on_output() -> None:
        if (text := call.take_output()) and sys.stderr is not None:
            sys.stderr.write(text)
            sys.stderr.flush()

    executor = futures.ThreadPoolExecutor(1, "alea")
    future = executor.submit(work)
    executor.shutdown(wait=False)
    try:
        while not futures.wait([future], SECONDS_BETWEEN_LOOKS).done:
            pass_on_output()
    except BaseException:
        call.stop()
        futures.wait([future], SECONDS_TO_STOP)
        raise
    finally:
        pass_on_output()
    return future.result()
