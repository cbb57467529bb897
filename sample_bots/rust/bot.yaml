name: rust
# lock.sh pins every crate. A bot that was made without it builds all the same.
build: if [ -e lock.sh ]; then sh lock.sh; fi && cargo build --release
run: ./target/release/bot
