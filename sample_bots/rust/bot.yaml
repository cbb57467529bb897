name: rust
build: cargo build --release
run: RUST_BACKTRACE=1 ./target/release/bot
