name: hoarder
run: python bot.py
