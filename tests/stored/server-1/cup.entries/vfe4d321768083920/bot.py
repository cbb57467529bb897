from arena.sdk import Bot, serve


class Passive(Bot):
    pass


serve(Passive)
