name: random
run: python bot.py
