"""Plays matches on the workers of a Dask cluster.

    coordinator                          each Dask worker's machine
    pool -> node -> agent_client   ==>   dask_tasks -> agent -> a local pool

Dask only carries bytes. An agent is a process that builds bots and keeps worker processes exactly
as a local run does, and lives only as long as the coordinator wants it.
"""
