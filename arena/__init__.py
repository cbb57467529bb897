"""A tournament harness for Power Grid bots.

The public Python interface is `arena.sdk`, `arena.batch` and the `powergrid` engine. Every other
module here is private to the `arena` command, and may change.
"""
