"""What the commands that work through files share."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from components.learner_language.words import BadInput
from rasa_bot.terminal import notice

if TYPE_CHECKING:
    from rasa_bot.conversation.hearing import Recognisers

MAX_TEXT_BYTES = 200_000_000
THREADS = min(4, os.cpu_count() or 1)

Found = TypeVar("Found")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without the blank ones."""
    return ((number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip())


@cache
def recognisers() -> "Recognisers":
    from rasa_bot.conversation.hearing import Recognisers

    return Recognisers.load(notice)


def in_order(jobs: Iterator[Callable[[], Found]]) -> Iterator[Found]:
    """The models release the interpreter's lock, so threads use every core."""
    running: deque[Future[Found]] = deque()
    pool = ThreadPoolExecutor(THREADS)
    try:
        try:
            for job in jobs:
                running.append(pool.submit(job))
                if len(running) > 4 * THREADS:
                    yield running.popleft().result()
        except BadInput:
            yield from (job.result() for job in running)  # The good files before a bad one are not lost.
            raise
        yield from (job.result() for job in running)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
