"""The one policy for how often to ask a server, and when to ask again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import sleep
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from kg.errors import ServiceError

Answer = TypeVar("Answer")
Notify = Callable[[str], None]

_ATTEMPTS = 6
# Two seconds after every failure also keeps within Wikidata's 30 failed queries a minute.
_FIRST_WAIT = 2
_LONGEST_WAIT = 600


class Transient(ServiceError):
    """A failure that may pass."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Overloaded(Transient):
    """A time-out, or what servers send in place of one. A smaller request may succeed."""


class Unreachable(Transient):
    def __init__(self, url: str, reason: object) -> None:
        super().__init__(f"Cannot reach {url}: {reason}. Check the network and the address.")


@dataclass
class Policy:
    """Spaces out and repeats the requests to one server."""

    interval: float = 0
    """Seconds between one answer and the next request."""
    notify: Notify = lambda message: None
    _has_answered: bool = field(default=False, init=False)

    def call(self, request: Callable[[], Answer], *, can_shrink: bool = False) -> Answer:
        """Repeats `request` while it raises `Transient`. A caller that `can_shrink` it gets `Overloaded` at once."""

        def may_pass(error: BaseException) -> bool:
            # A server that has never answered is more likely offline or misspelt than restarting.
            self._has_answered |= not isinstance(error, Unreachable)
            return (
                self._has_answered and isinstance(error, Transient) and not (can_shrink and type(error) is Overloaded)
            )

        def pause(state: RetryCallState) -> None:
            self.wait(state.outcome.exception() if state.outcome else None, state.attempt_number)

        if self._has_answered:
            sleep(self.interval)
        answer = Retrying(
            retry=retry_if_exception(may_pass),
            stop=stop_after_attempt(_ATTEMPTS),
            before_sleep=pause,
            reraise=True,
        )(request)
        self._has_answered = True
        return answer

    def wait(self, error: BaseException | None, failures: int = 1) -> None:
        """Twice as long after each failure, and never less than the server asked for."""
        seconds = max(_FIRST_WAIT * 2 ** (failures - 1), error.retry_after if isinstance(error, Transient) else 0)
        if seconds > _LONGEST_WAIT:
            raise ServiceError(f"{error} It asks for a wait of {seconds / 60:,.0f} minutes.")
        self.notify(f"{error} Waiting {seconds:.0f} s.")
        sleep(seconds)
