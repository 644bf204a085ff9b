"""A process that makes cards. Nothing else can stop Mesa in a compile, or survive its crash.

It reads pickles from standard input: the texture, and then one shader at a time. It answers each
with None, after any drafts of its card.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from dataclasses import replace

from .card import drafts_of_card


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a driver may print

    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    with suppress(EOFError, BrokenPipeError):
        texture = pickle.load(sys.stdin.buffer)
        answer(None)
        while True:
            for draft in drafts_of_card(replace(pickle.load(sys.stdin.buffer), texture=texture)):
                answer(draft)
            answer(None)


if __name__ == "__main__":
    serve()
