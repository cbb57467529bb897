run: python bot.py
