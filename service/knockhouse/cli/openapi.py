"""`knockhouse openapi`."""

import json

import click


@click.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from knockhouse.app import openapi_document

    click.echo(json.dumps(openapi_document(), indent=2))
