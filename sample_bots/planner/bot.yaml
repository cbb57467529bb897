name: planner
run: python bot.py
