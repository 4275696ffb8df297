"""A client that holds each request and answer against docs/reference/openapi.yaml.

Run by itself, it prints each route of the description with the kinds of token that may use it. Given the name
of a schema, it prints the values which that allows.
"""

import http.client
import json
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import jsonschema
import yaml

PROJECT = Path(__file__).resolve().parents[3]
DESCRIPTION = yaml.load((PROJECT / "docs/reference/openapi.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)
JSON_TYPE = "application/json"
JSON = Any


def strict(node: JSON) -> JSON:
    """A part of the description with its references filled in, whose objects allow only the keys that they name.

    The description itself leaves them open, so that a program outlasts a release that adds keys.
    """
    if isinstance(node, list):
        return [strict(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        target = DESCRIPTION
        for key in node["$ref"].split("/")[1:]:
            target = target[key]
        return strict(target)
    node = {key: strict(value) for key, value in node.items()}
    for base in node.pop("allOf", []):
        node["properties"] = base["properties"] | node["properties"]
        node["required"] = base["required"] + node["required"]
    return {"additionalProperties": False} | node if "properties" in node else node


OPERATIONS = {
    (method.upper(), path): strict(operation)
    for path, item in DESCRIPTION["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}


def validate(value: JSON, schema: JSON, place: str) -> None:
    validator = jsonschema.Draft202012Validator(schema, format_checker=jsonschema.FormatChecker())
    if error := jsonschema.exceptions.best_match(validator.iter_errors(value)):
        raise SystemExit(f"{place}: {error.json_path}: {error.message}")


class Client:
    def __init__(self, port: int, token: str) -> None:
        self.port = port
        self.token = token
        # Each answer that the description has, until one like it has come.
        self.unseen = {
            (*route, status)
            for route, operation in OPERATIONS.items()
            for status in operation["responses"]
            if status != "default"
        }

    def ask(self, request: str, body: JSON = None, status: int = 200, token: str | None = None) -> JSON:
        """`request` is a method and an address below /api/. A body that is not bytes is sent as JSON."""
        method, address = request.split(" ")
        parts = urlsplit("/api/" + address)
        route = next(
            route
            for route in OPERATIONS
            if route[0] == method and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route[1]), parts.path)
        )
        operation = OPERATIONS[route]
        if status < http.HTTPStatus.BAD_REQUEST:
            self.check_request(operation, dict(parse_qsl(parts.query)), body, request)

        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request(method, parts.geturl(), content, {"Authorization": f"Bearer {token or self.token}"})
        response = connection.getresponse()
        answer = response.read()
        connection.close()
        if response.status != status:
            raise SystemExit(f"{request} is answered with {response.status}: {answer[:2000]!r}")

        key = str(status) if status < http.HTTPStatus.BAD_REQUEST else "default"
        described = operation["responses"][key]["content"][response.headers.get_content_type()]
        self.unseen.discard((*route, key))
        if response.headers.get_content_type() != JSON_TYPE:
            return answer
        value = json.loads(answer)
        validate(value, described["schema"], f"the answer to {request}")
        return value

    @staticmethod
    def check_request(operation: JSON, query: dict[str, str], body: JSON, place: str) -> None:
        parameters = {parameter["name"]: parameter for parameter in operation.get("parameters", [])}
        required = {name for name, parameter in parameters.items() if parameter.get("required")}
        if not required <= query.keys() <= parameters.keys():
            raise SystemExit(f"{place}: its parameters are {list(parameters)}, and it needs {required}")
        for name, text in query.items():
            schema = parameters[name]["schema"]
            validate(text if schema["type"] == "string" else json.loads(text), schema, f"{name} in {place}")
        if (body is None) == ("requestBody" in operation):
            raise SystemExit(f"{place}: the description disagrees on whether it takes a body")
        if body is not None and not isinstance(body, bytes):
            validate(body, operation["requestBody"]["content"][JSON_TYPE]["schema"], f"the body of {place}")


def print_routes() -> None:
    for schema in DESCRIPTION["components"]["schemas"].values():
        jsonschema.Draft202012Validator.check_schema(schema)
    for (method, path), operation in OPERATIONS.items():
        roles = [need["token"][0] for need in operation.get("security", DESCRIPTION["security"])]
        print(method, re.sub(r"\{(\w+)\}", lambda name: name[1].upper(), path), *sorted(roles))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(*DESCRIPTION["components"]["schemas"][sys.argv[1]]["enum"], sep="\n")
    else:
        print_routes()
