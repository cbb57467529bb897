"""Turns a bot's folder, archive or git repository into a program that is ready to launch."""
