"""Films, stills and the widget that shows them. Knows no puzzle.

Only drawing.py, layout.py, gif.py and jupyter.py import anything but the standard library.
"""

import logging

# On a new machine matplotlib warns that it is listing the fonts, which is no cell's output.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
