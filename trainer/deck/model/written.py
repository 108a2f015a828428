"""What the structs that authors write have in common."""

from msgspec import Meta, Struct


class Strict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


def about(description: str) -> Meta:
    """What an editor shows for a key, by way of the JSON Schema."""
    return Meta(description=description)
