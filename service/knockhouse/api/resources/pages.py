"""What is served to browsers: the API's docs and the table. Nothing comes from another host."""

from importlib.util import find_spec
from pathlib import Path

import segno
from flask import Blueprint, Response, abort, redirect, request, send_from_directory
from marshmallow import validate
from werkzeug.wrappers import Response as BaseResponse

from knockhouse.api.parser import Parser
from knockhouse.api.services import services
from knockhouse.api.threads import pure
from knockhouse.inputs import fields
from knockhouse.inputs.schemas import Schema

pages = Blueprint("pages", __name__)

_WEB = Path(__file__).parents[2] / "web"
_SWAGGER_FILES = {"swagger-ui.css", "swagger-ui-bundle.js", "favicon-32x32.png"}
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; style-src 'self'"
)


@pages.get("/docs")
def docs() -> Response:
    # Swagger UI sets styles on its elements.
    return _page(_WEB / "docs", _POLICY + " 'unsafe-inline'")


@pages.get("/docs/")
def docs_with_slash() -> BaseResponse:
    return redirect(f"{request.script_root}/docs")


@pages.get("/docs/<name>")
def docs_file(name: str) -> Response:
    swagger = find_spec("flask_swagger_ui")
    if name in _SWAGGER_FILES and swagger and swagger.origin:
        return send_from_directory(Path(swagger.origin).parent / "dist", name)
    return send_from_directory(_WEB / "docs", name)


@pages.get("/", strict_slashes=False)
def table() -> BaseResponse:
    if not services().settings.browser_table:
        abort(404)
    # The page's links are relative, so under a prefix its own URL must end in a slash.
    if not request.environ["PATH_INFO"]:
        return redirect(f"{request.script_root}/")
    return _page(_WEB / "table", _POLICY)


@pages.get("/table/<path:name>")
def table_file(name: str) -> Response:
    if not services().settings.browser_table:
        abort(404)
    return send_from_directory(_WEB / "table", name)


class QrCodeRequest(Schema):
    link = fields.String(
        "The link. It may lead to a seat, so it travels in the body, which is never logged.",
        1,
        400,
        required=True,
        validate=validate.Regexp(r"[!-~]+\Z", error="A link has visible ASCII characters only."),
    )


@pages.post("/table/qr-code")
@pure(inline_bytes=0)
@Parser().use_kwargs(QrCodeRequest())
def qr_code(link: str) -> dict[str, str]:
    """This is the table's own route, and no part of the API."""
    if not services().settings.browser_table:
        abort(404)
    return {"image": segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)}


def _page(folder: Path, policy: str) -> Response:
    response = send_from_directory(folder, "index.html")
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
