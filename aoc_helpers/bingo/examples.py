"""Small games that each make one point. All are the project's own."""

# Board 1 wins by a column, then board 0 by a row. Board 2 has an early diagonal, but wins last.
SMALL = """\
5,12,8,3,14,9,1,7,11,2,6,4,10,13

 3  9  5
 7  2 11
13  6 10

 4 12  1
10  5  6
 2 14  9

 8  1 13
 6 12  7
11  4  3
"""

# The 6 fills a line on boards 0 and 1 at once.
TIE = """\
1,2,6,9,3

 1  6
 4  5

 7  2
 8  6

 9  3
 5  7
"""
