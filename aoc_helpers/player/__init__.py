"""Films, stills and the widget that shows them. Knows no puzzle.

Films and their packing need only the standard library, so the site's Python can make them.
"""

import logging

# On a new machine matplotlib warns that it is listing the fonts, which is no cell's output.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
