import os, sys, time
from arena.sdk import *
from powergrid import *
class TestBot(Bot):
    pass
serve(TestBot)
