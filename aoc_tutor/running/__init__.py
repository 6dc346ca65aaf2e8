"""Running other people's code. Every process starts in a `sandbox`, which the system confines.

A command (`program`, in a copy of its `folder`) and pasted `source` each offer `Feed`s, and a feed
turns a puzzle into a `Run`. `cells` and `stand_ins` are what runs inside the sandbox.
"""
