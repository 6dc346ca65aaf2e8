from aoc_helpers.checker.clinic import Clinic as Clinic  # Where version 1's notebooks look for it.
