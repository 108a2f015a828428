"""The reference page and the tutorial keep up with the definitions."""

import json
import re
from pathlib import Path

from trainer.authoring.edit.schema import schema_text
from trainer.authoring.edit.templates import TEMPLATES
from trainer.deck.variants.formats import FORMATS

DOCS = Path(__file__).parents[3] / "docs"
REFERENCE = (DOCS / "deck-reference.md").read_text(encoding="utf-8")
SCHEMA = schema_text()
KEYS = {key for struct in json.loads(SCHEMA)["$defs"].values() for key in struct["properties"]}


def test_the_reference_names_every_key_fixed_value_and_format():
    values = {
        word
        for found in re.findall(r'"enum": (\[.*?\])', SCHEMA, re.DOTALL)
        for word in json.loads(found)
    }
    named = set(re.findall(r"`(\w[\w ]*)[`:]", REFERENCE))
    assert (KEYS | values) - named == set()
    assert set(re.findall(r"<<x \\?\| (\w+)", REFERENCE)) == set(FORMATS)


def test_the_reference_lists_no_key_that_decks_lack():
    tables = re.findall(r"^\| Key.*\n(?:\|.*\n)+", REFERENCE, re.MULTILINE)
    first_cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    listed = set(re.findall(r"`(\w+)`", " ".join(first_cells)))
    assert {"id", "up_to", "curves"} <= listed <= KEYS


def test_the_tutorial_lists_every_template():
    tutorial = (DOCS / "writing-decks.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)`", tutorial, re.MULTILINE) == list(TEMPLATES)
