name: search
run: python bot.py
