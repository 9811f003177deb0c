"""Runs `suritune diagnose` on texts and paths."""

import tempfile
from pathlib import Path

from product import as_json


def diagnose(*inputs, **options):
    """Its JSON. Each input is a Path, or a text that becomes a file of its own."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, each in enumerate(inputs):
            if isinstance(each, str):
                text, each = each, Path(folder, f"paste-{number}.txt")
                each.write_text(text)
            paths.append(each)
        return as_json("diagnose", *paths, **options)


def cause_ids(answer):
    return [cause["id"] for cause in answer["causes"]]


def kinds(answer):
    return [each["kind"] for each in answer["inputs"] if each["used"]]
