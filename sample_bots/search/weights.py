WEIGHTS = [()] * 7
