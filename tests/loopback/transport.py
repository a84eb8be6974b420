"""HTTP: read and record a request, apply faults and limits, call its handler, and answer as Discord does."""

import json
import re
import traceback
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web

from tests.loopback.errors import ApiError, RateLimited, Violation
from tests.loopback.messages import File
from tests.loopback.rest import ROUTES

API = "/api/v10"


@dataclass(slots=True)
class Request:
    """`path` is decoded and has no /api/v10. `status` is None until the request is answered."""

    method: str
    path: str
    query: dict
    body: object = None
    files: list = field(default_factory=list)
    status: int | None = None

    def matches(self, method, path):
        return method in ("*", self.method) and re.search(path, self.path) is not None


def application(discord):
    app = web.Application(client_max_size=1 << 28)
    app.router.add_get("/gateway", discord.gateway.serve)
    app.router.add_get("/svc/wordle/v2/{date}.json", discord.answers.serve)
    app.router.add_get("/attachments/{id}/{name}", partial(_download, discord))
    for method, path, handler in [*ROUTES, ("*", "/{path:.*}", _unknown)]:
        app.router.add_route(method, API + path, partial(_serve, discord, handler))
    return app


def _unknown(discord, request, path):
    raise Violation("The loopback Discord has no such route.", status=404, code=0)


async def _download(discord, raw):
    request, file = Request("GET", raw.path, dict(raw.query)), discord.attachments.get(int(raw.match_info["id"]))
    discord.requests.append(request)
    try:
        await _strike(discord, [rule for rule in discord.rules if rule.claims(request)])
        request.status = 200 if file and raw.query.get("hm") == str(file.signature) else 404
    except ApiError as error:
        request.status = error.status
    return web.Response(body=file.data if request.status == 200 else None, status=request.status)


async def _serve(discord, handler, raw):
    request = await _read(raw)
    discord.requests.append(request)
    try:
        response = await _carry_out(discord, handler, raw, request)
    except RateLimited as error:
        body = {"message": str(error), "retry_after": error.retry_after, "global": error.everywhere}
        response = _json(body, 429, {"Via": "1.1 google"})
    except ApiError as error:
        if isinstance(error, Violation):
            discord.violations.append(f"{request.method} {request.path}: {error}")
        response = _json({"message": str(error), "code": error.code}, error.status)
    request.status = response.status
    discord.stir()
    return response


async def _carry_out(discord, handler, raw, request):
    headers = {}
    if not request.path.startswith(("/interactions/", "/webhooks/")):
        if raw.headers.get("Authorization") != f"Bot {discord.token}":
            raise ApiError(401, 0, "401: Unauthorized")
        if discord.rate_limits:
            headers = discord.buckets.admit(request)
    rules = [rule for rule in discord.rules if rule.claims(request)]
    await _strike(discord, [rule for rule in rules if not rule.accept])
    try:
        result = handler(discord, request, **raw.match_info)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Violation(f"Invalid Form Body\n{traceback.format_exc()}") from error
    await _strike(discord, [rule for rule in rules if rule.accept])
    return web.Response(status=204, headers=headers) if result is None else _json(result, 200, headers)


async def _strike(discord, rules):
    for rule in rules:
        discord.stir()
        await rule.strike()


async def _read(raw):
    request = Request(raw.method, raw.path.removeprefix(API), dict(raw.query))
    if raw.content_type == "multipart/form-data":
        async for part in await raw.multipart():
            data = bytes(await part.read())
            if part.name == "payload_json":
                request.body = json.loads(data)
            else:
                request.files.append(File(part.filename, data))
    elif data := await raw.read():
        request.body = json.loads(data)
    return request


def _json(body, status, headers=None):
    # discord.py takes a body for JSON only if the content type names no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")
