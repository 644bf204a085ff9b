"""A process that makes cards. Nothing else can stop Mesa in a compile, or survive its crash.

It reads pickles from standard input: all the shaders, and then one index at a time. It answers
each with None, after any drafts of that shader's card.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress

from .card import drafts_of_card


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a driver may print

    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    with suppress(EOFError, BrokenPipeError):
        shaders = pickle.load(sys.stdin.buffer)
        answer(None)
        while True:
            for draft in drafts_of_card(shaders[pickle.load(sys.stdin.buffer)]):
                answer(draft)
            answer(None)


if __name__ == "__main__":
    serve()
