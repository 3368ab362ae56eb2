"""How a long task tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # the stage, how much of it is done, and how much there is


def no_progress(stage: str, done: int, total: int) -> None:
    pass
