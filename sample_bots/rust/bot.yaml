name: rust
build: cargo build --release
run: ./target/release/bot
