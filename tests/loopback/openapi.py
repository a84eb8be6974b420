"""Check recorded requests against Discord's published OpenAPI description (github.com/discord/discord-api-spec)."""

import gzip
import json
import re
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


def check_requests(requests, openapi_path):
    """One line for each request that the description, a .json or .json.gz file, lacks or whose body it rejects."""
    path = Path(openapi_path)
    spec = json.loads(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
    # Literal paths first, so that /messages/@original is not taken for /messages/{message_id}.
    templates = sorted(spec["paths"], key=lambda template: template.count("{"))
    patterns = [(re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), spec["paths"][template]) for template in templates]
    problems = []
    for request in requests:
        if request.path.startswith("/attachments/"):
            continue  # Files come from Discord's CDN, which is no part of the API.
        method = request.method.lower()
        operations = (
            found[method] for pattern, found in patterns if method in found and pattern.fullmatch(request.path)
        )
        if problem := _problem(request.body, next(operations, None), spec["components"]):
            problems.append(f"{request.method} {request.path}: {problem}")
    return problems


def _problem(body, operation, components):
    if operation is None:
        return "no such operation"
    if body is None:
        return None
    if "requestBody" not in operation:
        return "takes no body"
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    error = best_match(Draft202012Validator(schema | {"components": components}).iter_errors(_ids_as_strings(body)))
    return error and f"{error.json_path}: {error.message}"


def _ids_as_strings(value, key=""):
    """Discord takes a snowflake as a number too, and discord.py sends some that way; the description says string."""
    if isinstance(value, list):
        return [_ids_as_strings(item, key) for item in value]
    if isinstance(value, dict):
        return {
            name: _ids_as_strings(item, "attachment_id" if (key, name) == ("attachments", "id") else name)
            for name, item in value.items()
        }
    return str(value) if isinstance(value, int) and (key.endswith("_id") or key in ("users", "roles")) else value
