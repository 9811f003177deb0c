"""Sphinx settings for the manual in docs/."""

import re
import sys
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE / "docs" / "_ext"), str(HERE / "lab")]

project = "suritune"
author = "The suritune authors"
copyright = f"2026, {author}"
release = version = (HERE / "scripts" / "VERSION").read_text().strip()

extensions = [
    "sphinx.ext.graphviz",
    "sphinx_copybutton",
    "cause_tables",
    "command_reference",
    "counter_tables",
    "driver_tables",
    "first_use",
    "headline",
    "measurements",
    "recommendation",
    "runbook_script",
    "sample_output",
    "sizing_tables",
    "svg_to_pdf",
    "tested_blocks",
    "tested_hardware",
]
checkout = str(HERE)
tested_hardware_results = str(HERE / "lab" / "results" / "hardware")
measurements_lab = str(HERE / "lab")
nitpicky = True
highlight_language = "text"
smartquotes_action = "qe"  # Two hyphens start an option; they are not a dash.

graphviz_output_format = "svg"
graphviz_dot_args = [
    *(f"-{part}fontname=Helvetica" for part in "GNE"),
    *(f"-{part}fontcolor=#20303c" for part in "GNE"),
    *("-Gbgcolor=transparent", "-Gfontsize=11", "-Gcolor=#9aa9b5", "-Gnodesep=0.25", "-Granksep=0.3"),
    *("-Nshape=box", "-Nstyle=rounded,filled", "-Nfillcolor=#e7f2fa", "-Ncolor=#2980b9", "-Nfontsize=11"),
    *("-Nheight=0.35", "-Ecolor=#20303c", "-Efontsize=10", "-Earrowsize=0.7"),
]

html_theme = "sphinx_rtd_theme"
html_title = "Tuning a Suricata sensor"
html_static_path = ["docs/_static"]
html_css_files = ["manual.css"]
copybutton_selector = "div:not(.printed) > div.highlight > pre"
html_show_sourcelink = html_copy_source = False  # A page's source lacks all that is generated.
html_theme_options = {"navigation_depth": 2}

latex_documents = [("index", "suritune.tex", html_title, author, "manual")]
latex_domain_indices = False
latex_table_style = ["booktabs", "colorrows"]
latex_elements = {
    "papersize": "a4paper",
    "extraclassoptions": "oneside",
    "printindex": "",
    "fncychap": "",
    "figure_align": "H",
    "sphinxsetup": "verbatimforcewraps, verbatimmaxunderfull=2, hmargin=2.2cm, vmargin=2.4cm",
    "fvset": r"\fvset{fontsize=\footnotesize}",
    "preamble": (HERE / "docs" / "_ext" / "preamble.tex").read_text(),
}


def shrink_diagrams_on_paper(app: Sphinx) -> None:
    """To three quarters, which matches the text, and leaves no page half empty."""
    if app.builder.format == "latex":
        app.config.graphviz_dot_args = [*graphviz_dot_args, "-Gdpi=54"]


def shorten_page_links(app: Sphinx, tree: nodes.document, _page: str) -> None:
    """A title ends with the words that people search for. In a sentence, its first part is enough."""
    titles = {title.astext() for title in app.env.titles.values()}
    for link in tree.findall(nodes.inline):
        if "doc" in link["classes"] and link.astext() in titles:
            link[:] = [nodes.Text(re.split(r": | \(", link.astext())[0])]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", shorten_page_links)
    app.connect("builder-inited", shrink_diagrams_on_paper)
