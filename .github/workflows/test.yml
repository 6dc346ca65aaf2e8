name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest  # It comes with Chrome, Node.js and Perl.
    strategy:
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make lint
      - run: make test
      - run: make site
      - uses: actions/upload-artifact@v4
        with:
          name: site-${{ matrix.python }}
          path: site
