name: greedy
run: python bot.py
