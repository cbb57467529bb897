name: expert
run: python bot.py
