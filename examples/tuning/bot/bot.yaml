name: tunable
run: node bot.mjs
protocol: stdio
