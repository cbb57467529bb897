"""Converts between the engine's types and the messages of the bot protocol.

Encoders return plain dicts in the shape of a message, which protobuf's constructors take and which
are JSON as they stand. Decoders take protobuf's messages or those of `messages`. The modules that
every decision goes through are compiled. `plain_data` has the public functions.
"""
