name: lurker
run: python bot.py
