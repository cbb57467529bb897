name: go
build: go generate && go build -o bot
run: ./bot
