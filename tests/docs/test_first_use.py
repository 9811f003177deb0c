"""The links to the glossary, and the heading of a YAML fix."""

import re
import sys

from product import PROJECT, run

GLOSSARY = """Glossary
========

.. glossary::

   RX ring
   descriptor ring
      A ring.

   RSS
      A hash.

   port
      An interface.
"""
PAGE = """.. _suricata-changes:

RSS in a title
==============

``RSS`` is code, and a port is a word. Two RX rings are a descriptor ring. RSS, and RSS again.

.. code-block:: yaml

   runmode: workers

.. toctree::

   glossary
"""


def test_a_term_is_linked_once_and_yaml_says_where_it_goes(tmp_path):
    (tmp_path / "glossary.rst").write_text(GLOSSARY)
    (tmp_path / "index.rst").write_text(PAGE)
    done = run(sys.executable, "-m", "sphinx", "-qW", "-c", PROJECT, tmp_path, tmp_path / "html")
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "html/index.html").read_text()
    assert re.findall(r'#term-([\w-]+)"><span[^>]*>([^<]*)', page) == [
        ("RX-ring", "RX rings"),
        ("RSS", "RSS"),
    ]
    assert "Add to the end of /etc/suricata/tuning.yaml, then restart Suricata" in re.sub("<[^>]*>", "", page)
