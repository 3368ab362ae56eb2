"""The `kg` command. Each subcommand is a module with a `command`, loaded only when it is run."""

import atexit
import gc
import io
import signal
import sys
import threading
from importlib import import_module
from typing import Any

import click

from kg.errors import InputError, KgError

_COMMANDS = [
    "init",
    "build",
    "query",
    "queries",
    "sources",
    "diff",
    "merges",
    "candidates",
    "explain",
    "correct",
    "review",
    "link",
    "fetch",
    "validate",
    "serve",
    "report",
    "export",
    "push",
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"kg.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name == "export" and rest[:1] == ["site"]:
            # A site takes none of the other exports' options, so it is a command of its own.
            name, command, rest = "export site", import_module("kg.cli.export_site").command, rest[1:]
        if command and not ctx.resilient_parsing:
            _refuse_repeated_options(command, click.Context(command, ctx, name), rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        _prepare_process()
        try:
            return super().invoke(ctx)
        except KgError as error:
            message = str(error)
        except BrokenPipeError:
            raise
        except OSError as error:
            message = ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
        except KeyboardInterrupt:
            message = "interrupted; earlier output is untouched"
        # Its patterns would add a twentieth to the time of a quick query.
        from kg.values.secrets import masked

        click.echo(f"kg: {masked(message)}", err=True)
        ctx.exit(2)


def _refuse_repeated_options(command: click.Command, ctx: click.Context, args: list[str]) -> None:
    """Click would keep the last value and say nothing."""
    _, _, given = command.make_parser(ctx).parse_args(list(args))
    for option in given:
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag) and given.count(option) > 1:
            raise InputError(f"{' / '.join(option.opts)} takes one value, and was given more than once.")


def _prepare_process() -> None:
    # Python's last search for cycles would only delay the end, by a seventh of a quick query's time.
    atexit.register(gc.freeze)
    # A character that the output's encoding lacks is written as an escape.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Being told to stop cleans up as Ctrl-C does. A signal that is ignored, as under nohup, stays so.
    if threading.current_thread() is threading.main_thread():
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bibkg")
def main() -> None:
    """Build a linked RDF graph from bibliographic exports, and query it."""
