# Read the Docs looks for the pages beside conf.py, and ours are in docs/. So the build is make's.
version: 2

formats: [pdf]

build:
  os: ubuntu-24.04
  tools:
    python: "3.12"
  # The samples of output are made by the tool, which needs what it needs on a sensor.
  apt_packages: [bats, ethtool, graphviz, hwloc-nox, jq, librsvg2-bin]
  jobs:
    create_environment:
      - python -m venv .venv
    install:
      - .venv/bin/pip install --requirement packaging/requirements.txt
    build:
      html:
        - make html
        - mkdir -p "$READTHEDOCS_OUTPUT" && cp -r build/html "$READTHEDOCS_OUTPUT/html"
      pdf:
        - make pdf
        - install -D build/suritune.pdf "$READTHEDOCS_OUTPUT/pdf/suritune.pdf"
