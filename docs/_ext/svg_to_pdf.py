"""LaTeX cannot read SVG, in which the plots are drawn."""

import os
import shutil
import subprocess

from sphinx.application import Sphinx
from sphinx.transforms.post_transforms.images import ImageConverter
from sphinx.util.typing import ExtensionMetadata


class Converter(ImageConverter):
    conversion_rules = [("image/svg+xml", "application/pdf")]

    def is_available(self) -> bool:
        return bool(shutil.which("rsvg-convert"))

    def convert(self, _from: str | os.PathLike[str], _to: str | os.PathLike[str]) -> bool:
        subprocess.run(["rsvg-convert", "--format", "pdf", "--output", _to, _from], check=True)
        return True


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_post_transform(Converter)
    return {"parallel_read_safe": True}
