"""The option of the commands that write files."""

import click

force_option = click.option("--force", is_flag=True, help="Replace an input, or a file that bibkg did not write.")
