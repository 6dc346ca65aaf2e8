"""Stands in for `aoc_helpers.player.widget`: with no notebook, a widget is just its content."""

from aoc_helpers.player.content import Content

Player = Content


def Widget(content: Content) -> Content:
    return content
