"""`trainer schema`."""

import click

from trainer.authoring.edit.schema import schema_text


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of a deck, with which editors complete and validate one."""
    click.echo(schema_text().encode(), nl=False)
