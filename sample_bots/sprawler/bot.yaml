name: sprawler
run: python bot.py
