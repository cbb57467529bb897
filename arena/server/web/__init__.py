"""The web application. It reads the results, and writes only to queues, records and rulings."""
