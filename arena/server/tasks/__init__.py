"""What the league's process does while it serves. Each task runs until it is cancelled."""
