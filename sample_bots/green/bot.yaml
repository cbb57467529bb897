name: green
run: python bot.py
