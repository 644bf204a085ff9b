"""Widgets that are closed after their test."""

import pytest


@pytest.fixture
def interact():
    made = []
    yield lambda effect, **given: made.append(effect.interact(**given)) or made[-1]
    for tuner in made:
        tuner.close()
