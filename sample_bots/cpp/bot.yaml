name: cpp
build: make
run: ./bot
protocol: stdio
