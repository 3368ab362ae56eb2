"""The `kg` command. Each subcommand is a module with a `command`, loaded only when it is run."""

from importlib import import_module
from typing import Any

import click

from kg.errors import KgError

_COMMANDS = ["build", "query", "queries", "explain", "link", "fetch", "validate", "serve", "export", "push"]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"kg.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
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
        click.echo(f"kg: {message}", err=True)
        ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bibkg")
def main() -> None:
    """Build a linked RDF graph from bibliographic exports, and query it."""
