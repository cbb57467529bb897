"""The script and the style sheet of every served page."""

from fastapi import APIRouter, Response

from arena.server.refusals import not_found
from arena.site.rendering import assets

router = APIRouter()


@router.get("/assets/{name}")
async def asset(name: str) -> Response:
    for found, media_type in zip(assets(), ("text/javascript", "text/css"), strict=True):
        if found.path == f"assets/{name}":
            forever = {"Cache-Control": "public, max-age=31536000, immutable"}
            return Response(found.text, headers=forever, media_type=media_type)
    raise not_found("file")
