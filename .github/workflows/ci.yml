name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        # Apart, so that each ends within half an hour.
        command: [.ci/run, make integration]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: debian:13
      # The lab builds its image in namespaces, and uses /dev/kvm where there is one.
      options: --privileged --init
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make dev-deps
      - run: ${{ matrix.command }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: lab-${{ strategy.job-index }}
          path: build/lab
