"""The server's own database: accounts, teams, the queues and the logs. Games are not in it."""
