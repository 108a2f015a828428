"""The JSON Schema of a deck, made from the structs that the loader validates with."""

from typing import Any

import msgspec

from trainer.deck.model.deck import WrittenDeck


def schema_text() -> str:
    schema = _as_editors_read(msgspec.json.schema(WrittenDeck))
    for struct in schema["$defs"].values():
        keys = struct["properties"]
        if "symbols" in keys:
            keys["symbols"]["type"] = ["object", "array", "string"]
        for name, key in keys.items():
            if key.get("type") == "array" and key["items"] and name not in ("cards", "lessons"):
                keys[name] = _or_one_item(key)
        if "parts" in keys:
            struct["required"].remove("question")
            struct["anyOf"] = [{"required": ["question"]}, {"required": ["parts"]}]
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
    return msgspec.json.format(msgspec.json.encode(schema)).decode() + "\n"


def _or_one_item(key: dict[str, Any]) -> dict[str, Any]:
    """The loader takes one curve, hint or the like for a list of one."""
    about: dict[str, Any] = {name: key[name] for name in ("description", "default") if name in key}
    return {**about, "anyOf": [{"type": "array", "items": key["items"]}, key["items"]]}


def _as_editors_read(schema: Any) -> Any:
    """Allow what the loader does: to an editor `5` is not text, and one item is not a list."""
    if isinstance(schema, list):
        return [_as_editors_read(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: _as_editors_read(value) for key, value in schema.items()}
    if schema.get("type") == "string":
        schema["type"] = ["string", "number", "boolean"]
    elif schema.get("type") == "array" and "string" in (schema["items"] or {}).get("type", ()):
        schema["type"] = ["array", "string", "number", "boolean"]
    return schema
