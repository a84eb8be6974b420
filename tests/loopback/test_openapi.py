import json

from tests.loopback import check_requests
from tests.loopback.transport import Request


def test_bodies_are_checked_against_their_operation(tmp_path):
    attachments = {"items": {"properties": {"id": {"type": "string"}}}}
    schema = {"properties": {"content": {"maxLength": 3}, "attachments": attachments}}
    operation = {"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Note"}}}}}
    spec = {"paths": {"/notes/{id}": {"post": operation}}, "components": {"schemas": {"Note": schema}}}
    (tmp_path / "spec.json").write_text(json.dumps(spec))
    requests = [
        Request("POST", "/notes/1", {}, {"content": "abc", "attachments": [{"id": 0}]}),
        Request("POST", "/notes/2", {}, {"content": "abcd"}),
        Request("GET", "/notes/3", {}),
        Request("GET", "/attachments/4/scores.csv", {}),
    ]
    assert check_requests(requests, tmp_path / "spec.json") == [
        "POST /notes/2: $.content: 'abcd' is too long",
        "GET /notes/3: no such operation",
    ]
