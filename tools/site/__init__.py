"""The site. cells.py, clock.py, links.py, wording.py and worker.py run in the reader's browser."""
