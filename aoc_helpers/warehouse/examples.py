"""Small puzzles that each make one point. All are the project's own."""

TOUR = """\
########
#......#
#.@O.O.#
#..O...#
#.O..#.#
#......#
########

>>>>v<v<
<v<^^^>v
"""

ROW = """\
########
#@OOO..#
########

>
"""

ROW_AT_WALL = """\
########
#..@OOO#
########

>
"""

SIDEWAYS = """\
##########
##@[][].##
##########

>
"""

SIDEWAYS_LEFT = """\
##########
##.[][]@##
##########

<
"""

CHAIN = """\
##########
##......##
##...[].##
##..[]..##
##.[]...##
##.@....##
##########

^
"""

STACK = """\
########
##....##
##.[].##
##.[].##
##.@..##
########

^
"""

FORK = """\
##########
##......##
##.[][].##
##..[]..##
##..@...##
##......##
##########

^
"""

BLOCKED_BRANCH = """\
##########
##....####
##.[][].##
##..[]..##
##..@...##
##......##
##########

^
"""

WALL_BESIDE = """\
##########
##......##
##..[]####
##...[].##
##...@..##
##########

^
"""

DIAMOND = """\
##########
##......##
##..[]..##
##.[][].##
##..[]..##
##..@...##
##########

^
"""

# For tracing by hand. The robot is under a right half, so the near half is not always the left.
HEAP = """\
##########
##......##
##....[]##
##.[][].##
##..[]..##
##...@..##
##########

^
"""

HOLLOW_CUP = """\
##############
##..........##
##.[].[].[].##
##..[]..[]..##
##...[][]...##
##....[]....##
##....@.....##
##############

^
"""


SHAPES = {
    "Diamond": DIAMOND,
    "Chain": CHAIN,
    "Fork": FORK,
    "Blocked branch": BLOCKED_BRANCH,
    "Hollow cup": HOLLOW_CUP,
}

# Once widened, the robot pushes a diamond and jams it against the wall.
WIDE_TOUR = """\
########
#......#
#......#
#...O..#
#.@OO..#
#...O..#
#......#
########

>>v>v>^^^>>^^^<
"""


# One box short of a diamond, and a few moves from a push that a wall blocks from the side.
YARD = """\
##############
##..........##
##........####
##..[][]....##
##...[]..[].##
##....@.....##
##############
"""

# Whichever way it tries first, a depth-first search misses the shortest way to G.
MAZE = """\
###########
#@..#.....#
#.#.#.###.#
#.#...#G..#
#.###.#.#.#
#.........#
###########
"""

# The tall box and the stack of two both push the lid.
LID = """\
######
#....#
#.[].#
#.nO.#
#.uO.#
#.[].#
#.@..#
######
"""


def pyramid(rows: int) -> str:
    """Wide boxes stacked point down, each leaning on two, with the robot under the point."""
    width = 2 * rows + 4
    layers = [("[]" * boxes).center(width - 4, ".") for boxes in range(rows, -1, -1)]
    layers[-1] = "." * rows + "@" + "." * (rows - 1)
    inside = [f"##{layer}##" for layer in ["." * (width - 4), *layers]]
    return "\n".join(["#" * width, *inside, "#" * width, "", "^", ""])
