import sys

from product import PROJECT

# The pages are read by the parser that Sphinx uses.
sys.path.append(str(PROJECT / "docs" / "_ext"))
