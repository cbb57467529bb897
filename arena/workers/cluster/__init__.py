"""Plays a league's games on the workers of a Dask cluster.

    coordinator                         each Dask worker's machine
    pool -> member -> connection   ==>  relay -> outpost -> the usual worker processes

Dask only carries bytes. An outpost is a process that builds bots and keeps worker processes exactly
as a local run does, and lives only as long as the coordinator wants it.
"""
