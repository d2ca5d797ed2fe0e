"""`knockhouse serve`."""

import os
from functools import partial
from pathlib import Path

import click

from knockhouse.runtime.settings import CannotStart, Settings


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "knockhouse"


def _take_defaults(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        given = {"port": os.environ.get("PORT"), "workers": os.environ.get("WEB_CONCURRENCY")}
        context.default_map = {name: value for name, value in given.items() if value}


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on, or several: 0.0.0.0,:: is all of IPv4 and IPv6.",
)
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 takes any free port.")
@click.option("--workers", default=2, type=click.IntRange(1, 256), help="Use one for each core.")
@click.option(
    "--data-dir",
    default=_default_data_dir,
    show_default="~/.local/share/knockhouse",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the private Redis keeps games, if no Redis URL is set.",
)
@click.option(
    "--from-environment",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_take_defaults,
    help="Take the defaults of --port and --workers from PORT and WEB_CONCURRENCY.",
)
def serve(host: str, port: int, workers: int, data_dir: Path) -> None:
    """Run the service. Other settings are KNOCKHOUSE_* environment variables."""
    from knockhouse.server import master

    hosts = [each.strip("[]") for each in host.replace(",", " ").split()] or [host]
    try:
        settings = Settings.read(os.environ)
        announce = partial(_announce, settings, hosts[0], data_dir)
        master.serve(
            settings, hosts=hosts, port=port, workers=workers, data_dir=data_dir, announce=announce
        )
    except CannotStart as error:
        raise click.ClickException(str(error)) from None


def _announce(settings: Settings, host: str, data_dir: Path, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}{settings.path_prefix}"
    key = " -H 'X-API-Key: YOUR_KEY'" if settings.needs_keys else ""
    kept = f"a private Redis in {data_dir}" if settings.redis_url is None else "the Redis you set"
    click.echo(
        f"Knockhouse is at {url}/\n"
        f"  Docs:  {url}/docs\n"
        f"  Games: {kept}\n"
        f"  Try:   curl {url}/v1/poker/rank{key} -H 'Content-Type: application/json'"
        """ -d '{"hands": ["Kh Kd 4s 4c 9h"]}'"""
    )
