"""Failures that a user can mend. The command prints their message and exits with 2."""


class KgError(Exception):
    """The work could not be done, and earlier output is untouched."""


class InputError(KgError):
    """A file or an argument cannot be used."""


class QueryError(KgError):
    """A query, or one of its parameters, is wrong."""


class QuerySyntaxError(QueryError):
    """A mistake at one place in a query's text."""

    heading: str  # the message, without the line of the query that it quotes
    start: int
    end: int


class QueryMemoryError(QueryError):
    """A query needs more memory than it may take."""


class ServiceError(KgError):
    """A remote server failed or refused."""
