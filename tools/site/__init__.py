"""The site. cells.py, widget.py, wording.py and worker.py also run in the reader's browser."""
