name: perl
run: perl bot.pl
protocol: stdio
