name: python
run: python main.py
